"""A bout blow by blow, both sides and all their secrets, for the GM."""

from collections.abc import Mapping

from msgspec import Struct

from pbm.render.printer import standard_printer
from pbm.render.private.block_lines import block_lines
from pbm.render.private.order_wording import Speller
from pbm.rules.duelling.bout import Outcome, Refusal, Side
from pbm.rules.duelling.pistols import Gunplay

Row = tuple[str, ...]


class Table(Struct, frozen=True):
    header: Row
    rows: tuple[Row, ...]


def blow_by_blow(outcome: Outcome, names: Mapping[str, str], speller: Speller) -> Table:
    """A row for each action or shot or, if there was no fight, for each man who declined."""
    named = {side.who: names.get(side.who, side.who) for side in outcome.sides}
    if outcome.gunplay:
        return _shots(outcome, outcome.gunplay, named)
    if not outcome.fought:
        rows = tuple(
            (named[side.who], _refusal(side.refusal, speller))
            for side in outcome.sides
            if side.refusal
        )
        return Table(_headings("man", "declined"), rows)
    header = _headings("action")
    for name in named.values():
        header += (name, *_headings("endurance", "order"))
    moves = zip(*(_moves(side, speller) for side in outcome.sides), strict=True)
    return Table(header, tuple((str(n), *a, *b) for n, (a, b) in enumerate(moves, 1)))


def table_text(table: Table) -> str:
    columns = list(zip(table.header, *table.rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    numeric = [all(cell.isdigit() or not cell for cell in column[1:]) for column in columns]

    def line(row: Row) -> str:
        cells = zip(row, widths, numeric, strict=True)
        return "  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells).rstrip()

    rule = tuple("-" * width for width in widths)
    return "".join(f"{line(row)}\n" for row in (table.header, rule, *table.rows))


def _refusal(refusal: Refusal, speller: Speller) -> str:
    return _cell("refusal", tests=speller.tests(refusal.tests) if refusal.tests else None)


def _moves(side: Side, speller: Speller) -> list[Row]:
    assert side.fencing
    lines = block_lines(side.fencing.block, speller)
    return [
        (
            _cell("move", move=move),
            str(move.endurance),
            _cell("order", fired=move.fired, text=lines.get(move.fired)) if move.fired else "",
        )
        for move in side.fencing.moves
    ]


def _shots(outcome: Outcome, gunplay: Gunplay, named: Mapping[str, str]) -> Table:
    left, rows = {side.who: side.before for side in outcome.sides}, []
    for shot in gunplay.shots:
        target = next(who for who in left if who != shot.by)
        left[target] = max(left[target] - shot.damage, 0)
        rows.append(
            (
                str(shot.exchange),
                named[shot.by],
                _cell("card", card=shot.card),
                _cell("shot", shot=shot),
                str(shot.damage),
                *map(str, left.values()),
            )
        )
    header = _headings("exchange", "firer", "card", "result", "damage")
    return Table((*header, *named.values()), tuple(rows))


def _headings(*keys: str) -> Row:
    return tuple(_cell("heading", key=key) for key in keys)


def _cell(macro: str, **arguments: object) -> str:
    """From the standard templates: a bout may be fought with no game folder."""
    return standard_printer().line("private/table.txt.j2", macro, **arguments)
