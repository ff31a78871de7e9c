"""Brings a month's documents, as an earlier version stored them, to today's shape when read."""

from typing import Any

from pbm.common.codec import decode, encode
from pbm.common.text import mailbox_of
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
    if name == "record" and not stored.endswith(b'"format":3}'):
        record = decode(stored, dict)
        record["events"] = [_event(one) for one in record["events"]]
        _fill_in(record)
        for world in (record["before"], record["after"]):
            _mark_the_succeeded(world)
        return encode(record)
    if name in ("world", "papers") and b'"dead"' in stored and b'"succeeded"' not in stored:
        document = decode(stored, dict)
        _mark_the_succeeded(document["world"] if name == "papers" else document)
        return encode(document)
    return stored


def _mark_the_succeeded(world: dict[str, Any]) -> None:
    """Keeps a dead man whose player has had his next man already from having an heir (23.1).

    Earlier formats did not record it, so any man who joined later than he did is taken for that.
    """
    men = world["characters"].values()
    latest: dict[str, str] = {}  # By mailbox, the month in which its newest man joined.
    for man in men:
        for mailbox in map(mailbox_of, man.get("emails", ())):
            latest[mailbox] = max(latest.get(mailbox, ""), man.get("joined") or "")
    for man in men:
        if man.get("location") == "dead":
            mailboxes = map(mailbox_of, man.get("emails", ()))
            man["succeeded"] = any(latest[one] > (man.get("joined") or "") for one in mailboxes)


def _event(old: dict[str, Any]) -> dict[str, Any]:
    """An event stored by an earlier version, in today's shape.

    Format 1 had one event for every kind of week. Decoding drops the fields that a kind lacks.
    """
    if old["type"] != "WeekSpent":
        return old
    kind = _DONE[old["activity"]["type"]] if old["activity"] else "Rested"
    done = {"before": "0", "after": "0"} | old | {"type": kind}
    return old | {"type": _IDLE[old["idle"]], "meant": done} if old.get("idle") else done


def _fill_in(record: dict[str, Any]) -> None:
    """Gives the events of formats 1 and 2 what their wording needs, and they did not carry.

    That is how the man stood at the time, so each man's sheet is followed through the month.
    """
    men = {who: dict(man) for who, man in record["before"]["characters"].items()}
    for event in record["events"]:
        if event["type"] == "Duel":
            sheets = [men[side["who"]] for side in event["outcome"]["sides"]]
            event["stations"] = [
                {"regiment": man.get("regiment"), "rank": man.get("rank")} for man in sheets
            ]
        elif who := event.get("who"):
            event.update(_lacking(event, men[who]))
            men[who].update(_changes(event, record["after"]["characters"][who]))


def _lacking(event: dict[str, Any], man: dict[str, Any]) -> dict[str, Any]:
    match event:
        case {"account": "pay"} | {"merit": "soldier"}:
            return {"regiment": man.get("regiment"), "rank": man.get("rank")}
        case {"account": "pension"} | {"merit": "title"}:
            return {"about": man.get("title")}
        case {"account": "dues"} | {"merit": "club"}:
            return {"about": man.get("club")}
        case {"account": "mistress"} | {"merit": "mistress"}:
            return {"about": man.get("mistress")}
        case {"type": "RankBought"}:
            return {"was": man.get("rank")}
        case {"type": "Recovered"}:
            full = man["strength"] * man["constitution"] + man.get("extra_endurance", 0)
            return {"constitution": man["constitution"], "full": full}
    return {}


def _changes(event: dict[str, Any], at_end: dict[str, Any]) -> dict[str, Any]:
    """What an event changes on the man's sheet. `at_end` is his sheet as the month ended."""
    match event:
        case {"type": "ClubJoined", "club": club}:
            return {"club": club}
        case {"type": "RegimentLeft"}:
            return {"regiment": None, "rank": None}
        case {"type": "Applied", "taken": True}:  # A recruit keeps his rank to the month's end.
            return {"regiment": event["activity"]["regiment"], "rank": at_end.get("rank")}
        case {"type": "RankBought", "rank": rank} | {"type": "Campaigned", "promoted": str(rank)}:
            return {"rank": rank}
        case {"type": "Wooed", "suit": "won", "lady": lady}:
            return {"mistress": lady}
        case {"type": "Exercised"}:
            return {event["activity"]["quality"]: int(event["after"])}
    return {}
