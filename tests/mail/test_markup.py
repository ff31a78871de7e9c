"""What markup and armour say of whose words they are. The samples are model-written."""

import tracemalloc

import pytest

from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.letter import read_letter
from pbm.mail.text_or_html import MAX_ATTRIBUTES
from tests.mail.parts import FROM, ONE, TEXT, TWO, html, multi, own, plain

WROTE = "On 9 March 2027 at 10:15, Club wrote:"


def twins(text, page):
    return multi("alternative", plain(text), html(page))


@pytest.mark.parametrize(
    "struck",
    [
        "<s>{}</s>",
        "<STRIKE><div>{}</div></STRIKE>",
        "<del><b>{}</b></del>",
        "<span style='text-decoration-line: underline line-through'>{}</span>",
        "<style>p.gone {{text-decoration: line-through}}</style><p class=gone>{}</p>",
    ],
)
def test_struck_out_text_is_not_read(struck):
    page = f"Aim: <s>leg</s> head<br>{struck.format('Shots: 1')}<br>{TWO}"
    assert own(twins(f"Aim: leg head\nShots: 1\n{TWO}", page)) == [ONE, TWO]


@pytest.mark.parametrize(
    "opening",
    [
        "<div class=gmail_signature>",
        "<div class=moz-signature>",
        "<div id=Signature>",
        "<div data-signatureblock=true>",
        "<div id=ms-outlook-mobile-signature>",
        "<div class='protonmail_signature_block-user'>",
        "<br id=lineBreakAtBeginningOfSignature><div>",
        "<div style='mso-bookmark:_MailAutoSig'>",
    ],
)
def test_a_marked_signature_is_set_apart(opening):
    letter = twins(f"{ONE}\nPress: desk\n{TWO}", f"{ONE}{opening}Press: desk</div>{TWO}")
    assert own(letter) == [ONE, TWO]
    assert read_letter(FROM + letter).body.signature.strip() == "Press: desk"


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (TEXT, f"<blockquote type=cite>{ONE}<br>{TWO}</blockquote>"),
        (TEXT, f"{ONE}<div class=gmail_quote>{TWO}</div>"),
        (
            f"{TEXT}Shots: 3\n{WROTE}\n> Aim: leg",
            f"<blockquote>{ONE}<br>{TWO}<br><s>Shots: 3</s></blockquote>{WROTE}"
            "<blockquote>Aim: leg</blockquote>",
        ),
        (f"{TEXT}{WROTE}\nAim: leg", f"{ONE}<br>{TWO}<p>{WROTE}<blockquote>Aim: leg</blockquote>"),
    ],
)
def test_a_quote_element_is_his_where_the_text_part_shows_it_so(text, page):
    assert own(twins(text, page)) == [ONE, TWO]


def test_exchanges_reply_section_is_quoted():
    page = (
        f"<div name=messageBodySection>{ONE}<br>{TWO}</div><div name=messageReplySection>Aim: leg"
    )
    assert own(html(page)) == [ONE, TWO]


@pytest.mark.parametrize("mark", ["- -- ", "- --"])
def test_inline_pgp_is_unwrapped(mark):
    text = (
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n"
        f"- - {ONE}\n- {TWO}\n{mark}\nAim: leg\n"
        "-----BEGIN PGP SIGNATURE-----\nVersion: 2\n\nc2VhbA==\n=bXVs\n"
        "-----END PGP SIGNATURE-----\n"
    )
    assert own(plain(text)) == [f"- {ONE}", TWO]
    assert read_letter(FROM + plain(text)).body.signature.strip() == "Aim: leg"


@pytest.mark.parametrize(
    "banner",
    [
        "[EXTERNAL]",
        "==========\nWARNING: external sender\n\n________________________________",
        "*** External email: think before you click. ***",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender.",
        "You don't often get email from anne@example.org. Learn why this is important",
        "WARNING\n\nThis message is from an external sender.\nDo not open links or attachments.",
    ],
)
def test_a_gateways_banner_is_not_his(banner):
    assert own(plain(f"{banner}\n{TEXT}")) == [ONE, TWO]


def test_deep_nesting_is_read():
    assert own(html(ONE + "<div>" * 3000 + TWO)) == [ONE, TWO]


def test_reading_stops_at_a_tag_of_too_many_attributes():
    for count, read in (MAX_ATTRIBUTES, [ONE, TWO]), (MAX_ATTRIBUTES + 1, [ONE]):
        letter = html(
            f"{ONE}<p {' '.join(f'a{n}={chr(34)}>{chr(34)}' for n in range(count))}>{TWO}"
        )
        assert own(letter) == read
        assert read_letter(FROM + letter).clipped == (TWO not in read)


def test_unclosed_formatting_is_not_copied_into_each_paragraph():
    raw = FROM + html("<p>" + "".join(f"<b a={n}>" for n in range(200)) + "<p>x" * 1000)
    tracemalloc.start()
    read_letter(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 2**20


@pytest.mark.parametrize(
    ("top", "read"),
    [("", ["Character: BM", "Week 1: rest"]), ("Character: CF", ["Character: CF", "Week 1: gym"])],
)
def test_a_filled_blank_brings_the_name_on_its_form(top, read):
    form = "Character: AV\nWeek 1:\nCharacter: BM\nWeek 1:{}\nCharacter: CF\nWeek 1:{}"
    quote = "> " + form.format(" rest", " gym").replace("\n", "\n> ")
    raw = FROM + b"In-Reply-To: <form@example.org>\n" + plain(f"{top}\n{quote}")
    body = read_letter(raw, known=GameKnowledge(sent=lambda _: [form.format("", "")])).body
    assert list(dict.fromkeys(filter(None, body.own.split("\n")))) == read
    assert body.foreign.strip() == ("Week 1: rest" if top else "Week 1: gym")
