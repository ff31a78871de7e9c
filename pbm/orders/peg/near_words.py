"""Which known words a mistyped word may stand for."""

from collections.abc import Iterable


def slips_for(word: str, known: Iterable[str]) -> list[str]:
    """The known words nearest to this one, if any is near enough to be a slip or a shortening."""
    if len(word) < 2 or not word.isalpha():
        return []
    from rapidfuzz.distance import OSA  # Late: only a mistake needs it.

    allowed = 1 if len(word) < 7 else 2
    distances = {
        one: OSA.distance(word, one, score_cutoff=allowed)
        for one in known
        if len(one) > 1
        and one != word
        and (len(word) > 3 or one[0] == word[0] or {*one} == {*word})
    }
    least = min(distances.values(), default=allowed + 1)
    if least <= allowed:
        near = [one for one, distance in distances.items() if distance == least]
    else:
        near = [one for one in distances if len(word) > 2 and one.startswith(word)]
    plurals = {f"{one}s" for one in near}  # Left out, since the singular is near too.
    return sorted(one for one in near if one not in plurals)
