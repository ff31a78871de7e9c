"""Finds the house rules' clubs, regiments, ranks and offices in what a player wrote."""

from collections.abc import Mapping

from pbm.common.text import near_misses
from pbm.orders.faults import Fault, clipped
from pbm.orders.names.squashing import squashed
from pbm.orders.peg.words import words
from pbm.rules.house import Rules

_FILLERS = {"a", "an", "the", "my", "of", "rank", "commission", "as", "regiment", "club"}
# He may name the post in place of the man who holds it.
_HOLDERS = {"captaincy": "captain", "majority": "major", "colonelcy": "colonel"}
_HOLDERS |= {f"{one}ship": one for one in ("chancellor", "governor", "director", "secretary")}
_HOLDERS |= {"ministry": "minister"}


def _telling(name: str) -> frozenset[str]:
    """The words that tell this name from others, each in its simplest form."""
    said = (word.replace("'", "") for word in words(name) if word[0].isalnum())
    return frozenset(
        _HOLDERS.get(word, word).removesuffix("s") for word in said if word not in _FILLERS
    )


def _fitting(text: str, names: Mapping[str, str]) -> list[str]:
    """By code, by name, or by any of its words that it alone has. `names` are by code."""
    said = _telling(text)
    whole = [
        code
        for code, name in names.items()
        if said in (_telling(code), _telling(name)) or squashed(text) == squashed(name)
    ]
    return whole or [code for code, name in names.items() if said and said <= _telling(name)]


def _clubs(rules: Rules) -> dict[str, str]:
    return {club: club for club in rules.society.clubs}


def _regiments(rules: Rules) -> dict[str, str]:
    return {code: regiment.name for code, regiment in rules.regiments.items()}


def _ranks(rules: Rules) -> dict[str, str]:
    return {code: rank.name for code, rank in rules.ranks.items()}


def _offices(rules: Rules) -> dict[str, str]:
    return {office: office for office in rules.court.offices}


def offices_fitting(text: str, rules: Rules) -> list[str]:
    return _fitting(text, _offices(rules))


def ranks_fitting(text: str, rules: Rules) -> list[str]:
    return _fitting(text, _ranks(rules))


def clubs_fitting(text: str, rules: Rules) -> list[str]:
    return _fitting(text, _clubs(rules))


def regiments_fitting(text: str, rules: Rules) -> list[str]:
    return _fitting(text, _regiments(rules))


def club(text: str, rules: Rules) -> str:
    return _one("club", text, _clubs(rules))


def regiment(text: str, rules: Rules) -> str:
    return _one("regiment", text, _regiments(rules))


def rank(text: str, rules: Rules) -> str:
    return _one("rank", text, _ranks(rules))


def office(text: str, rules: Rules) -> str:
    return _one("office", text, _offices(rules))


def _one(what: str, text: str, names: Mapping[str, str]) -> str:
    text = clipped(text.strip(" .,;!"))
    found = _fitting(text, names)
    if len(found) == 1:
        return found[0]
    if not found:
        by_spelling = {squashed(name): code for code, name in names.items()}
        found = [by_spelling[one] for one in near_misses(squashed(text), by_spelling)]
    choices = [names[code] for code in found or names]
    raise Fault("society.unknown", what=what, found=text, choices=choices)
