"""What the front has in store each month, and how that changes a man's chances (22.1)."""

from fractions import Fraction

from pbm.rules.dice import Dice
from pbm.rules.house import Rules
from pbm.rules.months import calendar_month
from pbm.rules.society.house import Bearing, Chances
from pbm.rules.world import World

QUARTERS = "quarters"


def is_winter(month: str, rules: Rules) -> bool:
    return calendar_month(month) in rules.court.winter


def draw_engagement(month: str, rules: Rules, seed: str) -> str:
    if is_winter(month, rules):
        return QUARTERS
    fighting = sorted(rules.court.engagements.keys() - {QUARTERS})
    return Dice(seed, "engagement", month).pick(fighting)


def engagement_of(world: World, rules: Rules, seed: str) -> str:
    """The one that was announced. It is drawn only if none was, or the GM has since removed it."""
    if world.engagement in rules.court.engagements:
        return world.engagement
    return draw_engagement(world.month, rules, seed)


def chances_in(engagement: str, bearing: Bearing, rules: Rules) -> Chances:
    usual, times = rules.society.conduct[bearing], rules.court.engagements[engagement]
    certain = Fraction(1)
    return Chances(
        death=min(usual.death * times.death, certain),
        mention=min(usual.mention * times.mention, certain),
        promotion=min(usual.promotion * times.mention, certain),
        plunder=usual.plunder,
    )
