"""The roster's columns: the one table from which its headings, cells and patches follow."""

from collections.abc import Sequence
from typing import Any

from pbm.common.errors import PbmError
from pbm.common.text import did_you_mean, fold
from pbm.roster import cells
from pbm.roster.causes import causes_text
from pbm.roster.cells import MILLIONS, bare, whole
from pbm.roster.column import Column
from pbm.roster.court.columns import COURT_COLUMNS
from pbm.roster.grids import text_of
from pbm.roster.society.columns import SOCIETY_COLUMNS
from pbm.roster.versions import read_version
from pbm.rules.characters import post_text
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.house import Rules

Values = dict[str, Any]  # By column; each has the type that its reader returns.


def _sword(name: str, headings: str = "") -> Column:
    headings = f"{name} expertise, expertise {name}, {headings}"
    return Column(name, cells.expertise, headings, (f"expertise.{name}",))


def _record(name: str, headings: str = "", least: int = 0) -> Column:
    return Column(name, whole(least), headings, (f"record.{name}",), cleared=0)


def _purse(text: str, rules: Rules) -> int:
    if fold(text).lstrip("'").startswith("+"):
        raise PbmError(
            f'"{text}" would set his purse, and not add to it. To add, put it in a column headed '
            "add_crowns. To set it, leave out the +."
        )
    return int(_CROWNS(text, rules))


OWN = "own."  # Before its heading, it makes the name of one of the GM's own columns.
_CROWNS = whole(-MILLIONS, MILLIONS)
_SPELLINGS = {
    "sabre": "saber",
    "zweihander": "two-hander, two-handed, 2-hander, 2-handed, two-handed sword, 2H",
}
_TABLE = (
    Column("id", None, "initials, abbreviation, abbr, abbrev, character id"),
    Column("name", cells.name, "character, character name, full name", needed="to join"),
    Column(
        "email",
        cells.addresses,
        "emails, mail, email address, email addresses, mail address, player email",
        fields=("emails",),
        cleared=(),
        needed="to join",
        writer=lambda addresses: ", ".join(addresses) or "none",
    ),
    Column("password", cells.password, "pass, pwd, passphrase", fields=(), exported=False),
    Column("sl", whole(1), "social level, level", needed="to join"),
    Column("title", cells.name, cleared=None),
    Column("regiment", cells.regiment, "regt, rgt, reg", cleared=None),
    Column("rank", cells.rank, cleared=None),
    Column("strength", whole(1), "str", needed="to fight"),
    Column("constitution", whole(1), "con, const", needed="to fight"),
    Column(
        "endurance", whole(0, MILLIONS), "end, current endurance, endurance current, current end"
    ),
    Column(
        "full_endurance",
        whole(1, MILLIONS),
        "endurance full, max endurance, endurance max, maximum endurance, max end",
    ),
    Column("expertise", cells.expertise, "exp, swordsmanship", fields=(), needed="to fight"),
    *(_sword(sword.value, _SPELLINGS.get(sword, "")) for sword in SWORDS),
    Column("agility", whole(1, 10), "agi, agl", cleared=lambda rules: rules.characters.agility),
    Column("firearms", whole(1, 10), "firearm", cleared=lambda rules: rules.characters.firearms),
    Column("crowns", _purse, "cash, money, purse, funds", cleared=0),
    Column("add_crowns", _CROWNS, "crowns added, add cash", (), cleared=0, exported=False),
    Column("allowance", whole(0, MILLIONS), cleared=0),
    Column("mistress", cells.lady, cleared=None),
    *SOCIETY_COLUMNS,
    *COURT_COLUMNS,
    Column("location", cells.location, "whereabouts"),
    Column(
        "post",
        cells.post,
        fields=("director", "school"),
        cleared=(False, None),
        writer=lambda held: post_text(*held),
    ),
    Column("strength_weeks", cells.weeks_of_practice, cleared=0),
    Column("constitution_weeks", cells.weeks_of_practice, cleared=0),
    _record("won", "wins"),
    _record("lost", "losses"),
    _record("drawn", "draws"),
    _record("declined"),
    _record("killed", "kills"),
    _record("streak", least=-999),
    Column("cause", None, "causes", fields=(), writer=causes_text),
    Column("orders", None, "routine, routines", fields=(), exported=False),
    Column("month", cells.month, fields=()),
    Column("draft", whole(1, MILLIONS), fields=(), exported=False),  # Only during review.
    Column("row_version", read_version, fields=()),
)
COLUMNS = {column.name: column for column in _TABLE}
_HEADINGS = {
    bare(heading): column.name
    for column in _TABLE
    for heading in (column.name, *column.headings.split(","))
    if heading.strip()
}


def column_of(heading: str, own: Sequence[str] = ()) -> str | None:
    """The column that a heading names, if any.

    One of the GM's `own` may have the heading of a column that his game does not use.
    """
    his = (OWN + one for one in own if bare(one) == bare(heading))
    return next(his, None) or _HEADINGS.get(bare(heading))


def column_named(name: str) -> Column:
    if name.startswith(OWN):
        return Column(name, cells.remark, fields=(name.lower(),), cleared="")
    return COLUMNS[name]


def heading_of(name: str) -> str:
    return name.removeprefix(OWN)


def unknown_column(heading: str, own: Sequence[str] = ()) -> str:
    return f'"{heading}" is not a column of the roster.{did_you_mean(heading, [*COLUMNS, *own])}'


def shown(column: str, value: object) -> str:
    return text_of(column_named(column).writer(value)) or "none"


def missing(given: set[str], *needs: str) -> list[str]:
    given = given | ({"expertise"} if given.issuperset(SWORDS) else set())
    return [name for name, one in COLUMNS.items() if one.needed in needs and name not in given]
