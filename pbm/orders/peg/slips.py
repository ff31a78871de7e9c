"""Before the match: each slip, short form or spoken sign is taken for the word that was meant."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import dropwhile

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
_SPOKEN = {("comma",): ",", ("colon",): ":", ("full", "stop"): ".", ("new", "line"): ".",
           ("newline",): ".", ("dash",): "-", ("w", "/"): "with", ("fullstop",): ".",
           ("new", "paragraph"): ".", ("next", "line"): ".", ("semicolon",): ";",
           ("question", "mark"): "?", ("exclamation", "mark"): "!", ("exclamation", "point"): "!",
           ("open", "bracket"): "(", ("close", "bracket"): ")"}  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FIGURES = {word: 10 * n for n, word in enumerate(_TENS, 2)} | {"twelve": 12, "fifteen": 15}
_FIGURES |= {word: n for n, word in enumerate(_UNITS, 1) if n > 4}
_HUNDREDS = {"a": 100, "one": 100, "two": 200, "three": 300, "four": 400, "5": 500}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_HEARD_AS = {"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4", "fore": "4", **_ROMAN}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd", "4": "4th"}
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
        line: list[Token] = []
        for one in self._singly(text):
            above = line[-1].word if line else ""
            if merged := self._merged(line, one, text):
                line[-1] = Token(merged, line[-1].start, one.end)
            elif one.word in literals("once_more") and _is_all_of_a_week(line, text[one.end :]):
                line.append(one._replace(word="ditto"))
            elif one.word in literals("padding") and one.word not in self._proper:
                if line:  # It stays in his words, which a grievance is printed from.
                    padding = line[-1].padding + one.end - line[-1].end
                    is_name = text[one.start : one.end].istitle()  # As in Jean Nice.
                    line[-1] = line[-1]._replace(end=one.end, padding=0 if is_name else padding)
            elif _is_spoken_stop(one.word, above, text):
                line.append(one._replace(word="."))
            elif one.word == "," and _ends_in_noise(line):
                del line[-1]
            elif not line and one.word == ",":  # What stood before it was padding.
                continue
            elif above in ("weak", "wee") and (one.word.isdigit() or one.word in _UNITS):
                line[-1:] = [line[-1]._replace(word="week"), one]
            elif one.word == "week" and above in _ROMAN and len(line) == 1:
                line[:] = [line[0]._replace(word=_ORDINALS[_ROMAN[above]]), one]
            elif above == "week" and one.word in _HEARD_AS and not _is_counted(line):
                line.append(one._replace(word=_HEARD_AS[one.word]))
            else:
                line.append(one)
        return line

    def _singly(self, text: str) -> Iterator[Token]:
        for one in tokens(text):
            if _NUMBERED_VOTE.fullmatch(one.word) and one.word not in self._proper:
                yield Token("vote", one.start, one.start + 1)
                yield Token(one.word[1:], one.start + 1, one.end)
            elif ordinal := _ORDINAL.fullmatch(text[one.start : one.end].lower()):
                yield one._replace(word=_ORDINALS[ordinal[1]])
            elif crowns := _CROWNS.fullmatch(one.word):
                yield Token(crowns[1], one.start, one.start + len(crowns[1]))
                yield Token("crowns", one.start + len(crowns[1]), one.end)
            else:
                yield one._replace(word=self._mend(one.word, text[one.start].isupper()))

    @staticmethod
    def _merged(line: list[Token], one: Token, text: str) -> str:
        """The one word that this and the token before it make, if they do."""
        if not line:
            return ""
        above, typed = line[-1], text[line[-1].start : line[-1].end].lower()
        if (typed, one.word) == ("w/", "draw"):
            return "withdraw"
        if one.word == "°" and typed in _ORDINALS:
            return _ORDINALS[typed]
        if typed in _TENS and one.word in (*_UNITS[:4], *"56789"):
            units = int(one.word) if one.word.isdigit() else _UNITS.index(one.word) + 1
            return str(int(above.word) + units)
        if text[one.start : one.end].lower() == "hundred" and above.word in _HUNDREDS:
            return str(_HUNDREDS[above.word])
        if typed.endswith("hundred") and one.word == "and" and _starts_with_tens(text[one.end :]):
            return above.word
        if (
            "hundred" in typed
            and above.word.endswith("00")
            and _starts_with_tens(text[one.start :])
        ):
            return str(int(above.word) + int(one.word))
        if one.word == "." and typed in _short_forms() and above.word.startswith(typed):
            return above.word
        if one.word == above.word == ",":
            return ","
        return _SPOKEN.get((above.word, one.word), "")

    def _mended_word(self, word: str, capital: bool) -> str:
        stem = word.removesuffix("'s")
        if stem in self._proper or word.replace("'", "") in self._proper:
            return word
        if meant := _short_forms().get(word) or _SPOKEN.get((word,)) or _FIGURES.get(word):
            return str(meant)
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


def _is_spoken_stop(word: str, above: str, text: str) -> bool:
    """Dictation's "period", though not in "this period", or the STOP of a mock telegram."""
    if word == "period":
        return above not in literals("before_a_week")
    return word == "stop" and text.isupper() and text.count(" STOP") > 1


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


def _starts_with_tens(text: str) -> bool:
    following = tokens(text)
    return bool(following) and following[0].word in _TENS[:-1]


def _ends_in_noise(line: list[Token]) -> bool:
    """Whether its last word is an "uh" that stands alone, and cannot mean under half."""
    said = [one.word for one in line[-2:]]
    if said not in (["uh"], [",", "uh"]):
        return False
    return not any(one.word in literals("before_tests") for one in line)


def _is_counted(line: list[Token]) -> bool:
    """In "the first week to practise", "to" is no number. Nor is "I" in "the 2. week I rest"."""
    before = [token.word for token in line[-4:-1]]
    if before[2:] == ["."] and before[0] in ("the", "and") and before[1].isdigit():
        return True
    return len(line) > 1 and line[-2].word in literals("before_a_week")
