"""Keeping the game running."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import click

from pbm.cli.console import FILE, Place, say, say_table
from pbm.cli.deeds import perform
from pbm.common.errors import PbmError
from pbm.office import backups
from pbm.office.gm import deeds
from pbm.office.outbox.sending import refused_mail
from pbm.office.upkeep.crontab import place_wrapper, scheduler_lines
from pbm.office.upkeep.doctor import Finding, Health, examine
from pbm.office.upkeep.restoring import restore_backup
from pbm.office.upkeep.trial_mail import TOPIC, await_test_mail, send_test_mails
from pbm.render.wording import counted, wrap
from pbm.rules.months import month_name
from pbm.settings import read_settings

DOCTOR_WAITS_SECONDS = 60
NOT_READ_BACK = (
    "The mail to the game has not come. It may be slow, or game.address may not lead to the "
    "folder under [inbox]. `pbm doctor --test-mail` tries again."
)


def say_finding(finding: Finding) -> None:
    say(wrap(finding.text, f"{finding.health:<6}{finding.topic:<12}"))


def try_mail(folder: Path, seconds: float, waits_longer: Callable[[], bool]) -> bool:
    """Sends the test mails, says what became of them, and returns whether one was read back."""
    settings = read_settings(folder)
    mark = send_test_mails(settings)
    sent = f'Sent to {settings.game.gm}: look for "Test mail {mark}". Waiting for the game\'s copy.'
    say_finding(Finding(Health.WELL, TOPIC, sent))
    while not (finding := await_test_mail(settings, mark, seconds)):
        if not waits_longer():
            return False
    say_finding(finding)
    return True


@click.command()
@click.option("--test-mail", is_flag=True, help="Also mail yourself, and read a mail back.")
@click.pass_obj
def doctor(place: Place, test_mail: bool) -> None:
    """Check the settings, logins, certificates, clock, database and cron.

    It changes nothing. The exit status is 1 if it finds a fault.

    \b
        pbm doctor
    """
    faults = []
    for finding in examine(place.folder, place.now):
        say_finding(finding)
        if finding.health is Health.ILL:
            faults.append(finding.text)
    if test_mail:
        try:
            if not try_mail(place.folder, DOCTOR_WAITS_SECONDS, lambda: False):
                raise PbmError(NOT_READ_BACK)
        except PbmError as error:
            say_finding(Finding(Health.ILL, TOPIC, str(error)))
            faults.append(str(error))
    if faults:
        raise PbmError(f"{counted(len(faults), 'fault')} to mend, starting with this. {faults[0]}")


@click.command()
@click.pass_obj
def cron(place: Place) -> None:
    """Print what has this system run the game every ten minutes.

    On Windows it is a command to paste into Command Prompt. Elsewhere it is a crontab, and this
    adds it to the one that you have:

    \b
        (crontab -l; pbm cron) | crontab -
    """
    with place.open() as game:
        place_wrapper(game.folder)
        say(scheduler_lines(game.folder, game.settings.game.gm))


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--list", "listing", is_flag=True, help="List the backups, oldest first.")
@click.pass_obj
def backup(place: Place, file: Path | None, listing: bool) -> None:
    """Copy the database to FILE, or into backups/.

    \b
        pbm backup
    """
    if listing:
        say("\n".join(map(str, backups.backups(place.folder))) or "There are no backups.")
        return
    if file:
        place.refuse_public(file)
    if file and file.exists():
        raise PbmError(f"{file} is there already. Name a new file.")
    with place.open() as game:
        if file:
            game.store.copy_to(file)
        say(str(file or backups.back_up(game.store, game.folder, game.now, "by-hand")))


@click.command()
@click.argument("file", type=FILE)
@click.pass_obj
def restore(place: Place, file: Path) -> None:
    """Go back to a backup. Mail then waits until you release or drop it.

    \b
        pbm restore backups/20270126T090000Z-before-publication.db
    """
    kept = place.folder / backups.BACKUPS / file.name
    backup = kept if kept.is_file() and not file.exists() else file
    restored = restore_backup(place.folder, backup, place.now or datetime.now(UTC))
    replaced, flaw = restored.replaced, restored.flaw
    say(f"Restored {backup}." + (f" What it replaced is in {replaced}." if replaced else ""))
    if flaw:
        say(f"This backup has a fault of its own, which an earlier one may not have. {flaw}")
    if restored.undone is None:
        say(
            "The database that it replaced could not be used, so the next runs read again the "
            "letters that have come since the backup, each in its own month.\n"
            "What you did by command or at the desk since then is lost, and must be done again: "
            "rulings, roster changes, accepted and rejected letters, `orders --set`, moved "
            "deadlines and new passwords. `pbm.log` has a record, and `pbm letters list` will show "
            "the letters that need your word again."
        )
    else:
        say("Every letter, order, address, password and deadline is kept.")
    if restored.undone:
        say("These are undone. Do again any that you want, before you approve its month:")
        say("\n".join(f"  {one}" for one in restored.undone))
    steps = ["pbm run            reads the letters that have come since"]
    for month in restored.to_publish:
        steps += [f"pbm approve        publishes {month_name(month)} again", "pbm run"]
    steps += ["pbm outbox drop    drops any duplicates, and lets the rest go"]
    say("No mail will leave until you say so. Next:\n\n" + "\n".join(f"  {one}" for one in steps))


@click.group()
def outbox() -> None:
    """List, release, resend or drop mail.

    \b
        pbm outbox list
    """


@outbox.command("list")
@click.pass_obj
def list_(place: Place) -> None:
    """List the mail that waits, in the order in which it will leave, and any that was refused.

    \b
        pbm outbox list
    """
    with place.open() as game:
        subject = game.store.outbox.subject
        if mails := game.store.outbox.waiting():
            rows = [(m.id, m.kind, m.recipient, subject(m), m.attempts, m.reason) for m in mails]
            say_table([("No.", "Kind", "To", "Subject", "Tries", "Last answer"), *rows])
        else:
            say("No mail waits.")
        if refused := refused_mail(game):
            say("\nRefused, and kept for `pbm outbox resend`:")
            say_table([(m.id, m.kind, m.recipient, subject(m), m.reason) for m in refused])
        if game.store.facts.mail_held:
            say("Since the restore, none leaves until `pbm outbox release` or `pbm outbox drop`.")


@outbox.command()
@click.pass_obj
def release(place: Place) -> None:
    """Send the waiting mail now.

    \b
        pbm outbox release
    """
    perform(place, deeds.ReleaseMail())


@outbox.command()
@click.argument("number", type=int, required=False)
@click.pass_obj
def resend(place: Place, number: int | None) -> None:
    """Send one refused mail again, or all of them.

    Each goes to its reader's present address, so mend the roster first.

    \b
        pbm outbox resend 12
    """
    perform(place, deeds.ResendMail(number))


@outbox.command()
@click.argument("number", type=int, required=False)
@click.pass_obj
def drop(place: Place, number: int | None) -> None:
    """Drop one mail, or all that waits.

    After a restore it drops only duplicates of mail that has gone, and lets the rest go.

    \b
        pbm outbox drop 12
    """
    perform(place, deeds.DropMail(number))
