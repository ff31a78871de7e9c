"""The cron job: looks at the clock and the database, and does what is due.

Each step asks cheaply whether it is due before it imports what it needs, since nearly every run
has nothing to do.
"""

import sqlite3
from collections.abc import Callable
from datetime import timedelta

from pbm.common.errors import PbmError, in_words, our_fault
from pbm.common.remedies import Remedy
from pbm.common.schedule import CLOCK_JUMP, REMINDER
from pbm.office.game import Game, State
from pbm.office.letters.fetching import fetch_letters
from pbm.office.letters.strangers import sort_out_strangers
from pbm.office.month.review import is_stale, may_publish, reminder_is_due, was_drafted_early
from pbm.office.outbox.bounced import due_again
from pbm.office.outbox.sending import send_mail
from pbm.office.trouble import Unfinished, keep_sound_settings, note_faults
from pbm.rules.months import month_name
from pbm.store.letters import LetterState
from pbm.store.months import Switch

LAST_REMINDER = timedelta(hours=2)
BETWEEN_NOTICES = timedelta(hours=1)

Step = Callable[[Game], bool | None]


def run(game: Game, *, wait_for_upload: bool = True) -> None:
    """Does all that is due, sends the mail, and then uploads the site.

    A step that fails does not stop the others. The faults are raised together at the end.
    """
    faults: list[PbmError] = []

    def attempt(step: Step) -> bool | None:
        try:
            return step(game)
        except (PbmError, OSError) as error:
            game.log(in_words(error))
            faults.append(error if isinstance(error, PbmError) else PbmError(in_words(error)))
            return False

    try:
        _do_what_is_due(game, attempt)
        attempt(send_mail)
        if not faults and _has_news(game):  # Of mail that has just been refused.
            with game.changing():
                attempt(_tell_gm)
            attempt(send_mail)
        attempt(lambda game: _upload_site(game, wait_for_upload))
    except (PbmError, sqlite3.Error):  # The database cannot be had, and so nor can the outbox.
        raise
    except Exception as error:
        note_faults(game, [*faults, PbmError(our_fault(error))])
        raise
    newsworthy = note_faults(game, faults)
    if faults:
        raise Unfinished(faults, newsworthy)


def _do_what_is_due(game: Game, attempt: Callable[[Step], bool | None]) -> None:
    """Takes the steps of a run in order. `attempt` runs one, and returns False if it fails."""
    with game.changing():
        if not attempt(_begin):
            return
        attempt(_announce_switch)
        attempt(_announce_last_month)
        attempt(_look_over_copies)
        if not game.rules.society.enabled:
            attempt(_welcome)
        was_read = attempt(read_mailbox)
        if game.rules.society.enabled:  # So that they come with any whom the GM's mail lets in.
            attempt(_welcome)
        if was_read and not game.store.facts.paused:
            attempt(_before_deadline)
            attempt(_after_deadline)
        elif game.store.facts.paused and is_stale(game):  # The GM can still review.
            attempt(_draft)
        elif game.draft and game.draft.approved:
            attempt(_publish)
        for step in (_retry_bounced, _welcome, _write_archive, sort_out_strangers, _tell_gm):
            attempt(step)


def _begin(game: Game) -> bool:
    """Checks the settings and the clock, and records the run. Returns True if it may go on.

    Settings that do not fit the roster stop the run here, before a letter can be blamed.
    """
    _ = game.world  # Loading it checks the roster against the settings.
    facts, far = game.store.facts, game.now + CLOCK_JUMP
    with game.transaction():
        if max(facts.last_run or far, facts.began) > far or game.store.outbox.any_sent_after(far):
            from pbm.office.upkeep.clock import recover_clock

            recover_clock(game)
        elif (facts.last_run or game.now) > game.now or was_drafted_early(game):
            from pbm.office.upkeep.clock import undo_early_steps

            undo_early_steps(game)
        if facts.last_run is None:
            game.store.note(last_month_told=game.settings.game.last_month)
            for chapter, on in game.switches.items():
                game.store.documents.save_switch(chapter, Switch(on))
        game.store.note(last_run=game.now)
    keep_sound_settings(game)
    return True


def resolve_month(game: Game) -> None:
    """Makes a new draft of the month, at the GM's word.

    The mailbox is read first, unless that was done after the deadline.
    """
    from pbm.render.wording import when

    with game.changing():
        game.refuse_if_ended()
        month, read_to = game.month, game.store.facts.read_to
        if game.state is State.OPEN or was_drafted_early(game):
            raise PbmError(
                f"{month_name(month.month)} is open until {when(game.local(month.deadline))}.",
                Remedy.MOVE_DEADLINE,
            )
        if (read_to is None or not month.deadline < read_to <= game.now) and not read_mailbox(game):
            raise PbmError(
                "The mail server has yet to hand over every letter, and one may hold orders. "
                "Try again within the hour, or leave it to the next runs."
            )
        _read_letters(game)  # After a restore, some may have waited for this month to open.
        _announce_switch(game)
        _draft(game)


def read_mailbox(game: Game) -> bool:
    """Fetches and answers letters, and returns whether the mailbox was read to its end.

    Letters are stored first, and read in order of arrival.
    """
    try:
        whole = fetch_letters(game)
    finally:  # What was fetched before a failure is answered all the same.
        _read_letters(game)
    if whole:
        with game.transaction():
            game.store.note(read_to=game.now)
    return whole


def _read_letters(game: Game) -> None:
    if game.store.letters.in_state(LetterState.UNREAD):
        from pbm.office.gm.replies import obey_gm
        from pbm.office.letters.intake import read_letters
        from pbm.office.letters.replaying import lost_ballot_had_gone, must_wait

        restore, closing = game.store.documents.restore(), game.month.announcements
        if restore and not restore.mail_kept and closing < restore.at:
            # These letters are being read again, and votes need their ballot first.
            read_letters(game, obey_gm, lambda letter: letter.arrived > closing)
            if lost_ballot_had_gone(game):
                from pbm.office.month.ballot import recall_ballot

                recall_ballot(game)
            _send_ballot(game)
        read_letters(game, obey_gm, lambda letter: must_wait(game, letter))


def _announce_switch(game: Game) -> None:
    for chapter in game.untold_switches:
        from pbm.office.society.switching import announce

        announce(game, chapter)


def _announce_last_month(game: Game) -> None:
    if game.store.facts.last_month_told != game.settings.game.last_month:
        from pbm.office.month.ending import announce_last_month

        announce_last_month(game)


def _look_over_copies(game: Game) -> None:
    if (game.folder / "templates").is_dir():
        from pbm.office.gm.restyling import tell_of_unused_copies

        tell_of_unused_copies(game)


def _welcome(game: Game) -> None:
    if game.store.accounts.unwelcomed():
        from pbm.office.letters.welcome import welcome

        welcome(game)


def _retry_bounced(game: Game) -> None:
    if mails := due_again(game):
        from pbm.office.resending import retry_bounced

        retry_bounced(game, mails)


def _send_ballot(game: Game) -> None:
    month = game.month
    if month.announcements < game.now <= game.cutoff and month.balloted != month.revision:
        from pbm.office.month.ballot import send_ballot

        send_ballot(game)


def _before_deadline(game: Game) -> None:
    if game.ended:
        return
    _send_ballot(game)
    month = game.month
    if LAST_REMINDER <= month.deadline - game.now <= REMINDER and not month.reminded:
        from pbm.office.month.reminders import remind_players

        remind_players(game)


def _after_deadline(game: Game) -> None:
    if game.state is State.CLOSED or is_stale(game):
        _draft(game)
    if may_publish(game):
        _publish(game)
    elif reminder_is_due(game):
        from pbm.office.month.reminders import remind_gm

        remind_gm(game)


def _draft(game: Game) -> None:
    from pbm.office.month.drafting import make_draft

    make_draft(game)


def _publish(game: Game) -> None:
    from pbm.office.month.publishing import publish

    publish(game)


def _write_archive(game: Game) -> None:
    from pbm.office.month.archive import write_archive

    write_archive(game)


def _upload_site(game: Game, wait: bool) -> None:
    if game.settings.site.publish_command:
        from pbm.office.upload import upload_site

        upload_site(game, wait=wait)


def _has_news(game: Game) -> bool:
    alerts = game.store.alerts
    return bool(alerts.untold()) and not alerts.told_within(BETWEEN_NOTICES, game.now)


def _tell_gm(game: Game) -> None:
    if _has_news(game):
        from pbm.office.outbox.post import tell_gm

        with game.transaction():
            tell_gm(game, game.store.alerts.untold())
