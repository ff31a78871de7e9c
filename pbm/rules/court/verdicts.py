"""The King's verdicts in one man's forecast. They turn on secret favours, so they are luck."""

from fractions import Fraction

from pbm.rules.court import offices
from pbm.rules.court.events import Merit
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.ledger import Ledger


def _upheld(ledger: Ledger) -> bool:
    return ledger.dice("the King").chance(Fraction(1, 2))


def suppose_denunciations(ledger: Ledger, who: str) -> None:
    """What may come to him as the accused or the accuser (20.7)."""
    court = ledger.rules.court
    for one in ledger.scratch(CourtScratch).denunciations:
        if one.accused == who and _upheld(ledger):
            offices.unseat(ledger, who)
            ledger.award(who, -court.disgraced_sp, Merit.DISGRACED, "20.7")
        elif one.accuser == who and _upheld(ledger):
            ledger.award(who, court.accuser_won_sp, Merit.DENOUNCED_JUSTLY, "20.7")
        elif one.accuser == who:
            ledger.award(who, -court.accuser_lost_sp, Merit.DENOUNCED_IN_VAIN, "20.7")


def suppose_petition(ledger: Ledger, who: str) -> None:
    """A post that he wins takes the place of his old one, which may have brought more (20.4)."""
    for one in ledger.scratch(CourtScratch).petitions:
        if one.who == who and _upheld(ledger):
            if isinstance(one.post, int):
                ledger.change(who, school=one.post)
            else:
                offices.seat(ledger, who, one.post)
