"""A month, as a pure function of its papers and the house rules (2.2, 11.1)."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from msgspec.structs import replace

from pbm.rules.characters import monthly_pay
from pbm.rules.core_events import Account, Merit, Noted, Points, Printed
from pbm.rules.duelling.arms import Weapon
from pbm.rules.events import Record
from pbm.rules.honour.docket import Docket, docket
from pbm.rules.honour.duels import bury
from pbm.rules.honour.events import CauseEnded, ChallengeFailed, ChallengeVoided, Duel, Ending
from pbm.rules.honour.votes import count_votes
from pbm.rules.house import WEEKS, Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import month_index, months_after
from pbm.rules.orders import Choose, Clear, Entry, Note, Press
from pbm.rules.papers import Papers
from pbm.rules.rulings import AwardPoints, GrantCause, OrderDuel, Spike, VoidPair
from pbm.rules.schools.events import Learnt
from pbm.rules.schools.instructors import make_appointments, review_instructors
from pbm.rules.society import army, business, ladder
from pbm.rules.standing import Standing, lasting
from pbm.rules.weeks import play_week
from pbm.rules.world import Cause, Grounds, OpenChallenge, Pair, World, pair


def resolve(papers: Papers, rules: Rules) -> Record:
    ledger = Ledger(papers, rules)

    def in_society(*steps: Callable[[Ledger], None]) -> None:
        for step in steps if rules.society.enabled else ():
            step(ledger)

    quarrels = docket(papers.world, papers.entries, papers.announcements_close)
    _open(ledger, quarrels)
    held_over = count_votes(ledger, quarrels.challenges)
    _give_notice(ledger)
    make_appointments(ledger)
    in_society(business.do_business)
    for week in WEEKS:
        play_week(ledger, week)
    _learn(ledger)
    review_instructors(ledger)
    _lapse(ledger)
    pay_wages(ledger)
    in_society(ladder.pay_pensions, army.wage_war, ladder.pay_bills, ladder.award_monthly_points)
    _grant(ledger)
    in_society(ladder.climb, army.march, ladder.release_ladies)
    after = _close(ledger, held_over)
    return Record(papers.world, after, tuple(ledger.events))


def carried_over(entries: Iterable[Entry], record: Record) -> list[Entry]:
    """The orders that stand into the next month. A duel uses up the `Choose:` made for it."""
    duels = {men for duel in record.every(Duel) for men in (duel.parties, duel.parties[::-1])}
    return [
        replace(entry, order=Clear(*entry.order.slot))
        if isinstance(entry.order, Choose) and (entry.who, entry.order.whom) in duels
        else entry
        for entry in lasting(entries)
        if record.after.characters[entry.who].alive
    ]


def press_items(world: World, orders: Mapping[str, Standing]) -> list[Printed]:
    items = [(press, man.id) for man in world.living for press in orders[man.id].every(Press)]
    items.sort(key=lambda item: (item[0].key, item[0].text, item[0].alias is None))
    return [Printed(who, n, press, rule="2.2") for n, (press, who) in enumerate(items, 1)]


def _open(ledger: Ledger, quarrels: Docket) -> None:
    for cause in quarrels.causes:
        ledger.causes.setdefault(cause.pair, []).append(cause)
    for cause in quarrels.waived:
        ledger.note(CauseEnded(cause, Ending.WAIVED, rule="3.3"))
    for who, whom in quarrels.failed:
        ledger.note(ChallengeFailed(who, whom, rule="4.3"))
    for men in sorted(ledger.voided):
        ledger.end_causes(men, Ending.VOIDED, "GM")
    _order_duels(ledger)
    for man in list(ledger.men.values()):
        if not man.alive:  # The GM's roster may have killed or retired him since last month.
            bury(ledger, man.id)
    spiked = {(ruling.who, ruling.headline) for ruling in ledger.rulings(Spike)}
    for item in press_items(ledger.papers.world, ledger.orders):
        ledger.note(replace(item, spiked=(item.who, item.press.headline) in spiked))
    for man in ledger.living:
        for note in ledger.orders[man.id].every(Note):
            ledger.note(Noted(man.id, note.text, note.keyword, rule="1.6"))


def _order_duels(ledger: Ledger) -> None:
    """Of a duel and a void for one pair, the later ruling stands."""
    ordered: dict[Pair, OrderDuel] = {}
    for ruling in ledger.papers.rulings:
        if isinstance(ruling, OrderDuel):
            ordered[pair(ruling.one, ruling.other)] = ruling
        elif isinstance(ruling, VoidPair):
            ordered.pop(pair(ruling.one, ruling.other), None)
    for men, ruling in sorted(ordered.items()):
        if all(ledger.men[who].alive for who in men):
            ledger.voided.discard(men)
            cause = Cause(
                holder=ruling.one,
                against=ruling.other,
                grounds=Grounds.GRANTED,
                arose=ledger.month,
                due=ledger.month,
                terms=ruling.terms,
            )
            ledger.give_cause(cause, "GM")


def _give_notice(ledger: Ledger) -> None:
    swords = {(notice.holder, notice.against): notice.sword for notice in ledger.papers.notices}
    for causes in ledger.causes.values():
        causes[:] = [replace(c, sword=c.sword or swords.get((c.holder, c.against))) for c in causes]


def _learn(ledger: Ledger) -> None:
    """Winners gain expertise from the men they beat (9.7)."""
    rules = ledger.rules.training
    for outcome in [event.outcome for event in ledger.events if isinstance(event, Duel)]:
        winner, loser = sorted(outcome.sides, key=lambda side: side.who != outcome.winner)
        man, weapon = ledger.men[winner.who], winner.weapon
        if outcome.winner and outcome.fought and man.alive and weapon is not Weapon.PISTOLS:
            assert winner.fencing
            gain = rules.win_gain if winner.fencing.edge <= rules.win_margin else Fraction(0)
            ledger.change(man.id, expertise=man.expertise | {weapon: man.expertise[weapon] + gain})
            ledger.note(Learnt(man.id, weapon, loser.who, gain, rule="9.7"))


def _lapse(ledger: Ledger) -> None:
    now = month_index(ledger.month)
    for _, causes in sorted(ledger.causes.items()):
        for cause in [one for one in causes if month_index(one.lapses(ledger.rules)) <= now]:
            causes.remove(cause)
            ledger.note(CauseEnded(cause, Ending.LAPSED, rule="4.7"))


def pay_wages(ledger: Ledger) -> None:
    if ledger.rules.month.pay:
        for man in ledger.living:
            pay = monthly_pay(man, ledger.rules)
            ledger.pay(man.id, pay, Account.PAY, "2.5", regiment=man.regiment, rank=man.rank)
            ledger.pay(man.id, man.allowance, Account.ALLOWANCE, "2.5")


def _grant(ledger: Ledger) -> None:
    for award in ledger.rulings(AwardPoints):
        ledger.note(Points(award.who, award.points, Merit.RULING, why=award.why, rule="GM"))
    voided = set(ledger.voided)
    ledger.voided.clear()  # The later ruling stands, so a void and then a grant put a duel off.
    for ruling in ledger.papers.rulings:
        if isinstance(ruling, VoidPair) and (men := pair(ruling.one, ruling.other)) in voided:
            ledger.end_causes(men, Ending.VOIDED, "GM")
        elif isinstance(ruling, GrantCause):
            _grant_cause(ledger, ruling)


def _grant_cause(ledger: Ledger, grant: GrantCause) -> None:
    if ledger.men[grant.holder].alive and ledger.men[grant.against].alive:
        cause = Cause(
            holder=grant.holder,
            against=grant.against,
            grounds=Grounds.GRANTED,
            arose=ledger.month,
            week=WEEKS[-1] + 1,
            due=months_after(ledger.month),
        )
        ledger.give_cause(cause, "3.2")


def _close(ledger: Ledger, held_over: list[OpenChallenge]) -> World:
    def both_live(*men: str) -> bool:
        return all(ledger.men[who].alive for who in men)

    still_open = [one for one in held_over if both_live(one.challenger, one.challenged)]
    for challenge in held_over:
        if challenge not in still_open:
            ledger.note(ChallengeVoided(challenge, rule="3.5"))
    return World(
        month=months_after(ledger.month),
        characters=ledger.men,
        causes=tuple(cause for _, causes in sorted(ledger.causes.items()) for cause in causes),
        challenges=tuple(still_open),
        feuds=tuple(feud for men, feud in sorted(ledger.feuds.items()) if both_live(*men)),
    )
