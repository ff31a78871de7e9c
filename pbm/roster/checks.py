"""What is wrong with a changed man though each cell is sound, alone or beside the others."""

from collections.abc import Iterator, Mapping

from pbm.common.text import fold
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.schools.events import Bar
from pbm.rules.schools.instructors import may_direct, unqualified
from pbm.rules.society.crowding import shared_ladies


def clashes(
    before: Mapping[str, Character], after: Mapping[str, Character], rules: Rules
) -> Iterator[tuple[str, str, str]]:
    """Each id and column that clashes with another man, and its error. Old clashes are let be."""
    living = [man for man in after.values() if man.alive]
    namesakes: dict[str, list[str]] = {}
    for man in living:
        namesakes.setdefault(fold(man.name), []).append(man.id)
    posted = [man for man in living if man.post]
    shared = shared_ladies(living) if rules.society.enabled else {}
    for man in living:
        was = before[man.id] if man.id in before and before[man.id].alive else None
        twins = [who for who in namesakes[fold(man.name)] if who != man.id]
        if twins and not (was and was.name == man.name):
            remedy = "Change one, so that orders can tell them apart."
            yield man.id, "name", f"{twins[0]} has this name too. {remedy}"
        lady = fold(man.mistress or "")
        if lady in shared and not (was and fold(was.mistress or "") == lady):
            other = next(one for one in shared[lady] if one is not man)
            remedy = 'A lady has one lover. Set the mistress of one of them to "none".'
            yield man.id, "mistress", f"{man.mistress} is {other.id}'s mistress too. {remedy}"
        remedy = 'Set the post of one of them to "none".'
        if man.director and not (was and was.director):
            for rival in (one for one in posted if one.director and one is not man):
                yield man.id, "post", f"{rival.id} is Director too. {remedy}"
        if man.school is not None and not (was and was.school == man.school):
            staff = [one.id for one in posted if one.school == man.school and one is not man]
            if len(staff) >= (room := rules.training.instructors):
                crowd = f"has room for {room}, and would have {', '.join([*staff, man.id])}"
                yield man.id, "post", f"School {man.school} {crowd}. {remedy}"


def lacks_regiment(man: Character, rules: Rules) -> bool:
    """Whether his rank needs a regiment and he has none."""
    rank = rules.ranks.get(man.rank or "")
    return rank is not None and rank.needs_regiment and man.regiment is None


def impossibilities(
    man: Character, before: Character | None, rules: Rules
) -> Iterator[tuple[str, str]]:
    """Each column in which the man is impossible, and its error. Old faults are let be."""
    if man.crowns < min(0, before.crowns if before else 0):
        has = f" He has {before.crowns}." if before else ""
        owed = "as debt" if rules.society.enabled else "in a column of your own"
        remedy = f"Leave him 0 or more, and put what he owes {owed}."
        yield "crowns", f"His purse would hold {man.crowns}.{has} {remedy}"
    was_so = before is not None and (before.regiment, before.rank) == (man.regiment, man.rank)
    if man.rank and lacks_regiment(man, rules) and not was_so:
        remedy = 'Give him one, or set his rank to "none".'
        yield "rank", f"A {rules.ranks[man.rank].name} needs a regiment. {remedy}"


def post_warnings(man: Character, before: Character | None, rules: Rules) -> Iterator[str]:
    """Warnings about a post that he has just been given."""
    if man.director and not (before and before.director) and not may_direct(man, rules):
        yield f"{man.id} is not qualified to be Director (rule 9.6), but is given the post."
    if man.school is None or (before and before.school == man.school):
        return
    if bar := unqualified(man, man.school, rules):
        lack = "social level" if bar is Bar.LEVEL else "expertise"
        yield (
            f"{man.id} lacks the {lack} to teach at school {man.school} (rule 9.5), "
            "but is given the post."
        )
