"""Duels outside any month."""

from pathlib import Path

import click
from msgspec import to_builtins

from pbm.cli.console import FILE, Place, json_option, say, say_json
from pbm.common.progress import progress
from pbm.house_rules import standard_rules
from pbm.office.bouts import Staged, read_bout
from pbm.office.order_wording import speller
from pbm.render import sparring as pages
from pbm.render.printer import Printer
from pbm.render.results import outcome_json
from pbm.render.wording import wrap
from pbm.rules.dice import Dice
from pbm.rules.duelling import sparring
from pbm.rules.house import Rules
from pbm.settings import read_settings

MOST_RUNS = 1_000_000


@click.command()
@click.argument("file", type=FILE)
@click.option("--runs", type=click.IntRange(1, MOST_RUNS), help="Fight it so many times.")
@json_option
def duel(file: Path, runs: int | None, as_json: bool) -> None:
    """Fight the bout in a file. It needs no game.

    \b
    The file is TOML, with a table for each man:
        [a]
        strength = 12
        constitution = 10
        expertise = 11
        weapon = "sabre"
        orders = "Default: slash-parry"
        [b]
        ...

    \b
        pbm duel bout.toml --runs 1000
    """
    printer = Printer()
    staged = read_bout(printer, file)
    if runs is None:
        _one_bout(printer, staged, as_json)
        return
    with progress(runs, "Fighting") as advance:
        trial = sparring.trial(staged.bout, runs, staged.seed, advance)
    if as_json:
        say_json(pages.trial_json(trial))
    else:
        say(pages.trial_text(printer, trial, staged.names, speller(), for_player=False))


def _one_bout(printer: Printer, staged: Staged, as_json: bool) -> None:
    outcome = staged.bout.fight(Dice(staged.seed, "bout"))
    if as_json:
        say_json(outcome_json(outcome))
        return
    from pbm.render.bout import bout_story  # The gazette is slow to import.
    from pbm.render.private.table import blow_by_blow, table_text

    story = bout_story(printer, staged.bout, outcome, staged.rules, staged.seed)
    say(table_text(blow_by_blow(outcome, staged.names, speller())))
    say(f"\n{story.headline}\n\n{wrap(story.text)}")
    say(f'\nTo fight this very bout again, start the file with: seed = "{staged.seed}"')


@click.command()
@click.option(
    "--runs",
    type=click.IntRange(1, MOST_RUNS // 10),
    default=sparring.BALANCE_RUNS,
    show_default=True,
    help="Bouts for each pairing.",
)
@click.option("--society", is_flag=True, help="Play years of society instead.")
@json_option
@click.pass_obj
def balance(place: Place, runs: int, society: bool, as_json: bool) -> None:
    """Play the weapons and stock styles against each other.

    It uses the game's house rules, or the standard ones where there is no game.

    \b
        pbm balance
        pbm balance --society
    """
    rules = read_settings(place.folder).rules if place.has_game else standard_rules()
    if society:
        # Where there is no game, it plays what `pbm init --society` would make.
        _careers(rules, at_court=rules.court.enabled or not place.has_game, as_json=as_json)
        return
    with progress(sparring.balance_bouts(runs), "Fighting") as advance:
        table = sparring.balance(rules, runs, "balance", advance)
    if as_json:
        say_json(pages.balance_json(table))
    else:
        say(pages.balance_text(Printer(), table))


def _careers(rules: Rules, at_court: bool, as_json: bool) -> None:
    from pbm.rules.balance import careers, court_careers  # Nothing else here needs the month.

    table: careers.Careers | court_careers.CourtCareers
    if at_court:
        with progress(court_careers.GAMES * court_careers.MONTHS, "Playing") as advance:
            table = court_careers.court_careers(rules, advance)
        template = "sparring/court_careers.md.j2"
    else:
        with progress(careers.GAMES * careers.MONTHS, "Playing") as advance:
            table = careers.careers(rules, advance)
        template = "sparring/careers.md.j2"
    if as_json:
        say_json(to_builtins(table))
    else:
        say(Printer().render(template, table=table))
