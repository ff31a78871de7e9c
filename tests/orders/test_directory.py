import pytest

from pbm.common.errors import PbmError
from pbm.orders.names.directory import Directory
from tests.orders.letters import DIRECTORY, spelt
from tests.paris import man, paris


@pytest.mark.parametrize(
    ("name", "who"),
    [
        ("adv", "AdV"),
        ("ANSELME  montfort", "AM"),
        ("de Valclair", "AdV"),
        ("Monsieur de Valclair", "AdV"),
        ("pacome", "PF"),
        ("d’Or", "QdO"),
        ("dor", "QdO"),
        ("Jacques", "HSJ"),
        ("Anselme (AM)", "AM"),
        ("Rochegris", "BR"),  # The other is dead,
        ("Onésime Rochegris", "OR"),  # but can still be named.
        ("Champsec", "LC"),
        ("or", "OR"),  # An id comes before a part of a name.
    ],
)
def test_a_man_is_named_by_id_or_by_what_is_his_alone(name, who):
    assert DIRECTORY.id_of(name) == who


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("Anselme", r"Anselme Montfort \(AM\) or Anselme de Valclair \(AdV\)"),
        ("Anselme Valclaire", r"Did you mean Anselme de Valclair \(AdV\)\?"),
        ("Mont", "Did you mean Anselme Montfort"),
        ("Montfort (BR)", "Did you mean Anselme Montfort"),
        ("Zzyzx", "from the roster"),
        ("", "from the roster"),
    ],
)
def test_nothing_is_guessed(name, remedy):
    with pytest.raises(PbmError, match=remedy):
        DIRECTORY.id_of(name)


def test_a_whole_name_beats_a_longer_one_that_holds_it():
    directory = Directory(paris(man("A", name="Jean Valsec"), man("B", name="Jean Valsec fils")))
    assert (directory.id_of("Jean Valsec"), directory.id_of("fils")) == ("A", "B")


def test_a_name_may_hold_the_words_of_the_language_but_cannot_take_them_over():
    directory = Directory(
        paris(man("A", name="Gil, Lord of War and Peace"), man("Z", name="First Blood"))
    )
    text = "Seconds: Gil, Lord of War and Peace and Z\nSurrender: first blood"
    assert spelt(text, directory) == "Seconds: A, Z\nSurrender: FB"
