"""The rulebook's numbers, with a GM's changes laid over them."""

import pickle
import tomllib
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from pbm.common.codec import read_fraction
from pbm.common.errors import PbmError
from pbm.common.tomlfile import Table, convert
from pbm.rules.house import Rules
from pbm.rules.house_checks import nonsense

RULEBOOK = Path(__file__).with_name("rulebook.toml")


@cache
def _rulebook() -> Table:
    return tomllib.loads(RULEBOOK.read_text(encoding="utf-8"))


@cache
def standard_rules() -> Rules:
    return msgspec.convert(_rulebook(), Rules, str_keys=True, dec_hook=read_fraction)


def house_rules(changes: Table) -> Rules:
    """The rules under a `[rules]` table, unless it makes no sense."""
    if not changes:
        return standard_rules()
    return _checked(pickle.dumps(changes))


@lru_cache(maxsize=8)
def _checked(changes: bytes) -> Rules:
    """Cached, since the desk reads the settings afresh for every page and they seldom change.

    The changes come pickled because a dict cannot be the key of a cache.
    """
    rules = convert(
        _overlaid(_rulebook(), pickle.loads(changes)), Rules, "rules", sound=_rulebook()
    )
    if fault := next(nonsense(rules), None):
        raise PbmError(f"rules.{fault}" + ("" if fault.endswith("?") else "."))
    return rules


def over_rulebook(stored: Table) -> object:
    """A past month's rules, with any table or key that the rulebook has gained since."""
    return _overlaid(_rulebook(), stored)


def _overlaid(base: object, changes: object) -> object:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    spelt = {key.lower(): key for key in base}
    keyed = {spelt.get(key.lower(), key): value for key, value in changes.items()}
    return base | {key: _overlaid(base.get(key), value) for key, value in keyed.items()}
