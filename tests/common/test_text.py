import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbm.common.text import decode, did_you_mean, fold, is_address, mailbox_of, near_misses, plain

LINES = "id,name\nOB,Onésime l’Aîné\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode(LINES.replace("\n", ending).encode(encoding)) == LINES


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_sound_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(f"BQ,−30,Écuyer {text}".encode()) == f"BQ,−30,Écuyer {text}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["", "£5", "½", "é", "Cœur", "X–S–X", "50 €", "à demain…"])
def test_a_short_text_is_not_misread(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_byte_that_windows_1252_lacks_loses_nothing_else():
    assert decode(b"Zo\xe9 \x81 Roux") == "Zoé \x81 Roux"


@given(st.binary())
def test_any_bytes_read_as_text_with_plain_line_endings(data):
    assert decode(b"\xff" + data) != "None"
    assert "\r" not in decode(data)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("“Hunter’s”", '"Hunter\'s"'),
        ("X–S—X‑C", "X-S-X-C"),
        ("Week\u00a01\u202f:", "Week 1 :"),
        ("\ufeffra\u00adpier\u200b", "rapier"),
        ("Pre\u0301", "Pré"),
    ],
)
def test_typography_is_made_plain(typed, expected):
    assert plain(typed) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("  Léandre   d’AUBE ", "leandre d'aube"),
        ("Cœur", "coeur"),
        ("👩\u200d🚀", "👩🚀"),
        ("d`Aube", "d'aube"),
        ("Straße", "strasse"),
    ],
)
def test_names_fold_to_one_form(typed, expected):
    assert fold(typed) == expected


def test_near_misses_come_nearest_first():
    assert near_misses("Sabr", ["foil", "saber", "abbé", "sabres"]) == ["saber", "sabres"]
    assert near_misses("ab", ["ac", "ad", "ae", "af"], limit=2) == ["ac", "ad"]


def test_a_suggestion_is_made_only_where_a_word_is_near():
    assert did_you_mean("raiper", ["rapier", "foil"]) == ' Did you mean "rapier"?'
    assert did_you_mean("musket", ["rapier", "foil"]) == ""


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("o'neil+paris@mail.example.org", True),
        ("gm@localhost", True),
        ("gm", False),
        ("gm@example..org", False),
        ("GM <gm@example.org>", False),
        ("gm@example.org, ob@example.org", False),
        ("gm@example.org\n", False),
        ("léandre@example.org", False),
        ("a" * 242 + "@example.org", True),
        ("a" * 243 + "@example.org", False),
    ],
)
def test_an_address_is_one_bare_address(text, valid):
    assert is_address(text) is valid


def test_a_mailbox_has_no_case_and_no_tag():
    assert mailbox_of(" OB+Paris@Example.org ") == "ob@example.org"


def test_only_at_gmail_do_dots_not_matter():
    assert mailbox_of("No.Such.Fencer+x@googlemail.com") == "nosuchfencer@gmail.com"
    assert mailbox_of("o.b@example.org") == "o.b@example.org"
