"""Faults that stop a run, and telling the GM of those that last."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from pbm.common.errors import PbmError, UploadFailed
from pbm.common.files import write_file
from pbm.common.schedule import DAY
from pbm.mail.endpoints import MailError
from pbm.office.batches import TROUBLE
from pbm.office.game import Game
from pbm.office.outbox.sending import send_mail
from pbm.settings import FILE
from pbm.store.outbox import Kind, MailState

BRIEF_OUTAGE = timedelta(hours=2)
# After a longer gap between runs, the machine is taken to have slept. The gap still counts for a
# little, so that a game that runs only once a day is not left failing for ever.
LONGEST_WAKING_GAP = timedelta(minutes=65)
SLEEP_COUNTS_AS = timedelta(minutes=30)
SOUND_SETTINGS = ".game.toml.sound"  # As they were at the last run that could read them.


class Unfinished(PbmError):
    """The faults that kept a run from finishing its work.

    `newsworthy` is false for an outage that is brief, or was reported within the day.
    """

    def __init__(self, faults: Sequence[PbmError], newsworthy: bool) -> None:
        super().__init__("\n".join(dict.fromkeys(map(str, faults))))
        self.newsworthy = newsworthy


def note_faults(game: Game, faults: Sequence[PbmError], *, passing: bool = False) -> bool:
    """Records a run's faults, and returns whether they are news, in which case the GM is mailed.

    With no faults, any outage is over.
    """
    facts = game.store.facts
    if not faults and not facts.outage_since:
        return False
    # Either may lie ahead, if the clock was once wrong.
    since = min(facts.outage_since or game.now, game.now)
    told = facts.outage_told if facts.outage_told and facts.outage_told <= game.now else None
    passing = passing or all(map(_may_pass, faults))
    failing_for = _time_spent_failing(game)
    if faults:
        if not any(isinstance(one, MailError) for one in faults):
            failing_for = game.now - since  # Waking without a network does not explain it.
        # Once challenges have closed, a ballot or a draft may be waiting on the run.
        holds_up_month = game.now - since > DAY and game.now > game.month.announcements
        brief = passing and failing_for < BRIEF_OUTAGE and not holds_up_month
        news = not brief and (told is None or game.now - told >= DAY)
    else:
        news = told is not None
    with game.store.transaction():
        if faults:
            game.store.note(outage_since=since, outage_told=game.now if news else told)
            game.store.note(outage_seen=game.now, outage_seconds=round(failing_for.total_seconds()))
        else:
            game.store.note(outage_since=None, outage_told=None, outage_seen=None, outage_seconds=0)
        if news:
            _write_to_gm(game, faults, since)
    if told or news:
        with suppress(PbmError):  # The fault may be the outbox's own.
            send_mail(game, trouble=bool(faults))
    return news


def _may_pass(fault: PbmError) -> bool:
    """Whether it may be only that a server is down for a while."""
    return isinstance(fault, UploadFailed) or (isinstance(fault, MailError) and fault.transient)


def _time_spent_failing(game: Game) -> timedelta:
    """How long the outage has lasted by this run, leaving out most of any sleep."""
    facts = game.store.facts
    gap = game.now - min(facts.outage_seen or game.now, game.now)
    if gap > LONGEST_WAKING_GAP:
        gap = SLEEP_COUNTS_AS
    return timedelta(seconds=facts.outage_seconds) + gap


def _write_to_gm(game: Game, faults: Sequence[PbmError], since: datetime) -> None:
    # Late: an idle run needs no templates.
    from pbm.office.outbox.post import post
    from pbm.render.mails import write_mail
    from pbm.render.printer import Printer

    outbox = game.store.outbox
    unsent = [mail for mail in outbox.waiting() if mail.batch == TROUBLE]
    if faults and unsent:
        return
    missed = [text.text for mail in unsent if (text := outbox.texts.get(mail.id))]
    for one in unsent:
        outbox.close(one, MailState.EXPIRED)
    mail = write_mail(
        Printer(),  # Not his own copies, since one of those may be the fault.
        "gm/trouble",
        game=game.settings.game.name,
        faults=list(dict.fromkeys(map(str, faults))),
        only_the_site=all(isinstance(one, UploadFailed) for one in faults),
        since=game.local(since),
        missed=[line for text in missed for line in text.splitlines() if line.startswith("- ")],
    )
    post(game, mail, Kind.NOTICE, TROUBLE if faults else "mended", edition=game.now.isoformat())


def keep_sound_settings(game: Game) -> None:
    settings, copy = (game.folder / FILE).read_bytes(), game.folder / SOUND_SETTINGS
    if not game.dry and not (copy.is_file() and copy.read_bytes() == settings):
        write_file(copy, settings)


def note_bad_settings(folder: Path, now: datetime | None, fault: PbmError) -> None:
    """Records that game.toml is at fault, so that the GM is mailed if it lasts.

    The last sound settings name the outbox. He may be editing the file at this moment.
    """
    with suppress(PbmError), Game(folder, now, settings=SOUND_SETTINGS) as game:
        note_faults(game, [fault], passing=True)
