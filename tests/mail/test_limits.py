"""Letters that are too large or too deep."""

import subprocess
import sys
import tracemalloc

import pytest

from pbm.mail.body import MAX_LINES, MAX_TEXT
from pbm.mail.letter import read_letter
from pbm.mail.mime import MAX_DEPTH, MAX_HEADER_BYTES, MAX_HEADERS, MAX_PARTS, Unreadable
from pbm.mail.text_or_html import MAX_TAGS
from tests import costly_parts
from tests.mail.parts import FROM, ONE, PHOTO, TEXT, TWO, html, multi, own, part, plain


def nested(depth):
    return multi("mixed", nested(depth - 1)) if depth else plain(TEXT)


def test_limits():
    assert own(nested(MAX_DEPTH)) == [ONE, TWO]
    for raw, words in [
        (b"", "not a mail"),
        (TEXT.encode(), "not a mail"),
        (FROM + nested(MAX_DEPTH + 1), "nested"),
        (FROM + multi("mixed", *[PHOTO] * MAX_PARTS), "parts"),
        (FROM + b"X: " + b"x" * MAX_HEADER_BYTES, "headers"),
        (FROM + b"X: x\n" * MAX_HEADERS, "headers"),
    ]:
        with pytest.raises(Unreadable, match=words):
            read_letter(raw)


@pytest.mark.parametrize("lines", [11, 40])
def test_long_text_is_clipped_between_lines(lines):
    line = "x" * 299_999 + "\n"
    letter = read_letter(FROM + plain(line * lines))
    assert letter.clipped
    assert letter.body.own == line * (MAX_TEXT // len(line))


def test_blank_lines_and_tags_are_limited():
    for kind, filler, most in (plain, "\n", MAX_LINES), (html, "<i>", MAX_TAGS):
        within, over = (read_letter(FROM + kind(f"a{filler * n}z")) for n in (most - 5, most + 5))
        assert "z" in within.body.own and not within.clipped
        assert over.body.own.strip() == "a" and over.clipped


def test_many_alternatives_do_not_multiply_the_work(monkeypatch):
    compared = []
    monkeypatch.setattr(
        "pbm.mail.text_or_html._compare_with_text", lambda *both: (compared.append(both) or [], 0)
    )
    read_letter(FROM + multi("alternative", plain("x" * (MAX_TEXT - 1)), *[html("y")] * 400))
    assert len(compared) == 1


def test_a_tag_of_endless_attributes_takes_little_memory():
    raw = FROM + html("<a " + "= " * 100_000)
    tracemalloc.start()
    read_letter(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * len(raw)


CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
from pbm.mail.letter import letter_of
from pbm.mail.mime import parse
from pbm.mail.without_files import slimmed
raw = sys.stdin.buffer.read()
root = parse(raw)
print(letter_of(root).body.own[:9])
slimmed(root)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a cap on memory is not kept")
def test_the_costliest_letters_are_read_under_a_cap_on_memory_and_time():
    for name, body in costly_parts.letters(ONE):
        raw = FROM + body.encode()
        done = subprocess.run([sys.executable, "-c", CAPPED], input=raw, capture_output=True)
        assert (name, done.stdout, done.returncode) == (name, f"{ONE}\n".encode(), 0), done.stderr


def test_text_after_large_photographs_is_read():
    photo = part("image/jpeg; name=a.jpg", "AAAA\n" * 300_000, "Content-Transfer-Encoding: base64")
    more = part("application/octet-stream; name=more.txt", f"{TWO}\n" * 1900)
    letter = read_letter(FROM + multi("mixed", photo, plain(ONE), photo, more))
    assert (letter.body.own.strip(), letter.clipped) == (ONE, False)
    assert letter.attached[0].text.count(TWO) == 1900
