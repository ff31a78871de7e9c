"""A man's retirement at his player's word."""

from pbm.common.codec import encode
from pbm.office.game import Game
from pbm.office.roster.changing import amend
from pbm.roster.patches import Patch
from pbm.rules.characters import Location


def retire(game: Game, who: str, month: str) -> None:
    """Retires the man now, or when `month` opens.

    One that waits for next month is made without a look at the draft, which may yet change.
    If the month as published has killed him, he stays dead. If not, he retires.
    """
    if month == game.world.month:
        amend(game, [{"id": who, "location": "retired"}], month)
    else:
        game.store.imports.add(month, _retirement(who), changes_results=True)


def cancel_retirement(game: Game, who: str, month: str) -> None:
    """Drops one retirement that waits for `month`. Any that another letter asked for stands."""
    imports = game.store.imports
    if waiting := [one for one in imports.of_month(month) if one.patches == _retirement(who)]:
        imports.remove(waiting[-1].id)


def _retirement(who: str) -> str:
    return encode([Patch(id=who, location=Location.RETIRED)]).decode()
