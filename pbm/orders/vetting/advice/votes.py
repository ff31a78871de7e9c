"""Advice on votes that may have gone to the wrong challenge."""

import re
from collections.abc import Iterator, Sequence

from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.rules.orders import Vote


def on_votes(
    outlook: Outlook, situation: Situation, errors: Sequence[Problem]
) -> Iterator[Problem]:
    """Numbers run on from month to month, so a man who counts down the page gets all wrong."""
    strays = (one.details.get("number") for one in errors if one.kind == "vetting.not_announced")
    if (stray := next((number for number in strays if number is not None), None)) is None:
        return
    printed = {one.number: one for one in situation.printed}
    for read, vote in outlook.given(Vote):
        challenge = printed.get(vote.number or 0)
        if challenge and str(challenge.number) in re.findall(r"\d+", read.said or read.text):
            details = {
                "stray": stray,
                "number": challenge.number,
                "challenger": situation.name(challenge.challenger),
                "challenged": situation.name(challenge.challenged),
            }
            yield Problem(read.line, read.text, "vetting.miscounted", details)
