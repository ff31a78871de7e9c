import email
import email.policy
import re
from datetime import UTC, datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pbm.common.errors import PbmError
from pbm.mail.compose import MAX_REFERENCES, MAX_SUBJECT, Attachment, compose

DATE = datetime(2027, 1, 25, 18, tzinfo=UTC)
USUAL = {
    "sender": "orders@example.org",
    "sender_name": "Les Épées",
    "recipient": "anne@example.org",
    "subject": "April",
    "message_id": "<1@example.org>",
    "date": DATE,
    "kind": "gazette",
    "text": "Dawn.\n",
}
AWKWARD = ["\r\n", "\n", " ", "\t", ".", "=", "é", "⚔️", "x" * 37, "=?utf-8?q?a?=", '"', "\\"]
AWKWARD += ["\nBcc: eve@example.org", "\n--=_mixed--\n", "\n--=_alternative\n", "From "]
awkward = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=25).map("".join)


def parsed(**changes):
    raw = compose(**USUAL | changes)
    assert raw == compose(**USUAL | changes)
    assert re.fullmatch(rb"([\t -~]{0,998}\r\n)+", raw)
    message = email.message_from_bytes(raw, policy=email.policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def one_line(text):
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


@given(text=awkward, html=st.none() | awkward, files=st.lists(st.binary(max_size=200), max_size=2))
@example(text="x" * 74 + " \n" + "x" * 75 + "\t\n", html="", files=[b"", b"x" * 57])
def test_the_content_reads_back(text, html, files):
    attachments = [Attachment("gazette.pdf", "application/pdf", data) for data in files]
    message = parsed(text=text, html=html, attachments=attachments)
    plain = message.get_body(["plain"])
    lines = re.sub(r"\r\n?", "\n", text).removesuffix("\n").split("\n")
    assert plain.get_content() == "".join(line + "\r\n" for line in lines)
    assert max(map(len, plain.get_payload().splitlines())) <= 76
    rich = message.get_body(["html"])
    assert (rich and rich.get_content()) == html
    assert [one.get_content() for one in message.iter_attachments()] == files


@pytest.mark.parametrize(
    ("odd_line", "encoding"),
    [(".", "7bit"), ("é", "base64"), ("x" * 999, "base64"), ("--=_alternative", "base64")],
)
def test_a_large_page_is_encoded_only_if_it_must_be(odd_line, encoding):
    html = "<p>Dawn.</p>\n" * 1000 + odd_line + "\n"
    page = parsed(html=html).get_body(["html"])
    assert page["Content-Transfer-Encoding"] == encoding
    assert page.get_content().replace("\r\n", "\n") == html


def test_a_lone_surrogate_stops_no_mail():
    message = parsed(text="a\udce9", html="b\udce9")
    assert [part.get_content().strip() for part in message.iter_parts()] == ["a?", "b?"]


@given(subject=awkward, name=awkward, parent=awkward)
def test_headers_stay_text(subject, name, parent):
    message = parsed(subject=subject, sender_name=name, in_reply_to=f"<{parent}>")
    assert message["Subject"] == one_line(subject)[:MAX_SUBJECT].rstrip()
    (sender,) = message["From"].addresses
    assert sender.addr_spec == "orders@example.org"
    # The email package puts a space between the encoded words of a name.
    assert sender.display_name.replace(" ", "") == one_line(name)[:100].replace(" ", "")
    assert set(message) - {"In-Reply-To"} == set(parsed())


@pytest.mark.parametrize("name", ["1625-04.html", "Gazette d'été ⚔; " * 4 + ".html", 'a"b\\c.html'])
def test_an_attachment_keeps_its_name(name):
    message = parsed(attachments=[Attachment(name, "text/html\nBcc: x", b"")])
    (one,) = message.iter_attachments()
    assert (one.get_filename(), one.get_content_type()) == (name, "application/octet-stream")


def test_mail_is_marked_as_automatic():
    message = parsed()
    assert (message["X-PBM-Kind"], message["Date"].datetime) == ("gazette", DATE)
    assert message["Auto-Submitted"] == "auto-generated"
    assert parsed(kind="receipt")["Auto-Submitted"] == "auto-replied"
    assert parsed(in_reply_to="<2@example.org>")["Auto-Submitted"] == "auto-replied"


def test_a_thread_keeps_its_root_and_its_latest():
    parent = f"<{'p' * 200}@example.org>"
    earlier = [f"<{number}@example.org>" for number in range(50)]
    message = parsed(in_reply_to=parent, references=[*earlier, "<é@x>", f"<{'x' * 999}@x>"])
    assert message["In-Reply-To"] == parent
    assert message["References"].split() == [
        earlier[0],
        *earlier[3 - MAX_REFERENCES :],
        parent,
        USUAL["message_id"],
    ]


def test_a_bad_address_is_refused():
    with pytest.raises(PbmError, match="not a mail address"):
        parsed(recipient="anne@example.org\nBcc: eve@example.org")
