"""The last rounds of a knock-out, ready to be drawn as a table or with characters."""

from collections.abc import Iterator

from msgspec import Struct

from pbm.render.gazette.people import Person

_NAME_WIDTH = 15  # With four rounds, the drawing is then about as wide as a phone.


class Tie(Struct, frozen=True):
    """A bout, or with one man a bye. It is `fed_by` the ties that its men came from, if drawn."""

    round: int
    men: tuple[Person, ...]
    winner: Person
    fed_by: tuple["Tie", ...] = ()

    @property
    def height(self) -> int:
        """How many rows of the table it spans."""
        return sum(tie.height for tie in self.fed_by) or 1


class Bracket(Struct, frozen=True):
    final: Tie

    @property
    def rows(self) -> list[list[Tie]]:
        """The ties that begin in each row of the table, the earliest round first."""
        return _rows(self.final)

    @property
    def lines(self) -> list[str]:
        """Names at the left, and the id of each winner where two lines join."""
        men = [man for row in self.rows for man in row[0].men]
        id_width = max(len(man.id) for man in men)
        name_width = min(max(len(man.short) for man in men), _NAME_WIDTH)
        return [line.rstrip() for line in _draw(self.final, name_width, id_width).lines]


def _rows(tie: Tie) -> list[list[Tie]]:
    first, *rest = [row for earlier in tie.fed_by for row in _rows(earlier)] or [[]]
    return [[*first, tie], *rest]


class _Drawing(Struct, frozen=True):
    lines: list[str]  # All of one width.
    stem: int  # The line on which its winner goes on.


def _draw(tie: Tie, name_width: int, id_width: int) -> _Drawing:
    parts = [_draw(earlier, name_width, id_width) for earlier in tie.fed_by]
    parts = parts or [_Drawing([_label(man, name_width, id_width)], 0) for man in tie.men]
    width = id_width + len("+- ")
    if len(parts) == 1:
        (bye,) = parts
        onward = (("-" if n == bye.stem else " ") * width for n in range(len(bye.lines)))
        return _Drawing([line + end for line, end in zip(bye.lines, onward, strict=True)], bye.stem)
    upper, lower = parts
    lines = [*upper.lines, " " * len(upper.lines[0]), *lower.lines]
    top, stem = upper.stem, len(upper.lines)
    bottom = stem + 1 + lower.stem

    def joint() -> Iterator[str]:
        marks = {top: ".", stem: f"+ {tie.winner.id} ".ljust(width, "-"), bottom: "'"}
        for number in range(len(lines)):
            yield marks.get(number, "|" if top < number < bottom else "").ljust(width)

    return _Drawing([line + end for line, end in zip(lines, joint(), strict=True)], stem)


def _label(man: Person, name_width: int, id_width: int) -> str:
    """With no colon, so that the line cannot pass for an order in a reply."""
    name = man.short.replace(":", " ")
    if len(name) > name_width:
        name = name[: name_width - 1] + "…"
    return f"{man.id:<{id_width}} {name} ".ljust(id_width + name_width + 3, "-")
