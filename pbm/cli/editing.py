"""The GM's own words, and his own templates."""

from pathlib import Path

import click

from pbm.cli.console import FILE, Place, at_terminal, read_text, say
from pbm.cli.deeds import perform
from pbm.common.remedies import Door
from pbm.office.gm import deeds, editing, restyling
from pbm.render.copies import template_names
from pbm.render.wording import wrap


def _words(file: Path | None, so_far: str) -> str | None:
    """The GM's text from the file, or from his editor at a terminal. None if he gives none."""
    if file:
        return read_text(file)
    return click.edit(so_far) if at_terminal() else None


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--clear", is_flag=True, help="Have no editorial.")
@click.pass_obj
def editorial(place: Place, file: Path | None, clear: bool) -> None:
    """Write this month's editorial.

    The text comes from FILE, from - for standard input, or from your editor.

    \b
        pbm editorial april.txt
    """
    with place.open() as game:
        text = "" if clear else _words(file, game.month.editorial)
        if text is None:
            say(game.month.editorial or "There is no editorial this month.")
        else:
            say(deeds.WriteEditorial(text).do(game).at(Door.SHELL))


@click.command()
@click.argument("one", metavar="WHO")
@click.argument("other", metavar="WHO")
@click.argument("file", type=FILE, required=False)
@click.option("--headline", metavar="TEXT", help='Give it a headline, or with "" the paper\'s own.')
@click.option("--clear", is_flag=True, help="Go back to the paper's own story and headline.")
@click.pass_obj
def story(
    place: Place, one: str, other: str, file: Path | None, headline: str | None, clear: bool
) -> None:
    """Retell a duel of the draft in your own words.

    The text comes from FILE, from - for standard input, or from your editor. A headline alone
    leaves the story to the paper.

    \b
        pbm story AB CD duel.txt --headline "A Hat Avenged"
    """
    with place.open() as game:
        told = editing.story_of(game, one, other)
        text = "" if clear else _words(file, told.text)
        if text is None and headline is None:
            say(f"{told.headline}\n\n{wrap(told.text)}")
        else:
            headline = "" if text == "" and headline is None else headline
            say(deeds.RewriteStory(one, other, text, headline).do(game).at(Door.SHELL))


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--subject", metavar="TEXT", default="", help="The mail's subject.")
@click.pass_obj
def notice(place: Place, file: Path | None, subject: str) -> None:
    """Mail a notice to all the players.

    The text comes from FILE, from - for standard input, or from your editor.

    \b
        echo "No gazette in August." | pbm notice - --subject Holidays
    """
    perform(place, deeds.SendNotice(_words(file, "") or "", subject))


@click.command()
@click.argument("who")
@click.argument("file", type=FILE, required=False)
@click.option("--in-report", is_flag=True, help="Put it in his report for the unpublished month.")
@click.option("--clear", is_flag=True, help="Take your words out of his report.")
@click.pass_obj
def tell(place: Place, who: str, file: Path | None, in_report: bool, clear: bool) -> None:
    """Write to one player, at once or in his report.

    The text comes from FILE, from - for standard input, or from your editor.

    \b
        echo "The Minister will see you." | pbm tell Beaulieu - --in-report
    """
    if clear and file:
        raise click.UsageError("--clear takes no FILE.")
    perform(
        place, deeds.Untell(who) if clear else deeds.Tell(who, _words(file, "") or "", in_report)
    )


@click.command()
@click.argument("name", required=False)
@click.pass_obj
def templates(place: Place, name: str | None) -> None:
    """List the templates, or copy one into the game to restyle it.

    Those in gazette/, site/ and mail/ are meant for it, and so are the HTML pages in society/.
    Words, phrasebooks and style outlive an upgrade. Any other copy is used until you delete it, or
    the standard template changes.

    \b
        pbm templates mail/welcome.txt.j2
    """
    with place.open() as game:
        if name:
            say(f"Your copy is {restyling.copy_out(game, name)}.")
            return
        unused = restyling.unused_copies(game)
        for one in template_names():
            if one in unused:
                say(f"{one}  (your copy is not used: see `pbm doctor`)")
            elif restyling.copy_of(game, one).exists():
                say(f"{one}  (your copy)")
            else:
                say(one)
        # Not on standard output, which a script reads as a list.
        click.echo(f"Meant for restyling: {', '.join(restyling.for_restyling())}", err=True)
