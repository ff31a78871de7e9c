"""Mends a man whom a change to the roster has made impossible.

That happens when the change was checked against one draft, and is applied to a later one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pbm.common.text import fold
from pbm.roster.checks import lacks_regiment
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.society.crowding import shared_ladies
from pbm.rules.world import World

Men = Mapping[str, Character]
Mend = tuple[Character, str]  # The man put right, and what the GM is told of it.


def settled(before: World, after: World, rules: Rules) -> tuple[World, list[tuple[str, str]]]:
    """The world `after` with each impossible man mended, and what was done to whom.

    What was already so in `before` is let be.
    """
    men, done = dict(after.characters), []
    for mends in (_purses, _ranks, _names, _schools, _ladies):
        for man, note in list(mends(before.characters, men, rules)):
            men[man.id] = man
            done.append((man.id, note))
    return replace(after, characters=men), done


def _changed(before: Men, after: Men) -> Iterator[tuple[Character, Character]]:
    return ((was, after[who]) for who, was in before.items() if was != after[who])


def _purses(before: Men, after: Men, _: Rules) -> Iterator[Mend]:
    for was, man in _changed(before, after):
        least = min(0, was.crowns)
        if man.crowns < least:
            taken = was.crowns - man.crowns
            note = f"you took {taken} crowns, but he has only {was.crowns}, so his purse stops at"
            yield replace(man, crowns=least), f"{note} {least}"


def _ranks(before: Men, after: Men, rules: Rules) -> Iterator[Mend]:
    for was, man in _changed(before, after):
        if man.rank and lacks_regiment(man, rules) and not lacks_regiment(was, rules):
            note = f"he is left with no regiment, so he cannot be a {rules.ranks[man.rank].name}"
            yield replace(man, rank=None), note


def _names(before: Men, after: Men, _: Rules) -> Iterator[Mend]:
    """Mends two living men with one name, whom orders could not tell apart.

    He who had the name first keeps it.
    """
    living = [man for man in after.values() if man.alive]
    bearers = Counter(fold(man.name) for man in living)
    for man in living:
        was = before.get(man.id)
        if bearers[fold(man.name)] > 1 and not (was and was.alive and was.name == man.name):
            name = was.name if was and not bearers[fold(was.name)] else f"{man.name} {man.id}"
            yield replace(man, name=name), f"another man is called {man.name}, so he is {name}"


def _schools(before: Men, after: Men, rules: Rules) -> Iterator[Mend]:
    """Mends a school with too many instructors. The man whom the GM appointed keeps his place."""
    teachers = [man for man in after.values() if man.school is not None]
    newly = {
        man.id for man in teachers if man.id not in before or before[man.id].school != man.school
    }
    for school in sorted({man.school or 0 for man in teachers if man.id in newly}):
        staff = [man for man in teachers if man.school == school]
        staff.sort(key=lambda man: (man.id not in newly, man.id))
        for man in staff[rules.training.instructors :]:
            note = f"you gave {staff[0].id} a post at school {school}, which leaves no room for him"
            yield replace(man, school=None), note


def _ladies(before: Men, after: Men, rules: Rules) -> Iterator[Mend]:
    """Takes from a man who is brought back a lady whom another has won meanwhile."""
    if not rules.society.enabled:
        return
    shared = shared_ladies([man for man in after.values() if man.alive])
    for was, man in _changed(before, after):
        if man.alive and not was.alive and fold(man.mistress or "") in shared:
            note = f"{man.mistress} has another lover by now, so he comes back without her"
            yield replace(man, mistress=None, neglect=0), note
