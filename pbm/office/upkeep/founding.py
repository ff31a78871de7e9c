"""Making a game folder."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from pbm.common.errors import PbmError
from pbm.common.files import replacing
from pbm.mail import maildir
from pbm.mail.endpoints import Maildir
from pbm.office.folder import DATABASE
from pbm.office.game import Game
from pbm.office.roster.changing import import_roster
from pbm.office.upkeep.answers import Answers, editing_settings, usual_deadline, write_settings
from pbm.office.upkeep.crontab import place_wrapper
from pbm.roster.importing import Plan
from pbm.roster.sheets import read_sheet
from pbm.rules.world import World
from pbm.settings import FILE, Settings, read_settings
from pbm.store.database import Store
from pbm.store.months import Facts, Month


def found(
    folder: Path,
    roster: Path | None,
    now: datetime | None,
    *,
    society: bool = False,
    answers: Answers | None = None,
) -> Plan | None:
    """Makes a game in the folder, whole or not at all. Returns what the roster added."""
    refuse_second_game(folder)
    plan = None
    with _undone_on_failure(folder):
        folder.chmod(0o700)  # Stored letters hold passwords.
        if not (folder / FILE).exists():
            deadline = usual_deadline(now or datetime.now(UTC))
            usual = Answers(deadline=deadline, society=society, open=society and not roster)
            write_settings(folder, answers or usual)
        elif society:
            _switch_on(folder)
        settings = read_settings(folder)
        sheet = read_sheet(roster, settings.game.columns) if roster else None
        _make_database(folder, settings, settings.schedule.exact(now or datetime.now(UTC)))
        if sheet:
            with Game(folder, now) as game:
                plan = import_roster(game, sheet, game.month.month)
        for box in (settings.inbox, settings.outbox):
            if isinstance(box, Maildir):
                maildir.create(box.path)
        place_wrapper(folder)
    return plan


def try_roster(roster: Path, now: datetime | None, *, society: bool) -> None:
    """Raises what is wrong with the roster, by founding a game on it that is thrown away."""
    with TemporaryDirectory() as scratch:
        found(Path(scratch), roster, now, society=society)


def refuse_second_game(folder: Path) -> None:
    if (folder / DATABASE).exists():
        raise PbmError(
            f"{folder} already holds a game. Choose another folder, or add characters to this "
            "one with `pbm roster import`."
        )


@contextmanager
def _undone_on_failure(folder: Path) -> Iterator[None]:
    new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    before, mode = set(folder.iterdir()), folder.stat().st_mode
    settings = (folder / FILE).read_bytes() if (folder / FILE).is_file() else None
    try:
        yield
    except BaseException:
        folder.chmod(mode)
        made = {folder} if new else set(folder.iterdir()) - before
        for path in made:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        if settings is not None and settings != (folder / FILE).read_bytes():
            (folder / FILE).write_bytes(settings)
        raise


def _switch_on(folder: Path) -> None:
    """Switches on society, and the court too unless the GM has written that it is off."""
    if read_settings(folder).rules.court.enabled:
        return
    with editing_settings(folder) as document:
        rules = document.setdefault("rules", tomlkit.table(is_super_table=True))
        for chapter in ("society", "court"):
            rules.setdefault(chapter, {"enabled": True})
        rules["society"]["enabled"] = True
        rules["court"].setdefault("enabled", True)


def _make_database(folder: Path, settings: Settings, now: datetime) -> None:
    name, (first, _) = settings.game.first_month, settings.schedule.opening(now, now)
    month = Month(month=name, number=1, announcements=first.announcements, deadline=first.orders)
    with replacing(folder / DATABASE) as scratch:
        scratch.touch(0o600)
        with closing(Store(scratch)) as store:
            store.migrate()
            with store.transaction():
                store.begin(Facts(secret=secrets.token_hex(32), began=now))
                store.months.put(month)
                store.documents.save(name, "world", World(month=name, characters={}))
                store.documents.save(name, "standing", [])
