"""An office, its term and the Director's post go together, whichever of them the GM edits."""

from typing import Any

from msgspec.structs import replace

from pbm.roster.edits import BadCell
from pbm.roster.patches import Patch
from pbm.rules.characters import Character
from pbm.rules.court.offices import new_term_end, office_of
from pbm.rules.house import Rules


def with_office(patch: Patch, man: Character | None, month: str, rules: Rules) -> Patch:
    """The patch, with all that it implies for his office. `man` is None if he is new."""
    if patch.new:
        new = patch.new
        given = {"office": new.office, "office_until": new.office_until, "director": new.director}
        stated = {name: value for name, value in given.items() if value}
        return replace(patch, new=replace(new, **_implied(stated, None, None, month, rules)))
    assert man
    implied = _implied(patch.fields, office_of(man, rules), man.office_until, month, rules)
    return replace(patch, fields=patch.fields | implied)


def _implied(
    edits: dict[str, Any], held: str | None, until: str | None, month: str, rules: Rules
) -> dict[str, Any]:
    """The fields that follow from the edits, for a man who `held` an office `until` a month."""
    office = _office_after(edits, held, rules)
    if office == held and not edits.keys() & {"office", "office_until"}:
        return {}
    if office is None:
        if edits.get("office_until"):
            raise BadCell("office_until", "He would hold no office. Give him one, or empty this.")
        return {"office": None, "office_until": None, "director": False}
    until = edits.get("office_until", until if office == held else None)
    if until and until < month:
        raise BadCell("office_until", f"{until} is past. Give {month} or later, or no month.")
    return {
        "office": office,
        "office_until": until or new_term_end(month, rules),
        "director": office == rules.court.director,
    }


def _office_after(edits: dict[str, Any], held: str | None, rules: Rules) -> str | None:
    directors = rules.court.director
    made_director = edits.get("director") and held != directors
    if "office" in edits:
        office: str | None = edits["office"]
        if made_director and office not in (None, directors):
            raise BadCell(
                "office",
                f"His post makes him {directors}, and a man holds one office at a time. "
                "Change his office or his post.",
            )
        return directors if made_director else office
    if made_director:
        return directors
    return None if held == directors and edits.get("director") is False else held
