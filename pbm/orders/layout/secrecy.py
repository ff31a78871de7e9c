"""Hides whatever is offered as a password, rightly typed or not."""

import re

from pbm.orders.peg.near_words import slips_for

HIDDEN = "********"

_WORD = re.compile(r"pass[ -]word|mot de passe|[^\W\d_]+", re.IGNORECASE)
_NAMES = {"password", "pass word", "pass-word", "passwd", "passcode", "passphrase", "mot de passe"}
_SHORT_NAMES = {"pass", "pw", "pwd"}
_COLON = re.compile(r"[\s*_]*[:：=]")
_INTRODUCTION = re.compile(r"[\s*_]*(?:(?:is\b|for \w+\s*:)\s*:?|[:：=;]|[-–—]+\s)", re.IGNORECASE)
_MARGIN = re.compile(r"[\W\d_]{0,12}(?:my )?", re.IGNORECASE)
_UNBRACKETED = re.compile(r"[^\[\]\s](?:[^\[\]]*[^\[\]\s])?")


def hide_passwords(text: str) -> str:
    """Lines and brackets are kept, so that line numbers and comments are as they were."""
    lines, runs_on = text.split("\n"), False
    for place, line in enumerate(lines):
        start = _secret_start(line) if line else None
        if start is None and runs_on and ":" not in line and line.strip():
            start = 0
        if start is not None:
            lines[place] = line[:start] + _UNBRACKETED.sub(HIDDEN, line[start:])
        runs_on = start is not None and is_unfinished(line[start:])
    return "\n".join(lines)


def is_unfinished(password: str) -> bool:
    """Whether a mail program has wrapped it, or the rest of it, on to the next line."""
    return password.strip()[-1:] in ("", "-", "‐", "–")


def _secret_start(line: str) -> int | None:
    for found in _WORD.finditer(line):
        word, end = found[0].lower(), found.end()
        if word in _SHORT_NAMES and (colon := _COLON.match(line, end)):
            return colon.end()
        if word in _NAMES or _is_slip(word) or (word.startswith("password") and len(word) > 10):
            end = min(end, found.start() + len("password")) if len(word) > 12 else end
            if introduction := _INTRODUCTION.match(line, end):
                return introduction.end()
            opens_line = _MARGIN.fullmatch(line, 0, found.start())
            if opens_line and (word in _NAMES or len(line[end:].split()) <= 1):
                return end
    return None


def _is_slip(word: str) -> bool:
    alike = 6 <= len(word) <= 10 and len(set(word) & set("password")) >= 5
    return alike and bool(slips_for(word, ["password"]))
