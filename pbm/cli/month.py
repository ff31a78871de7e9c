"""The month's state, and moving it on."""

import click

from pbm.cli.console import Place, at_terminal, json_option, say, say_json
from pbm.cli.deeds import perform
from pbm.common.errors import PbmError
from pbm.office.game import Game
from pbm.office.gm import deadlines, deeds
from pbm.office.gm.overview import overview
from pbm.office.month.attention import attention
from pbm.office.month.records import resolved
from pbm.office.outbox.sending import send_mail
from pbm.office.run import resolve_month
from pbm.render.wording import wrap


@click.command()
@json_option
@click.pass_obj
def status(place: Place, as_json: bool) -> None:
    """Show the month, who has written, and what waits for the GM.

    \b
        pbm status
    """
    with place.open() as game:
        if as_json:
            say_json(overview(game).json())
        else:
            _say_status(game)


def _say_status(game: Game) -> None:
    topics = attention(game, resolved(game).record) if game.draft else []
    say(
        game.printer.render(
            "gm/status.txt.j2", overview=overview(game), topics=topics, now=game.now
        )
    )


@click.command()
@click.pass_obj
def resolve(place: Place) -> None:
    """Resolve a closed or drafted month as a new draft.

    The dice are the same each time, so only what was changed comes out differently.

    \b
        pbm rule spare AB && pbm resolve
    """
    with place.open() as game:
        resolve_month(game)
        _say_status(game)
        send_mail(game)


@click.command()
@click.pass_obj
def approve(place: Place) -> None:
    """Publish the draft, mail it, and open the next month.

    \b
        pbm approve
    """
    perform(place, deeds.Approve())


@click.command()
@click.pass_obj
def reopen(place: Place) -> None:
    """Take back the last published month, to correct it.

    Every letter is kept. Approving the month again sends a corrected issue.

    \b
        pbm reopen && pbm rule void AB CD && pbm resolve && pbm approve
    """
    perform(place, deeds.Reopen())


@click.group()
def deadline() -> None:
    """Move this month's deadline or stop the clock, and tell the players.

    \b
        pbm deadline set 2027-01-27T18:00
    """


@deadline.command("set")
@click.argument("time", nargs=-1, required=True)
@click.option("--dry-run", is_flag=True, help="Say what it would close or throw away, and stop.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def set_(place: Place, time: tuple[str, ...], dry_run: bool, yes: bool) -> None:
    """Move the orders deadline.

    TIME is in the game's zone, unless it names another. A date alone keeps the hour. At a terminal
    it asks first, if the move closes challenges, throws away a draft or starts a stopped clock.

    \b
        pbm deadline set 2027-01-27
    """
    text = " ".join(time)
    with place.open() as game:
        move = deadlines.plan_move(game, deadlines.read_time(game, text))
        described = wrap(move.described(game))
    if dry_run:
        say(described)
        return
    if move.warnings and not yes and at_terminal():
        say(described)
        if not click.confirm("Move it?"):
            raise PbmError("The deadline stays where it was.")
    perform(place, deeds.MoveDeadline(text, sure=True))


@deadline.command()
@click.pass_obj
def pause(place: Place) -> None:
    """Stop the clock. Letters are still answered.

    \b
        pbm deadline pause
    """
    perform(place, deeds.Pause())


@deadline.command()
@click.pass_obj
def resume(place: Place) -> None:
    """Start the clock, and put the deadlines off by the days lost.

    \b
        pbm deadline resume
    """
    perform(place, deeds.Resume())
