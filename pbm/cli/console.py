"""What every command shares: where the game is, and reading and writing at the terminal."""

import json
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbm.common.errors import PbmError
from pbm.common.files import read_file
from pbm.common.text import decode

if TYPE_CHECKING:
    from pbm.office.game import Game

# A letter must not be able to drive the GM's terminal, or to turn its lines backwards.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ALL_BUT_COLOUR = re.compile(rf"(?!\x1b\[(?:3[1-6]|[01])m){_CONTROL.pattern}")


class _File(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            os.fsencode(value)
        except UnicodeEncodeError:  # An accent, in an ASCII locale.
            value = os.fsdecode(str(value).encode())
        return super().convert(value, param, ctx)


FILE = _File(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@dataclass(frozen=True)
class Place:
    """The game folder and the time that the command line gave."""

    named: Path | None
    now: datetime | None

    @property
    def folder(self) -> Path:
        return self.named or Path()

    @property
    def has_game(self) -> bool:
        """Whether there is a game to open. A folder that was named is assumed to hold one."""
        return self.named is not None or (self.folder / "game.db").is_file()

    def open(self, scratch: Path | None = None) -> "Game":
        from pbm.office.game import Game

        return Game(self.folder, self.now, scratch)

    def refuse_own(self, output: Path) -> None:
        """Raises if `output` is one of the game's own files, as after a slip of the tab key."""
        own = [*self.folder.glob("game.db*"), self.folder / "game.toml"]
        if output.resolve() in map(Path.resolve, own):
            raise PbmError(f"{output} is part of the game itself. Name another file.")

    def refuse_public(self, output: Path) -> None:
        """Raises if `output`, which is for the GM alone, would be part of the site."""
        from pbm.office.month.archive import GAZETTES

        if output.resolve().is_relative_to((self.folder / GAZETTES).resolve()):
            raise PbmError(
                f"{output} is not for the players, and all that is in {GAZETTES}/ goes on the web. "
                "Name a file outside that folder."
            )


def say(text: str = "", *, colours: bool = False) -> None:
    """Prints the text without control characters. Colours are kept only at a terminal."""
    click.echo((_ALL_BUT_COLOUR if colours else _CONTROL).sub(" ", text).rstrip("\n"))


def warn(text: str) -> None:
    click.echo(_CONTROL.sub(" ", text), err=True)


def say_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    say("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


def read_bytes(path: Path) -> bytes:
    if str(path) != "-":
        return read_file(path)
    if not sys.stdin:
        raise PbmError("Standard input is closed. Name a file in place of -.")
    return sys.stdin.buffer.read()


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
