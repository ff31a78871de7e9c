"""One man's latest tour at the front, as the public history has it."""

from msgspec import Struct

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.history import Deed, Tenure
from pbm.rules.months import MONTHS_END


class Tour(Struct, frozen=True):
    tenure: Tenure
    number: int  # 1 if it is his first.
    deeds: list[Deed]  # All that he did during it.
    left_as: str  # The rank that he set out with, if he has been promoted since.

    def every(self, *kinds: str) -> list[Deed]:
        return [one for one in self.deeds if one.kind in kinds]

    @property
    def laurels(self) -> list[Deed]:
        return self.every("mentioned", "promoted")


def tour_of(month: Month, who: str) -> Tour:
    """For a man who is at the front, or was there this month."""
    tours = month.history.tenures(who, "front")
    tenure = tours[-1]
    # A man marches as a month ends, so the weeks of that month were still spent in Paris.
    deeds = [one for one in month.history.deeds(who) if one.when >= (tenure.since, MONTHS_END)]
    promotions = [one for one in deeds if one.kind == "promoted"]
    left_as = _rank_before(month, promotions[0]) if promotions else ""
    return Tour(tenure, len(tours), deeds, left_as)


def _rank_before(month: Month, promotion: Deed) -> str:
    ranks = month.history.tenures(promotion.who, "rank")
    ended = [one for one in ranks if one.until == promotion.month]
    return ended[-1].it if ended else ""
