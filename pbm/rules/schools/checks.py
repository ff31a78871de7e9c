"""Finds house rules of the schools that make no sense. Each fault begins with its key."""

from collections.abc import Iterator
from fractions import Fraction

from pbm.rules.house import Rules


def nonsense(rules: Rules) -> Iterator[str]:
    if rules.training.director_rank not in rules.ranks:
        yield f"training.director_rank must be one of: {', '.join(rules.ranks)}"
    reached = Fraction(0)
    for number, school in sorted(rules.schools.items()):
        if school.bottom != reached:
            yield (
                f"schools.{number}.from must be {float(reached):g}, "
                "so that the ranges have no gap and no overlap"
            )
        if school.top <= school.bottom:
            yield f"schools.{number}.to must be above its from"
        reached = school.top
