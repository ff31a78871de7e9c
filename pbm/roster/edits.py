"""From the values in a row to the patch that they ask for."""

from msgspec.structs import replace

from pbm.errors import PbmError
from pbm.roster.causes import Causes
from pbm.roster.cells import Values
from pbm.roster.columns import RECORD
from pbm.roster.exporting import values_of
from pbm.roster.patches import Fields, Patch, patched
from pbm.rules.characters import Character, Location
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.house import Rules


class BadCell(PbmError):
    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


def same(column: str, one: object, other: object) -> bool:
    if column == "cause" and isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys()  # A cause that stands keeps its month.
    return one == other


def with_every_sword(values: Values) -> Values:
    """The values with `expertise` spread over the swords that have none of their own."""
    rest = dict(values)
    usual = rest.pop("expertise", None)
    return rest if usual is None else {sword.value: usual for sword in SWORDS} | rest


def missing(columns: set[str], needed: tuple[str, ...]) -> list[str]:
    given = columns | ({"expertise"} if columns.issuperset(SWORDS) else set())
    return [column for column in needed if column not in given]


def newcomer(who: str, values: Values, rules: Rules) -> Patch:
    blank = Character(
        id=who,
        name=who,
        sl=1,
        strength=values["strength"],
        constitution=values["constitution"],
        endurance=values["strength"] * values["constitution"],
        expertise={sword: values[sword] for sword in SWORDS},
        agility=rules.characters.agility,
        firearms=rules.characters.firearms,
    )
    patch = _patch(blank, values_of(blank, {}), values, rules)
    return Patch(id=who, new=patched(blank, patch), causes_gained=patch.causes_gained)


def update(man: Character, now: Values, values: Values, copied: bool, rules: Rules) -> Patch | None:
    """In a row `copied` from his sheet, a cell that was left alone asks for nothing."""
    edits = {column: new for column, new in values.items() if not same(column, new, now[column])}
    if not edits:
        return None
    if not copied and edits.keys() & {"strength", "constitution", "full_endurance"}:
        edits |= _held_still(man, values, edits)
    leaves = "regiment" in edits and edits["regiment"] is None
    is_general = man.rank in rules.ranks and rules.ranks[man.rank].pay is not None
    if leaves and not is_general and "rank" not in (edits if copied else values):
        edits["rank"] = None
    return _patch(man, now, edits, rules)


def _held_still(man: Character, values: Values, edits: Values) -> Values:
    """The figures that he wrote out unchanged, which a change of strength must then not move."""
    held: Values = {
        column: values[column] for column in ("endurance", "full_endurance") if column in values
    }
    dead = Location.DEAD in (man.location, edits.get("location"))
    if dead or held.get("endurance", 0) > _full(man, edits | held):
        held.pop("endurance", None)
    return held


def _full(man: Character, edits: Values) -> int:
    product = edits.get("strength", man.strength) * edits.get("constitution", man.constitution)
    return int(edits.get("full_endurance", product + man.extra_endurance))


def _patch(man: Character, now: Values, edits: Values, rules: Rules) -> Patch:
    fields = {column: new for column, new in edits.items() if column in Fields.__struct_fields__}
    if "email" in edits:
        fields["emails"] = edits["email"]
    if "post" in edits:
        fields["director"], fields["school"] = edits["post"]
    causes: Causes = (now | edits)["cause"]
    patch = Patch(
        id=man.id,
        fields=Fields(**fields),
        expertise={sword: edits[sword] for sword in SWORDS if sword in edits},
        record={column: edits[column] for column in RECORD if column in edits},
        endurance=edits.get("endurance"),
        full_endurance=edits.get("full_endurance"),
        location=edits.get("location"),
        revives=man.location is Location.DEAD and "location" in edits,
        causes_gained={whom: since for whom, since in causes.items() if whom not in now["cause"]},
        causes_lost=tuple(whom for whom in now["cause"] if whom not in causes),
    )
    _check_health(man, edits)
    if fields.keys() & {"regiment", "rank"}:
        return replace(patch, lowest_rank=rules.lowest_rank)
    return patch


def _check_health(man: Character, edits: Values) -> None:
    full = _full(man, edits)
    if full < 1:
        raise BadCell("full_endurance", f"It would fall to {full}. Give it a value of its own.")
    if (endurance := edits.get("endurance")) is None:
        return
    location = edits.get("location", man.location)
    if endurance > full:
        raise BadCell(
            "endurance",
            f"{endurance} is more than his full endurance of {full}. "
            "Lower it, or raise full_endurance.",
        )
    if endurance and location is Location.DEAD:
        raise BadCell(
            "endurance", "A dead man has none. Make it 0, or set location to Paris if he lives."
        )
    if not endurance and "location" in edits and location is not Location.DEAD:
        raise BadCell(
            "endurance", f'At 0 he is dead, but his location is "{location}". Change one of them.'
        )
