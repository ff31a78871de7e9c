"""The public history of the game: what each man has held, and what he has lately done.

One page is stored with each issue. A page lists every tenure since the game began, so only the
last few pages are ever read, however long the game has run.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from pbm.rules.months import months_after

MONTHS_OF_DEEDS = 12  # How many earlier pages the paper reads.


class Tenure(Struct, frozen=True, array_like=True):
    """Something that a man holds or held. It is stored by position, so a new field goes last.

    The kinds are "title", "regiment", "rank", "post" ("director" or "instructor"), "club",
    "mistress", "front" (service there) and "first" (First Gentleman, of the year `it`).
    A chapter adds its own in `Chapter.holdings`.
    """

    kind: str
    it: str  # Its name, as the paper prints it.
    within: str  # The regiment of a rank.
    since: str  # The first month in which the paper knew that he held it.
    until: str = ""  # The month in which he lost it, or died. Empty while he holds it.
    seen_to_begin: bool = True  # False if he had it already when the paper first knew him.


class Deed(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Something that Paris saw a man do. It is stored by position, so a new field goes last.

    The kinds are "beat" (`other`, in a fight, at the door of the lady `it` if any), and those
    that each chapter lists in `Chapter.deeds`.
    """

    month: str
    week: int  # 0 is before the weeks, and 5 is after them.
    who: str
    kind: str
    it: str = ""  # The place, lady, regiment, rank or level.
    other: str = ""  # The id of his host, guest, rival or opponent.

    @property
    def when(self) -> tuple[str, int]:
        return self.month, self.week


class Page(Struct, frozen=True):
    """What one issue adds to the history."""

    month: str
    tenures: dict[str, tuple[Tenure, ...]] = {}  # Each man's, the oldest first.
    deeds: tuple[Deed, ...] = ()  # This month's only, in order of weeks.
    threads: tuple[str, ...] = ()  # The keys of those that the town column printed.
    feats: tuple[Deed, ...] = ()  # Every deed of a kind that lasts, since the game began.


class PastPage(Struct, frozen=True):
    """A stored page without its tenures and feats, which a later page repeats."""

    month: str
    deeds: tuple[Deed, ...] = ()
    threads: tuple[str, ...] = ()


class History:
    """The latest page, and up to a year of those before it, the oldest first."""

    def __init__(self, latest: Page | None = None, earlier: Sequence[PastPage] = ()) -> None:
        self.latest = latest
        self.pages = [*earlier]
        if latest:
            self.pages.append(PastPage(latest.month, latest.deeds, latest.threads))

    def plus(self, page: Page) -> "History":
        return History(page, self.pages[-MONTHS_OF_DEEDS:])

    def tenures(self, who: str, *kinds: str) -> list[Tenure]:
        """All that he has ever held of these kinds, or of any, the oldest first."""
        his = self.latest.tenures.get(who, ()) if self.latest else ()
        return [one for one in his if not kinds or one.kind in kinds]

    def deeds(self, who: str, *kinds: str) -> list[Deed]:
        """What he has done in the last year, of these kinds or of any, the oldest first."""
        return [one for one in self._by_man.get(who, ()) if not kinds or one.kind in kinds]

    def of_kind(self, kind: str) -> list[Deed]:
        """Every man's deeds of this kind in the last year, the oldest first."""
        return self._by_kind.get(kind, [])

    def feats(self, who: str, kind: str) -> list[Deed]:
        """His deeds of a kind that lasts, however long ago they were, the oldest first."""
        feats = self.latest.feats if self.latest else ()
        return [one for one in feats if one.who == who and one.kind == kind]

    @cached_property
    def _by_man(self) -> dict[str, list[Deed]]:
        found: dict[str, list[Deed]] = {}
        for page in self.pages:
            for deed in page.deeds:
                found.setdefault(deed.who, []).append(deed)
        return found

    @cached_property
    def _by_kind(self) -> dict[str, list[Deed]]:
        found: dict[str, list[Deed]] = {}
        for page in self.pages:
            for deed in page.deeds:
                found.setdefault(deed.kind, []).append(deed)
        return found


def months_running(deeds: Iterable[Deed], last: str) -> int:
    """For how many months in a row, ending with `last`, there is one of these deeds."""
    months, count = {deed.month for deed in deeds}, 0
    while months_after(last, -count) in months:
        count += 1
    return count
