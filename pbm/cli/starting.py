"""Making a game."""

import platform
import shlex
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from pbm.cli.console import FILE, Place, at_terminal, say, warn
from pbm.cli.interview import interview
from pbm.cli.mailbox_questions import ask_mailbox_again
from pbm.cli.upkeep import NOT_READ_BACK, say_finding, try_mail
from pbm.common.errors import PbmError
from pbm.demo.play import play
from pbm.office.month.archive import GAZETTES
from pbm.office.run import run
from pbm.office.upkeep.answers import Answers
from pbm.office.upkeep.crontab import hand_over, scheduler
from pbm.office.upkeep.doctor import Finding, Health, examine
from pbm.office.upkeep.founding import found, refuse_second_game, try_roster
from pbm.office.upkeep.trial_mail import TOPIC
from pbm.render.printer import Printer
from pbm.settings import FILE as SETTINGS
from pbm.settings import BadSettings, read_settings

INIT_WAITS_SECONDS = 10


@click.command()
@click.argument("folder", metavar="DIR", type=FILE)
@click.option("--roster", type=FILE, help="The characters, as CSV or xlsx.")
@click.option("--society", is_flag=True, help="Play the whole game: clubs, ladies, the army.")
@click.option("--ask/--no-ask", default=None, help="Ask for the settings. At a terminal it does.")
@click.pass_obj
def init(place: Place, folder: Path, roster: Path | None, society: bool, ask: bool | None) -> None:
    """Make a game folder.

    At a terminal it asks a few questions, checks the mailbox, and offers to start the game. A
    game.toml that is already there is kept, and nothing is asked. With --society, a roster needs
    only name and email, and with no roster the game is open to Join.

    \b
        pbm init ~/paris --society --roster friends.csv
    """
    answers = None
    if at_terminal() if ask is None else ask:
        answers = _answers(place, folder, roster, society)
    while True:
        try:
            plan = found(folder, roster, place.now, society=society, answers=answers)
            break
        except PbmError as error:  # He should not have to answer everything again.
            if not (answers and roster):
                raise
            if not click.confirm(f"{error}\nTry again, once mended?", True):
                raise
    settings, men = read_settings(folder), len(plan.patches) if plan else 0
    if plan:
        for warning in plan.warnings:
            warn(warning)
    done = _start(Place(folder, place.now), men) if answers and answers.mailbox else ()
    say(
        Printer().render(
            "gm/founded.txt.j2",
            folder=folder,
            quoted=_for_shell(folder),
            men=men,
            society=settings.rules.society.enabled,
            open=settings.game.open,
            done=done,
            asked=answers is not None,
        )
    )


def _answers(place: Place, folder: Path, roster: Path | None, society: bool) -> Answers | None:
    refuse_second_game(folder)
    if (folder / SETTINGS).exists():
        return None
    if roster:
        _check_roster(roster, place.now, society)
    now = place.now or datetime.now(UTC)
    return interview(now.astimezone(UTC), society=society, listed=roster is not None)


def _check_roster(roster: Path, now: datetime | None, society: bool) -> None:
    """Refuses a roster that would not do, whichever game he goes on to choose."""
    if not society:
        with suppress(PbmError):
            try_roster(roster, now, society=False)
            return
    try_roster(roster, now, society=True)


def _start(place: Place, men: int) -> list[str]:
    """Checks the game, and offers each step that is left. Returns those that are done."""
    if not _sign_in(place):
        return []
    done = ["settings"]
    if click.confirm("Send you a test mail, and read one back?", True):
        _test_mail(place.folder)
    with place.open() as game:
        if men and click.confirm("Send each player his welcome now?", True):
            run(game)
            say("\n".join(game.journal))
            done.append("run")
        # The scheduler's first run would send the welcomes that he has just put off.
        ready = "run" in done or not men
        question = f"Have {scheduler()} run the game every ten minutes from now on?"
        if ready and scheduler() and click.confirm(question, True):
            try:
                hand_over(game.folder, game.settings.game.gm)
                done.append("cron")
            except PbmError as error:  # The game is made, and he still needs the last words.
                warn(str(error))
    return done


def _sign_in(place: Place) -> bool:
    """Asks for the mailbox again until the game has no fault. Returns False if he gives up."""
    while faults := _faults(place):
        if any(one.topic not in ("inbox", "outbox", "settings") for one in faults):
            return False
        say(f"You may first mend {place.folder / SETTINGS}. What you change there is kept.")
        if not click.confirm("Try the mailbox again?", True):
            return False
        untrusted = {one.topic for one in faults if "ca_file" in one.text}
        with suppress(BadSettings):  # A slip in his editing. The next check names it.
            ask_mailbox_again(place.folder, read_settings(place.folder), untrusted=untrusted)
    return True


def _test_mail(folder: Path) -> None:
    def waits_longer() -> bool:
        return click.confirm("It has not come yet. Wait longer?", False)

    try:
        if not try_mail(folder, INIT_WAITS_SECONDS, waits_longer):
            say_finding(Finding(Health.DOUBTFUL, TOPIC, NOT_READ_BACK))
    except PbmError as error:
        say_finding(Finding(Health.ILL, TOPIC, str(error)))


def _faults(place: Place) -> list[Finding]:
    """Prints the doctor's findings as they come, and returns those that are faults."""
    faults = []
    say()
    for finding in examine(place.folder, place.now):
        if finding.topic == "cron":  # That the game has never run is no news yet.
            continue
        say_finding(finding)
        if finding.health is Health.ILL:
            faults.append(finding)
    say()
    return faults


def _for_shell(folder: Path) -> str:
    return f'"{folder}"' if platform.system() == "Windows" else shlex.quote(str(folder))


@click.command()
@click.argument("folder", metavar="[DIR]", type=FILE, default="demo")
def demo(folder: Path) -> None:
    """Play five months of a sample game, and say what to open.

    It goes the real way, from a list of names and letters in a Maildir to gazettes. An earlier
    demo in DIR is replaced.

    \b
        pbm demo
    """
    months = play(folder)
    say((folder / GAZETTES / f"{months[-1]}.txt").read_text(encoding="utf-8-sig"))
    say()
    say(Printer().render("gm/demo.txt.j2", folder=folder, quoted=_for_shell(folder), months=months))
