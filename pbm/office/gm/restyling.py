"""The GM's own copies of the templates."""

from pathlib import Path

from pbm.common.errors import PbmError
from pbm.common.files import write_file
from pbm.common.resources import shipped
from pbm.common.text import did_you_mean
from pbm.office.game import Game

FOR_RESTYLING = ("gazette/", "site/", "mail/")  # The rest explain the rules and the program.
_NOT_RESTYLED = ("desk/", "game.toml")  # No game's printer renders these.


def template_names() -> list[str]:
    folder = shipped("templates")
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if not name.startswith(_NOT_RESTYLED))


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
    write_file(path, (shipped("templates") / found[0]).read_bytes())
    return path


def check_copies(game: Game) -> None:
    """Finds what is wrong with a copy's syntax before a month has to."""
    for name in template_names():
        if name.endswith(".j2") and copy_of(game, name).is_file():
            with game.printer.naming_faults():
                game.printer.environment.get_template(name)
