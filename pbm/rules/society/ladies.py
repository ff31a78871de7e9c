"""Courting a lady, and keeping her (section 14)."""

from collections import defaultdict
from itertools import islice

from msgspec.structs import replace

from pbm.common.text import fold
from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.ledger import Ledger
from pbm.rules.society import terms
from pbm.rules.society.events import Account, MistressLost, Parting, Suit, Thwarted, Wooed
from pbm.rules.society.scratch import SocietyScratch
from pbm.rules.society.snags import Hitch, Snag, short_of

Courting = o.Court | o.VisitMistress
_MOST_NAMED = 8  # Of the other men at her door. To name all to all would grow with the pairs.


def call_on_lady(ledger: Ledger, man: Character, week: int, activity: Courting) -> Wooed | Thwarted:
    """How his suit fares is settled later, when it is known who else came."""
    name = man.mistress if isinstance(activity, o.VisitMistress) else activity.lady
    if name is None:
        return Thwarted(man.id, week, activity, Snag(Hitch.NO_MISTRESS), rule="14.2")
    if terms.has_mistress(man, name):
        return Wooed(man.id, week, activity, name, Suit.HIS_OWN, rule="14.2")
    cost = terms.courting_cost(terms.lady_named(name, ledger.rules), ledger.rules)
    spent = max(cost, activity.spending if isinstance(activity, o.Court) else 0)
    if snag := short_of(man.crowns, spent):
        return Thwarted(man.id, week, activity, snag, rule="14.2")
    ledger.pay(man.id, -spent, Account.COURTING, "14.2", week)
    return Wooed(man.id, week, activity, name, Suit.REFUSED, spent, rule="14.2")


def settle_suits(ledger: Ledger, week: int) -> None:
    """Nobody has won or lost a lady yet this week, so who has whom is as at its start."""
    doors: defaultdict[str, list[Wooed]] = defaultdict(list)
    for spent in ledger.spent.values():
        if isinstance(spent, Wooed):
            doors[fold(spent.lady)].append(spent)
    lovers = {fold(man.mistress): man.id for man in ledger.living if man.mistress}
    for lady, callers in doors.items():
        for call in callers:
            others = tuple(islice((one.who for one in callers if one is not call), _MOST_NAMED))
            call = replace(call, others=others, more=len(callers) - 1 - len(others))
            if call.suit is not Suit.HIS_OWN:
                call = _judged(ledger, call, lovers.get(lady))
            if call.suit in (Suit.HIS_OWN, Suit.WON):
                ledger.scratch(SocietyScratch).attended.add((call.who, lady))
            ledger.spent[call.who] = call


def _judged(ledger: Ledger, call: Wooed, lover: str | None) -> Wooed:
    rules, man = ledger.rules, ledger.men[call.who]
    lady = terms.lady_named(call.lady, rules)
    chance = terms.courting_chance(man, lady, call.spent, lover is not None, rules)
    won = ledger.dice("courting", man.id, str(call.week)).chance(chance)
    if call.others:
        suit = Suit.CROWDED
    elif won:
        suit = Suit.WON
    else:
        suit = Suit.REFUSED
    return replace(call, suit=suit, chance=chance, lover=lover)


def change_hands(ledger: Ledger, week: int) -> None:
    """A winner has her from the week's end, and gives up any other (14.2)."""
    calls = [
        one for one in ledger.spent.values() if isinstance(one, Wooed) and one.suit is Suit.WON
    ]
    by_lady, by_man = {fold(one.lady): one for one in calls}, {one.who: one for one in calls}
    for man in ledger.living:
        if man.mistress and (rival := by_lady.get(fold(man.mistress))):
            _lose(ledger, man, Parting.WON_AWAY, "14.2", rival.week, rival.who)
        elif man.mistress and man.id in by_man:
            _lose(ledger, man, Parting.GIVEN_UP, "14.2", by_man[man.id].week)
    for call in calls:
        ledger.change(call.who, mistress=call.lady)


def keep_mistress(ledger: Ledger, man: Character) -> None:
    """Her bill, for a man in Paris. He pays nothing in the month that she leaves (14.3)."""
    if man.mistress is None:
        return
    cost = terms.upkeep(terms.lady_named(man.mistress, ledger.rules), ledger.rules)
    neglect = 0 if has_attended(ledger, man) else man.neglect + 1
    if neglect >= ledger.rules.society.neglect_months:
        _lose(ledger, man, Parting.NEGLECTED, "14.3")
    elif short_of(man.crowns, cost):
        _lose(ledger, man, Parting.UNPAID, "14.3")
    else:
        ledger.change(man.id, neglect=neglect)
        ledger.pay(man.id, -cost, Account.MISTRESS, "14.3", about=man.mistress)


def has_attended(ledger: Ledger, man: Character) -> bool:
    """Whether he has spent a week with his mistress this month."""
    attended = ledger.scratch(SocietyScratch).attended
    return man.mistress is not None and (man.id, fold(man.mistress)) in attended


def _lose(
    ledger: Ledger,
    man: Character,
    parting: Parting,
    rule: str,
    week: int | None = None,
    rival: str | None = None,
) -> None:
    assert man.mistress
    ledger.note(MistressLost(man.id, man.mistress, parting, week, rival, rule=rule))
    ledger.change(man.id, mistress=None, neglect=0)
