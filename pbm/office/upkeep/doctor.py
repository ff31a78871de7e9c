"""A health check that says how to mend what it finds. It changes nothing and sends nothing."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from pbm.common.errors import GameFault, PbmError, in_words
from pbm.common.schedule import CLOCK_JUMP, DAY
from pbm.mail.endpoints import Maildir, Probe, Server
from pbm.mail.inbox import probe_inbox
from pbm.mail.outbox import probe_outbox
from pbm.office.backups import BACKUPS
from pbm.office.folder import DATABASE, LOCKS, LOG, SIDE_FILES, obstacles, open_database
from pbm.office.game import Game
from pbm.office.gm.restyling import check_copies, unused_copies
from pbm.office.month.archive import GAZETTES
from pbm.office.society.switching import recent, what_changes
from pbm.office.upkeep.clock import CLOCK_SLACK, check_clock
from pbm.office.upkeep.proofreading import proofread
from pbm.office.upload import has_changed
from pbm.render.wording import counted, when
from pbm.settings import read_settings

CERTIFICATE_NOTICE = 14 * DAY
LONG_BREAK = 92 * DAY
LEAST_ROOM = 100 * 2**20


class Health(StrEnum):
    WELL = "ok"
    DOUBTFUL = "note"
    ILL = "fault"


class Finding(Struct, frozen=True):
    health: Health
    topic: str
    text: str


def examine(folder: Path, now: datetime | None) -> Iterator[Finding]:
    topic = "settings"
    try:
        read_settings(folder)
        topic = "database"
        yield from _obstacles(folder.resolve())
        # Merely opening a read-only database would leave read-only files beside it.
        if not any(obstacles(folder, [DATABASE, *SIDE_FILES])):
            with ExitStack() as stack:
                yield from _findings(_open(folder, now, stack))
    except (PbmError, sqlite3.Error, OSError) as error:
        yield Finding(Health.ILL, topic, in_words(error))


def _obstacles(folder: Path) -> Iterator[Finding]:
    files = [DATABASE, *SIDE_FILES, *LOCKS.values(), LOG]
    for text in obstacles(folder, files, [BACKUPS, GAZETTES]):
        yield Finding(Health.ILL, "folder", text)


def _open(folder: Path, now: datetime | None, stack: ExitStack) -> Game:
    """Opens the game without changing it.

    A game that opening would bring up to date is examined in a copy.
    """
    scratch = None
    if (folder / DATABASE).is_file():
        with closing(open_database(folder)) as store:
            store.check()
            if store.outdated or not store.facts.last_run:
                scratch = Path(stack.enter_context(TemporaryDirectory())) / DATABASE
    return stack.enter_context(Game(folder, now, scratch))


def _findings(game: Game) -> Iterator[Finding]:
    proofread(game.store)
    yield _settings(game)
    yield from _templates(game)
    yield from _switches(game)
    yield _database(game)
    yield from _folder(game)
    yield from _box(game, "inbox", game.settings.inbox, probe_inbox)
    yield from _box(game, "outbox", game.settings.outbox, probe_outbox)
    yield from _unsent(game)
    yield from _site(game)
    yield _clock(game)
    yield from _deadline(game)
    yield from _runs(game)


def _settings(game: Game) -> Finding:
    try:
        men = len(game.world.living)
    except PbmError as error:
        return Finding(Health.ILL, "settings", str(error))
    if game.settings.game.gm.endswith("@example.org"):
        text = "game.gm is still at example.org. Put your own address in game.toml."
        return Finding(Health.DOUBTFUL, "settings", text)
    return Finding(Health.WELL, "settings", f"game.toml is sound, and {men} men are alive.")


def _templates(game: Game) -> Iterator[Finding]:
    for text in unused_copies(game).values():
        yield Finding(Health.ILL, "templates", text)
    try:
        check_copies(game)
    except PbmError as error:
        yield Finding(Health.ILL, "templates", str(error))
    for text in game.printer.passed_over.notes():
        yield Finding(Health.DOUBTFUL, "templates", text)


def _switches(game: Game) -> Iterator[Finding]:
    with suppress(PbmError):  # Settings or templates that are at fault have been reported.
        for chapter in recent(game):
            for point in what_changes(game, chapter):
                yield Finding(Health.DOUBTFUL, chapter, point)


def _database(game: Game) -> Finding:
    if game.store.facts.mail_held:
        text = "No mail leaves since the restore. Run `pbm outbox release` or `pbm outbox drop`."
        return Finding(Health.ILL, "database", text)
    return Finding(Health.WELL, "database", f"game.db is whole, in format {game.store.format}.")


def _folder(game: Game) -> Iterator[Finding]:
    if os.name == "posix" and game.folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        text = f"Others can look in it, and letters hold passwords. Run: chmod 700 {game.folder}"
        yield Finding(Health.DOUBTFUL, "folder", text)
    if (room := shutil.disk_usage(game.folder).free) < LEAST_ROOM:
        text = f"Only {room // 2**20} MB of its disk is free. Make room."
        yield Finding(Health.DOUBTFUL, "folder", text)


def _box(
    game: Game, name: str, box: Maildir | Server, probe: Callable[[Maildir | Server], Probe]
) -> Iterator[Finding]:
    try:
        found = probe(box)
    except PbmError as error:
        yield Finding(Health.ILL, name, str(error))
        return
    if isinstance(box, Maildir):
        yield Finding(Health.WELL, name, f"It is the Maildir {box.path}, and no server.")
    else:
        how = f"Signed in as {box.user} at" if box.user else "Connected to"
        yield Finding(Health.WELL, name, f"{how} {box.host}, port {box.port}.")
    if expires := found.certificate_expires:
        text = f"The {name}'s is trusted until {_dated(game, expires)}."
        if expires - game.now < CERTIFICATE_NOTICE:
            yield Finding(Health.DOUBTFUL, "certificate", f"{text} Ask its keeper to renew it.")
        else:
            yield Finding(Health.WELL, "certificate", text)
    if (newest := found.newest_arrival) and newest > game.now + CLOCK_SLACK:
        # A Maildir's letters are dated by this same machine.
        if isinstance(box, Maildir) and newest > game.now + CLOCK_JUMP:
            text = f"It has a letter of {_dated(game, newest)}. The clock is wrong, or once was."
            yield Finding(Health.DOUBTFUL, name, text)
        else:
            yield _slow_clock(game, "a letter arrived", newest)


def _unsent(game: Game) -> Iterator[Finding]:
    """A finding about mail that the server has not taken, though it may take the login."""
    if stuck := [mail for mail in game.store.outbox.waiting() if mail.attempts]:
        health = Health.ILL if any(mail.gist for mail in stuck) else Health.DOUBTFUL
        text = (
            f"The server has not taken {counted(len(stuck), 'mail')} ({stuck[-1].reason}). "
            "Once that is mended, `pbm outbox release` sends what waits."
        )
        yield Finding(health, "outbox", text)


def _site(game: Game) -> Iterator[Finding]:
    """Findings about the site, judged by the last upload. The command is never run."""
    site, facts = game.settings.site, game.store.facts
    if not site.publish_command:
        if site.url:
            text = f"Mail links to {site.url}, but there is no site.publish_command to upload with."
            yield Finding(Health.DOUBTFUL, "site", text)
        return
    if facts.upload_fault:
        yield Finding(Health.ILL, "site", facts.upload_fault)
    elif not facts.upload_tried or has_changed(game):
        yield Finding(Health.DOUBTFUL, "site", "It waits to be uploaded. `pbm run` does that.")
    else:
        yield Finding(Health.WELL, "site", f"It was uploaded after {GAZETTES}/ last changed.")
    if not site.url:
        text = "No mail links to it. Put its address in game.toml, as site.url."
        yield Finding(Health.DOUBTFUL, "site", text)


def _clock(game: Game) -> Finding:
    try:
        check_clock(game)
    except GameFault as fault:
        return Finding(Health.ILL, "clock", str(fault))
    reading, last_run = f"It reads {_dated(game, game.now)}", game.store.facts.last_run
    if last_run and last_run > game.now + CLOCK_JUMP:
        text = (
            f"{reading}, but the game ran on {_dated(game, last_run)}. If the clock is right, "
            "the next run undoes what the wrong one left. If not, set it, and let it keep time "
            "by NTP."
        )
        return Finding(Health.ILL, "clock", text)
    if last_run and last_run > game.now + CLOCK_SLACK:
        return _slow_clock(game, "the game ran", last_run)
    if ahead := game.store.times.after(game.now + CLOCK_SLACK):
        text = f"{reading}, but the game has letters, mail or drafts of {_dated(game, ahead[-1])}."
        if ahead[-1] <= game.now + CLOCK_JUMP:
            return Finding(Health.DOUBTFUL, "clock", f"{text} That mends itself on the day.")
        remedy = "A clock was far ahead. `pbm restore` brings back a backup from before that."
        return Finding(Health.ILL, "clock", f"{text} {remedy}")
    return Finding(Health.WELL, "clock", f"{reading}.")


def _deadline(game: Game) -> Iterator[Finding]:
    if game.ended:
        text = "The game has ended. A later game.last_month, or none, plays on."
        yield Finding(Health.WELL, "deadline", text)
        return
    month, schedule = game.month, game.settings.schedule
    usual, _ = schedule.opening(game.now, game.now)
    if month.deadline > usual.orders + schedule.every.longest + LONG_BREAK:
        text = (
            f"Orders close on {_dated(game, month.deadline)}, though the schedule's next deadline "
            f"is {_dated(game, usual.orders)}. `pbm deadline set` moves it."
        )
        yield Finding(Health.DOUBTFUL if month.moves else Health.ILL, "deadline", text)


def _dated(game: Game, time: datetime) -> str:
    return when(game.local(time))


def _runs(game: Game) -> Iterator[Finding]:
    facts = game.store.facts
    if facts.last_run is None:
        text = "The game has never run. `pbm cron` prints the line for your scheduler."
        yield Finding(Health.DOUBTFUL, "cron", text)
        return
    text = f"The game last ran on {_dated(game, facts.last_run)}."
    if game.now - facts.last_run <= DAY:
        yield Finding(Health.WELL, "cron", text)
    else:  # A monthly cron is allowed, until it has missed a deadline.
        missed = game.now - DAY > game.month.deadline > facts.last_run
        listing = "schtasks /Query" if os.name == "nt" else "crontab -l"
        remedy = f"Compare `{listing}` with what `pbm cron` prints."
        yield Finding(Health.ILL if missed else Health.DOUBTFUL, "cron", f"{text} {remedy}")


def _slow_clock(game: Game, event: str, time: datetime) -> Finding:
    text = (
        f"It reads {_dated(game, game.now)}, but {event} on {_dated(game, time)}. "
        "It is behind, or was ahead then. Set this machine's clock, and let it keep time by NTP."
    )
    return Finding(Health.ILL, "clock", text)
