"""How a kind of order is filled in on the order page, by choosing and never by typing.

A kind declares its `Blank`s from `PublicFacts`, which is all that it is handed, so the page cannot
show a secret. The names of blanks, fields and sections are worded in site/order_words.html.j2.
"""

from collections.abc import Container, Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from pbm.rules.court.house import Occasion
from pbm.rules.court.matters import Matters, Post
from pbm.rules.house import Rules

SUMS = (5, 10, 20, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750, 1000)


class Section(StrEnum):
    """The parts of the page, from the top."""

    VOTES = "votes"
    WEEKS = "weeks"
    BUSINESS = "business"
    COURT = "court"
    QUARRELS = "quarrels"
    FIGHTING = "fighting"


class Choice(Struct, frozen=True, omit_defaults=True):
    text: str  # What it writes in the letter.
    label: str = ""  # What the page shows, if that is not the text.
    then: "tuple[Field, ...]" = ()  # What is asked next, once this is chosen.
    hidden_from: str = ""  # The id of the man whom it names, so that he is not offered himself.
    least_sl: int = 0  # It is not offered to a man below this level,
    regiments: tuple[str, ...] = ()  # nor, if any are listed, to a man who is of none of them.


class Field(Struct, frozen=True):
    """One thing to choose. It writes `before`, the choice's text, and then its further fields."""

    name: str
    choices: tuple[Choice, ...]
    before: str = ""
    optional: bool = False


class Blank(Struct, frozen=True):
    """One line of the letter. It is written once every field that is not optional is chosen."""

    keyword: str
    fields: tuple[Field, ...]
    section: Section = Section.BUSINESS
    caption: str = ""  # Shown in place of the keyword.
    title: str = ""  # What it is worded by, where two kinds of line share a keyword.
    repeats: bool = False  # He may write one such line for each choice of its first field.
    only_for: tuple[str, ...] | None = None  # The ids of the men who see it. None is everyone.
    hidden_from: tuple[str, ...] = ()
    barred_by_debt: bool = False  # Debts are secret, so only his own link can say that he has one.


class Announced(Struct, frozen=True):
    """A challenge that a ballot or a gazette has put to the vote."""

    number: int
    parties: tuple[str, str]  # Their ids, the challenger first.
    names: tuple[str, str]


class PublicFacts(Struct, frozen=True, kw_only=True):
    rules: Rules  # With the places, clubs, regiments and ranks.
    men: tuple[Choice, ...]  # The living.
    ladies: tuple[str, ...]
    directors: tuple[str, ...]
    challenges: tuple[Announced, ...]
    grievances: tuple[str, ...]  # Ready-made ones, each with its opening "for".
    accusations: tuple[str, ...] = ()  # Likewise, for a denunciation.
    open_posts: tuple[Post, ...] = ()
    holders: Mapping[str, str] = {}  # Each office, by its holder's id.
    matters: Matters = Matters()
    occasion: Occasion | None = None  # Of the month that the page is for.

    def among(self, ids: Container[str]) -> tuple[Choice, ...]:
        return tuple(man for man in self.men if man.hidden_from in ids)

    def man(self, name: str = "man", before: str = "", optional: bool = False) -> Field:
        return Field(name, self.men, before, optional)

    def several_men(self) -> tuple[Field, ...]:
        another = self.man("another_man", before=", ", optional=True)
        return self.man(), another, another


def one_of(name: str, texts: Iterable[object], before: str = "", optional: bool = False) -> Field:
    """A field whose choices are shown as they are written."""
    return Field(name, tuple(Choice(str(text)) for text in texts), before, optional)


def simple_blank(
    keyword: str, texts: Iterable[object], section: Section = Section.BUSINESS
) -> list[Blank]:
    """The blanks of a kind whose whole value is one choice."""
    return [Blank(keyword, (one_of("value", texts),), section)]


def can_be_filled(fields: Iterable[Field]) -> bool:
    """False if there is nothing to choose, as for a visit to a lady in a game with no ladies."""
    return all(field.choices or field.optional for field in fields)
