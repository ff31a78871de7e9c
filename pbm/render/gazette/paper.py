"""All that the paper's layouts are handed. It is public by construction (1.3)."""

from msgspec import Struct


class Article(Struct, frozen=True):
    """A story, an obituary or a press item."""

    headline: str
    text: str
    footing: str = ""  # A story's result, or a press item's signature.
    verbatim: bool = False  # Someone wrote it, and his line breaks are kept.


class Item(Struct, frozen=True):
    label: str
    text: str
    note: str = ""  # A verdict's tally.


class Notices(Struct, frozen=True):
    intro: str
    items: tuple[Item, ...]
    empty: bool = False  # The intro says only that there is nothing to say.


class Chronicle(Struct, frozen=True):
    """Paris This Month, or From the Front."""

    chapters: tuple[Item, ...] = ()
    briefs: tuple[str, ...] = ()  # Paragraphs of names, for which the chapters had no room.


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


class Paper(Struct, frozen=True, kw_only=True):
    game: str
    month: str
    number: int
    corrected: bool
    motto: str
    summary: str
    lead: Article
    stories: tuple[Article, ...]
    briefs: tuple[Item, ...]
    obituaries: tuple[Article, ...]
    verdicts: Notices
    challenges: Notices
    causes: Notices
    schools: Notices
    press: tuple[Article, ...]
    no_press: str  # For a GM's copy of a layout to print in its place.
    editorial: str
    standings: tuple[Row, ...]
    society: bool = False  # The standings are then the ladder.
    honours: Notices = Notices("", ())
    opening: str = ""  # It follows the summary.
    town: Chronicle = Chronicle()
    front: Chronicle = Chronicle()
    year: Notices = Notices("", ())  # December's honours. They then include the month's.
    lead_section: str = "affairs"  # Or "month", where the town has better news than any duel.

    def has(self, section: str) -> bool:
        """Whether the press, or a column of notices, is worth its heading."""
        return bool(self.press) if section == "press" else not getattr(self, section).empty
