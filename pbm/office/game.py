"""A game folder, opened: its settings, its database, its clock, and what is read from them."""

import hmac
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from msgspec.structs import replace

from pbm.common.errors import GameFault, PbmError
from pbm.common.schedule import DAY, Deadlines, Span
from pbm.common.text import mailbox_of
from pbm.office.backups import back_up
from pbm.office.folder import DATABASE, exclusively, open_database
from pbm.office.households import Households
from pbm.render.pages import Diary
from pbm.rules.months import months_after
from pbm.rules.world import World
from pbm.settings import FILE, BadSettings, read_settings
from pbm.store.database import Store
from pbm.store.months import Draft, Month

if TYPE_CHECKING:
    from pbm.orders.names.directory import Directory
    from pbm.render.printer import Printer

T = TypeVar("T")


class State(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    DRAFT = "draft"
    ENDED = "ended"


class _Supposed(Exception):
    """Raised to roll back the transaction of `Game.supposing`."""


class Game:
    """An open game, which nearly every function of the office is given.

    `now` stands in for the clock. A `scratch` database makes it a dry run.
    """

    def __init__(
        self,
        folder: Path,
        now: datetime | None = None,
        scratch: Path | None = None,
        settings: str = FILE,
    ) -> None:
        if not (folder / DATABASE).is_file():
            raise PbmError(
                f"There is no game in {folder.resolve()}. Name its folder with --game or PBM_GAME, "
                "or make one with `pbm init`."
            )
        self.folder, self.dry = folder.resolve(), scratch is not None
        self.settings = read_settings(self.folder, settings)
        self.rules = self.settings.rules
        now = now and self.settings.schedule.exact(now)
        self.clock: Callable[[], datetime] = lambda: now or datetime.now(UTC)
        self.rehearsing, self.now = now is not None, self.clock()
        self.journal: list[str] = []
        self._read: dict[str, tuple[object, Any]] = {}
        self._changing = False
        self.store = open_database(self.folder)
        if scratch:
            self.store.copy_to(scratch)
            self.store.close()
            self.store = Store(scratch)
        try:
            self._upgrade_database()
            self._follow_settings_until_first_run()
            self._check_last_month()
        except BaseException:
            self.store.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.store.close()

    def _upgrade_database(self) -> None:
        if self.store.outdated:
            with self.changing():
                if not self.dry:
                    back_up(self.store, self.folder, self.now, "before-upgrade")
                self.store.migrate()

    def _follow_settings_until_first_run(self) -> None:
        """Gives the first month the name and the deadlines that game.toml now has.

        `init` writes that file for the GM to edit, so until the first run the file decides.
        """
        facts, month = self.store.facts, self.store.months.current()
        if facts.last_run or month.moves or month.number > 1 or self.draft:
            return
        first, _ = self.settings.schedule.opening(facts.began, facts.began)
        name = self.settings.game.first_month
        if month.month != name or Deadlines(month.announcements, month.deadline) != first:
            with self.changing(), self.transaction():
                self.store.documents.save(month.month, "world", _renamed(self.world, name))
                self.store.months.rename(month.month, name)
                self.store.months.change(
                    name, announcements=first.announcements, deadline=first.orders
                )

    def _check_last_month(self) -> None:
        last, current = self.settings.game.last_month, self.store.months.current().month
        if last and last < current and not self.ended:
            raise BadSettings(
                f'In {FILE}, game.last_month is "{last}", which is past. '
                f'Give "{current}" or a later month, or take the line out.'
            )

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keeps every other run and command from changing the game meanwhile."""
        if self._changing or self.dry:
            yield
            return
        with exclusively(self.folder, "game"):
            self.store.take_turn()
            self._changing, self.now = True, self.clock()
            try:
                yield
            finally:
                self._changing = False

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.changing(), self.store.transaction():
            yield

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """A transaction that is always rolled back, to see what a change would do."""
        with suppress(_Supposed), self.transaction():
            yield
            raise _Supposed

    def cached(self, name: str, read: Callable[[], T], *, of: object = None) -> T:
        """What `read` gave, for as long as the world and the deadlines stay as they are.

        If it was made `of` something else, it lasts for as long as that stays equal.
        """
        version = self.store.version if of is None else of
        if name not in self._read or self._read[name][0] != version:
            self._read[name] = version, read()
        return cast(T, self._read[name][1])

    def report(self, deed: str) -> None:
        """Logs something that was done, and keeps it in the journal for a terminal to show."""
        self.journal.append(deed)
        self.log(deed)

    def log(self, text: str) -> None:
        if not self.dry:
            from pbm.office.log import write_log  # Late: an idle run logs nothing.

            write_log(self.folder, text)

    @property
    def month(self) -> Month:
        """The first unpublished month. While the clock is stopped, its deadlines recede."""
        month, facts = self.store.months.current(), self.store.facts
        if facts.ended:  # It has the deadlines that playing on now would give it.
            fresh, _ = self.settings.schedule.opening(self.now, self.now)
            return replace(month, announcements=fresh.announcements, deadline=fresh.orders)
        return month if facts.paused is None else self._put_off(month, facts.paused)

    def _put_off(self, month: Month, paused: datetime) -> Month:
        """The month with its coming deadlines moved by the time since the clock was stopped."""
        pending = [
            time - paused for time in (month.announcements, month.deadline) if time >= paused
        ]
        # They move by whole days, so that they keep their hour. The pause is rounded to the
        # nearest day, but upwards if rounding down would take over half of the time that was left.
        forgiven = min([DAY, *pending]) / 2
        stopped = Span(days=max(ceil((self.now - paused - forgiven) / DAY), 0))
        announcements, deadline = (
            max(stopped.after(time, self.settings.schedule.zone), self.now)
            if time >= paused
            else time
            for time in (month.announcements, month.deadline)
        )
        return replace(month, announcements=announcements, deadline=deadline)

    @property
    def draft(self) -> Draft | None:
        return self.store.drafts.get(self.store.months.current().month)

    @property
    def switches(self) -> dict[str, bool]:
        """Whether each chapter of the rules that the GM can switch is on."""
        return {"society": self.rules.society.enabled, "court": self.rules.court.enabled}

    @property
    def untold_switches(self) -> list[str]:
        """The chapters that have been switched on or off without anyone's being told yet.

        Until the first run the GM is still writing his settings, and nothing is a change.
        """
        if not self.store.facts.last_run:
            return []
        told = self.store.documents.switch
        return [chapter for chapter, on in self.switches.items() if told(chapter).on != on]

    @property
    def in_last_month(self) -> bool:
        return self.store.months.current().month == self.settings.game.last_month

    @property
    def ended(self) -> bool:
        """Whether the last month is published, and the settings still make it the last."""
        latest = months_after(self.store.months.current().month, -1)
        return self.store.facts.ended and latest == self.settings.game.last_month

    def refuse_if_ended(self) -> None:
        if self.ended:
            raise PbmError(
                f"The game has ended. To play on, give a later game.last_month in {FILE}, or none."
            )

    @property
    def state(self) -> State:
        if self.ended:
            return State.ENDED
        if self.draft:
            return State.DRAFT
        return State.CLOSED if self.now > self.month.deadline else State.OPEN

    @property
    def cutoff(self) -> datetime:
        """The last moment at which a ballot is in time (3.4, 4.6)."""
        return self.month.deadline - self.settings.notice

    def month_for(self, arrived: datetime) -> str:
        """The month that a letter counts for (2.1)."""
        month = self.month
        return month.month if arrived <= month.deadline else months_after(month.month)

    def local(self, time: datetime) -> datetime:
        return time.astimezone(self.settings.schedule.zone)

    @property
    def diary(self) -> Diary:
        month = self.month
        times = self.local(month.announcements), self.local(month.deadline)
        paused = self.store.facts.paused is not None
        return Diary(month.month, *times, paused=paused, last_month=self.settings.game.last_month)

    @property
    def world(self) -> World:
        return self.cached("world", self._load_world)

    def _load_world(self) -> World:
        world = self.store.documents.load(self.store.months.current().month, "world", World)
        for man in world.characters.values():
            kept = (man.regiment, "regiments"), (man.rank, "ranks"), (man.school, "schools")
            for code, table in kept:
                if code is not None and code not in getattr(self.rules, table):
                    raise GameFault(
                        f"{man.name} needs rules.{table}.{code}. Put it back in game.toml."
                    )
        if self.rules.court.enabled and world.engagement not in self.rules.court.engagements:
            # No gazette has announced one: the game is new, or the court was just switched on.
            from pbm.rules.court.engagements import draw_engagement

            drawn = draw_engagement(world.month, self.rules, self.seed("engagement"))
            return replace(world, engagement=drawn)
        return world

    @property
    def households(self) -> Households:
        return self.cached("households", lambda: Households(self.world))

    @property
    def directory(self) -> "Directory":
        from pbm.orders.names.directory import Directory

        ladies = self.settings.game.ladies
        return self.cached("directory", lambda: Directory(self.world, ladies, self.rules))

    @cached_property
    def printer(self) -> "Printer":
        from pbm.render.copies import misfits
        from pbm.render.printer import Printer

        copies = self.folder / "templates"
        printer = Printer(copies, set_aside=misfits(copies))
        printer.environment.globals.update(
            game=self.settings.game.name,
            address=self.settings.game.address,
            own_columns=self.settings.game.columns,
            own_keywords=self.settings.game.keywords,
            carries_post=self.settings.game.post,
            last_month=self.settings.game.last_month,
            local=self.local,
            site_url=self.settings.site.url_of,
        )
        return printer

    @property
    def gm_mailbox(self) -> str:
        return mailbox_of(self.settings.game.gm)

    def name(self, who: str) -> str:
        return self.world.characters[who].name

    def is_man(self, name: str) -> bool:
        """Whether the name fits at least one man."""
        return bool(self.directory.fitting(name))

    def seed(self, *purpose: str) -> str:
        """A seed for the dice, for one purpose.

        It is the same after a repeat or a restore, and unguessable unless the GM fixed it.
        """
        fixed = self.settings.game.seed
        return keyed_hash(self.store.facts.secret if fixed is None else str(fixed), *purpose)


def keyed_hash(secret: str, *purpose: str) -> str:
    """A digest of `purpose` that nobody can work out without the secret."""
    return hmac.digest(secret.encode(), "\0".join(purpose).encode(), "sha256").hex()


def _renamed(world: World, month: str) -> World:
    causes = (
        replace(cause, due=month) if cause.due == world.month else cause for cause in world.causes
    )
    return replace(world, month=month, causes=tuple(causes), engagement=None)
