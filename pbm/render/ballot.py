"""The ballot, and the form that it and the gazette carry."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from pbm.render.mails import write_mail
from pbm.render.pages import Diary, Mail
from pbm.render.printer import Printer
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import WEEKS
from pbm.rules.orders import Terms

_ROUND = str.maketrans("[]［］", "()()")


class Question(Struct, frozen=True):
    """A challenge that is put to the vote."""

    number: int
    challenger: str
    challenged: str
    terms: Terms
    grievance: str


class Engagement(Struct, frozen=True, kw_only=True):
    """A duel that lies ahead of a man, as far as he may know it."""

    name: str
    opponent: str
    opponent_id: str
    offended: bool
    week: int
    number: int | None  # Of the vote that it waits on.
    terms: Terms
    sword: Weapon  # The offended party's default.
    held: Weapon | None  # What the challenged man would hold, as his orders stand.
    uncovered: list[tuple[Weapon, Weapon]]  # His weapon and the other's, with no routine for them.
    away: bool


class Form(Struct, frozen=True, kw_only=True):
    character: str | None  # Only where his player has several.
    at_front: bool
    questions: list[Question]
    stances: dict[int, str]
    standing: list[str]
    duels: list[Engagement]


def form_text(printer: Printer, form: Form) -> str:
    return printer.render("mail/form.txt.j2", form=form, weeks=WEEKS, comment=_comment)


def _comment(text: str) -> str:
    """A bracket in a name or a grievance must not end the comment, and let the rest be read."""
    return f"[{text.strip().translate(_ROUND)}]"


def ballot_mails(
    printer: Printer, questions: Sequence[Question], diary: Diary, *, again: bool
) -> Callable[[Sequence[Engagement], Sequence[Question], str], Mail]:
    """Lists the challenges once, and returns what makes each player's ballot."""
    listing = printer.macro("mail/quarrels.txt.j2", "challenges", questions=questions)

    def ballot(duels: Sequence[Engagement], votes: Sequence[Question], form: str) -> Mail:
        his = {one.number for one in votes}
        barred = [one.number for one in questions if one.number not in his]
        return write_mail(
            printer, "mail/ballot", listing=listing, diary=diary, again=again, duels=duels,
            votes=len(votes), barred=barred, form=form,
        )  # fmt: skip

    return ballot
