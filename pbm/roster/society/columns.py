"""The columns that only a game with society has."""

from pbm.common.errors import PbmError
from pbm.common.text import fold, near_misses
from pbm.roster.cells import MILLIONS, bare, month, tidy, whole
from pbm.roster.column import Column, only_if
from pbm.rules.house import Rules


def _club(text: str, rules: Rules) -> str:
    def key(name: str) -> str:
        words = fold(name).replace("&", " and ").removeprefix("the ").removesuffix(" club")
        return bare(words).removesuffix("s")

    clubs = rules.society.clubs
    exact = [one for one in clubs if fold(one) == fold(text)]
    if fitting := exact or [one for one in clubs if key(one) == key(text)]:
        return fitting[0]
    keys = {key(one): one for one in clubs}
    near = near_misses(key(text), keys) or [one for one in keys if key(text) in one]
    hint = " or ".join(f'"{keys[one]}"' for one in near)
    remedy = f"Did you mean {hint}?" if near else f"Use one of {', '.join([*clubs, 'none'])}."
    raise PbmError(f'There is no club "{tidy(text)}". {remedy}')


SOCIETY_COLUMNS = only_if(
    lambda rules: rules.society.enabled,
    Column("club", _club, cleared=None),
    Column("debt", whole(0, MILLIONS), "debts, owes", cleared=0),
    Column("debt_due", month, cleared=None),
    Column("mentions", whole(0), "mentions in dispatches, mentions in despatches", cleared=0),
)
