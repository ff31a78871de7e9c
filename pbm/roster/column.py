"""What is declared of one column of the roster. The table of them is in `columns`."""

import re
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, Literal

from msgspec import UNSET, Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.roster.cells import CellReader, is_none
from pbm.roster.grids import scalar
from pbm.rules.characters import Character
from pbm.rules.house import Rules


class Column(Struct, frozen=True):
    """All that the roster knows about one of its columns."""

    name: str
    reader: CellReader | None = None  # Without one, the import reads the cell itself.
    headings: str = ""  # Its other headings, with commas between.
    fields: tuple[str, ...] | None = None  # What it holds of a Character, if not its namesake.
    cleared: Any = UNSET  # What "none" means: a value, or a function of the rules.
    needed: Literal["to join", "to fight"] | None = None  # By a new man; in a bout, only the last.
    writer: Callable[[Any], object] = scalar
    exported: bool = True
    is_on: Callable[[Rules], bool] = lambda rules: True

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.name,) if self.fields is None else self.fields

    def read(self, text: str, rules: Rules) -> Any:
        if re.fullmatch(r"#(N/A|[A-Z/0]+[!?]|#+)", text) and self.name != "password":
            raise PbmError(f"The spreadsheet shows {text} here. Mend the cell, and save it again.")
        if not is_none(text):
            return self.reader(text, rules) if self.reader else text
        if self.cleared is UNSET:
            raise PbmError('It cannot be "none". Give a value, or leave the cell empty.')
        return self.cleared(rules) if callable(self.cleared) else self.cleared

    def value_of(self, man: Character) -> Any:
        """The man's value in this column, which is a tuple if the column has several fields."""
        found = [reduce(_part, path.split("."), man) for path in self.paths]
        return found[0] if len(found) == 1 else tuple(found)

    def settings(self, value: Any) -> Iterator[tuple[str, Any]]:
        """Each of its fields, with what this value makes it."""
        return zip(self.paths, value if len(self.paths) > 1 else [value], strict=False)


def only_if(is_on: Callable[[Rules], bool], *columns: Column) -> list[Column]:
    """These columns, for a game to use only while a chapter of the rules is on."""
    return [replace(column, is_on=is_on) for column in columns]


def _part(owner: Any, name: str) -> Any:
    return owner[name] if isinstance(owner, dict) else getattr(owner, name)
