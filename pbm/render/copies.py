"""The GM's own copies of the templates, and which of them still fit.

His words, phrasebooks and style add to ours, so they outlive an upgrade. Any other copy replaces
our template whole. Its original is kept, and the copy is used only while ours still matches that.
"""

import re
from pathlib import Path

from pbm.common.resources import shipped

WORDS = "gazette/words.txt.j2"
PHRASEBOOKS = "gazette/phrases/"
ORIGINALS = ".originals"
_NOT_RESTYLED = ("desk/", "game.toml")  # No game's printer renders these.
_LINES_NAMED = 3  # A phrasebook with more faulty lines than this gets one note for them all.


class PassedOver:
    """The lines of his phrasebooks that the paper cannot use."""

    def __init__(self) -> None:
        self._causes: dict[str, dict[int, str]] = {}  # By file, and then by line.

    def add(self, file: str, line: int, cause: str) -> None:
        self._causes.setdefault(file, {})[line] = cause

    def notes(self) -> list[str]:
        """What he is told. A whole book from an earlier version may have hundreds of such lines."""
        notes = []
        for file, causes in self._causes.items():
            if len(causes) <= _LINES_NAMED:
                notes += [
                    f"Line {line} of {file} is passed over, since {cause} "
                    "Mend the line, or delete it."
                    for line, cause in sorted(causes.items())
                ]
            else:
                first = min(causes)
                notes.append(
                    f"{len(causes)} lines of {file} are passed over. If you copied the whole "
                    "phrasebook from an earlier version, keep only the lines that you wrote, with "
                    "their headings. The standard phrasebook supplies the rest. The first one "
                    f"passed over is line {first}, since {causes[first]}"
                )
        return notes


def template_names() -> list[str]:
    """Those that the GM may copy."""
    return [name for name in _names_in(shipped("templates")) if not name.startswith(_NOT_RESTYLED)]


def is_style(name: str) -> bool:
    return name.endswith(".css.j2")


def replaces_ours(name: str) -> bool:
    return not (name == WORDS or name.startswith(PHRASEBOOKS) or is_style(name))


def misfits(folder: Path) -> dict[str, str]:
    """The copies that cannot be used, by name, each with what the GM is told of it."""
    found = {}
    for name in _names_in(folder):
        if fault := _misfit(folder, name):
            found[name] = f"Your copy {folder / name} is not used. {fault}"
    return found


def _misfit(folder: Path, name: str) -> str | None:
    ours, original = shipped("templates") / name, folder / ORIGINALS / name
    if not ours.is_file() or name.startswith(_NOT_RESTYLED):
        return (
            "This version has no such template to restyle. Delete the copy, or move it out of "
            "that folder. `pbm templates` lists those that there are."
        )
    if not replaces_ours(name):
        return None
    if not original.is_file():
        cause = "It was not made by this version's `pbm templates`"
    elif original.read_bytes() != ours.read_bytes():
        cause = f"The standard template has changed since you copied it (it was then {original})"
    else:
        return None
    return (
        f"{cause}, so it might leave things out, and the standard one is printed instead. Move "
        f"your copy out of that folder, run `pbm templates {name}`, and make your changes again."
    )


def _names_in(folder: Path) -> list[str]:
    """Hidden files are left out: they are the originals, and what editors leave behind."""
    paths = (path.relative_to(folder) for path in folder.rglob("*.j2") if path.is_file())
    return sorted(
        path.as_posix() for path in paths if not any(part.startswith(".") for part in path.parts)
    )


def around_copy(name: str, ours: str) -> tuple[str, str]:
    """The text to put before and after his copy. Whatever comes later overrules what came first."""
    if is_style(name):
        return ours, ""
    if name != WORDS:
        return "", ""
    # His table of words would replace ours, so ours is put by, and fills in the keys that he lacks.
    before, after = ours, ""
    for table in re.findall(r"\{% set (\w+) = \{", ours):
        before += f"{{% set _{table} = {table} %}}\n"
        after += f"{{% set {table} = dict(_{table}.items() | list + {table}.items() | list) %}}"
    return before, after
