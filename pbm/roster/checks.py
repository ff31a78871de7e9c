"""What is wrong with a changed man only beside the others: shared names and crowded posts."""

from collections.abc import Iterator, Mapping

from pbm.rules.characters import Character
from pbm.rules.events import Bar
from pbm.rules.house import Rules
from pbm.rules.schools.instructors import may_direct, unqualified
from pbm.text import fold


def clashes(
    before: Mapping[str, Character], after: Mapping[str, Character], rules: Rules
) -> Iterator[tuple[str, str, str]]:
    """Each id and column at fault, with its error. What was already so is let be."""
    living = [man for man in after.values() if man.alive]
    namesakes: dict[str, list[str]] = {}
    for man in living:
        namesakes.setdefault(fold(man.name), []).append(man.id)
    posted = [man for man in living if man.post]
    for man in living:
        was = before[man.id] if man.id in before and before[man.id].alive else None
        twins = [who for who in namesakes[fold(man.name)] if who != man.id]
        if twins and not (was and was.name == man.name):
            remedy = "Change one, so that orders can tell them apart."
            yield man.id, "name", f"{twins[0]} has this name too. {remedy}"
        remedy = 'Set the post of one of them to "none".'
        if man.director and not (was and was.director):
            for rival in (one for one in posted if one.director and one is not man):
                yield man.id, "post", f"{rival.id} is Director too. {remedy}"
        if man.school is not None and not (was and was.school == man.school):
            staff = [one.id for one in posted if one.school == man.school and one is not man]
            if len(staff) >= (room := rules.training.instructors):
                crowd = f"has room for {room}, and would have {', '.join([*staff, man.id])}"
                yield man.id, "post", f"School {man.school} {crowd}. {remedy}"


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
