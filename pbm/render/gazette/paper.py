"""All that the paper's layouts are handed. It is public by construction (1.3)."""

from enum import StrEnum

from msgspec import Struct

from pbm.render.gazette.bracket import Bracket


class Article(Struct, frozen=True):
    """A story, an obituary or a press item."""

    headline: str
    text: str
    footing: str = ""  # A story's result, or a press item's signature.
    verbatim: bool = False  # Someone wrote it, and his line breaks are kept.
    # A story of several duels is printed as these: a lede, and each duel with its result.
    parts: tuple["Article", ...] = ()


class Item(Struct, frozen=True):
    label: str
    text: str
    note: str = ""  # A verdict's tally.


class Whereabouts(Struct, frozen=True):
    """A man's line in the table of weeks."""

    name: str
    weeks: tuple[str, ...]  # Empty for a week in which he was not seen.

    @property
    def cells(self) -> tuple[str, ...]:
        return self.name, *self.weeks


class Row(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A man's line in the standings. It is stored by position, so a new field goes last."""

    id: str
    name: str
    title: str
    rank: str
    regiment: str
    sl: int
    duelling_class: int
    sp: int  # 0 in society, where it is not public.
    won: int
    lost: int
    drawn: int
    declined: int
    killed: int
    location: str
    code: str  # His regiment's.
    # The rest is for society.
    moved: int = 0  # This month's rise, or fall.
    club: str = ""
    mistress: str = ""
    mentions: int = 0
    first_in: tuple[int, ...] = ()  # The years in which he was First Gentleman,
    first: bool = False  # and whether he is the latest.
    served: int | None = None  # Months running at the front, if the paper saw him go.
    heir_of: str = ""  # The id of the dead man whose heir he is.

    @property
    def living(self) -> bool:
        """A dead or retired man's row keeps the club and the rest that he no longer holds."""
        return self.location in ("Paris", "front")


class Form(StrEnum):
    """How a section is set. Each of the three layouts has a macro for every form."""

    LEAD = "lead"  # One Article.
    FEATURES = "features"  # Articles, which share the front page with the lead.
    STORIES = "stories"  # Articles.
    BRIEFS = "briefs"  # Items.
    OBITUARIES = "obituaries"  # Articles.
    CHRONICLE = "chronicle"  # Items, each a paragraph, and then the section's `briefs`.
    WEEKS = "weeks"  # Whereabouts.
    BRACKET = "bracket"  # The section's `intro`, `bracket` and `briefs`.
    NOTICES = "notices"  # The section's `intro`, and then Items.
    PRESS = "press"  # Articles.
    NOTHING = "nothing"  # Only an `intro`, which names the regular sections that are empty.
    EDITORIAL = "editorial"  # One Article.
    STANDINGS = "standings"  # Rows.


class Section(Struct, frozen=True):
    name: str  # Its title is under this name in gazette/words.txt.j2, unless it brings its own.
    form: Form
    pieces: tuple[Article | Item | Row | Whereabouts, ...] = ()
    intro: str = ""
    briefs: tuple[str, ...] = ()  # Paragraphs of names, for which the pieces had no room.
    title: str = ""
    bracket: Bracket | None = None
    left_out: int = 0  # How many pieces and briefs an abridgement has cut.

    @property
    def is_empty(self) -> bool:
        return not (self.pieces or self.intro or self.briefs)


class Paper(Struct, frozen=True, kw_only=True):
    game: str
    month: str
    number: int
    corrected: bool
    motto: str
    summary: str
    opening: str  # It follows the summary.
    sections: tuple[Section, ...]  # In the order in which they are printed, the lead first.
    society: bool  # The standings are then the ladder.
