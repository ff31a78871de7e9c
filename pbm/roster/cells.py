"""What the text in each column means. A bad cell raises an error that names its remedy."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any

from pbm.errors import PbmError
from pbm.roster import numbers
from pbm.roster.columns import RECORD, bare
from pbm.rules.characters import Location
from pbm.rules.duelling.arms import SWORDS, Weapon
from pbm.rules.house import Rank, Regiment, Rules
from pbm.text import did_you_mean, fold, is_address, near_misses, plain

Values = dict[str, Any]  # By column; each has the type that its reader returns.
Post = tuple[bool, int | None]  # Whether he is the Director, and where he teaches.

RESERVED_IDS = {
    *("none", "and", "or", "v", "vs", "against", "anything", "else", "always", "never"),
    *("for", "because", "with", "week", "regimental", "nil", "then", "pwd", *Weapon),
}
_MILLIONS = 999_999_999
_LIMITS = {
    "sl": (1, 999),
    "strength": (1, 999),
    "constitution": (1, 999),
    "endurance": (0, _MILLIONS),
    "full_endurance": (1, _MILLIONS),
    "agility": (1, 10),
    "firearms": (1, 10),
    "crowns": (-_MILLIONS, _MILLIONS),
    "allowance": (0, _MILLIONS),
    **dict.fromkeys(RECORD, (0, 999)),
    "streak": (-999, 999),
}
_CLEARED: Values = {
    "email": (),
    "post": (False, None),
    "cause": {},
    **dict.fromkeys(("title", "regiment", "rank", "mistress")),
    **dict.fromkeys(("crowns", "allowance", "strength_weeks", "constitution_weeks", *RECORD), 0),
}
_LOCATIONS = {bare(place): place for place in Location} | {
    "inparis": Location.PARIS,
    "thefront": Location.FRONT,
    "atthefront": Location.FRONT,
}
_RANKS = {"pvt": "Pte", "ltcol": "LtC", "briggen": "BrG", "ltgen": "LtG", "capt": "Cap"}


def tidy(text: str) -> str:
    return " ".join(plain(text).split())


def is_none(text: str) -> bool:
    return fold(text) == "none"


def read_cell(column: str, text: str, rules: Rules) -> Any:
    if re.fullmatch(r"#(N/A|[A-Z/0]+[!?]|#+)", text) and column != "password":
        raise PbmError(f"The spreadsheet shows {text} here. Mend the cell, and save it again.")
    if is_none(text):
        if column in _CLEARED:
            return _CLEARED[column]
        if column in ("agility", "firearms"):
            return getattr(rules.characters, column)
        raise PbmError('It cannot be "none". Give a value, or leave the cell empty.')
    if column in _LIMITS:
        return int(numbers.number(text, Fraction(1), *_LIMITS[column]))
    if column.endswith("_weeks"):
        return int(numbers.number(text, Fraction(1), 0, rules.training.weeks_a_point - 1))
    if column == "expertise" or column in SWORDS:
        return numbers.number(text, _expertise_step(rules), 0, 999)
    readers: dict[str, Callable[[str], object]] = {
        "email": _addresses,
        "password": _password,
        "regiment": lambda text: _code(text, rules.regiments, "regiment"),
        "rank": lambda text: _rank(text, rules),
        "location": _location,
        "post": lambda text: _post(text, rules),
        "month": numbers.month,
    }
    return readers.get(column, _name)(text)


def new_id(text: str) -> str:
    who = tidy(text)
    if not (who.isalnum() and len(who) <= 12):
        raise PbmError(f'"{who}" will not do as an id. Use up to 12 letters and digits.')
    if who.isnumeric():
        raise PbmError(f'"{who}" would be taken for a number in orders. Use his initials.')
    if fold(who) in RESERVED_IDS:
        raise PbmError(f'"{who}" is a word that orders use. Choose another id.')
    return who


def _expertise_step(rules: Rules) -> Fraction:
    """A quarter point, or less if the house rules teach in other steps."""
    gains = [rules.training.gym_gain, rules.training.win_gain]
    gains += [school.gain for school in rules.schools.values()]
    return Fraction(1, lcm(4, *(gain.denominator for gain in gains)))


def _name(text: str) -> str:
    name = tidy(text)
    if len(text.splitlines()) > 1:
        raise PbmError("It runs over several lines. Write it on one.")
    if any(one == "\ufffd" or unicodedata.category(one) in ("Cc", "Cs") for one in name):
        raise PbmError("It holds a character that cannot be read. Save the file as CSV UTF-8.")
    if mark := re.search(r"[:\[\]]", name):
        raise PbmError(f'"{name}" holds "{mark[0]}", which would break an order. Take it out.')
    if not bare(name) or len(name) > 100:
        raise PbmError("It must have a letter or a digit, and at most 100 characters.")
    return name


def _password(text: str) -> str:
    if len(bare(text)) < 4:
        raise PbmError("It needs at least 4 letters or digits. Leave it empty to have one made up.")
    if re.search(r"[\[\]\n]", text):
        raise PbmError("A letter could not carry it. Take out square brackets and line breaks.")
    return tidy(text)


def _addresses(text: str) -> tuple[str, ...]:
    # A display name runs up to its <address>, and may hold a comma but no other address.
    unnamed = re.sub(r'(?:"[^"]*"\s*|(?:^|(?<=[,;\s>]))[^<>@]*)<([^<>]*)>', r" \1 ", plain(text))
    words = re.split(r"[,;\s]+", re.sub(r"(?i)mailto:|\([^()@]*\)", " ", unnamed))
    found: dict[str, str] = {}
    for word in words:
        if word and word not in ("and", "or", "/"):
            found.setdefault(word.lower(), word)
    if not found or not all(map(is_address, found)):
        raise PbmError(
            f'"{tidy(text)}" is not a mail address, or a list of them. '
            'Write it like name@example.org, or "none" for a character of your own.'
        )
    return tuple(found.values())


def _code(text: str, table: Mapping[str, Rank | Regiment], kind: str) -> str:
    def key(name: str) -> str:
        return bare(fold(name).removeprefix("the ")).removesuffix("s")

    by_code = [code for code in table if bare(code) == bare(text)]
    by_name = [code for code, one in table.items() if key(one.name) == key(text)]
    if by_code or by_name:
        return (by_code or by_name)[0]
    known = [*table, *(one.name for one in table.values())]
    near = near_misses(text, known) or [one for one in known if key(text) in key(one)]
    hint = " or ".join(f'"{one}"' for one in near[:4])
    remedy = f"Did you mean {hint}?" if near else f"Use one of {', '.join(table)}."
    raise PbmError(f'There is no {kind} "{tidy(text)}". {remedy}')


def _rank(text: str, rules: Rules) -> str:
    usual = _RANKS.get(bare(text))
    return usual if usual in rules.ranks else _code(text, rules.ranks, "rank")


def _location(text: str) -> Location:
    if bare(text) not in _LOCATIONS:
        hint = did_you_mean(text, Location)
        raise PbmError(f'"{tidy(text)}" is not Paris, front, retired or dead.{hint}')
    return _LOCATIONS[bare(text)]


def _post(text: str, rules: Rules) -> Post:
    director, school = False, None
    for part in re.split(r"[,;&]| and ", fold(text)):
        teaching = re.fullmatch(r"(?:instructor(?:at|of)?)?school(\d{1,3})", bare(part))
        if bare(part) in ("director", "directorofthefencingschools"):
            director = True
        elif teaching and school is None:
            school = int(teaching[1])
        else:
            hint = did_you_mean(part, ["director", *(f"school {one}" for one in rules.schools)])
            raise PbmError(f'"{tidy(text)}" is not "director", "school N" or "none".{hint}')
    if school is not None and school not in rules.schools:
        schools = ", ".join(map(str, rules.schools))
        raise PbmError(f"There is no school {school}. The schools are {schools}.")
    return director, school
