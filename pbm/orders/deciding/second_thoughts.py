"""Follows a correction where it is clear. Otherwise what it corrects becomes only likely."""

from collections.abc import Callable, Sequence

from pbm.orders.deciding.pending import Entry
from pbm.orders.kinds.challenges import CHALLENGE
from pbm.orders.kinds.votes import VOTE
from pbm.orders.kinds.weeks import WEEK
from pbm.orders.peg.parser import Sentence, Tree
from pbm.rules.orders import Slot
from pbm.rules.requests import Request

_PARTS = ("stance", "weapon", "doing", "duel_week", "men")
_AS_WRITTEN = {"duel_week": ("duel_week", "week_scope", "week_key"),
               "doing": ("doing",)}  # fmt: skip


def take_back(entries: Sequence[Entry]) -> None:
    for entry in entries:
        entry.taken_back = bool(entry.meant)


def doubt(entries: Sequence[Entry], why: str = "corrected") -> None:
    for entry in entries:
        entry.doubt = "framed" if entry.doubt == "framed" else why


def meant_by(sentence: Sentence, entries: Sequence[Entry]) -> Sequence[Entry]:
    """What a loose correction may be about: orders of a kind that it names, or else the last."""
    named = {one.which.rpartition("_")[0] for one in sentence.everywhere("keyword")}
    alike = [entry for entry in entries if entry.kind and entry.kind.name in named]
    last = (alike if alike or named - {"week"} else entries)[-1 - sentence.holds("a_pair") :]
    weeks = {one.text.lower() for one in sentence.everywhere("duel_week")}
    cited = [one for one in alike if any(week in one.said.lower() for week in weeks)]
    return cited or [entry for entry in entries if any(entry.said == one.said for one in last)]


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


def outdated(earlier: Sequence[Entry], new: Sequence[Entry]) -> list[Entry]:
    """Those that the new would replace."""
    slots = {slot for entry in new for slot in _slots(entry)}
    return [entry for entry in earlier if not slots.isdisjoint(_slots(entry))] if slots else []


def _slots(entry: Entry) -> list[Slot]:
    return [one.slot for one in entry.meant if not isinstance(one, Request)]


def supersede(correction: Tree, old: Entry, new: Sequence[Entry], earlier: Sequence[Entry]) -> None:
    """What becomes of the order above, when whole orders follow a correction."""
    if outdated(earlier, new):
        return
    alike = any(entry.kind is old.kind for entry in new)
    instead = alike and any("instead" in entry.said.lower() for entry in new)
    if correction.find("cancelling", "amending") or instead:
        take_back([old])
    elif alike and (correction.find("retraction") or old.kind not in (WEEK, VOTE)):
        doubt([old])
