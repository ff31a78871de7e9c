"""Letters that are too large or too deep."""

import tracemalloc

import pytest

from pbm.mail.body import MAX_LINES, MAX_TEXT
from pbm.mail.letter import Unreadable, read_letter
from pbm.mail.mime import MAX_DEPTH, MAX_HEADER_BYTES, MAX_PARTS
from pbm.mail.twins import MAX_TAGS
from tests.mail.parts import FROM, ONE, PHOTO, TEXT, TWO, html, multi, own, plain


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
    for part, filler, most in (plain, "\n", MAX_LINES), (html, "<i>", MAX_TAGS):
        within, over = (read_letter(FROM + part(f"a{filler * n}z")) for n in (most - 5, most + 5))
        assert "z" in within.body.own and not within.clipped
        assert over.body.own.strip() == "a" and over.clipped


def test_many_alternatives_do_not_multiply_the_work(monkeypatch):
    compared = []
    monkeypatch.setattr("pbm.mail.twins._is_truer", lambda *texts: compared.append(texts))
    read_letter(FROM + multi("alternative", plain("x" * (MAX_TEXT - 1)), *[html("y")] * 400))
    assert len(compared) == 1


def test_a_tag_of_endless_attributes_takes_little_memory():
    raw = FROM + html("<a " + "= " * 100_000)
    tracemalloc.start()
    read_letter(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * len(raw)
