"""Which occasion falls in a month, and what it costs (21.1, 21.2)."""

from pbm.rules.court.house import Occasion
from pbm.rules.house import Rules
from pbm.rules.months import calendar_month


def occasion_in(month: str, rules: Rules) -> Occasion | None:
    """None in a game without the court."""
    if not rules.court.enabled:
        return None
    return rules.court.season[calendar_month(month)]


def least_cost(occasion: Occasion, sl: int, rules: Rules) -> int:
    """What a man of that level must pay to be there."""
    return rules.court.entry_fee if occasion.tournament else sl * rules.court.occasion_cost
