"""Every kind of order: each one declared in a module here, and each chapter's."""

from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

from pbm.orders.chapters import CHAPTERS
from pbm.orders.declaration import LineKind, OrderKind
from pbm.orders.fields import Blank, PublicFacts, can_be_filled
from pbm.orders.kinds.activities import ACTIVITIES
from pbm.rules.house import Rules
from pbm.rules.orders import Order, tag_of

KINDS = {
    kind.name: kind
    for topic in iter_modules(__path__)
    for kind in vars(import_module(f"{__name__}.{topic.name}")).values()
    if isinstance(kind, LineKind)
} | {kind.name: kind for chapter in CHAPTERS for kind in chapter.kinds}
BY_TAG = {tag_of(kind.stores): kind for kind in KINDS.values() if isinstance(kind, OrderKind)}


def blanks(facts: PublicFacts) -> list[Blank]:
    """The lines of the order page, for the kinds in play, in the order of a written letter."""
    unplayed = [kind for one in CHAPTERS if not one.is_on(facts.rules) for kind in one.kinds]
    in_play = sorted((kind for kind in KINDS.values() if kind not in unplayed), key=_place)
    declared = (blank for kind in in_play for blank in kind.blanks(facts))
    return [blank for blank in declared if can_be_filled(blank.fields)]


def _place(kind: LineKind) -> int:
    stored = get_args(Order)
    return stored.index(kind.stores) if isinstance(kind, OrderKind) else len(stored)


def summaries(rules: Rules) -> list[tuple[str, str]]:
    """An example and a sentence for each kind in play that the guide's own text does not teach."""
    off = [chapter for chapter in CHAPTERS if not chapter.is_on(rules)]
    unplayed = [kind for chapter in off for kind in (*chapter.activities, *chapter.kinds)]
    weeks = [one for one in ACTIVITIES.values() if one.summary and one not in unplayed]
    lines = [one for one in KINDS.values() if one.summary and one not in unplayed]
    return [
        *((f"Week 1: {one.example}", one.summary) for one in weeks),
        *((one.example, one.summary) for one in lines),
    ]
