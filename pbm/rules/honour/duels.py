"""Bringing two men to the ground, and what comes of it (section 4, 2.4)."""

from msgspec.structs import replace

from pbm.rules.characters import Character, Location
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.bout import Bout, Duellist, Outcome
from pbm.rules.honour.crowd import is_fresh
from pbm.rules.honour.events import Arming, CauseHeld, Died, Duel, Ending, Station
from pbm.rules.honour.seconds import attend
from pbm.rules.honour.status import judge
from pbm.rules.honour.terms import by_precedence, weapons_under, week_of
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after
from pbm.rules.orders import Terms
from pbm.rules.rulings import OrderDuel, PickBlock, PlayFool, SetTerms, Spare
from pbm.rules.schools.instructors import vacate_posts
from pbm.rules.standing import Standing
from pbm.rules.world import Cause, LastDuel, Pair, pair


def fight_arranged(ledger: Ledger, week: int) -> None:
    """4.8: oldest cause first, then by challenge number."""
    due = {
        men: causes
        for men, held in ledger.causes.items()
        if men not in ledger.fought and (causes := [c for c in held if c.due <= ledger.month])
    }

    def age(men: Pair) -> tuple[str, int, int, Pair]:
        return min((cause.arose, cause.week, cause.number or 0, men) for cause in due[men])

    for men in sorted(due, key=age):
        first = by_precedence(due[men], ledger.men)[0]
        named = _ruled_terms(ledger, men).week or week_of(first, ledger.month, ledger.rules)
        if named != week or men not in ledger.causes:
            continue
        if away := tuple(who for who in men if not ledger.men[who].in_paris):
            for cause in due[men]:
                ledger.note(CauseHeld(cause, away, rule="4.7"))
        else:
            _fight(ledger, first, week)


def fight_on_the_spot(
    ledger: Ledger, men: Pair, week: int, place: str | None, lady: str | None
) -> None:
    fresh = [cause for cause in ledger.causes[men] if is_fresh(cause, ledger.month)]
    _fight(ledger, by_precedence(fresh, ledger.men)[0], week, (place, lady))


def _fight(
    ledger: Ledger, cause: Cause, week: int, spot: tuple[str | None, str | None] | None = None
) -> None:
    a, b, men = cause.holder, cause.against, cause.pair
    causes = (cause, *(other for other in ledger.causes.pop(men) if other is not cause))
    terms, weapon_a, weapon_b, arming = _arm(ledger, cause, on_the_spot=spot is not None)
    pistols = terms.pistols if weapon_a is Weapon.PISTOLS else None
    bout = Bout(
        _duellist(ledger, a, weapon_a), _duellist(ledger, b, weapon_b), ledger.rules, pistols
    )
    duel = Duel(
        week,
        spot is not None,
        causes,
        terms,
        arming,
        attend(ledger, a, b, {one.holder for one in causes}),
        bout.fight(ledger.dice("duel", *men)),
        (ledger.men[a].record.streak, ledger.men[b].record.streak),
        *(spot or (None, None)),
        ledger.feuds.get(men),
        stations=(_station(ledger, a), _station(ledger, b)),
        rule="4.2" if spot else "4.3",
    )
    ledger.note(duel)
    ledger.fought.add(men)
    ledger.feuds[men] = _feud(duel.last, men, ledger.month, duel.outcome)
    judge(ledger, duel.outcome)
    for side in duel.outcome.sides:
        ledger.change(side.who, endurance=side.after)
        ledger.lost_this_week[side.who] += side.before - side.after
    for who, killer, attendance in zip((a, b), (b, a), duel.attendance, strict=True):
        if who in duel.outcome.dead:
            ledger.note(Died(who, week, killer, attendance.seconds, rule="1.2"))
            ledger.change(who, location=Location.DEAD, killed_by=killer)
            bury(ledger, who)


def _station(ledger: Ledger, who: str) -> Station:
    return Station(ledger.men[who].regiment, ledger.men[who].rank)


def bury(ledger: Ledger, who: str) -> None:
    """Ends what a dead man leaves behind him (2.4)."""
    for men in sorted(men for men in ledger.causes if who in men):
        ledger.end_causes(men, Ending.DEATH, "2.4")
    vacate_posts(ledger, who)


def _ruled_terms(ledger: Ledger, men: Pair) -> Terms:
    """A later ruling changes only what it names."""
    ruled = Terms()
    for ruling in ledger.papers.rulings:
        if isinstance(ruling, SetTerms | OrderDuel) and pair(ruling.one, ruling.other) == men:
            new = ruling.terms
            ruled = replace(
                new if new.swords or new.pistols else ruled, week=new.week or ruled.week
            )
    return ruled


def worn_sword(man: Character, orders: Standing, rules: Rules) -> Weapon:
    """The sword that he has with him in a duel on the spot (4.2)."""
    return orders.default_weapon(man, rules)


def _arm(ledger: Ledger, cause: Cause, on_the_spot: bool) -> tuple[Terms, Weapon, Weapon, Arming]:
    rules, ruled = ledger.rules, _ruled_terms(ledger, cause.pair)
    a, b = ledger.men[cause.holder], ledger.men[cause.against]
    own_a, own_b = (ledger.orders[man.id].default_weapon(man, rules) for man in (a, b))
    if ruled.pistols:
        return ruled, Weapon.PISTOLS, Weapon.PISTOLS, Arming.RULED
    if ruled.swords:
        weapons = weapons_under(ruled, own_a, a.id, b, ledger.orders[b.id], rules)
        return ruled, weapons[0], weapons[1], Arming.RULED
    if on_the_spot:
        worn = ledger.chapters.in_force(worn_sword)
        worn_a, worn_b = (worn(man, ledger.orders[man.id], rules) for man in (a, b))
        return Terms(), worn_a, worn_b, Arming.CARRIED
    if cause.sword is None:
        return cause.terms, own_a, own_b, Arming.UNWARNED
    return cause.terms, *weapons_under(
        cause.terms, cause.sword, a.id, b, ledger.orders[b.id], rules
    )


def _duellist(ledger: Ledger, who: str, weapon: Weapon) -> Duellist:
    headings = {ruling.who: ruling.heading for ruling in ledger.rulings(PickBlock)}
    fools = sum(ruling.who == who for ruling in ledger.rulings(PlayFool))
    return Duellist(
        ledger.men[who],
        weapon,
        ledger.orders[who],
        headings.get(who),
        jams=fools - _jams_so_far(ledger, who) if fools else 0,
        spared=any(ruling.who == who for ruling in ledger.rulings(Spare)),
    )


def _jams_so_far(ledger: Ledger, who: str) -> int:
    gunplays = [event.outcome.gunplay for event in ledger.events if isinstance(event, Duel)]
    return sum(shot.ruled and shot.by == who for one in gunplays if one for shot in one.shots)


def _feud(last: LastDuel | None, men: Pair, month: str, outcome: Outcome) -> LastDuel:
    count = last.count if last else 0
    running = last.months_running if last and months_after(last.month) == month else 0
    return LastDuel(men, month, outcome.winner, count + 1, running + 1)
