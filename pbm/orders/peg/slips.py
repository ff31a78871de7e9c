"""Before the match: each slip, short form or spoken sign is taken for the word that was meant."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import dropwhile

from pbm.orders.peg import dictation
from pbm.orders.peg.dialect import switched_on
from pbm.orders.peg.grammar import definitions
from pbm.orders.peg.vocabulary import literals, vocabulary
from pbm.orders.peg.words import Token, tokens

SHORTEST_SLIP = 4  # Letters,
SHORTEST_IN_NAME = 5  # or this many in a name that has no capital.

_LONGEST_WEEK_NAME = 7  # Words and signs, with the comma before it.
_STOPS = (",", ";", ".")
_NUMBERED_VOTE = re.compile("v[0-9]{1,3}")
_CROWNS = re.compile("([0-9]+)(?:cr|c|crowns)")
_ENDING = re.compile(r"(.{3,}?)(?:s|es|ing|(?<=([pt]))\2ing)")
_ORDINAL = re.compile("([1-4])(?:st|nd|rd|th|[ªº])")  # Whether or not the ending fits.


def one_step(word: str, known: Iterable[str]) -> str | None:
    """The one known word that it is a letter away from. Nobody mistypes the first."""
    alike = [one for one in known if one[0] == word[0] and abs(len(one) - len(word)) < 2]
    if not alike:
        return None
    from rapidfuzz.distance import OSA  # Late: only a mistake needs it.

    near = {one for one in alike if OSA.distance(word, one, score_cutoff=1) <= 1}
    near -= {f"{one}s" for one in near}  # A word and its plural count as one,
    if "practise" in near:  # and so do these two spellings.
        near.discard("practice")
    return near.pop() if len(near) == 1 else None


@cache
def _short_forms() -> dict[str, str]:
    rules = (rule for rule in definitions() if rule.startswith("short_"))
    return {short: rule.removeprefix("short_") for rule in rules for short in literals(rule)}


class Speller:
    """`names` are the words of one game's names and places, which are never taken for slips."""

    def __init__(self, names: frozenset[str], others: frozenset[str]) -> None:
        self._names, self._proper = names, names | others
        self._mend = lru_cache(maxsize=2048)(self._mended_word)

    def mended(self, text: str) -> list[Token]:
        """The tokens that the grammar is given. Each still points to what he typed."""
        line: list[Token] = []
        for token in self._mended_singly(text):
            self._add(token, line, text)
        return line

    def _mended_singly(self, text: str) -> Iterator[Token]:
        """Each word mended without regard to its neighbours. "V2" and "20cr" become two each."""
        for token in tokens(text):
            if _NUMBERED_VOTE.fullmatch(token.word) and token.word not in self._proper:
                yield Token("vote", token.start, token.start + 1)
                yield Token(token.word[1:], token.start + 1, token.end)
            elif ordinal := _ORDINAL.fullmatch(text[token.start : token.end].lower()):
                yield token._replace(word=dictation.ORDINALS[ordinal[1]])
            elif crowns := _CROWNS.fullmatch(token.word):
                end_of_sum = token.start + len(crowns[1])
                yield Token(crowns[1], token.start, end_of_sum)
                yield Token("crowns", end_of_sum, token.end)
            else:
                yield token._replace(word=self._mend(token.word, text[token.start].isupper()))

    def _add(self, token: Token, line: list[Token], text: str) -> None:
        """Adds a token to the line, unless it joins the one before it or is to be left out."""
        if line and (word := _as_one_word(line[-1], token, text)):
            line[-1] = Token(word, line[-1].start, token.end)
        elif token.word in literals("once_more") and _is_all_of_a_week(line, text[token.end :]):
            line.append(token._replace(word="ditto"))
        elif token.word in literals("padding") and token.word not in self._proper:
            if line:
                line[-1] = _padded(line[-1], token, text)
        elif dictation.is_spoken_stop(token, line, text):
            line.append(token._replace(word="."))
        elif token.word == "," and dictation.ends_in_noise(line):
            line.pop()
        elif week := dictation.week_as_meant(line, token):
            line[-1] = line[-1]._replace(word=week[0])
            line.append(token._replace(word=week[1]))
        elif line or token.word != ",":  # A comma comes first only where padding was left out.
            line.append(token)

    def _mended_word(self, word: str, capital: bool) -> str:
        stem = word.removesuffix("'s")
        if stem in self._proper or word.replace("'", "") in self._proper:
            return word
        if word in dictation.FIGURES:
            return str(dictation.FIGURES[word])
        if meant := _short_forms().get(word) or dictation.SPOKEN_SIGNS.get(word):
            return meant
        if word in vocabulary() or len(stem) < SHORTEST_SLIP or not stem.isalpha():
            return word
        if (found := _ENDING.fullmatch(word)) and not capital:
            for plain in (found[1], f"{found[1]}e"):
                if plain in vocabulary():
                    return plain
        named = self._names if capital or len(stem) >= SHORTEST_IN_NAME else frozenset()
        mendable = literals("mendable")
        if "society" in switched_on():
            if word in literals("society_ordinary") | literals("society_mendable"):
                return word
            mendable |= literals("society_mendable")
        meant = one_step(stem, mendable | named)
        return meant + word[len(stem) :] if meant else word


def _as_one_word(above: Token, token: Token, text: str) -> str:
    """The one word or sign that these two make, or "" if they stay apart."""
    typed_above = text[above.start : above.end].lower()
    if (above.word, token.word) == ("w", "/"):
        return "with"
    if (typed_above, token.word) == ("w/", "draw"):
        return "withdraw"
    if token.word == "°" and typed_above in dictation.ORDINALS:
        return dictation.ORDINALS[typed_above]
    if number := dictation.longer_number(above, token, text):
        return str(number)
    if token.word == "." and typed_above in _short_forms() and above.word.startswith(typed_above):
        return above.word  # The stop of "chall." ends no sentence.
    if token.word == above.word == ",":
        return ","
    return dictation.SPOKEN_SIGNS.get(f"{above.word} {token.word}", "")


def _padded(word: Token, padding: Token, text: str) -> Token:
    """The word, stretched over the padding after it, since a grievance is printed as typed."""
    if text[padding.start : padding.end].istitle():  # It may be part of a name, as in Jean Nice.
        return word._replace(end=padding.end, padding=0)
    return word._replace(end=padding.end, padding=word.padding + padding.end - word.end)


def _is_all_of_a_week(line: list[Token], rest: str) -> bool:
    """Whether the word between these is all that is said of a week, as in "week 2 also"."""
    clause: list[str] = []
    for token in line[-_LONGEST_WEEK_NAME:]:
        if token.word == "." and clause[-2:-1] == ["the"]:  # As in "the 2. week".
            continue
        clause = [] if token.word in _STOPS else [*clause, token.word]
    name = list(dropwhile(lambda word: word in literals("toward_a_week"), clause))
    is_one_week = len(name) == 2 and {"week", "wk"} & set(name)
    # In "rest in week 1, and in week 3 again", the grammar finds a list of weeks.
    if not is_one_week or clause[0] == "and" or not set(name) <= literals("naming_a_week"):
        return False
    following = [token.word for token in tokens(rest)]
    if not following or following[0] in (".", ";"):
        return True
    # In "week 2 again, sabre", the activity is yet to come.
    ahead = (word for word in following[1:] if word not in literals("toward_a_week"))
    return following[0] in (",", "and") and next(ahead, "week") in literals("naming_a_week")
