"""What came of many bouts: for a player by mail, for the GM at a terminal, and as JSON."""

from collections.abc import Mapping
from itertools import islice
from math import ceil, sqrt
from statistics import fmean
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from pbm.render.printer import Printer
from pbm.render.private.block_lines import block_lines
from pbm.render.private.order_wording import Speller
from pbm.render.private.table import blow_by_blow, table_text
from pbm.render.problems import word_problem
from pbm.rules.duelling.sparring import Balance, League, Trial, champion

_Z = 1.96  # 95% of a normal distribution lies within this many standard deviations.
_MOST_BANDS = 10
_WIDEST_BAR = 20
_MOST_LINES = 60  # Of one routine, in a mail.


class Odds(Struct, frozen=True):
    count: int
    percent: float
    margin: float


class Band(Struct, frozen=True):
    """A bar of the histogram of lengths."""

    shortest: int
    longest: int
    percent: float
    width: int


def odds(count: int, runs: int) -> Odds:
    """The margin reaches the far end of Wilson's interval, so it is honest near 0 and 100%."""
    share, spread = count / runs, _Z**2 / runs
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Odds(count, 100 * share, 100 * (half + abs(centre - share)))


def histogram(lengths: Mapping[int, int]) -> list[Band]:
    low, high, runs = min(lengths), max(lengths), sum(lengths.values())
    step = ceil((high - low + 1) / _MOST_BANDS)
    counts = {
        start: sum(lengths.get(length, 0) for length in range(start, start + step))
        for start in range(low, high + 1, step)
    }
    most = max(counts.values())
    return [
        Band(start, start + step - 1, 100 * count / runs, ceil(_WIDEST_BAR * count / most))
        for start, count in counts.items()
    ]


def trial_text(
    printer: Printer, trial: Trial, names: Mapping[str, str], speller: Speller, *, for_player: bool
) -> str:
    """For a player, the first man is he."""
    sides = trial.typical.sides
    blocks, postscript = [side.fencing.block if side.fencing else None for side in sides], ""
    spelt = [block_lines(block, speller) if block else {} for block in blocks]
    if for_player and any(len(lines) > _MOST_LINES for lines in spelt):
        spelt = [dict(islice(lines.items(), _MOST_LINES)) for lines in spelt]
        me, him = (
            replace(side, lines=dict(islice(side.lines.items(), _MOST_LINES)))
            for side in trial.sides
        )
        trial = replace(trial, sides=(me, him))
        postscript = f"\n{word_problem(printer, 'limits.lines_unlisted', {'most': _MOST_LINES})}\n"
    text = printer.render(
        "sparring/answer.txt.j2" if for_player else "sparring/trial.txt.j2",
        trial=trial,
        names={side.who: names.get(side.who, side.who) for side in sides},
        wins=[odds(side.wins, trial.runs) for side in trial.sides],
        deaths=[odds(side.deaths, trial.runs) for side in trial.sides],
        draws=odds(trial.draws, trial.runs),
        bands=histogram(trial.lengths),
        spelt=spelt,
        table=table_text(blow_by_blow(trial.typical, names, speller)),
    )
    return text + postscript


def trial_json(trial: Trial) -> dict[str, Any]:
    a, b = trial.sides
    return {
        "runs": trial.runs,
        "wins": {"a": a.wins, "b": b.wins},
        "draws": trial.draws,
        "deaths": {"a": a.deaths, "b": b.deaths},
    }


def balance_text(printer: Printer, balance: Balance) -> str:
    """Markdown, aligned so that it also reads at a terminal."""

    def shares(league: League) -> dict[str, dict[str, float]]:
        return {one: {k: score.share for k, score in row.items()} for one, row in league.items()}

    return printer.render(
        "sparring/balance.md.j2",
        runs=balance.runs,
        man=balance.man,
        margin=odds(balance.runs // 2, balance.runs).margin,
        weapons=shares(balance.weapons),
        styles=shares(balance.styles),
        by_sword={
            sword: {style: fmean(row.values()) for style, row in shares(league).items()}
            for sword, league in balance.styles_with.items()
        },
        best_weapon=champion(balance.weapons),
        best_style=champion(balance.styles),
        best_with={sword: champion(league) for sword, league in balance.styles_with.items()},
    )


def balance_json(balance: Balance) -> dict[str, Any]:
    return {
        "runs": balance.runs,
        "weapons": to_builtins(balance.weapons),
        "styles": to_builtins(balance.styles),
        "styles_with": to_builtins(balance.styles_with),
        "best_weapon": champion(balance.weapons),
        "best_style": champion(balance.styles),
    }
