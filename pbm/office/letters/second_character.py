"""Whether a living man's `Join:` asks for a second character, or is about the one that he has."""

import re

from msgspec.structs import replace

from pbm.common.text import fold
from pbm.orders.names.directory import Directory
from pbm.orders.names.places import by_squashed_name
from pbm.orders.names.squashing import squashed
from pbm.orders.reading import Problem, Reading
from pbm.orders.situation import Situation
from pbm.rules.house import Rules
from pbm.rules.requests import Join

_IN_NO_NAME = frozenset({
    "the", "a", "an", "my", "his", "your", "in", "at", "with", "for", "to", "as", "and", "up", "me",
    "you", "us", "them", "regiment", "brigade", "army", "front", "campaign", "club", "school",
    "guard", "guards", "musketeers", "dragoons", "church", "party",
})  # fmt: skip


def without_doubtful_joins(
    reading: Reading, situation: Situation | None, directory: Directory | None
) -> tuple[Reading, list[Problem]]:
    """The reading less each `Join:` that names no new man, and what to tell the writer of each."""
    if not (situation and directory and situation.man.alive):
        return reading, []
    doubts = {
        one: Problem(one.line, one.said or f"Join: {one.request.name}", "office.not_a_name")
        for one in reading.requests
        if isinstance(one.request, Join)
        and not _names_a_newcomer(one.request.name, situation.rules, directory)
    }
    requests = tuple(one for one in reading.requests if one not in doubts)
    return replace(reading, requests=requests), list(doubts.values())


def without_joins(reading: Reading) -> Reading:
    """The rest of a letter whose wish to join has been granted."""
    offered = {one.text for one in reading.offered if one.text.startswith("Join:")}
    return replace(
        reading,
        requests=tuple(one for one in reading.requests if not isinstance(one.request, Join)),
        offered=tuple(one for one in reading.offered if one.text not in offered),
        warnings=tuple(one for one in reading.warnings if one.details.get("order") not in offered),
    )


def _names_a_newcomer(name: str, rules: Rules, directory: Directory) -> bool:
    words = set(re.findall(r"[^\W_]+", fold(name)))
    if not words or words & _IN_NO_NAME:
        return False
    for code, regiment in rules.regiments.items():
        stems = {word.rstrip("s") for word in re.findall(r"[^\W_]+", fold(regiment.name))}
        if words == {fold(code)} or {word.rstrip("s") for word in words} <= {*stems, ""}:
            return False
    is_place = squashed(name) in by_squashed_name(rules.cause.places)
    return not (is_place or directory.fitting(name) or directory.ladies_fitting(name))
