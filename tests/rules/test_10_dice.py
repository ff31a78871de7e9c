import hashlib
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from pbm.common import codec
from pbm.rules import orders as o
from pbm.rules.dice import Dice
from pbm.rules.duelling.tarot import deal
from pbm.rules.honour.events import Duel
from pbm.rules.rulings import SetTerms, VoidPair
from tests.paris import RULES, man, paris, play, season
from tests.rules.scenes import SABRE, cause, only

REPLAY = """
import sys
from pbm.common import codec
from tests.paris import season
sys.stdout.buffer.write(codec.encode([record for _, record in season(7, months=4)]))
"""


def month(*pairs, **rest):
    world = paris(*map(man, "ABCD"), causes=tuple(cause(*two) for two in pairs))
    return play(world, rules=RULES, **rest)


def moves(duel):
    return [side.fencing.moves for side in duel.outcome.sides]


def test_10_1_a_stream_is_named_by_its_seed_and_by_who_is_involved():
    named = random.Random(int(hashlib.sha256(b"seed\0duel\0A\0B").hexdigest(), 16))
    assert Dice("seed", "duel", "A", "B").roll() == named.random()
    assert Dice("seed", "duel", "AB", "C").roll() != Dice("seed", "duel", "A", "BC").roll()


def test_10_1_the_dice_never_change():
    """These are recorded, not derived: if they move, a restored game would play differently."""
    dice = Dice("seed", "duel", "A", "B")
    assert [dice.below(1000) for _ in range(5)] == [563, 179, 860, 568, 948]
    assert [str(card) for card in deal(Dice("seed"))[:3]] == [
        "4 of Staves",
        "11 of Swords",
        "20 of Trumps",
    ]
    assert (
        " ".join(move.action for move in moves(only(month("AB")))[0]) == "CL K X X X X L X CL K Sur"
    )


def test_10_1_another_seed_or_another_pair_gives_other_dice():
    first, second = month("AB", "CD").every(Duel)
    assert moves(first) != moves(second)
    assert moves(first) != moves(only(month("AB", seed="another")))


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_10_1_the_same_seed_gives_the_same_months_in_another_process(hash_seed):
    replayed = subprocess.run(
        [sys.executable, "-c", REPLAY],
        capture_output=True,
        check=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    assert replayed.stdout == codec.encode([record for _, record in season(7, months=4)])


@pytest.mark.parametrize(
    "ruling",
    [
        VoidPair("A", "B"),
        SetTerms("A", "B", o.Terms(4)),
        SetTerms("A", "B", o.Terms(swords=(SABRE,))),
    ],
)
def test_10_1_a_ruling_on_one_duel_changes_no_others_dice(ruling):
    before, after = (month("AB", "CD", rulings=ruled).every(Duel) for ruled in ((), (ruling,)))
    assert before[0] not in after
    assert before[1] in after
