"""Finds house rules of the court that make no sense. Each fault begins with its key."""

from collections.abc import Iterator

from pbm.common.text import did_you_mean
from pbm.rules.bounds import LARGEST, every, unfit_names
from pbm.rules.court.engagements import QUARTERS
from pbm.rules.court.house import KING, CourtRules
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.months import NAMES

CHANCES = ("court.found_out", "court.renown_share", "court.victory_", "court.rescue", "court.heir_")


def nonsense(rules: Rules) -> Iterator[str]:
    court = rules.court
    if court.enabled and not rules.society.enabled:
        yield "court.enabled needs society. Set enabled = true under [rules.society] too"
    if court.enabled and court.steep_rise <= rules.society.stay:
        yield "court.steep_rise must be above society.stay, or a man could both rise and fall"
    if not court.worn_swords or Weapon.PISTOLS in court.worn_swords:
        yield "court.worn_swords must list at least one sword, and no pistols"
    if court.victory_min > court.victory_max:
        yield "court.victory_min cannot be above victory_max. Change both"
    for key, number in every(int, court, "court"):
        if number > LARGEST:
            yield f"{key} cannot be above {LARGEST}"
    for month, occasion in court.season.items():
        if month not in NAMES:
            yield f"court.season.{month} is no month.{did_you_mean(month, NAMES) or ' Name one'}"
        if not (any(map(str.isalpha, occasion.name)) and occasion.name.isprintable()):
            yield f'court.season.{month} needs a name on one line, such as "the Easter masque"'
    for month in court.winter:
        if month not in NAMES:
            yield f'court.winter has "{month}", which is no month.{did_you_mean(month, NAMES)}'
    if QUARTERS not in court.engagements or len(court.engagements) < 2:
        yield f"court.engagements must have {QUARTERS} and at least one other"
    yield from _offices(court)


def _offices(court: CourtRules) -> Iterator[str]:
    if court.director not in court.offices:
        yield "court.director must name one of court.offices"
    yield from unfit_names("court.offices", court.offices, ":;,[]", reserved=[KING])
    for name, office in court.offices.items():
        key = f'court.offices."{name}"'
        if office.patron == name:
            yield f'{key} cannot be its own patron. Name another office, or "{KING}"'
        elif office.patron != KING and office.patron not in court.offices:
            hint = did_you_mean(office.patron, [KING, *court.offices]) or f' Name one, or "{KING}"'
            yield f'{key} has the patron "{office.patron}", which is no office.{hint}'
