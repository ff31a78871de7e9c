"""What a chapter of the rules declares, so that its orders can be read and vetted."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from pbm.orders.context import Context
from pbm.orders.declaration import ActivityKind, Extra, LineKind, Meant
from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.rules.house import Rules
from pbm.rules.reasons import Reason


class Chapter(Struct, frozen=True, kw_only=True):
    """Its kinds and activities need no vetting of their own: `trial` runs their rules."""

    name: str  # Its problems are worded in templates/NAME/problems.txt.j2.
    is_on: Callable[[Rules], bool]
    reasons: type[Reason]  # The macro `because` there words each one.
    kinds: Sequence[LineKind] = ()
    activities: Sequence[ActivityKind[Any]] = ()  # They are tried from the top.
    extras: Sequence[Extra] = ()  # In the order in which they are written.
    advisers: Sequence[Callable[[Outlook, Situation], Iterable[Problem]]] = ()
    # What `Join:` means, if it names something of this chapter's and not a new character.
    joining: Callable[[Context, str], Meant] = lambda context, name: ()
