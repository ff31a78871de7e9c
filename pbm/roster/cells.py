"""Readers for each kind of cell. A bad cell raises an error that names its remedy."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import count
from math import lcm
from typing import Any

from pbm.common.errors import PbmError
from pbm.common.text import (
    ascii_address,
    did_you_mean,
    fold,
    is_address,
    near_misses,
    plain,
    why_no_address,
)
from pbm.roster import numbers
from pbm.roster.misread_accents import misread_character
from pbm.rules.characters import Location
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rank, Regiment, Rules

MILLIONS = 999_999_999  # The largest number that a cell may hold.
CellReader = Callable[[str, Rules], Any]

RESERVED_IDS = {
    *("none", "and", "or", "v", "vs", "against", "anything", "else", "always", "never"),
    *("for", "because", "with", "week", "regimental", "nil", "then", "pwd", *Weapon),
}
_RANKS = {
    "pvt": "Pte",
    "ltcol": "LtC",
    "briggen": "BrG",
    "ltgen": "LtG",
    "capt": "Cap",
    "trooper": "Pte",
}


def tidy(text: str) -> str:
    return " ".join(plain(text).split())


def is_none(text: str) -> bool:
    return fold(text) == "none"


def bare(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, fold(text)))


def whole(least: int, most: int = 999) -> CellReader:
    return lambda text, _: int(numbers.number(text, Fraction(1), least, most))


def weeks_of_practice(text: str, rules: Rules) -> int:
    return int(numbers.number(text, Fraction(1), 0, rules.training.weeks_a_point - 1))


def id_fault(who: str) -> str | None:
    if not (who.isalnum() and len(who) <= 12):
        return f'"{who}" will not do as an id. Use up to 12 letters and digits.'
    if who.isnumeric():
        return f'"{who}" would be taken for a number in orders. Use his initials.'
    if fold(who) in RESERVED_IDS:
        return f'"{who}" is a word that orders use. Choose another id.'
    return None


def expertise(text: str, rules: Rules) -> Fraction:
    """Reads an expertise, in quarter points, or finer if the house rules teach in other steps."""
    gains = [rules.training.gym_gain, rules.training.win_gain]
    gains += [school.gain for school in rules.schools.values()]
    return numbers.number(text, Fraction(1, lcm(4, *(gain.denominator for gain in gains))), 0, 999)


def name(text: str, _: Rules) -> str:
    typed = tidy(text)
    if stray := misread_character(text):
        shown = f'"{stray}"' if stray.isprintable() else "an unreadable character"
        raise PbmError(
            f"It holds {shown} where no name does, so an accent has probably been misread. "
            'Type it again, and save any spreadsheet as "CSV UTF-8" or xlsx.'
        )
    if len(text.splitlines()) > 1:
        raise PbmError("It runs over several lines. Write it on one.")
    if mark := re.search(r"[:\[\]]", typed):
        raise PbmError(f'"{typed}" holds "{mark[0]}", which would break an order. Take it out.')
    if not bare(typed) or len(typed) > 100:
        raise PbmError("It must have a letter or a digit, and at most 100 characters.")
    return typed


def remark(text: str, _: Rules) -> str:
    kept = (" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in text)
    typed = " ".join("".join(kept).split())
    if len(typed) > 500:
        raise PbmError(f"It has {len(typed)} characters. Shorten it to 500.")
    return typed


def password(text: str, _: Rules) -> str:
    if len(bare(text)) < 4:
        raise PbmError("It needs at least 4 letters or digits. Leave it empty to have one made up.")
    if re.search(r"[\[\]\n]", text):
        raise PbmError("A letter could not carry it. Take out square brackets and line breaks.")
    return tidy(text)


def addresses(text: str, _: Rules) -> tuple[str, ...]:
    # A display name runs up to its <address>, and may hold a comma but no other address.
    unnamed = re.sub(r'(?:"[^"]*"\s*|(?:^|(?<=[,;\s>]))[^<>@]*)<([^<>]*)>', r" \1 ", plain(text))
    words = re.split(r"[,;\s]+", re.sub(r"(?i)mailto:|\([^()@]*\)", " ", unnamed))
    found: dict[str, str] = {}
    for word in map(ascii_address, words):
        if word and word not in ("and", "or", "/"):
            found.setdefault(word.lower(), word)
    if not found or not all(map(is_address, found.values())):
        why = next(filter(None, map(why_no_address, found.values())), "")
        raise PbmError(
            f'"{tidy(text)}" is not a mail address, or a list of them.{why} '
            'Write it like name@example.org, or "none" for a character of your own.'
        )
    return tuple(found.values())


def _code(text: str, table: Mapping[str, Rank | Regiment], kind: str, example: str) -> str:
    """The code of the table's entry that the text names.

    `example` is the rest of a new one's line in game.toml.
    """

    def key(name: str) -> str:
        return bare(fold(name).removeprefix("the ")).removesuffix("s")

    by_code = [code for code in table if bare(code) == bare(text)]
    by_name = [code for code, one in table.items() if key(one.name) == key(text)]
    if by_code or by_name:
        return (by_code or by_name)[0]
    if kind == "rank" and (usual := _RANKS.get(bare(text))) in table:
        return str(usual)
    known = [*table, *(one.name for one in table.values())]
    near = near_misses(text, known) or [one for one in known if key(text) in key(one)]
    hint = " or ".join(f'"{one}"' for one in near[:4])
    remedy = f"Did you mean {hint}?" if near else f"Use one of {', '.join(table)}."
    name = json.dumps(tidy(text), ensure_ascii=False)
    raise PbmError(
        f'There is no {kind} "{tidy(text)}". {remedy} To add it, put these lines in game.toml, '
        f"with figures of your own:\n  [rules.{kind}s.{_new_code(text, table)}]\n"
        f"  name = {name}\n{example}"
    )


def _new_code(name: str, table: Mapping[str, object]) -> str:
    words = re.findall("[a-z0-9]+", fold(name).replace("'", "").removeprefix("the ")) or ["new"]
    code = "".join(word[0] for word in words).upper() if words[1:] else words[0][:4].title()
    taken = set(map(bare, table))
    return next(one for n in count(1) if bare(one := f"{code}{n if n > 1 else ''}") not in taken)


def regiment(text: str, rules: Rules) -> str:
    return _code(text, rules.regiments, "regiment", '  weapon = "rapier"\n  pay = 2')


def rank(text: str, rules: Rules) -> str:
    return _code(text, rules.ranks, "rank", "  level = 1  # 1 is a Private's, and 6 a Colonel's")


def month(text: str, _: Rules) -> str:
    return numbers.month(text)


def lady(text: str, rules: Rules) -> str:
    """Reads a lady's name. In society it is spelt as the table of ladies spells it."""
    typed, listed = name(text, rules), rules.society.ladies if rules.society.enabled else ()
    return next((one for one in listed if fold(one) == fold(typed)), typed)


def location(text: str, _: Rules) -> Location:
    meant = {"inparis": "paris", "thefront": "front", "atthefront": "front"}.get(bare(text))
    for place in Location:
        if bare(place) in (meant, bare(text)):
            return place
    hint = did_you_mean(text, Location)
    raise PbmError(f'"{tidy(text)}" is not Paris, front, retired or dead.{hint}')


def post(text: str, rules: Rules) -> tuple[bool, int | None]:
    """Reads whether he is the Director, and the school where he teaches."""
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
