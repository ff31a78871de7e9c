"""Undoing the soft line breaks of format=flowed (RFC 3676)."""

import re

_LABELLED = re.compile(r"[A-Za-z][\w -]{0,30}:\s")
_SHORTEST_WRAP = 40


def unwrap(text: str, *, delete_space: bool) -> str:
    lines: list[tuple[int, list[str]]] = []  # Each line's depth of quotation, and its pieces.
    soft = False
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if soft and depth == lines[-1][0] and _continues(lines[-1][1][-1], content):
            pieces = lines[-1][1]
            pieces[-1:] = [pieces[-1][:-1] if delete_space else pieces[-1], content]
        else:
            lines.append((depth, [content]))
        soft = content.endswith(" ") and content != "-- "
    return "\n".join(
        (">" * depth + " " if depth else "") + "".join(pieces) for depth, pieces in lines
    )


def _continues(previous: str, line: str) -> bool:
    """Some programs leave in a space that was typed at a line's end, which must not join orders."""
    if line in ("", "-- "):
        return False
    return len(previous) >= _SHORTEST_WRAP or not _LABELLED.match(line)
