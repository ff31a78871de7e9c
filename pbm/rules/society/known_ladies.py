"""The one list of the ladies who may be courted (14.1)."""

from collections.abc import Iterable

from pbm.common.text import fold
from pbm.rules.house import Rules
from pbm.rules.world import World


def known_ladies(world: World, rules: Rules | None, listed: Iterable[str] = ()) -> dict[str, str]:
    """Each lady's name, by its folded form.

    They are the living men's mistresses, those `listed` by the GM, and in society those of the
    house rules. Where the spellings differ, the last of these is used.
    """
    names = [man.mistress for man in world.living if man.mistress]
    names += listed
    if rules and rules.society.enabled:
        names += rules.society.ladies
    return {fold(name): name for name in names}
