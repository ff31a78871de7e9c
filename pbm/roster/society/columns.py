"""The columns that only a game with society has."""

from pbm.common.errors import PbmError
from pbm.common.text import fold, near_misses
from pbm.roster.cells import MILLIONS, CellReader, bare, month, tidy, whole
from pbm.roster.column import Column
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


def _column(
    name: str, reader: CellReader, headings: str = "", cleared: int | None = None
) -> Column:
    return Column(
        name, reader, headings, cleared=cleared, is_on=lambda rules: rules.society.enabled
    )


SOCIETY_COLUMNS = (
    _column("club", _club),
    _column("debt", whole(0, MILLIONS), "debts, owes", cleared=0),
    _column("debt_due", month),
    _column("mentions", whole(0), "mentions in dispatches, mentions in despatches", cleared=0),
)
