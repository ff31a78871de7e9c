"""Making a game."""

import shlex
from pathlib import Path

import click

from pbm.cli.console import FILE, Place, say, warn
from pbm.demo.play import play
from pbm.office.month.archive import GAZETTES
from pbm.office.upkeep.founding import found
from pbm.render.printer import Printer
from pbm.settings import read_settings


@click.command()
@click.argument("folder", metavar="DIR", type=FILE)
@click.option("--roster", type=FILE, help="The characters, as CSV or xlsx.")
@click.option("--society", is_flag=True, help="Play the whole game: clubs, ladies, the army.")
@click.pass_obj
def init(place: Place, folder: Path, roster: Path | None, society: bool) -> None:
    """Make a game folder.

    A game.toml that is already there is kept. With --society, a roster needs only name and email,
    and with no roster the game is open to Join.

    \b
        pbm init ~/paris --society --roster friends.csv
    """
    plan = found(folder, roster, place.now, society=society)
    settings = read_settings(folder)
    for warning in plan.warnings if plan else ():
        warn(warning)
    say(
        Printer().render(
            "gm/founded.txt.j2",
            folder=folder,
            quoted=shlex.quote(str(folder)),
            men=len(plan.patches) if plan else 0,
            society=settings.rules.society.enabled,
            open=settings.game.open,
        )
    )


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
    say((folder / GAZETTES / f"{months[-1]}.txt").read_text(encoding="utf-8"))
    say()
    say(
        Printer().render(
            "gm/demo.txt.j2", folder=folder, quoted=shlex.quote(str(folder)), months=months
        )
    )
