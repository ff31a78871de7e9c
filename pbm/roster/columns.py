"""The roster's columns, and the headings by which people know them."""

from pbm.rules.duelling.arms import SWORDS
from pbm.text import did_you_mean, fold

COLUMNS: dict[str, str] = {
    "id": "His initials: up to 12 letters and digits.",
    "name": "His name, as the gazette prints it.",
    "email": "His player's addresses, of which the first gets the mail; none for the GM's own.",
    "password": "At least 4 letters or digits; made up if absent. Never exported.",
    "sl": "Social level.",
    "title": "Anyone with a title is noble.",
    "regiment": "Its code or its name.",
    "rank": "Its code or its name; the lowest, for a man with a regiment and no rank.",
    "strength": "A whole number.",
    "constitution": "A whole number.",
    "endurance": "What he has now; full if absent. At 0 he is dead.",
    "full_endurance": "Strength × constitution if absent.",
    "expertise": "With every sword that has no cell of its own, in quarter points.",
    **{sword.value: f"Expertise with the {sword}." for sword in SWORDS},
    "agility": "From 1 to 10, for pistols.",
    "firearms": "From 1 to 10, for pistols.",
    "crowns": "His purse.",
    "allowance": "Crowns that he gets each month, beside his pay.",
    "mistress": "Her name.",
    "location": "Paris, front, retired or dead.",
    "post": "director, or school N for an instructor.",
    "strength_weeks": "Weeks of practice towards his next point of strength.",
    "constitution_weeks": "Weeks of practice towards his next point of constitution.",
    "won": "Duels won.",
    "lost": "Duels lost.",
    "drawn": "Duels drawn.",
    "declined": "Duels declined.",
    "killed": "Men killed.",
    "streak": "Wins in a row; losses in a row if negative.",
    "cause": "The men against whom he has cause, as in: CD, EF since 1625-02.",
    "orders": "Orders, as a player would write them. Never exported.",
    "month": "The month of the export that this row came from. Leave it as it is.",
}
UNEXPORTED = ("password", "orders")
RECORD = ("won", "lost", "drawn", "declined", "killed", "streak")

_SYNONYMS = {
    "id": "initials, abbreviation, abbr, abbrev, character id",
    "name": "character, character name, full name",
    "email": "emails, mail, email address, email addresses, mail address, player email",
    "password": "pass, pwd, passphrase",
    "sl": "social level, level",
    "regiment": "regt, rgt, reg",
    "strength": "str",
    "constitution": "con, const",
    "endurance": "end, current endurance, endurance current, current end",
    "full_endurance": "endurance full, max endurance, endurance max, maximum endurance, max end",
    "expertise": "exp, swordsmanship",
    "sabre": "saber",
    "zweihander": "two-hander, two-handed, 2-hander, 2-handed, two-handed sword, 2H",
    "agility": "agi, agl",
    "firearms": "firearm",
    "crowns": "cash, money, purse, funds",
    "location": "whereabouts",
    "cause": "causes",
    "won": "wins",
    "lost": "losses",
    "drawn": "draws",
    "killed": "kills",
    "orders": "routine, routines",
}


def bare(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, fold(text)))


_HEADINGS = (
    {bare(column): column for column in COLUMNS}
    | {bare(word): column for column, words in _SYNONYMS.items() for word in words.split(",")}
    | {f"{sword}expertise": sword.value for sword in SWORDS}
    | {f"expertise{sword}": sword.value for sword in SWORDS}
)


def column_of(heading: str) -> str | None:
    return _HEADINGS.get(bare(heading))


def unknown_column(heading: str) -> str:
    return f'"{heading}" is not a column of the roster.{did_you_mean(heading, COLUMNS)}'
