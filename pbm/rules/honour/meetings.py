"""Men who spend a week in the same company, and the cause that comes of it (3.1, 3.2, 4.2)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, product

from pbm.rules.characters import Character, Tie, tie
from pbm.rules.honour.duels import fight_on_the_spot
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after
from pbm.rules.week_events import Company, WeekEvent
from pbm.rules.world import Cause, Grounds, Pair, pair
from pbm.text import fold


def meet(ledger: Ledger, week: int, weeks: list[WeekEvent]) -> None:
    def give(holder: str, against: str, grounds: Grounds, lady: str | None) -> None:
        cause = Cause(
            holder=holder,
            against=against,
            grounds=grounds,
            arose=ledger.month,
            week=week,
            due=months_after(ledger.month),
            lady=lady,
        )
        ledger.give_cause(cause, "3.2")

    lovers: defaultdict[str, list[str]] = defaultdict(list)
    for man in ledger.living:
        if man.mistress:
            lovers[fold(man.mistress)].append(man.id)

    met: dict[Pair, Company] = {}
    for (place, lady), present in _companies(weeks).items():
        hers = lovers[fold(lady)] if lady else []
        for lover in hers:
            for suitor in present:
                if suitor != lover:
                    give(lover, suitor, Grounds.MISTRESS, lady)
        for men in combinations(present, 2) if lady else _at_odds(ledger, present):
            if men in ledger.fought:
                continue
            met[men] = place, lady
            rivals = lady is not None and not any(who in hers for who in men)
            for who, whom in (men, men[::-1]):
                for grounds in _grounds(ledger.men[who], ledger.men[whom], rivals, ledger.rules):
                    give(who, whom, grounds, lady if grounds is Grounds.RIVALS else None)
    _cross_swords(ledger, week, met)


def _companies(weeks: list[WeekEvent]) -> dict[Company, list[str]]:
    companies: dict[Company, list[str]] = {}
    spelt: dict[str, str] = {}  # A fallback week may be older than the GM's present spelling.
    for spent in weeks:
        if spent.company:
            place, lady = (name and spelt.setdefault(fold(name), name) for name in spent.company)
            companies.setdefault((place, lady), []).append(spent.who)
    return companies


def _at_odds(ledger: Ledger, present: list[str]) -> list[Pair]:
    """The pairs in one place who have cause or may get it, found without trying every pair."""
    regiments = defaultdict[str | None, list[str]](list)
    nobles, commoners = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    for who in present:
        man = ledger.men[who]
        regiments[man.regiment].append(who)
        (nobles if man.title else commoners)[man.sl].append(who)
    camps = [
        (ours, regiments.get(enemy, []))
        for code, ours in regiments.items()
        if code and (enemy := ledger.rules.regiments[code].enemy)
    ]
    camps += [
        (nobles[low], commoners[high])
        for low, high in product(nobles, commoners)
        if high - low >= ledger.rules.cause.upstart_levels
    ]
    here = set(present)
    pairs = {pair(*men) for camp in camps for men in product(*camp) if men[0] != men[1]}
    return sorted(pairs.union(filter(here.issuperset, ledger.causes)))


def _grounds(man: Character, other: Character, rivals: bool, rules: Rules) -> Iterator[Grounds]:
    if man.emails and other.emails and tie(man, other, rules) is Tie.ENEMY:
        yield Grounds.REGIMENTS
    if man.title and not other.title and other.sl - man.sl >= rules.cause.upstart_levels:
        yield Grounds.UPSTART
    if rivals:
        yield Grounds.RIVALS


def _cross_swords(ledger: Ledger, week: int, met: Mapping[Pair, Company]) -> None:
    def hot_blooded(men: Pair) -> bool:
        return any(
            cause.arose == ledger.month and cause.week for cause in ledger.causes.get(men, ())
        )

    def standing(men: Pair) -> tuple[list[int], Pair]:
        """The pair with the highest social level fights first (4.8)."""
        return sorted(-ledger.men[who].sl for who in men), men

    for men in sorted(filter(hot_blooded, met), key=standing):
        if men in ledger.causes:  # An earlier duel may have killed one of them.
            fight_on_the_spot(ledger, men, week, *met[men])
