"""1.3: a change in another man's secrets that alters nothing a man could see changes no word."""

import pytest
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.pistols import Result
from pbm.rules.honour.events import Duel
from tests.paris import any_of, choice, man
from tests.render.private.telling import PISTOLS, duel, fights, report, why

LUNGER, IDLER = fights("L"), fights("X", "FB")
CUTLASS = fights("T", weapon=Weapon.CUTLASS)


def told(record):
    return report(record), why(record)


@pytest.mark.parametrize(
    ("mine", "one", "other"),
    [
        pytest.param(LUNGER, (IDLER, {}), (IDLER, {"expertise": 14}), id="expertise"),
        pytest.param(LUNGER, (IDLER, {}), (IDLER, {"endurance": 77}), id="endurance"),
        pytest.param(
            LUNGER, (IDLER, {}), (IDLER, {"strength": 5, "constitution": 20}), id="strength"
        ),
        pytest.param(
            LUNGER, (IDLER, {}), (fights("X-X-Sur", "never"), {}), id="why he surrendered"
        ),
        pytest.param(
            LUNGER,
            ([o.Refuse("A")], {}),
            ([o.Decline(any_of("always"))], {}),
            id="why he declined",
        ),
        pytest.param(
            LUNGER,
            (IDLER, {}),
            ([*fights("L", "FB", initial=choice("X-X")), o.Seconds(("A",))], {}),
            id="orders that never showed",
        ),
        pytest.param(CUTLASS, (IDLER, {}), (IDLER, {"endurance": 61}), id="a killing throw"),
    ],
)
def test_swords(mine, one, other):
    first, second = (duel(mine, his, b=man("B", **sheet)) for his, sheet in (one, other))
    assert told(first) == told(second)
    assert why(first, secrets=True) != why(second, secrets=True)


def test_pistols():
    def visible(record):
        outcome = record.every(Duel)[0].outcome
        shots = [(s.result, s.place, s.by == "B" and s.damage) for s in outcome.gunplay.shots]
        return shots, outcome.winner, outcome.dead

    marksman = man("B", constitution=30)
    changed = replace(marksman, constitution=7, endurance=70, agility=6, firearms=4)
    hits = 0
    for seed in range(60):
        first, second = (
            duel(LUNGER, IDLER, b=b, terms=PISTOLS, seed=str(seed)) for b in (marksman, changed)
        )
        if visible(first) == visible(second):
            assert told(first) == told(second)
            shots = first.every(Duel)[0].outcome.gunplay.shots
            hits += any(shot.by == "A" and shot.result is Result.HIT for shot in shots)
    assert hits > 3
