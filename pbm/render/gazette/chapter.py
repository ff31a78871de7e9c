"""What a chapter of the rules may add to the paper and the site. chapters.py lists them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from msgspec import Struct

from pbm.render.gazette.digest import Digest, Placing, Term
from pbm.render.gazette.facts import Facts
from pbm.render.gazette.history import Deed, History
from pbm.render.gazette.news import Told
from pbm.render.gazette.outings import Outing
from pbm.render.gazette.paper import Article, Item, Row, Section
from pbm.render.gazette.people import Person
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.town.threads import Thread
from pbm.render.gazette.writer import Writer
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.world import World


class Month(Struct, frozen=True):
    """What an issue is written from."""

    writer: Writer
    record: PublicRecord
    men: Mapping[str, Person]  # As the month ends.
    rules: Rules
    last: Digest | None  # The issue before.
    history: History  # With this month's page.
    told: frozenset[Told] = frozenset()  # What has had its article, and needs no second telling.
    ends_the_game: bool = False  # If so, the paper announces nothing for next month.
    next_is_last: bool = False  # Next month ends the game.

    def any_gone(self, *men: str) -> bool:
        """Whether any of these men is dead or retired as the month ends."""
        return not all(self.record.after.characters[who].alive for who in men)


class Happening(Struct, frozen=True, kw_only=True):
    """Something that befell a man. features.py makes news of it.

    Its phrases are under [front ANGLE headline], [front ANGLE] and [front ANGLE close].
    One of GREAT weight also needs [front ANGLE too], for when the same man has greater news.
    """

    angle: str
    weight: int
    who: str  # The man whom the phrases call A.
    facts: Facts = frozenset()
    words: Mapping[str, object] = {}
    # Writes the paragraph that looks back over the history, if not the usual one.
    looking_back: Callable[[Month, str], str] | None = None
    tells: tuple[Told, ...] = ()
    recalls: tuple[Told, ...] = ()  # What only that paragraph tells.
    section: str = "month"


class Chapter:
    """A chapter overrides the methods for which it has something to tell.

    News is asked for even while the chapter is off, since the GM can change a man's state by hand.
    Its pages, links and styles are on the site only while it is on.
    """

    name: ClassVar[str]  # Its folder of templates, which must hold a site.html.j2.
    lasting_deeds: ClassVar[tuple[str, ...]] = ()  # The kinds that the history keeps for good.

    def is_on(self, rules: Rules) -> bool:
        raise NotImplementedError

    def holdings(self, man: Character, rules: Rules) -> Iterable[tuple[str, str]]:
        """The kind and name of each thing that he publicly holds. The history dates them."""
        return ()

    def deeds(self, record: PublicRecord, rules: Rules) -> Iterable[Deed]:
        """What the history should remember of the month for a year."""
        return ()

    def news(self, month: Month) -> Iterable[Happening]:
        """Whatever might deserve an article. It is ranked with the duels and all other news."""
        return ()

    def before_the_weeks(self, month: Month) -> Iterable[Doing]:
        return ()

    def in_the_weeks(self, month: Month) -> Mapping[int, Sequence[Doing]]:
        return {}

    def short_names(self, month: Month) -> Mapping[str, str]:
        """What the narrow table of the weeks calls a place, by the place's full name."""
        return {}

    def after_the_weeks(self, month: Month) -> Iterable[Doing]:
        return ()

    def threads(self, month: Month) -> Iterable[Thread]:
        """All that it could offer the town column, which prints the best few."""
        return ()

    def at_the_front(self, month: Month) -> Iterable[Doing]:
        return ()

    def fallen(self, month: Month) -> Iterable[str]:
        """The ids of the men who died at the front."""
        return ()

    def obituaries(
        self, month: Month, careers: Mapping[str, Sequence[Outing]]
    ) -> Mapping[str, Article]:
        return {}

    def summing_up(self, month: Month) -> Iterable[str]:
        """Sentences for the month at a glance."""
        return ()

    def honours(self, month: Month) -> Iterable[Item]:
        return ()

    def sections(self, month: Month) -> Iterable[Section]:
        """Whole sections of its own, which follow the news from the front."""
        return ()

    def standings(self, month: Month, rows: list[Row]) -> list[Row]:
        """The same rows, with the chapter's own figures filled in."""
        return rows

    def terms(self, month: Month) -> Iterable[Term]:
        """The offices that are held as the month ends, for the career pages."""
        return ()

    def placings(self, month: Month) -> Iterable[Placing]:
        """How each man fared in the month's tournament, for the career pages."""
        return ()

    def pages(self, world: World, rules: Rules, ladies: Sequence[str]) -> Mapping[str, object]:
        """The `view` for each page of the site. Page NAME.html is set by its own NAME.html.j2."""
        return {}
