"""What is stored may grow, but no name may go, and no field may become required.

After adding to it, `python -m tests.store.test_schema` adds the new names to the snapshot.
"""

import json
from pathlib import Path

from msgspec import inspect

from pbm.common.codec import decode, encode
from pbm.house_rules import house_rules
from pbm.office.upkeep.proofreading import _DRAFTED
from pbm.roster.patches import Patch
from pbm.rules.house import Rules
from pbm.store.months import Switch
from pbm.store.older_documents import updated
from tests.rules.merits import ACCOUNTS, MERITS

SNAPSHOT = Path(__file__).with_name("schema.json")


def schema():
    """Each place's stored names: true for a field that must be there. Paths hold no class name."""
    places, seen = {}, set()

    def walk(kind, path):
        if isinstance(kind, inspect.StructType):
            path = f"<{kind.tag}>" if kind.tag else path
            if path in seen:
                return
            seen.add(path)
            names = places.setdefault(path, {})
            for index, field in enumerate(kind.fields):
                name = f"{index}:{field.encode_name}" if kind.array_like else field.encode_name
                # Stored rules are read over the rulebook, which supplies whatever is new.
                names[name] = field.required and not path.startswith("rules")
                walk(field.type, f"{path}.{name}")
        elif isinstance(kind, inspect.EnumType | inspect.LiteralType):
            values = kind.cls if isinstance(kind, inspect.EnumType) else kind.values
            places.setdefault(path, {}).update({f"={value}": False for value in values})
        else:
            parts = [
                getattr(kind, n, None) for n in ("type", "item_type", "key_type", "value_type")
            ]
            for part in (*parts, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())):
                if isinstance(part, inspect.StructType) and part.tag:
                    places.setdefault(path, {})[f"<{part.tag}>"] = False
                if part is not None:
                    walk(part, path)

    for name, kind in (_DRAFTED | {"patch": Patch, "switch": Switch}).items():
        walk(inspect.type_info(kind), name)
    # These are stored as text, because each chapter has an enum of its own.
    places["<Points>.merit"] = {f"={merit}": False for merit in MERITS}
    places["<Crowns>.account"] = {f"={account}": False for account in ACCOUNTS}
    return places


def breaches(old, new):
    for path, was in old.items():
        now = new.get(path, {})
        yield from (f"{path}: {name} is gone" for name in was if name not in now)
        yield from (
            f"{path}: {name} needs a default" for name in now if now[name] > was.get(name, 0)
        )


def test_all_that_was_stored_can_still_be_read():
    assert list(breaches(json.loads(SNAPSHOT.read_text()), schema())) == []


def test_a_month_keeps_its_own_rules_and_takes_what_they_lack_from_the_rulebook():
    rules = house_rules({"training": {"gym_gain": 0.5}})
    stored = decode(encode(rules), dict)
    del stored["pistols"], stored["training"]["weeks_a_point"]
    assert decode(updated("rules", encode(stored)), Rules) == rules


if __name__ == "__main__":
    if SNAPSHOT.exists():
        test_all_that_was_stored_can_still_be_read()
    rows = (f"{json.dumps(path)}: {json.dumps(names)}" for path, names in sorted(schema().items()))
    SNAPSHOT.write_text("{\n" + ",\n".join(rows) + "\n}\n")
