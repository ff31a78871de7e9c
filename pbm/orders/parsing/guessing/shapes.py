"""Which cues of grammar/cues.peg make an order together, and how that order is written."""

from collections.abc import Mapping
from string import Formatter

from msgspec import Struct

Cues = Mapping[str, str]  # What each cue said, by its name less the `cue_`.


class Shape(Struct, frozen=True):
    """An order needs the cues that its `form` names in braces, and those in `needs`."""

    form: str
    needs: str = ""  # Names of cues, with spaces between,
    allows: str = ""  # and of those that may be there too.

    @property
    def _needed(self) -> set[str]:
        named = {name for _, name, _, _ in Formatter().parse(self.form) if name}
        return named | set(self.needs.split())

    def has_room_for(self, cues: Cues) -> bool:
        return cues.keys() <= self._needed | set(self.allows.split())

    def is_filled_by(self, cues: Cues) -> bool:
        return self.has_room_for(cues) and self._needed <= cues.keys()


_AT_A_CLUB = "carouse club gamble there"

# In each list, the first that is filled is taken.
ACTIVITIES = (
    Shape("practise {weapon}", allows="practise"),
    Shape("practise {quality}", allows="practise"),
    Shape("school, {weapon}", "school", "practise"),
    Shape("school", "school", "practise"),
    Shape("teach", "teach", "school"),
    Shape("rest", "rest"),
    Shape("court {lady}, spending {sum}", allows="court"),
    Shape("court {lady}", allows="court"),
    Shape("visit my mistress", "mistress", "court"),
    Shape("join {regiment}", "join", "his_regiment"),
    Shape("toady to {man}", "toady", f"guest {_AT_A_CLUB}"),
    Shape("toady to {man}", "guest", _AT_A_CLUB),
    Shape("{place} with {man}", allows=f"toady guest {_AT_A_CLUB}"),
    Shape("visit {place}", allows=f"sum {_AT_A_CLUB}"),
    Shape("my club", "club", f"sum {_AT_A_CLUB}"),
    Shape("carouse", "carouse", f"sum {_AT_A_CLUB}"),
    Shape("my club", "gamble"),
    Shape("ditto", "ditto"),
)
AFFAIRS = (
    Shape("{order}"),
    Shape("Club: {place}", "join", "club sum"),
    Shape("Resign: regiment", "leave regiment", "his_regiment"),
    Shape("Resign: regiment", "leave his_regiment"),
    Shape("Resign: club", "leave club", "place"),
    Shape("Buy: {rank}", "buy", "his_regiment sum"),
    Shape("Guests: {man}", "guest", "club"),
    Shape("Guests: anyone", "guest anyone", "club"),
    Shape("Live: {style}", allows="live"),
    Shape("Conduct: {bearing}"),
    Shape("Borrow: {sum}", "borrow"),
    Shape("Repay: {sum}", "repay", "borrow"),
    Shape("Offer to second: {man}", "offer second"),
    Shape("Seconds: {man}", "second"),
)


def go_together(cues: Cues, others: Cues) -> bool:
    """Whether one order could hold them all."""
    if any(cues[name] != others[name] for name in cues.keys() & others.keys()):
        return False
    return any(shape.has_room_for({**cues, **others}) for shape in (*ACTIVITIES, *AFFAIRS))


def written(shapes: tuple[Shape, ...], cues: Cues) -> str | None:
    shape = next((one for one in shapes if one.is_filled_by(cues)), None)
    if shape is None:
        return None
    return shape.form.format_map(cues) + (" and gamble" if "gamble" in cues else "")
