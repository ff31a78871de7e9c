"""The King's verdicts in one man's forecast. They turn on secret favours, so they are luck."""

from fractions import Fraction

from pbm.rules.court.denunciations import disgrace, settle_with_accuser
from pbm.rules.court.petitions import give_post
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.ledger import Ledger


def _upheld(ledger: Ledger) -> bool:
    return ledger.dice("the King").chance(Fraction(1, 2))


def suppose_denunciations(ledger: Ledger, who: str) -> None:
    """What may come to him as the accused or the accuser (20.7)."""
    for one in ledger.scratch(CourtScratch).denunciations:
        if one.accused == who and _upheld(ledger):
            disgrace(ledger, one)
        elif one.accuser == who:
            settle_with_accuser(ledger, one, _upheld(ledger))


def suppose_petition(ledger: Ledger, who: str) -> None:
    """A post that he wins takes the place of his old one, which may have brought more (20.4)."""
    for one in ledger.scratch(CourtScratch).petitions:
        if one.who == who and _upheld(ledger):
            give_post(ledger, who, one.post)
