"""The roster, and the players' passwords."""

from pathlib import Path

import click

from pbm.cli.console import FILE, Place, read_bytes, say, warn
from pbm.cli.deeds import perform
from pbm.office.gm import deeds
from pbm.office.roster.next_month import export_roster
from pbm.roster.sheets import sheet_in, write_csv, write_sheet


@click.group()
def roster() -> None:
    """Import or export the characters, as CSV or xlsx.

    \b
        pbm roster export roster.xlsx
    """


@roster.command("import")
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Show each change, and make none.")
@click.option("--this-month", is_flag=True, help="Change the month under review, not the next.")
@click.pass_obj
def import_(place: Place, file: Path, dry_run: bool, this_month: bool) -> None:
    """Add and update characters, whole or not at all.

    To update, id and the changed columns are enough. An empty cell changes nothing, and "none"
    clears.

    \b
        pbm roster import roster.xlsx --dry-run
    """
    data = read_bytes(file)
    with place.open() as game:
        sheet = sheet_in(data, file.name, game.settings.game.columns)
        outcome = deeds.ImportRoster(sheet, this_month, dry_run).do(game)
    for warning in outcome.warnings:
        warn(warning)
    say(outcome.text)


@roster.command()
@click.argument("file", type=FILE, required=False)
@click.option("--next-month", is_flag=True, help="During review: the men as the draft leaves them.")
@click.pass_obj
def export(place: Place, file: Path | None, next_month: bool) -> None:
    """Write every character, without passwords. With no FILE, print CSV.

    \b
        pbm roster export roster.csv
    """
    with place.open() as game:
        rows = export_roster(game, next_month)
        if game.draft and not next_month:
            warn("These are the men as the month began. --next-month gives them after the draft.")
    if file and str(file) != "-":
        place.refuse_own(file)
        place.refuse_public(file)
        write_sheet(file, rows)
        say(f"Wrote {len(rows) - 1} characters to {file}.")
    else:
        say(write_csv(rows))


@click.command()
@click.argument("who", required=False)
@click.option("--all", "everyone", is_flag=True, help="Do it for every player.")
@click.pass_obj
def password(place: Place, who: str | None, everyone: bool) -> None:
    """Send a player a new welcome, with a new password.

    His old password, and replies to earlier mail, stop working.

    \b
        pbm password Beaulieu
    """
    if bool(who) == everyone:
        raise click.UsageError("Name one man, or give --all.")
    perform(place, deeds.RenewPassword(who))
