"""What a man did in several weeks is told once."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from pbm.render.gazette.town.doings import Doing, merged

_HABITS = ("snubbed", "turned away", "seen", "faithful", "called", "taught", "studied")


def habits(weeks: Mapping[int, Sequence[Doing]]) -> tuple[dict[int, list[Doing]], list[Doing]]:
    """What is left to tell of each week, and what was taken out for having happened again."""
    times: dict[Doing, dict[int, Doing]] = {}
    for week, doings in weeks.items():
        for one in filter(_may_recur, doings):
            for who in one.men:
                times.setdefault(_habit(one, who), {})[week] = one
    often = {habit: when for habit, when in times.items() if len(when) > 1}

    def rest(one: Doing) -> Doing:
        men = (who for who in one.men if not (_may_recur(one) and _habit(one, who) in often))
        return replace(one, men=tuple(men))

    left = {week: [one for one in map(rest, doings) if one.men] for week, doings in weeks.items()}
    told = merged(_once(habit, when) for habit, when in often.items())
    return left, sorted(told, key=lambda one: -one.weight)


def _may_recur(one: Doing) -> bool:
    return one.kind in _HABITS or (one.kind == "party" and bool(one.others))


def _habit(one: Doing, who: str) -> Doing:
    """A host's parties are one habit, whoever came."""
    return Doing(one.kind, (who,), one.it, others=() if one.kind == "party" else one.others)


def _once(habit: Doing, when: Mapping[int, Doing]) -> Doing:
    if habit.kind != "party":
        return replace(habit, weeks=tuple(when))
    guests = _each_once(one.others for one in when.values())
    came = (tuple(week for week, one in when.items() if who in one.others) for who in guests)
    lists = merged(Doing("party", (who,), weeks=his) for who, his in zip(guests, came, strict=True))
    lists.sort(key=lambda one: (-len(one.weeks), one.weeks))
    return replace(habit, weeks=tuple(when), others=guests, guests=tuple(lists))


def _each_once(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(who for men in lists for who in men))
