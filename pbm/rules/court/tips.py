"""The moves at court that are worth a man's while."""

from collections.abc import Iterator
from fractions import Fraction

from pbm.rules.court.antechamber import AtCourt
from pbm.rules.tips import Tip


def court_tips(court: AtCourt) -> Iterator[Tip]:
    before_the_king = any(hearing.who == court.who for hearing in court.hearings)
    if before_the_king and court.unpledged and not court.backs_himself:
        details: dict[str, object] = {"favours": court.unpledged}
        yield Tip("court", "back_yourself", details, Fraction(court.unpledged), pressing=True)
    if court.vacancies:
        best = court.vacancies[0]
        yield Tip("court", "petition", {"vacancy": best}, Fraction(best.sp), pressing=True)
