"""What a man learns by winning a duel (9.7)."""

from fractions import Fraction

from pbm.rules.honour.events import Duel
from pbm.rules.ledger import Ledger
from pbm.rules.schools.events import Learnt


def learn_from_wins(ledger: Ledger) -> None:
    rules = ledger.rules.training
    for outcome in [event.outcome for event in ledger.events if isinstance(event, Duel)]:
        if outcome.winner is None:
            continue
        winner, loser = outcome.sides
        if winner.who != outcome.winner:
            winner, loser = loser, winner
        man, weapon = ledger.men[winner.who], winner.weapon
        if winner.fencing and man.alive:  # There is no fencing with pistols, or if a man declined.
            gain = rules.win_gain if winner.fencing.edge <= rules.win_margin else Fraction(0)
            ledger.change(man.id, expertise=man.expertise | {weapon: man.expertise[weapon] + gain})
            ledger.note(Learnt(man.id, weapon, loser.who, gain, rule="9.7"))
