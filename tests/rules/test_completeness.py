"""No order is read and then ignored, and no event is declared and never happens."""

import re
from pathlib import Path
from typing import get_args

import pytest

from pbm import rules
from pbm.rules.events import Event
from pbm.rules.orders import Order

DECLARING = ("orders.py", "events.py", "week_events.py")
PLAYED = " ".join(
    path.read_text("utf-8")
    for path in Path(rules.__file__).parent.rglob("*.py")
    if path.name not in DECLARING
)


@pytest.mark.parametrize("kind", [*get_args(Order), *get_args(Event)])
def test_some_rule_uses_it(kind):
    assert re.search(rf"\b{kind.__name__}\b", PLAYED)
