"""What the town remembers of two men as they meet. Each is worded under [recall KIND]."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from pbm.render.gazette.affairs import Affair, Principal
from pbm.render.gazette.outings import Fared, Outing
from pbm.rules.duelling.arms import Weapon
from pbm.rules.months import month_index

_REMEMBERED = 9  # Months for which another affair is worth recalling.
_LONG_IDLE = 4  # Months without a duel.
_FOUGHT = (Fared.WON, Fared.LOST, Fared.DREW)


class Recollection(Struct, frozen=True):
    kind: str
    who: str  # The man whom its phrases call A.
    outing: Outing  # The affair of his that it recalls. How he fared is a fact, as "then_won".
    count: int = 0


_Found = tuple[Outing, int] | None
_Search = Callable[[Affair, Principal, Principal], _Found]


def recollections(affair: Affair, first: str) -> Iterator[Recollection]:
    """The most telling come first, and of two of a kind, the one about the man named."""
    sides = affair.facing(first)
    for kind, search in _KINDS.items():
        for me, him in (sides, sides[::-1]):
            if found := search(affair, me, him):
                yield Recollection(kind, me.man.id, *found)


def _lately(affair: Affair, me: Principal) -> list[Outing]:
    """His recent affairs, the latest first."""
    since = month_index(affair.month) - _REMEMBERED
    return [one for one in reversed(me.earlier) if month_index(one.month) >= since]


def _last_meeting(affair: Affair, me: Principal, him: Principal) -> _Found:
    """It is told from the side of whoever won it, if either did."""
    shared = affair.shared(me)
    if shared and (shared[-1].won or shared[-1].fared is Fared.DREW):
        return shared[-1], len(shared)
    return None


def _this_month(affair: Affair, me: Principal, him: Principal) -> _Found:
    if me.earlier and me.earlier[-1].month == affair.month:
        return me.earlier[-1], 1
    return None


def _old_second(affair: Affair, me: Principal, him: Principal) -> _Found:
    """His opponent once stood as his second."""
    attended = [one for one in _lately(affair, me) if him.man.id in one.seconds]
    return (attended[0], len(attended)) if attended else None


def _same_lady(affair: Affair, me: Principal, him: Principal) -> _Found:
    over_her = [one for one in reversed(me.earlier) if affair.lady and one.lady == affair.lady]
    return (over_her[0], len(over_her)) if over_her else None


def _last_pistols(affair: Affair, me: Principal, him: Principal) -> _Found:
    fought = [one for one in reversed(me.earlier) if one.fared in _FOUGHT]
    shootings = [one for one in fought if one.weapon == Weapon.PISTOLS]
    return (shootings[0], len(shootings)) if affair.pistols and shootings else None


def _old_foe(affair: Affair, me: Principal, him: Principal) -> _Found:
    """His second is a man whom he has fought."""
    seconds = {second.id for second in me.seconds}
    found = [one for one in _lately(affair, me) if one.foe.id in seconds and one.fared in _FOUGHT]
    return (found[0], len(found)) if found else None


def _long_idle(affair: Affair, me: Principal, him: Principal) -> _Found:
    if not me.earlier:
        return None
    months = month_index(affair.month) - month_index(me.earlier[-1].month)
    return (me.earlier[-1], months) if months >= _LONG_IDLE else None


def _common_conqueror(affair: Affair, me: Principal, him: Principal) -> _Found:
    """One man has lately beaten them both."""
    conquerors = {one.foe.id for one in _lately(affair, him) if one.fared is Fared.LOST}
    for one in _lately(affair, me):
        if one.fared is Fared.LOST and one.foe.id in conquerors:
            return one, 1
    return None


def _last_outing(affair: Affair, me: Principal, him: Principal) -> _Found:
    recent = _lately(affair, me)
    if recent and recent[0].month != affair.month and recent[0].foe.id != him.man.id:
        return recent[0], 1
    return None


_KINDS: dict[str, _Search] = {
    "meeting": _last_meeting,
    "this month": _this_month,
    "old second": _old_second,
    "lady": _same_lady,
    "pistols": _last_pistols,
    "old foe": _old_foe,
    "idle": _long_idle,
    "conqueror": _common_conqueror,
    "outing": _last_outing,
}
