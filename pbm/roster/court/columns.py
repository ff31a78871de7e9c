"""The columns that only a game with the court has."""

from pbm.common.errors import PbmError
from pbm.common.text import did_you_mean, fold
from pbm.roster.cells import bare, month, tidy, whole
from pbm.roster.column import Column, only_if
from pbm.rules.house import Rules


def _office(text: str, rules: Rules) -> str:
    """Reads an office by its name, or by any words of its name that are its alone."""
    offices, typed = rules.court.offices, fold(tidy(text)).removeprefix("the ")
    exact = [one for one in offices if bare(one) in (bare(text), bare(typed))]
    fitting = exact or [one for one in offices if f" {typed} " in f" {fold(one)} "]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise PbmError(f'"{tidy(text)}" could be {" or ".join(fitting)}. Write it in full.')
    remedy = did_you_mean(text, offices) or f" Use one of {', '.join([*offices, 'none'])}."
    raise PbmError(f'There is no office "{tidy(text)}".{remedy}')


COURT_COLUMNS = only_if(
    lambda rules: rules.court.enabled,
    Column("office", _office, cleared=None),
    Column("office_until", month, cleared=None),
    Column("favours", whole(0), "favors", cleared=0),
    Column("renown", whole(0), cleared=0),
)
