"""Reads a correction: how strong it is, and what an order says once it has been corrected."""

from collections.abc import Callable

from pbm.orders.kinds.challenges import CHALLENGE
from pbm.orders.parsing.account import Correction, Entry, Force
from pbm.orders.parsing.prose import kinds_named, weeks_named
from pbm.orders.peg.parser import Sentence
from pbm.orders.peg.tree import Tree

_PARTS = ("stance", "weapon", "doing", "duel_week", "men")
_AS_WRITTEN = {"duel_week": ("duel_week", "week_scope", "week_key"), "doing": ("doing",)}
_FORCES = {
    "everything_above": Force.CANCELS_ALL,
    "a_pair": Force.CANCELS_TWO,
    "cancelling": Force.CANCELS,
    "amending": Force.AMENDS,
    "retraction": Force.HALTS,
}


def force_of(correction: Tree) -> Force:
    found = (force for rule, force in _FORCES.items() if correction.find(rule))
    return next(found, Force.HESITATES)


def loose_correction(sentence: Sentence, paragraph: int) -> Correction:
    """One that is not understood, beyond what it seems to be about."""
    return Correction(
        text=sentence.text,
        paragraph=paragraph,
        force=Force.UNSETTLES_TWO if sentence.holds("a_pair") else Force.UNSETTLES,
        kinds=kinds_named(sentence),
        weeks=weeks_named(sentence),
    )


def reworded(old: Entry, replacement: Tree, sentence: Callable[[str], Sentence]) -> str:
    """His order with the one part changed, as in "sabre" after "Challenge Fabre with foils"."""
    new = next(one for one in replacement.children if one.rule == "part_meant").every(*_PARTS)[0]
    if not (statement := sentence(old.said).whole("statement")):
        return ""
    rules = _AS_WRITTEN.get(new.rule, (new.rule,))
    if new.rule == "men" and len(new.every("name")) == 1:
        rules = ("name",)
    parts = statement.every(*rules)
    if unmeant := replacement.find("part_unmeant"):
        wrong = (unmeant.find("name") or unmeant.every(*_PARTS)[0]).text.lower()
        parts = [one for one in parts if one.text.lower() == wrong] or parts
    if len(parts) == 1:
        return f"{old.said[: parts[0].start]}{new.text}{old.said[parts[0].end :]}"
    adds_a_term = not parts and old.kind is CHALLENGE and new.rule in ("weapon", "duel_week")
    return f"{old.said.rstrip('.!')}, {new.text}" if adds_a_term else ""
