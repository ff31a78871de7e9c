"""Every number in rulebook.toml, by its dotted key."""

import tomllib
from fractions import Fraction

from pbm.house_rules import RULEBOOK


def _leaves(table, path=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}{key}.")
        else:
            yield path + key, value


SETTINGS = dict(_leaves(tomllib.loads(RULEBOOK.read_text(encoding="utf-8"))))
NUMBERS = {
    key: Fraction(str(value))
    for key, value in SETTINGS.items()
    if (type(value) in (int, float) or "throw_chance" in key) and not key.endswith(".from")
}


def table(settings):
    """Dotted keys as nested tables."""
    nested = {}
    for key, value in settings.items():
        *path, last = key.split(".")
        inner = nested
        for name in path:
            inner = inner.setdefault(name, {})
        inner[last] = value
    return nested


def another(key):
    """A value for this key that differs from the standard one and still makes sense."""
    value = NUMBERS[key]
    if key.startswith("court.season."):
        return value % 4 + 1  # A week.
    if value.denominator == 1:
        return value + 1
    return value + Fraction(1, 4) if key.endswith("gain") else value / 2


def nudged(key):
    changes = {key: str(another(key))}
    match key.split("."):
        case ["schools", number, "to"] if f"schools.{int(number) + 1}.from" in SETTINGS:
            changes[f"schools.{int(number) + 1}.from"] = changes[key]
    return table(changes)
