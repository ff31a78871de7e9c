"""The cause that intrigue leaves behind it at the month's end (19.4, 20.7)."""

from pbm.rules.court.events import Denounced, Heard
from pbm.rules.honour.causes import give_cause_for_next_month
from pbm.rules.ledger import Ledger
from pbm.rules.world import Grounds


def bear_grudges(ledger: Ledger) -> None:
    for event in list(ledger.events):
        if isinstance(event, Denounced):
            give_cause_for_next_month(
                ledger, event.accused, event.accuser, Grounds.DENOUNCED, "20.7"
            )
        elif isinstance(event, Heard):
            for opposer in event.found_out:
                give_cause_for_next_month(ledger, event.who, opposer, Grounds.INTRIGUE, "19.4")
