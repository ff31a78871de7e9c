"""Advice on orders at court that do not fail, but may not be what he meant."""

from collections.abc import Iterator

from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.rules.court.orders import Back
from pbm.rules.orders import Vote


def on_backing_a_challenger(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    """To back a man has two meanings while he is both before the King and on the ballot."""
    voted = {vote.key for vote in outlook.after.every(Vote)}
    for read, order in outlook.given(Back):
        for challenge in situation.printed:
            parties = (challenge.challenger, challenge.challenged)
            may_vote = situation.who not in parties and str(challenge.number) not in voted
            if read.said and may_vote and challenge.challenger == order.whom:
                details = {"name": situation.name(order.whom), "number": challenge.number}
                yield Problem(read.line, read.text, "court.no_vote", details)
