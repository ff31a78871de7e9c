"""Puts a fault in a letter into a player's words."""

from collections.abc import Mapping

from pbm.render.printer import Printer

_COMMON = ("advice", "failing", "form", "limits", "meaning", "office", "prose", "vetting")


def template_of(topic: str) -> str:
    """A topic is one of the common files, or else the name of a chapter."""
    return f"problems/{topic}.txt.j2" if topic in _COMMON else f"{topic}/problems.txt.j2"


def word_problem(printer: Printer, kind: str, details: Mapping[str, object]) -> str:
    topic, macro = kind.split(".")
    return printer.line(template_of(topic), macro, **details)
