"""The moves at court that are worth a man's while."""

from collections.abc import Iterator
from fractions import Fraction

from pbm.rules.court.antechamber import AtCourt, Invitation
from pbm.rules.house import Rules
from pbm.rules.tips import Tip


def court_tips(court: AtCourt) -> Iterator[Tip]:
    at_stake = [abs(hearing.credit) for hearing in court.hearings if hearing.who == court.who]
    if at_stake and not court.backs_himself and (favours := min(court.unpledged, max(at_stake))):
        yield Tip("court", "back_yourself", {"favours": favours}, Fraction(favours), pressing=True)
    if court.vacancies:
        best = court.vacancies[0]
        yield Tip("court", "petition", {"vacancy": best}, Fraction(best.sp), pressing=True)


def occasion_tips(invitation: Invitation | None, spare: int, rules: Rules) -> Iterator[Tip]:
    """A tournament is reckoned at the SP of an occasion, since the draw cannot be known."""
    if invitation and not invitation.accepted and invitation.cost <= spare:
        macro = "enter" if invitation.occasion.tournament else "attend"
        yield Tip("court", macro, {"invitation": invitation}, Fraction(rules.court.occasion_sp))
