"""The GM's own copies of the templates."""

from datetime import timedelta
from pathlib import Path

from pbm.common.errors import PbmError
from pbm.common.files import write_file
from pbm.common.resources import shipped
from pbm.common.text import did_you_mean
from pbm.office.game import Game
from pbm.render.copies import ORIGINALS, misfits, replaces_ours, template_names

_FOLDERS_FOR_RESTYLING = ("gazette/", "site/", "mail/")
_TOLD_AGAIN_AFTER = timedelta(days=31)


def for_restyling() -> list[str]:
    """The templates meant for the GM to restyle: whole folders, and the chapters' pages."""
    from pbm.render.gazette.chapters import CHAPTERS  # Late: an idle run needs no gazette.

    return [*_FOLDERS_FOR_RESTYLING, *(f"{chapter.name}/*.html.j2" for chapter in CHAPTERS)]


def copy_of(game: Game, name: str) -> Path:
    return game.folder / "templates" / name


def copy_out(game: Game, name: str) -> Path:
    names = template_names()
    found = [one for one in names if name in (one, one.removesuffix(".j2"), Path(one).name)]
    if len(found) != 1:
        hint = did_you_mean(name, found or names) or " `pbm templates` lists them."
        raise PbmError(f'"{name}" does not name one template.{hint}')
    path = copy_of(game, found[0])
    if path.exists():
        raise PbmError(f"You have a copy already, at {path}. Delete it to start again.")
    ours = (shipped("templates") / found[0]).read_bytes()
    if replaces_ours(found[0]):
        write_file(game.folder / "templates" / ORIGINALS / found[0], ours)
    write_file(path, ours)
    return path


def unused_copies(game: Game) -> dict[str, str]:
    return misfits(game.folder / "templates")


def check_copies(game: Game) -> None:
    """Finds what is wrong with a copy's syntax before a month has to."""
    from pbm.render.gazette.phrasebook import Phrasebook  # Late: an idle run needs no templates.

    for name in template_names():
        if copy_of(game, name).is_file():
            with game.printer.naming_faults():
                game.printer.environment.get_template(name)
    Phrasebook(game.printer)


def tell_of_unused_copies(game: Game) -> None:
    for text in unused_copies(game).values():
        if not game.store.alerts.raised_within(text, _TOLD_AGAIN_AFTER, game.now):
            from pbm.office.outbox.post import raise_alert  # Late, for the same reason.

            with game.transaction():
                raise_alert(game, text)
