"""A bout that belongs to no month, told as the gazette would tell it."""

from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.news import Story
from pbm.render.printer import Printer
from pbm.rules.duelling.bout import Bout, Outcome
from pbm.rules.events import Record
from pbm.rules.honour.events import Arming, Attendance, Duel
from pbm.rules.house import Rules
from pbm.rules.orders import Terms
from pbm.rules.world import Cause, Grounds, World

_ANY_MONTH = "1625-04"


def bout_story(printer: Printer, bout: Bout, outcome: Outcome, rules: Rules, seed: str) -> Story:
    world = World(month=_ANY_MONTH, characters={one.man.id: one.man for one in bout.men})
    a, b = world.characters
    duel = Duel(
        rule="4.3",
        week=1,
        on_the_spot=False,
        causes=(
            Cause(holder=a, against=b, grounds=Grounds.GRANTED, arose=_ANY_MONTH, due=_ANY_MONTH),
        ),
        terms=Terms(),
        arming=Arming.TERMS,
        attendance=(Attendance(), Attendance()),
        outcome=outcome,
        streaks=(0, 0),
    )
    record = Record(world, world, (duel,))
    return set_issue(printer, record, rules, game="", number=1, colour_seed=seed).stories[0]
