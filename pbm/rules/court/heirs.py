"""The next man of a player whose man was killed (23.1).

Men come to Paris between months, so this is no step of the month's table.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules.characters import Character, Location
from pbm.rules.house import Rules
from pbm.rules.world import Grounds, World, cause_due


class Entitlement(Struct, frozen=True):
    """What a new man may inherit. The roster takes out whatever the GM has set for him."""

    purse_share: Fraction
    sl_share: Fraction
    quarrel: bool = True


class Legacy(Struct, frozen=True):
    """What one dead man leaves."""

    crowns: int  # Beside those that the heir is born with.
    least_sl: int
    killer: str | None  # The man against whom the heir has cause.


def entitlement(rules: Rules) -> Entitlement:
    return Entitlement(rules.court.heir_purse_share, rules.court.heir_sl_share)


def legacy(dead: Character, world: World, entitled: Entitlement) -> Legacy:
    killer = world.characters.get(dead.killed_by or "")
    return Legacy(
        crowns=floor(max(0, dead.crowns - dead.debt) * entitled.purse_share),
        least_sl=ceil(dead.sl * entitled.sl_share),
        killer=killer.id if killer and killer.alive and entitled.quarrel else None,
    )


def awaiting_heirs(men: Iterable[Character]) -> list[Character]:
    """The dead whom no man has followed yet. Of one player's, the highest is followed first."""
    dead = [man for man in men if man.location is Location.DEAD and not man.succeeded]
    return sorted(dead, key=lambda man: (-man.sl, man.id))


def predecessor(man: Character, awaiting: Iterable[Character]) -> Character | None:
    """The first of the dead who had the same player as this new man."""
    mailboxes = man.mailboxes
    return next((one for one in awaiting if mailboxes & one.mailboxes), None)


def inherit(world: World, heir: str, dead: str, entitled: Entitlement) -> World:
    """The world in which a man who has just been born into it is the dead man's heir."""
    born, left = world.characters[heir], legacy(world.characters[dead], world, entitled)
    men = {
        dead: replace(world.characters[dead], succeeded=True),
        heir: replace(
            born,
            crowns=born.crowns + left.crowns,
            sl=max(born.sl, left.least_sl),
            heir_of=dead,
            joined=world.month,
        ),
    }
    causes = world.causes
    if left.killer:
        causes = (*causes, cause_due(world.month, heir, left.killer, Grounds.VENGEANCE))
    return replace(world, characters=world.characters | men, causes=causes)
