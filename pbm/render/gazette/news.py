"""A piece of news. Duels and every chapter supply them, and front_page.py ranks them together."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from pbm.render.gazette.paper import Article

# Marks on the scale of weights. A plain victory in a duel weighs about 50, and a first defeat 250.
GREAT = 200  # From here a chapter's news has an article, even if something else leads.
GRAVE = 390  # From here it is a death, which gives up the lead to nothing lighter.

# What an article has told: the kind of a `Doing` or a `Deed`, and the id of the man who did it.
Told = tuple[str, str]


class Length(Enum):
    ARTICLE = auto()
    BRIEF = auto()  # One line, under Other Meetings. It never leads.


class Story(Struct, frozen=True):
    """A duel as it was printed."""

    key: str  # The two ids, sorted and joined by a space.
    headline: str
    text: str
    brief: bool = False
    lede: str = ""  # Printed above it, if it is the first of several that make one story.


class News(Struct, frozen=True, kw_only=True):
    """A chapter's news that gets no article is left to its columns and notices."""

    angle: str  # The kind of headline that it has. None leads two issues running.
    weight: int
    men: tuple[str, ...]  # Whom it is about.
    # Called only if the piece is printed, since writing uses up the phrases.
    write: Callable[[], Article]
    section: str = "month"  # The title that it stands under if it leads.
    length: Length = Length.ARTICLE
    tells: frozenset[Told] = frozenset()  # What the columns need not repeat after its article.
    stories: tuple[Story, ...] = ()  # The duels that it tells, each of which the GM may rewrite.
    own_headline: bool = False  # The GM wrote it, so the paper may not change it.
