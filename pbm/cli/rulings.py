"""The GM's rulings."""

import click

from pbm.cli.console import Place, say, say_table
from pbm.cli.deeds import perform
from pbm.office.game import Game
from pbm.office.gm import deeds
from pbm.office.month.records import check_month


# Unknown options are let through so that "-2" can be a number.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="RULING", nargs=-1, required=True)
@click.option("--why", metavar="TEXT", default="", help="Your reason, for the log.")
@click.pass_obj
def rule(place: Place, words: tuple[str, ...], why: str) -> None:
    """Overrule the game in the unpublished month.

    \b
    cause WHO WHO         gives the first man cause, due next month
    duel WHO WHO [TERMS]  makes them meet this month, as if the first had cause
    void WHO WHO          voids a pair's causes and duel, though not their vote
    vote N for|against    settles a challenge, whatever the tally
    terms WHO WHO TERMS   sets a duel's terms, written as in Challenge:
    block WHO HEADING     picks the routine block that he uses
    fool WHO              jams his next shot
    spare WHO             leaves a man who would have died with 1 endurance
    sp WHO N              adds status points, which may be negative
    spike N               drops a press item
    list [MONTH]          shows the rulings
    undo N                takes one back

    \b
        pbm rule spare AB --why "His orders went astray"
    """
    match words:
        case ["list", *month] if len(month) < 2:
            with place.open() as game:
                _list(game, month[0] if month else game.month.month)
        case ["undo", number] if number.isdecimal() and len(number) < 10:
            perform(place, deeds.Undo(int(number)))
        case ["undo", *_]:
            raise click.UsageError("Write `pbm rule undo N`, with N from `pbm rule list`.")
        case _:
            perform(place, deeds.Rule(words, why))


def _list(game: Game, month: str) -> None:
    check_month(game, month)
    made = game.store.rulings.of_month(month)
    if made:
        say_table(
            [
                (one.number, f"{one.text} (undone)" if one.undone else one.text, one.why)
                for one in made
            ]
        )
    else:
        say(f"There are no rulings on {month}.")
