"""Bouts that change nothing: against a made-up partner, and by the thousand."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate, combinations
from math import inf, isqrt

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.rules.characters import Character, duelling_class
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import SWORDS, Action, Firing, Routine, Until, Weapon
from pbm.rules.duelling.bout import Bout, Duellist, End, Outcome, evened
from pbm.rules.duelling.fencer import Fired, Line
from pbm.rules.duelling.routines import Choice, Conditional, Fact, Is, Option, Pattern, Step
from pbm.rules.house import Rules
from pbm.rules.orders import Block, Decline, PistolTerms
from pbm.rules.requests import Spar, Style
from pbm.rules.standing import Standing

Progress = Callable[[int], None]  # Told how many more bouts have been fought.
_Result = tuple[str | None, End, End]  # The winner, and how each man left the ground.

PARTNER = "(partner)"  # No character can have this id, so no order can name him.
STOCK_STYLES = tuple(style for style in Style if style is not Style.MIRROR)
BALANCE_RUNS = 400

_NEVER_DECLINE = Decline(((Is(Fact.NEVER),),))
_BATCH = 100
_AVERAGE = 11  # Of three dice, rounded.


class Partner(Struct, frozen=True):
    style: Style
    duelling_class: int


class Sparring(Bout):
    """A bout whose second man is made up."""

    partner: Partner


class Use(Struct, frozen=True):
    """How often a line of a block fired."""

    bouts: int
    times: int


class SideTotals(Struct, frozen=True, kw_only=True):
    man: Character
    weapon: Weapon
    wins: int
    deaths: int
    declined: int
    lines: dict[Fired, Use]  # Every line of his block; and fatigue, if it ever told.


class Trial(Struct, frozen=True, kw_only=True):
    runs: int
    sides: tuple[SideTotals, SideTotals]
    draws: int  # Bouts that nobody won.
    lengths: dict[int, int]  # Bouts by their actions or exchanges, shortest first.
    typical: Outcome  # Of the commonest result, and of its median length.
    partner: Partner | None
    blunted: bool = False

    @property
    def usual_length(self) -> int:
        return _median(self.lengths.items())


class Score(Struct, frozen=True):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)

    @property
    def share(self) -> float:
        """The share of the bouts that were won, with a draw as half."""
        return (self.wins + self.draws / 2) / (self.wins + self.losses + self.draws)

    @property
    def convincing(self) -> bool:
        """Whether the lead is more than two standard deviations of luck."""
        lead = self.wins - self.losses
        return lead > 0 and lead**2 > 4 * (self.wins + self.losses)


League = dict[str, dict[str, Score]]  # Each one's score against each other.


class Balance(Struct, frozen=True, kw_only=True):
    runs: int  # For each pairing.
    man: Character  # Both sides.
    weapons: League  # Both on the default orders.
    styles_with: dict[Weapon, League]  # Both with that sword.

    @property
    def styles(self) -> League:
        """The league of styles, with all six swords added together."""
        leagues = list(self.styles_with.values())
        return {
            one: {other: sum((each[one][other] for each in leagues), Score()) for other in row}
            for one, row in leagues[0].items()
        }


def champion(league: League) -> str | None:
    """The entrant that convincingly beats every other, if any does."""
    best = (one for one, row in league.items() if all(s.convincing for s in row.values()))
    return next(best, None)


def stock_orders(style: Style, weapon: Weapon) -> Standing:
    """The orders of a stock style with this weapon. No style ever declines.

    A man whose sword has no point slashes in place of a lunge, and one with no edge lunges.
    """
    point = Routine.SLASH if weapon in (Weapon.CUTLASS, Weapon.ZWEIHANDER) else Routine.LUNGE
    edge = Routine.LUNGE if weapon is Weapon.FOIL else Routine.SLASH
    best = edge if weapon is Weapon.SABRE else point
    back, parry = Routine.JUMP_BACK, Routine.PARRY_AND_RIPOSTE
    cut_coming, kick_coming = (Action.REST, Action.SLASH, Action.REST), (Action.CLOSE,)
    blocks = {
        Style.LUNGER: Block(conditionals=(_on(kick_coming, back, point),), default=_do(point)),
        Style.SLASHER: Block(
            initial=_do(edge if weapon in (Weapon.FOIL, Weapon.CUTLASS) else Routine.FURIOUS_SLASH),
            conditionals=(_on(cut_coming, back, edge),),
            default=_do(edge),
        ),
        Style.PARRIER: Block(
            conditionals=(_on(kick_coming, back, best), _on(cut_coming, back, best)),
            default=(Option((Step(parry), Step(parry, True), Step(best, True))),),
        ),
        Style.BRAWLER: Block(default=_do(Routine.KICK)),
    }
    return Standing([_NEVER_DECLINE, *([blocks[style]] if style in blocks else [])])


def _do(*routines: Routine) -> Choice:
    return (Option(tuple(map(Step, routines))),)


def _on(actions: tuple[Action, ...], *routines: Routine) -> Conditional:
    return Conditional((Pattern(actions),), _do(*routines))


def partner(spar: Spar, me: Character, my_orders: Standing, rules: Rules) -> Bout:
    """The writer, at full endurance, against a man made from his request and his own sheet."""
    if spar.tournament:
        me = evened(me, rules.court.tournament_build)
        spar = replace(spar, mine=Weapon.RAPIER, his=Weapon.RAPIER, duelling_class=None)
    sword = spar.mine if spar.mine in SWORDS else None
    mine = sword or my_orders.default_weapon(me, rules)
    expertise = me.expertise[mine] if spar.expertise is None else spar.expertise
    his, pistols = spar.his or mine, None
    if Weapon.PISTOLS in (spar.mine, spar.his):
        mine = his = Weapon.PISTOLS
        pistols = PistolTerms(Firing.SIMULTANEOUS, rules.pistols.paces, Until.FIRST_BLOOD)
    him = replace(
        _build(me, spar.duelling_class, rules),
        expertise=dict.fromkeys(SWORDS, expertise),
        agility=me.agility,
        firearms=me.firearms,
    )
    orders = my_orders.then([_NEVER_DECLINE])
    his_orders = orders if spar.style is Style.MIRROR else stock_orders(spar.style, his)
    writer = Duellist(replace(me, endurance=me.full_endurance), mine, orders)
    bout = Sparring(writer, Duellist(him, his, his_orders), rules, pistols, blunted=spar.tournament)
    bout.partner = Partner(spar.style, duelling_class(him, rules))
    return bout


def _build(me: Character, wanted: int | None, rules: Rules) -> Character:
    """The partner's sheet, which copies the writer's build.

    If another class is wanted, he has an even build from the middle of that class.
    """
    if wanted is None or wanted == duelling_class(me, rules):
        return _made_up(PARTNER, me.strength, me.constitution, me.full_endurance, rules)
    if wanted not in rules.classes:
        raise PbmError(
            f"There is no duelling class {wanted}. Name one from 1 to {rules.classes[-1]}."
        )
    limits = rules.characters.class_limits
    bounds = (limits[0] * 3 // 5, *limits, limits[-1] * 6 // 5 + 1)
    full = (bounds[wanted - 1] + bounds[wanted] + 1) // 2
    return _made_up(PARTNER, isqrt(full), full // isqrt(full), full, rules)


def _made_up(who: str, strength: int, constitution: int, full: int, rules: Rules) -> Character:
    return Character(
        id=who,
        name=who,
        sl=1,
        strength=strength,
        constitution=constitution,
        endurance=full,
        extra_endurance=full - strength * constitution,
        expertise=dict.fromkeys(SWORDS, Fraction(_AVERAGE)),
        agility=rules.characters.agility,
        firearms=rules.characters.firearms,
    )


def trial(
    bout: Bout, runs: int, seed: str, progress: Progress | None = None, budget: float = inf
) -> Trial:
    """Fights the bout `runs` times, and counts the results.

    Stops short of `runs` once the bout's work is at the `budget`, but fights at least one.

    Only counts are kept. The typical bout is fought again, from its own dice.
    """
    seen: dict[_Result, Counter[int]] = {}
    first: dict[tuple[_Result, int], int] = {}
    # For each side, bouts by a line and the number of times that it fired in them.
    fired: tuple[Counter[tuple[Fired, int]], ...] = (Counter(), Counter())
    for run, outcome in enumerate(_fights(bout, runs, seed, progress)):
        result, length = (
            (outcome.winner, outcome.sides[0].end, outcome.sides[1].end),
            _length(outcome),
        )
        if (result, length) not in first:
            first[result, length] = run
            seen.setdefault(result, Counter())
        seen[result][length] += 1
        for side, count in zip(outcome.sides, fired, strict=True):
            if side.fencing:
                count.update(Counter(m.fired for m in side.fencing.moves if m.fired).items())
        if bout.work >= budget:
            break
    totals = {result: lengths.total() for result, lengths in seen.items()}
    commonest = max(totals, key=totals.__getitem__)
    usual = first[commonest, _median(seen[commonest].items())]
    typical = outcome if usual == run else bout.fight(_dice(seed, usual))

    def side_totals(index: int) -> SideTotals:
        me, fencing = bout.men[index], typical.sides[index].fencing
        return SideTotals(
            man=me.man,
            weapon=me.weapon,
            wins=sum(n for result, n in totals.items() if result[0] == me.man.id),
            deaths=sum(n for result, n in totals.items() if result[1 + index] is End.DEAD),
            declined=sum(n for result, n in totals.items() if result[1 + index] is End.DECLINED),
            lines=_uses(fencing.block, fired[index]) if fencing else {},
        )

    return Trial(
        runs=run + 1,
        sides=(side_totals(0), side_totals(1)),
        draws=sum(n for result, n in totals.items() if result[0] is None),
        lengths=dict(sorted(sum(seen.values(), Counter[int]()).items())),
        typical=typical,
        partner=bout.partner if isinstance(bout, Sparring) else None,
        blunted=bout.blunted,
    )


def _dice(seed: str, run: int) -> Dice:
    return Dice(seed, "bout", str(run))


def _fights(bout: Bout, runs: int, seed: str, progress: Progress | None) -> Iterable[Outcome]:
    if runs < 1:
        raise PbmError(f"{runs} is no number of bouts. Ask for 1 or more.")
    for start in range(0, runs, _BATCH):
        batch = range(start, min(start + _BATCH, runs))
        for run in batch:
            yield bout.fight(_dice(seed, run))
        if progress:
            progress(len(batch))


def _length(outcome: Outcome) -> int:
    if fencing := outcome.sides[0].fencing:
        return len(fencing.moves)
    return outcome.gunplay.shots[-1].exchange if outcome.gunplay else 0


def _median(counts: Iterable[tuple[int, int]]) -> int:
    values, weights = zip(*sorted(counts), strict=True)
    running = zip(values, accumulate(weights), strict=True)
    return int(next(value for value, so_far in running if 2 * so_far >= sum(weights)))


def _uses(block: Block, fired: Counter[tuple[Fired, int]]) -> dict[Fired, Use]:
    lines = [
        *(Fired(Line.SURRENDER, index) for index in range(len(block.surrender or ()))),
        *([Fired(Line.INITIAL)] if block.initial else []),
        *(Fired(Line.CONDITIONAL, index) for index in range(len(block.conditionals))),
        Fired(Line.DEFAULT),
    ]
    uses = dict.fromkeys(lines, Use(0, 0))
    for (line, times), bouts in fired.items():
        use = uses.get(line, Use(0, 0))
        uses[line] = Use(use.bouts + bouts, use.times + bouts * times)
    return uses


def balance_bouts(runs: int) -> int:
    """How many bouts `balance` fights in all."""
    pairs_of_swords, pairs_of_styles = (n * (n - 1) // 2 for n in (len(SWORDS), len(STOCK_STYLES)))
    return runs * (pairs_of_swords + len(SWORDS) * pairs_of_styles)


def balance(rules: Rules, runs: int, seed: str, progress: Progress | None = None) -> Balance:
    """Every sword against every other, and every stock style, between men of average build."""
    man = _made_up("a", _AVERAGE, _AVERAGE, _AVERAGE**2, rules)

    def league(entrants: dict[str, tuple[Weapon, Style]]) -> League:
        table: League = {name: {} for name in entrants}
        for one, other in combinations(entrants, 2):
            a, b = (
                Duellist(replace(man, id=who), weapon, stock_orders(style, weapon))
                for who, (weapon, style) in zip("ab", (entrants[one], entrants[other]), strict=True)
            )
            dice = " ".join((seed, *entrants[one], *entrants[other]))
            won = Counter(o.winner for o in _fights(Bout(a, b, rules), runs, dice, progress))
            table[one][other] = Score(won["a"], won["b"], won[None])
            table[other][one] = Score(won["b"], won["a"], won[None])
        return table

    return Balance(
        runs=runs,
        man=man,
        weapons=league({sword.value: (sword, Style.DEFAULT) for sword in SWORDS}),
        styles_with={
            sword: league({style.value: (sword, style) for style in STOCK_STYLES})
            for sword in SWORDS
        },
    )
