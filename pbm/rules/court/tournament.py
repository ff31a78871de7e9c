"""The tournament: a knock-out with blunted rapiers (21.3, 21.4)."""

from math import ceil, log2

from pbm.rules.court.events import Account, Merit
from pbm.rules.court.season import entrants
from pbm.rules.court.tournament_events import Crowned, Fenced, HadBye, Unopposed
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.bout import Bout, Duellist, evened
from pbm.rules.ledger import Ledger


def call_off_for_one(ledger: Ledger, week: int) -> None:
    """A lone entrant idles, too late for any second choice (21.4)."""
    match entrants(ledger):
        case [alone]:
            ledger.spent[alone.who] = Unopposed(
                alone.who,
                week,
                alone.activity,
                alone.occasion,
                fallback=alone.fallback,
                instead=alone.instead,
                rule="21.4",
            )


def collect_entry_money(ledger: Ledger, week: int) -> None:
    fee = ledger.rules.court.entry_fee
    for entry in entrants(ledger):
        ledger.pay(entry.who, -fee, Account.ENTRY_MONEY, "21.3", week, about=entry.occasion)


def fight_tournament(ledger: Ledger, week: int) -> None:
    if not (entries := entrants(ledger)):
        return
    field = ledger.dice("tournament").shuffled(sorted(entry.who for entry in entries))
    rounds = ceil(log2(len(field)))
    for number in range(1, rounds + 1):
        field = _fight_round(ledger, field, week, number, rounds)
    rules, champion, occasion = ledger.rules.court, field[0], entries[0].occasion
    prize = rules.champion_prize + rules.entry_fee * len(entries)
    ledger.note(Crowned(champion, week, occasion, len(entries), prize, rule="21.4"))
    ledger.award(champion, rules.champion_sp, Merit.CHAMPION, "21.4", week=week, about=occasion)
    ledger.pay(champion, prize, Account.PRIZE, "21.4", week, about=occasion)


def _fight_round(
    ledger: Ledger, field: list[str], week: int, number: int, rounds: int
) -> list[str]:
    """Returns those who go on. An odd man goes to the head, so that he has no two byes running."""
    rules, build = ledger.rules, ledger.rules.court.tournament_build
    going_on = []
    if len(field) % 2:
        going_on.append(field[-1])
        ledger.note(HadBye(field[-1], week, number, rounds, rule="21.3"))
    for men in zip(field[::2], field[1::2], strict=False):
        a, b = (
            Duellist(evened(ledger.men[who], build), Weapon.RAPIER, ledger.orders[who])
            for who in men
        )
        outcome = Bout(a, b, rules, blunted=True).fight(ledger.dice("tournament", *men))
        bout = Fenced(week, number, rounds, outcome, rule="21.3")
        ledger.note(bout)
        ledger.award(bout.winner, rules.court.bout_sp, Merit.BOUT, "21.4", bout.loser, week)
        going_on.append(bout.winner)
    return going_on
