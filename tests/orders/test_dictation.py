"""Numbers that are spelt out in words."""

import pytest

from pbm.orders.peg.slips import Speller


def mended(text, names=()):
    return [token.word for token in Speller(frozenset(names), frozenset()).mended(text)]


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("twenty", 20),
        ("forty two", 42),
        ("ninety nine", 99),
        ("a hundred", 100),
        ("six hundred", 600),
        ("two hundred fifty", 250),
        ("a hundred and twenty five", 125),
    ],
)
def test_a_number_in_words_becomes_one_figure(text, figure):
    assert mended(f"borrow {text} crowns") == ["borrow", str(figure), "crowns"]


def test_words_that_only_look_like_a_number_stay_apart():
    assert mended("Forty two", names=["forty"]) == ["forty", "two"]
    assert mended("hundred00 twenty") == ["hundred00", "20"]
    assert mended("20 two") == ["20", "two"]
