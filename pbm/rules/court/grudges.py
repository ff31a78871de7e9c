"""The cause that intrigue leaves behind it at the month's end (19.4, 20.7)."""

from pbm.rules.court.events import Denounced, Heard
from pbm.rules.ledger import Ledger
from pbm.rules.months import MONTHS_END, months_after
from pbm.rules.world import Cause, Grounds


def bear_grudges(ledger: Ledger) -> None:
    for event in list(ledger.events):
        if isinstance(event, Denounced):
            _give_cause(ledger, event.accused, event.accuser, Grounds.DENOUNCED, "20.7")
        elif isinstance(event, Heard):
            for opposer in event.found_out:
                _give_cause(ledger, event.who, opposer, Grounds.INTRIGUE, "19.4")


def _give_cause(ledger: Ledger, holder: str, against: str, grounds: Grounds, rule: str) -> None:
    if ledger.men[holder].alive and ledger.men[against].alive:
        cause = Cause(
            holder=holder,
            against=against,
            grounds=grounds,
            arose=ledger.month,
            week=MONTHS_END,
            due=months_after(ledger.month),
        )
        ledger.give_cause(cause, rule)
