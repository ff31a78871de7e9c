"""Brings a month's documents, as an earlier version stored them, to today's shape when read."""

from typing import Any

from pbm.common.codec import decode, encode
from pbm.house_rules import over_rulebook

_DONE = {
    "Practise": "Practised", "Study": "Studied", "Exercise": "Exercised", "Teach": "Taught",
    "Visit": "Visited", "Court": "Courted", "Pastime": "LeftToGM", "Rest": "Rested",
}  # fmt: skip
_IDLE = {
    "at the front": "AtFront", "no post": "NoPost",
    "at the limit": "AtLimit", "cannot pay": "CannotPay",
}  # fmt: skip


def updated(name: str, stored: bytes) -> bytes:
    if name == "rules":
        return encode(over_rulebook(decode(stored, dict)))
    if name == "record" and b'"type":"WeekSpent"' in stored:
        record = decode(stored, dict)
        return encode(record | {"events": [_event(one) for one in record["events"]]})
    return stored


def _event(old: dict[str, Any]) -> dict[str, Any]:
    """An event stored by an earlier version, in today's shape.

    Format 1 had one event for every kind of week. Decoding drops the fields that a kind lacks.
    """
    if old["type"] != "WeekSpent":
        return old
    kind = _DONE[old["activity"]["type"]] if old["activity"] else "Rested"
    done = {"before": "0", "after": "0"} | old | {"type": kind}
    return old | {"type": _IDLE[old["idle"]], "meant": done} if old.get("idle") else done
