"""The players' letters and orders."""

from pathlib import Path

import click

from pbm.cli.check import say_receipt
from pbm.cli.console import FILE, Place, json_option, read_bytes, say, say_json, say_table
from pbm.cli.deeds import perform
from pbm.common.errors import PbmError
from pbm.office.game import Game
from pbm.office.gm import deeds
from pbm.office.gm.choosing import Choice, choice_in
from pbm.office.letters import held
from pbm.office.letters.checking import letter_in
from pbm.office.letters.senders import texts_of
from pbm.office.order_book import order_book_of
from pbm.store.letters import StoredLetter

_NUMBERS = click.argument("numbers", metavar="N...", nargs=-1, required=True)
_THIS_MONTH = click.option("--this-month", is_flag=True, help="Let it into the month under review.")


@click.group()
def letters() -> None:
    """List, show, accept or reject the letters that wait for the GM.

    \b
        pbm letters list
    """


@letters.command("list")
@click.option("--all", "every", is_flag=True, help="List every letter.")
@json_option
@click.pass_obj
def list_(place: Place, every: bool, as_json: bool) -> None:
    """List the held letters.

    \b
        pbm letters list --all
    """
    with place.open() as game:
        found = game.store.letters.all() if every else held.held_letters(game)
        if as_json:
            subject = held.subjects(game)
            say_json({"letters": [_as_json(game, one, subject(one)) for one in found]})
            return
        strangers = [] if every else game.store.letters.unsolicited()
        found = found if every else held.awaiting_word(game)
        if found:
            say_table([("No.", "Arrived", "From", "State"), *(_row(game, one) for one in found)])
        elif not strangers:
            say("No letter has come." if every else "No letter is held.")
        if strangers:
            say(game.printer.line("gm/alerts.txt.j2", "strangers", letters=strangers))
        if not every and (late := held.late_letters(game)):
            say("\nLate, and counting for next month unless accepted with --this-month:")
            say_table([_row(game, one) for one in late])


def _row(game: Game, letter: StoredLetter) -> tuple[object, ...]:
    arrived = f"{game.local(letter.arrived):%Y-%m-%d %H:%M}"
    return letter.number, arrived, letter.sender, held.fate(game, letter)


def _as_json(game: Game, letter: StoredLetter, subject: str) -> dict[str, object]:
    return {
        "number": letter.number,
        "from": letter.sender,
        "state": letter.state,
        "arrived": game.local(letter.arrived).isoformat(),
        "subject": subject,
        "character": letter.who,
        "month": letter.month,
        "held_for": letter.why,
    }


@letters.command()
@click.argument("number", type=int)
@click.pass_obj
def show(place: Place, number: int) -> None:
    """Print a letter, with its password masked.

    \b
        pbm letters show 7
    """
    with place.open() as game:
        say(held.letter_shown(game, number))


@letters.command()
@_NUMBERS
@_THIS_MONTH
@click.option("--as", "who", metavar="WHO", help="Whose orders they are, if it does not say.")
@click.option(
    "--set", "cells", metavar="COLUMN=VALUE", multiple=True, help="Edit a newcomer's sheet."
)
@click.pass_obj
def accept(
    place: Place,
    numbers: tuple[str, ...],
    this_month: bool,
    who: str | None,
    cells: tuple[str, ...],
) -> None:
    """Apply held or late letters, or let a newcomer join.

    "all" leaves out those of strangers who show no sign of playing.

    \b
        pbm letters accept 7 --this-month
        pbm letters accept 5, 8-10
        pbm letters accept 8 --set sl=3 --set regiment=KM
    """
    if not all("=" in cell for cell in cells):
        raise click.UsageError("--set takes a roster column and its value, like sl=3.")
    edits = dict(cell.split("=", 1) for cell in cells)
    chosen = _chosen(numbers)
    if chosen.only is not None:
        perform(place, deeds.Accept(chosen.only, this_month, who, edits), send=False)
    elif who or edits:
        raise click.UsageError("--as and --set are for one letter at a time.")
    else:
        perform(place, deeds.AcceptSeveral(chosen, this_month), send=False)


@letters.command()
@_NUMBERS
@click.pass_obj
def reject(place: Place, numbers: tuple[str, ...]) -> None:
    """Turn held or late letters down. Only a late one's sender is told.

    \b
        pbm letters reject 7
        pbm letters reject all
    """
    chosen = _chosen(numbers)
    perform(
        place, deeds.RejectSeveral(chosen) if chosen.only is None else deeds.Reject(chosen.only)
    )


def _chosen(numbers: tuple[str, ...]) -> Choice:
    try:
        chosen, rest = choice_in(" ".join(numbers))
    except PbmError as error:
        raise click.UsageError(str(error)) from None
    if rest:
        raise click.UsageError(f'"{rest}" is no number. Write them like "5, 6", "8-10" or "all".')
    return chosen


@click.command()
@click.argument("who")
@click.option("--set", "file", type=FILE, help="Apply this file as if he had sent it.")
@_THIS_MONTH
@json_option
@click.pass_obj
def orders(place: Place, who: str, file: Path | None, this_month: bool, as_json: bool) -> None:
    """Print the orders that stand for a man, or set them.

    What is printed can be sent in again unchanged.

    \b
        pbm orders Beaulieu
        pbm orders Beaulieu --set orders.txt
    """
    with place.open() as game:
        who = game.directory.id_of(who)
        if file:
            text = "\n".join(texts_of(letter_in(read_bytes(file), file.name)))
            receipt = deeds.SetOrders(who, text, this_month).do(game).receipt
            assert receipt
            say_receipt(game.printer, receipt, as_json)
            return
        month = game.month.month if this_month else game.month_for(game.now)
        lines = order_book_of(game, month).written(who)
        if as_json:
            say_json({"orders": lines})
        else:
            say("\n".join(lines) or f"# No orders stand for {game.name(who)}.")
