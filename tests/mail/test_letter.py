"""The samples are model-written, after the shapes that mail programs are known to make."""

import base64
import json
import quopri

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.mail.body import AttachedText
from pbm.mail.bounces import Bounce
from pbm.mail.letter import read_letter
from pbm.mail.mime import Unreadable
from tests.mail.parts import FROM, ONE, PHOTO, TEXT, TWO, html, multi, own, part, plain

WROTE = "On Tue, 9 Mar 2027 at 10:15, Club &lt;<a href='#'>club@example.org</a>&gt; wrote:"
HEADERS = "<b>From:</b> Club<br><b>Sent:</b> 9 March 2027<br><b>Subject:</b> Ballot"


def with_headers(*lines, provider=None):
    return read_letter("\n".join([*lines, "Date: today", "", ""]).encode(), provider=provider)


BASE64 = "Content-Transfer-Encoding: base64"
SHAPES = {
    "no content type": b"\n" + TEXT.encode(),
    "unpadded base64": part("text/plain", base64.b64encode(TEXT.encode()).rstrip(b"="), BASE64),
    "base64 padded on each line": part(
        "text/plain", b"".join(map(base64.encodebytes, TEXT.encode().splitlines(True))), BASE64
    ),
    "quoted-printable": part(
        "text/plain; charset=iso-8859-1",
        quopri.encodestring(TEXT.encode("cp1252")),
        "Content-Transfer-Encoding: Quoted-Printable",
    ),
    "called utf-8": plain(TEXT.encode("cp1252")),
    "called ascii": part("text/plain; charset=us-ascii", TEXT),
    "called latin-1": part("text/plain; charset=ISO-8859-1", TEXT),
    "called no charset": part("text/plain; charset=rot13", TEXT),
    "unknown charset": part("text/plain; charset=unknown-8bit", TEXT.encode("cp1252")),
    "mac": part("text/plain; charset=x-mac-roman", TEXT.encode("mac-roman")),
    "flowed": part("text/plain; format=flowed", TEXT.replace(": ", ": \n") + "> Aim: \n> leg"),
    "flowed, delsp": part("text/plain; format=Flowed; DelSp=Yes", TEXT.replace("he", "he \n")),
    "around a picture": multi("mixed", plain(ONE), PHOTO, plain(TWO)),
    "html around a picture": multi(
        "alternative", plain(" "), multi("mixed", html(ONE), PHOTO, html(TWO))
    ),
    "empty html": multi("alternative", plain(TEXT), html("<br>")),
    "other html": multi("alternative", plain(TEXT), html("See the text")),
    "stand-in text": multi("alternative", plain("Read this as HTML."), html(f"{ONE}<br>{TWO}")),
    "wrapped and starred text": multi(
        "alternative", plain("*Aim:* head\nRefuse:\nd’Évreux"), html(f"<b>{ONE}</b><br>{TWO}")
    ),
    "text run together": multi(
        "alternative",
        plain(f"{ONE}{TWO}  On 9 March, Club wrote: Aim: leg"),
        html(f'{ONE}<br>{TWO}<div class="yahoo_quoted">Aim: leg</div>'),
    ),
    "a quote that only the text marks": multi(
        "alternative",
        plain(f"{TEXT}> Aim: leg\n>> Aim: arm"),
        html(f"{ONE}<br>{TWO}<br>Aim: leg<blockquote>Aim: arm</blockquote>"),
    ),
    "a quote that only the html marks": multi(
        "alternative",
        plain(f"{TEXT}Aim: leg\n> Aim: arm"),
        html(f"{ONE}<br>{TWO}<div name=quote>Aim: leg<br>&gt; Aim: arm</div>"),
    ),
    "cut in a photograph": multi("mixed", plain(TEXT), PHOTO)[:-12],
    "lost boundary": part("multipart/mixed; boundary=gone", TEXT),
    "attached mail": multi("mixed", plain(TEXT), part("message/rfc822", FROM + b"\nAim: leg")),
    "embedded picture": html(f'{ONE}<img src="data:image/png;base64,{"A" * 4_000_000}"><br>{TWO}'),
}
PAGES = {
    "gmail, between": f'<div class="gmail_quote"><div class="gmail_attr">{WROTE}<br></div>'
    f'<blockquote class="gmail_quote">Aim: leg</blockquote><div>{ONE}</div>'
    f'<blockquote class="gmail_quote">Aim: arm</blockquote><div>{TWO}</div></div>',
    "gmail, forward": f'{ONE}<div>{TWO}</div><div class="gmail_quote">転送<br>Aim: leg</div>',
    "gmail, indent": f'<blockquote style="margin:0 0 0 40px;border:none">{ONE}</blockquote>{TWO}',
    "gmail, signature": f"{ONE}<br>{TWO}<br><span>-- </span><br><div>Aim: leg</div>",
    "outlook, web": f'{ONE}<br>{TWO}<hr><div id="divRplyFwdMsg">差出人</div><div>Aim: leg</div>',
    "outlook, desktop": "<head><style>p {x:y}</style><!--[if mso]><xml>a</xml><![endif]--></head>"
    f"<p class=MsoNormal>Aim:\nhead<o:p></o:p></p><p class=MsoNormal>{TWO}</p>"
    f"<div style='border:none;border-top:solid'><p>{HEADERS}</p></div><p>Aim: leg</p>",
    "apple": f'{ONE}<blockquote type="cite">{WROTE}</blockquote>'
    f'<blockquote type="cite"><div>Aim: leg</div></blockquote>{TWO}',
    "thunderbird": f'<div class="moz-cite-prefix">{ONE}<br>{WROTE}</div><blockquote type=cite>'
    f"<pre>Aim: leg\nAim: arm</pre></blockquote><p>{TWO}</p><pre>-- \nAim: arm</pre>",
    "yahoo": f'{ONE}<div class="ydp1yahoo_quoted"><div>{WROTE}</div><p>Aim: leg</div>{TWO}',
    "proton": f'{ONE}<div class="protonmail_quote">{WROTE}<br>'
    f'<blockquote class="protonmail_quote">Aim: leg</blockquote>{TWO}</div>',
    "table": f"<table><tr><td>Aim:<td>head<tr><td>{TWO}</table>",
    "list": f"<UL><LI>A<i title='a>b'>im</i>:&nbsp;head<LI>{TWO}</UL>",
    "kept lines": f'<div style="white-space: pre-wrap">{TEXT}</div>',
    "hidden": f'{ONE}<div style="display: none">Aim: leg</div>{TWO}<script>Aim: arm',
}


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_text(shape, newline):
    assert own(SHAPES[shape].replace(b"\n", newline)) == [ONE, TWO]


@pytest.mark.parametrize("page", PAGES)
def test_every_page_gives_the_same_text(page):
    lines = own(html(PAGES[page]))
    assert [line.replace("\t", " ") for line in lines] == [ONE, TWO]  # A tab parts two cells.


def test_html_lines_are_numbered_as_they_show():
    page = "<div>a<br></div>\n<div><br></div><div>b &gt; 3 < 4</div><p>c</p><p>d</p>"
    assert read_letter(FROM + html(page)).body.own == "a\n\nb > 3 < 4\nc\n\nd\n"


def test_a_typed_space_does_not_join_flowed_orders():
    assert own(part("text/plain; format=flowed", f"{ONE} \n{TWO}")) == [ONE + " ", TWO]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("content_type", ["application/octet-stream", "text/plain; charset=utf-8"])
def test_an_attached_text_is_read_and_the_rest_are_named(encoding, content_type):
    data = base64.encodebytes(TEXT.replace("\n", "\r\n").encode(encoding))
    name = "Content-Disposition: inline; filename*=utf-8''%C3%A9t%C3%A9.TXT"
    seal = part("application/pgp-signature", "")
    letter = read_letter(FROM + multi("mixed", part(content_type, data, BASE64, name), PHOTO, seal))
    assert letter.attached == (AttachedText("été.TXT", TEXT),)
    assert (letter.unread, letter.body.own) == (("mule.jpg",), "")


@pytest.mark.parametrize(
    ("header", "name", "address"),
    [
        ("Anne+duels@Example.org", "", "Anne+duels@Example.org"),
        ('"Roux, \\"Anne\\"" <anne@example.org>', 'Roux, "Anne"', "anne@example.org"),
        ("Roux, Anne <anne@example.org>", "Roux, Anne", "anne@example.org"),
        ("anne@example.org (Anne)", "Anne", "anne@example.org"),
        ("anne@example.org <anne@example.org>", "anne@example.org", "anne@example.org"),
        ("=?utf-8?q?Zo=C3?=\n =?utf-8?q?=A9?= <zoe@example.org>", "Zoé", "zoe@example.org"),
        ('"anne@example.org" <eve@example.org>', "anne@example.org", "eve@example.org"),
        ("anne@example.org <eve@example.org>", "", ""),
        ("anne@example.org <eve>", "", ""),
        ("anne@example.org, eve@example.org", "", ""),
        ("anne@example.org\nFrom: eve@example.org", "", ""),
        ("(" * 5000, "", ""),
    ],
)
def test_the_sender(header, name, address):
    letter = with_headers(f"From: {header}")
    assert (letter.sender_name, letter.sender) == (name, address)


def test_the_subject_and_the_thread():
    letter = with_headers(
        "Subject: Ré: =?iso-8859-1?q?=E9p=E9e=0A?= x",
        "Message-ID: <[abc=]@example.org>",
        "In-Reply-To: <long\n id@example.org> (Club's mail)",
        "References: <1@x>,\n\t<2@x>",
    )
    assert (letter.subject, letter.message_id) == ("Ré: épée x", "<[abc=]@example.org>")
    assert (letter.in_reply_to, letter.references) == (
        ("<longid@example.org>",),
        ("<1@x>", "<2@x>"),
    )
    assert (letter.own, with_headers("X-PBM-Kind: ballot").own) == (False, True)


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("Auto-Submitted: auto-replied (vacation)", "automatic reply"),
        ("X-AutoReply-From: anne@example.org", "automatic reply"),
        ("X-QQ-Auto-Reply: true", "automatic reply"),
        ("X-Autogenerated: Reply", "automatic reply"),
        ("Subject: Out of Office AutoReply: April", "automatic reply"),
        ("X-Autoreply: no", None),
        ("Auto-Submitted: auto-generated", None),
        ("Return-Path: <>", "no return address"),
        ("From: Mail System <MAILER-DAEMON@example.org>", "delivery report"),
        ("Content-Type: multipart/report; report-type=disposition-notification", "read receipt"),
        ("X-Apple-Action: VACATION", "automatic reply"),
        ("Precedence: Bulk", None),
        ("List-Id: <duels.example.org>", None),
        ("Subject: =?utf-8?q?R=C3=A9ponse_automatique=C2=A0:?= Avril", "automatic reply"),
        ("Auto-Submitted: No", None),
        ("X-Auto-Response-Suppress: All", None),
        ("Subject: Out of office next week, so orders early", None),
    ],
)
def test_automatic_mail(header, words):
    reason = with_headers(header).automatic
    assert words in reason if words else reason is None


def test_only_failures_are_bounces():
    status = (
        "Reporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; slow@example.org\n"
        "Action: delayed\n\nOriginal-Recipient: rfc822;<anne@example.org>\n"
        "Final-Recipient: rfc822; old@example.org\nAction: Failed\n"
        "Diagnostic-Code: smtp; 550 No\n  such user\n"
    )
    returned = part("message/rfc822", "X-PBM-Kind: ballot\n\nAim: leg")
    report = multi("report", plain("Sorry."), part("message/delivery-status", status), returned)
    letter = read_letter(FROM + report)
    assert (letter.bounces, letter.own) == (
        (Bounce("anne@example.org", "550 No such user"),),
        False,
    )


@pytest.mark.parametrize(
    "raw",
    [
        b"Date: today\nX-Failed-Recipients: anne@example.org\n\nThe server said: 550 Gone",
        b"From: MAILER-DAEMON\n\nThis is a permanent error.\n\n<anne@example.org>:\n550 Gone\n",
    ],
)
def test_bounces_without_a_report(raw):
    assert read_letter(raw).bounces == (Bounce("anne@example.org", "550 Gone"),)


@pytest.mark.parametrize(
    ("results", "forged"),
    [
        (["mx.example.org; spf=pass; dmarc=fail (p=NONE)"], True),
        (["mx.example.org; spf=fail; dmarc=pass"], False),
        (["mx.example.org 1; spf=fail; dkim=none"], True),
        (["mx.example.org; spf=fail; dkim=none; dmarc=none"], True),
        (["mx.example.org; spf=fail; dkim=fail; dkim=pass"], False),
        (["mx.example.org; spf=softfail; dkim=none"], False),
        (["mx.example.org; dmarc=fail", "mx.example.org; dmarc=pass"], True),
        (["mx.example.org; dmarc=pass", "mx.example.org; dmarc=fail"], False),
        (["a.mx.example.org; x-ptr=pass", "a.mx.example.org; dmarc=fail"], True),
        (["notmx.example.org; dmarc=fail"], False),
        (['mx.example.org; spf=fail (a (b); dkim=pass) smtp.mailfrom="x;dmarc=pass"@y'], True),
        (["spf=none (sender IP is 192.0.2.1); dkim=none;dmarc=fail action=none"], True),
    ],
)
def test_forgery(results, forged):
    headers = [f"Authentication-Results: {one}" for one in results]
    assert bool(with_headers(*headers, provider="MX.example.org").forged) == forged
    assert with_headers(*headers).forged is None


MICROSOFT, PROTON = "mx.microsoft.com 1; spf=none; dkim=none;dmarc=", "mail.protonmail.ch; "


@pytest.mark.parametrize(
    ("provider", "results", "forged"),
    [
        ("outlook.com", [MICROSOFT + "fail", MICROSOFT + "pass"], True),
        ("outlook.com", [MICROSOFT + "pass", "dmarc=fail"], False),
        ("anything", [MICROSOFT + "fail"], True),
        ("mx.google.com", ["mx.google.com; arc=none", MICROSOFT + "fail"], False),
        ("mx.google.com", ["mx.google.com; spf=fail", "mx.google.com; dkim=pass"], True),
        ("protonmail.ch", [PROTON + "dkim=pass", PROTON + "dmarc=fail"], True),
        ("proton.me", [PROTON + "dmarc=none", PROTON + "arc=none", PROTON + "spf=fail"], True),
        ("protonmail.ch", [PROTON + "spf=fail", PROTON + "dkim=pass"], False),
        ("protonmail.ch", [PROTON + "dmarc=fail", PROTON + "dmarc=pass"], True),
        ("protonmail.ch", [PROTON + "spf=fail", PROTON + "dkim=none", PROTON + "dkim=pass"], True),
        ("protonmail.ch", [PROTON + "spf=fail", "x; spf=pass", PROTON + "dmarc=pass"], True),
        ("protonmail.ch", [PROTON + "spf=fail", "dmarc=pass"], True),
    ],
)
def test_forgery_as_microsoft_and_proton_report_it(provider, results, forged):
    headers = [f"Authentication-Results: {one}" for one in results]
    assert bool(with_headers(*headers, provider=provider).forged) == forged


def read_safely(raw):
    try:
        letter = read_letter(raw, provider="x")
    except Unreadable:
        return
    encoded = json.dumps(msgspec.to_builtins(letter), ensure_ascii=False).encode()
    assert rb"\u0000" not in encoded.replace(rb"\\", b"")


AWKWARD = [
    b"\nSubject: =?utf-7?q?+2AA-?= =?x?b?a?= =?utf-8?q?=00?=",
    b"\nContent-Type: text/plain; name*0=a; name*=b; charset*=\xff''%00",
    b"\nContent-Type: text/plain; charset=utf-7\n\n+2AA-",
    b"\nContent-Type: text/html\n\n&#0;&#xD800;&#" + b"9" * 5000 + b";",
    b"\nContent-Type: multipart/mixed; boundary=a\n\n--a\n--a\n--a--",
    b"\nContent-Transfer-Encoding: base64\n\nA=B",
    b"\nAuthentication-Results: x; (\\",
    *(b"\n", b"\r", b"\0", b"\xff", b"<", b'"', b"=?", b";", b"--"),
]


@pytest.mark.parametrize("awkward", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_letters_are_read(awkward):
    read_safely(FROM.strip() + awkward)


@settings(max_examples=300)
@given(
    st.sampled_from(
        [one for one in SHAPES.values() if len(one) < 999] + [*map(html, PAGES.values())]
    ),
    st.lists(
        st.tuples(st.integers(0, 400), st.integers(0, 9), st.sampled_from(AWKWARD) | st.binary())
    ),
)
def test_no_damage_crashes_the_reader(content, edits):
    raw = FROM + content
    for at, length, replacement in edits:
        raw = raw[:at] + replacement + raw[at + length :]
    read_safely(raw)


@pytest.mark.parametrize("end", ["\u2028", "\u2029", "\x85", "\v"])
def test_every_kind_of_line_end_parts_orders_from_quotes(end):
    assert own(plain(end.join([ONE, "> Aim: leg", TWO]))) == [ONE, TWO]


@pytest.mark.parametrize("label", ["", "; charset=us-ascii", "; charset=windows-1252"])
@pytest.mark.parametrize("text", ["£5", "Seconds: à, à"])
def test_short_utf_8_is_read_under_a_default_label(label, text):
    assert own(part(f"text/plain{label}", text)) == [text]
