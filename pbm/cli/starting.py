"""Making a game."""

import shlex
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from pbm.cli.console import FILE, Place, at_terminal, say, warn
from pbm.cli.interview import interview, with_mailbox
from pbm.cli.upkeep import say_finding
from pbm.common.errors import PbmError
from pbm.demo.play import play
from pbm.office.month.archive import GAZETTES
from pbm.office.run import run
from pbm.office.upkeep.answers import Answers, write_settings
from pbm.office.upkeep.crontab import crontab, install_crontab
from pbm.office.upkeep.doctor import Finding, Health, examine
from pbm.office.upkeep.founding import found, refuse_second_game
from pbm.render.printer import Printer
from pbm.settings import FILE as SETTINGS
from pbm.settings import read_settings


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
            if not (
                answers and roster and click.confirm(f"{error}\nTry again, once mended?", True)
            ):
                raise
    settings, men = read_settings(folder), len(plan.patches) if plan else 0
    if plan:
        for warning in plan.warnings:
            warn(warning)
    done = _start(Place(folder, place.now), answers, men) if answers and answers.mailbox else ()
    say(
        Printer().render(
            "gm/founded.txt.j2",
            folder=folder,
            quoted=shlex.quote(str(folder)),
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
    now = place.now or datetime.now(UTC)
    return interview(now.astimezone(UTC), society=society, listed=roster is not None)


def _start(place: Place, answers: Answers, men: int) -> list[str]:
    """Checks the game, and offers each step that is left. Returns those that are done."""
    while faults := _faults(place):
        in_mail = all(one.topic in ("inbox", "outbox") for one in faults)
        if not (in_mail and click.confirm("Give the mailbox again?", True)):
            return []
        answers = with_mailbox(answers)
        write_settings(place.folder, answers)
    done = ["settings"]
    with place.open() as game:
        if men and click.confirm("Send each player his welcome now?", True):
            run(game)
            say("\n".join(game.journal))
            done.append("run")
        # Cron's first run would send the welcomes that he has just put off.
        ready = "run" in done or not men
        question = "Have cron run the game every ten minutes from now on?"
        if ready and shutil.which("crontab") and click.confirm(question, True):
            install_crontab(
                game.folder, crontab(game.folder, Path(sys.argv[0]).absolute(), answers.gm)
            )
            done.append("cron")
    return done


def _faults(place: Place) -> list[Finding]:
    say()
    findings = [say_finding(one) for one in examine(place.folder, place.now)]
    say()
    return [one for one in findings if one.health is Health.ILL]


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
    say(
        Printer().render(
            "gm/demo.txt.j2", folder=folder, quoted=shlex.quote(str(folder)), months=months
        )
    )
