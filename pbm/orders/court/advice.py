"""Advice on orders at court that do not fail, but may not be what he meant."""

from collections.abc import Iterator

from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation, open_to_his_vote
from pbm.rules.court.orders import Back
from pbm.rules.orders import Vote


def on_backing_a_challenger(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    """To back a man has two meanings while he is both before the King and on the ballot."""
    voted = {vote.key for vote in outlook.after.every(Vote)}
    for read, order in outlook.given(Back):
        if not read.said:  # The taught form has only the one meaning.
            continue
        for challenge in open_to_his_vote(situation):
            if challenge.challenger == order.whom and str(challenge.number) not in voted:
                details = {"name": situation.name(order.whom), "number": challenge.number}
                yield Problem(read.line, read.text, "court.no_vote", details)
