"""When the court is in play, and what it changes. Its steps are in the month's table."""

from pbm.rules.chapter import Chapter
from pbm.rules.characters import Character
from pbm.rules.court import campaign, renown, season
from pbm.rules.court.orders import Attend
from pbm.rules.honour import duels
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.society import army, business, ladder, terms


def _leave_the_post_to_petitioners(ledger: Ledger) -> None:
    """The King no longer picks the Director himself (20.2)."""


def _no_points_but_those_of_his_office(man: Character, rules: Rules) -> int:
    return 0


COURT = Chapter(
    in_play=lambda rules: rules.court.enabled,
    activities={Attend: season.attend},
    replaces={
        army.wage_war: campaign.wage_campaign,
        business.gifts_leave_the_front: campaign.gifts_leave_the_front,
        duels.worn_sword: renown.worn_sword,
        ladder.director_points: _no_points_but_those_of_his_office,
        ladder.find_a_director: _leave_the_post_to_petitioners,
        ladder.points_to_rise: renown.points_to_rise,
        terms.mention_points: renown.mention_points,
    },
)
