"""Looking up what happened, and by what rules."""

from pathlib import Path

import click

from pbm.cli.console import FILE, Place, json_option, say, say_json, warn
from pbm.common.files import write_file
from pbm.house_rules import RULEBOOK, standard_rules
from pbm.office.month import records
from pbm.office.month.archive import GAZETTES
from pbm.office.upload import upload_changes
from pbm.render.gazette.editions import gazette_pdf
from pbm.render.printer import Printer
from pbm.render.results import results_json, results_text


@click.command()
@click.argument("month", required=False)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row a man, for a spreadsheet.")
@click.pass_obj
def results(place: Place, month: str | None, as_json: bool, as_csv: bool) -> None:
    """Print the full record of a month, by default the latest resolved.

    \b
        pbm results 1625-04 --csv > april.csv
    """
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    with place.open() as game:
        found = records.resolved(game, month)
        record = found.record
        if as_csv:
            say(records.results_csv(game, record))
            return
        doings, winner = records.doings_in(game, record), records.winner_in(game, record)
        if as_json:
            say_json(results_json(record, found.state, doings) | {"winner": winner})
        else:
            say(results_text(game.printer, record, found.state, doings))
            if winner:
                say(f"{record.after.characters[winner].name} ({winner}) has won the game.")


@click.command()
@click.argument("who")
@click.argument("month", required=False)
@click.option("--secrets", is_flag=True, help="Add what only the GM may see of his opponents.")
@click.pass_obj
def explain(place: Place, who: str, month: str | None, secrets: bool) -> None:
    """Say why each thing happened to a man, by rule number.

    Without --secrets it is fit to send to his player.

    \b
        pbm explain Beaulieu 1625-04
    """
    with place.open() as game:
        say(records.explanation(game, records.resolved(game, month).record, who, secrets=secrets))


@click.command()
@click.argument("month", required=False)
@click.option("--pdf", is_flag=True, help="Write it as a PDF. This needs pbm[pdf].")
@click.option("--output", "-o", type=FILE, help="Where to write the PDF.")
@click.pass_obj
def gazette(place: Place, month: str | None, pdf: bool, output: Path | None) -> None:
    """Print an issue, by default the latest draft or published.

    The PDF of a published issue goes in gazettes/, and that of a draft beside game.toml.

    \b
        pbm gazette 1625-04 --pdf
    """
    if output and not pdf:
        raise click.UsageError("--output is for --pdf. Send the text to a file with >.")
    if output:
        place.refuse_own(output)
    with place.open() as game:
        found = records.resolved(game, month)
        page, name = records.gazette(game, found), found.record.month
        if pdf:
            if output and not found.published:
                place.refuse_public(output)
            usual = f"{GAZETTES}/{name}.pdf" if found.published else f"draft-{name}.pdf"
            write_file(path := output or game.folder / usual, gazette_pdf(page.html))
            say(str(path))
            if fault := upload_changes(game):
                warn(fault)
        else:
            say(page.text)


@click.command()
@click.option("--toml", is_flag=True, help="Print every standard number that [rules] can change.")
@click.pass_obj
def rulebook(place: Place, toml: bool) -> None:
    """Print the rules, with the game's house rules worked in.

    \b
        pbm rulebook --toml
    """
    if toml:
        say(RULEBOOK.read_text(encoding="utf-8"))
    elif place.has_game:
        with place.open() as game:
            say(game.printer.render("guide/rules.md.j2", rules=game.rules))
    else:
        say(Printer().render("guide/rules.md.j2", rules=standard_rules()))
