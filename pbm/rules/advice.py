"""The moves most worth making for one man this month, in one ranking that the chapters feed.

Like the forecast, it goes only by his own sheet and orders, and by what is public.
"""

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.court.antechamber import Antechamber, AtCourt
from pbm.rules.court.front import Front, Service
from pbm.rules.court.tips import court_tips, occasion_tips
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import Prospects
from pbm.rules.society.tips import society_tips
from pbm.rules.standing import Standing
from pbm.rules.tips import Tip


class Advice(Struct, frozen=True):
    court: AtCourt
    tips: list[Tip]  # The best first.
    engagement: str | None = None
    service: Service | None = None  # If he is at the front.


class Adviser:
    """Made once for all the men, in a game with the court."""

    def __init__(self, paris: Paris, *, is_last_month: bool = False) -> None:
        self._rules, self._is_last_month = paris.rules, is_last_month
        self._antechamber = Antechamber(paris.world, paris.rules)
        self._front = Front(paris.world, paris.rules)

    def advise(self, man: Character, orders: Standing, prospects: Prospects) -> Advice:
        court = self._antechamber.seen_by(man, orders)
        if self._is_last_month:  # Only a petition that joins a contest is decided in time.
            court = replace(court, vacancies=[one for one in court.vacancies if one.contested])
        service = self._front.service(man, orders)
        tips = [
            *self._front.tips(orders, service),
            *court_tips(court),
            *occasion_tips(court.invitation, prospects.budget.left, self._rules),
            *society_tips(man, orders, prospects, self._rules),
        ]
        worthwhile = [tip for tip in tips if tip.pressing or tip.worth > 0]
        return Advice(
            court,
            sorted(worthwhile, key=lambda tip: (not tip.pressing, -tip.worth)),
            engagement=self._front.engagement,
            service=service,
        )
