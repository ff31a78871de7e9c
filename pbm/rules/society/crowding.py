"""What the rules never bring about, but a roster can: shared ladies and overfilled ranks."""

from collections import defaultdict
from collections.abc import Iterable

from pbm.common.text import fold
from pbm.rules.characters import Character
from pbm.rules.house import Rules


def shared_ladies(men: Iterable[Character]) -> dict[str, list[Character]]:
    """The living lovers of each lady who has several, by her folded name."""
    lovers = defaultdict(list)
    for man in men:
        if man.alive and man.mistress:
            lovers[fold(man.mistress)].append(man)
    return {lady: hers for lady, hers in lovers.items() if len(hers) > 1}


def overfilled(men: Iterable[Character], rules: Rules) -> dict[tuple[str, str], list[Character]]:
    """The holders of each rank that has more than its places, by regiment and rank (15.3)."""
    places = {rank: one.places for rank, one in rules.society.commissions.items()}
    holders = defaultdict(list)
    for man in men:
        if man.alive and man.regiment and man.rank:
            holders[man.regiment, man.rank].append(man)
    return {
        (regiment, rank): officers
        for (regiment, rank), officers in holders.items()
        if (room := places.get(rank)) is not None and len(officers) > room
    }
