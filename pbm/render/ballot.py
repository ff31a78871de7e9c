"""The ballot and the reminder, and the form that they and the gazette carry."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial

from msgspec import Struct

from pbm.render.buttons import (
    BUTTONS,
    Inset,
    as_html,
    favour_links,
    form_button,
    front_buttons,
    letter_button,
    vote_buttons,
    vote_links,
    with_html,
)
from pbm.render.mails import write_mail
from pbm.render.pages import Diary, Mail
from pbm.render.printer import Printer
from pbm.render.prospects import hearing_text
from pbm.rules.characters import Character
from pbm.rules.court.antechamber import AtCourt
from pbm.rules.court.front import Service
from pbm.rules.duelling.arms import Weapon
from pbm.rules.months import WEEKS
from pbm.rules.orders import Terms
from pbm.rules.society.prospects import Prospects
from pbm.rules.standing import Default

_ROUND_BRACKETS = str.maketrans("[]［］", "()()")
_VOTES_IN_A_LINK = 12
_VOTES_IN_A_GAZETTE = 12
_HEARINGS_WITH_BUTTONS = 6
_OFFERED_LINES_SHOWN = 8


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
    defaults: list[Default] = []  # Those that he is told of with this duel.


class Form(Struct, frozen=True, kw_only=True):
    character: str | None  # Only where his player has several.
    at_front: bool
    questions: list[Question]
    stances: dict[int, str]
    standing: list[str]
    duels: list[Engagement]
    society: bool = False
    prospects: list[str] = []  # Paragraphs.
    see_report: bool = False  # For what is open to him.
    outlook: Prospects | None = None  # The figures behind `prospects`.
    suggested: list[str] = []  # A letter that he could send as it is.
    court: AtCourt | None = None
    service: Service | None = None  # If he is at the front, in a game with the court.


def gazette_votes(printer: Printer, form: Form) -> str:
    """For and Against buttons, for the votes that the gazette says he has."""
    shown = form.questions[:_VOTES_IN_A_GAZETTE]
    votes = [(one, vote_links(printer, one.number, form.character)) for one in shown]
    more = len(form.questions) - len(shown)
    return printer.macro(BUTTONS, "votes_in_gazette", votes=votes, more=more)


def court_buttons(printer: Printer, form: Form) -> str:
    """Buttons for what he can do at the front, and with his favours."""
    at_front = front_buttons(printer, form.service, form.character) if form.service else ""
    return at_front + _favour_buttons(printer, form)


def _favour_buttons(printer: Printer, form: Form) -> str:
    """Back and Oppose buttons for the men before the King, if he has a favour left to spend."""
    court = form.court
    if not (court and court.unpledged and court.hearings):
        return ""
    hearings = [
        (
            hearing_text(printer, one, court.who),
            favour_links(printer, one.who, form.character),
            one.who == court.who,
        )
        for one in court.hearings[:_HEARINGS_WITH_BUTTONS]
    ]
    return printer.macro(BUTTONS, "favours", hearings=hearings, character=form.character)


def forms_text(printer: Printer, forms: Iterable[Form]) -> str:
    """The forms for a player's men. If he sends them back untouched, nothing changes."""
    return "\n".join(
        printer.render(
            "mail/form.txt.j2",
            form=form,
            weeks=WEEKS,
            comment=comment,
            votes="".join(
                _blank(printer, it, form.stances.get(it.number)) for it in form.questions
            ),
        )
        for form in forms
    )


@lru_cache(maxsize=1024)
def _blank(printer: Printer, it: Question, stance: str | None) -> str:
    """The blank for one vote. It is cached, since every player's form has the same few."""
    return printer.macro("mail/quarrels.txt.j2", "blank", it=it, stance=stance, comment=comment)


def comment(text: str) -> str:
    """A bracket in a name or a grievance must not end the comment, and let the rest be read."""
    return f"[{text.strip().translate(_ROUND_BRACKETS)}]"


class Ballots:
    """Makes each player's ballot or reminder. What they share is set once."""

    def __init__(self, printer: Printer, questions: Sequence[Question], diary: Diary) -> None:
        self._printer, self._diary = printer, diary
        self._listing = self._listed(questions)
        self._texts = {one.number: self._listed([one]) for one in questions}
        self._pages = {number: as_html(text) for number, text in self._texts.items()}
        self._vote_buttons = cache(partial(vote_buttons, printer))
        self._form_button = cache(partial(form_button, printer))

    def _listed(self, questions: Sequence[Question]) -> str:
        return self._printer.macro("mail/quarrels.txt.j2", "challenges", questions=questions)

    def ballot(
        self,
        duels: Sequence[Engagement],
        forms: Sequence[Form],
        awaiting: Sequence[str],
        *,
        again: bool,
    ) -> Mail:
        his = {one.number for one in forms[0].questions}
        return self._mail(
            "mail/ballot",
            forms,
            self._texts,
            self._listing,
            again=again,
            duels=duels,
            awaiting=self._awaiting(awaiting),
            votes=len(his),
            barred=[number for number in self._texts if number not in his],
        )

    def reminder(
        self,
        silent: Sequence[Character],
        duels: Sequence[Engagement],
        forms: Sequence[Form],
        awaiting: Sequence[str],
    ) -> Mail:
        his = [one.number for one in forms[0].questions]
        listing = "".join(self._texts[number] for number in his)
        return self._mail(
            "mail/reminder",
            forms,
            his,
            listing,
            silent=silent,
            duels=duels,
            awaiting=self._awaiting(awaiting),
        )

    def _awaiting(self, lines: Sequence[str]) -> str:
        if not lines:
            return ""
        shown = [comment(line) for line in lines[:_OFFERED_LINES_SHOWN]]
        return self._printer.macro("mail/offers.txt.j2", "awaiting", lines=shown).strip()

    def _mail(
        self,
        template: str,
        forms: Sequence[Form],
        listed: Iterable[int],
        listing: str,
        **context: object,
    ) -> Mail:
        form = forms_text(self._printer, forms)
        mail = write_mail(
            self._printer, template, listing=listing, form=form, diary=self._diary, **context
        )
        his, voter = {one.number for one in forms[0].questions}, forms[0].character
        challenges = "".join(
            self._pages[number] + (self._vote_buttons(number, voter) if number in his else "")
            for number in listed
        )
        # Above the form: whatever came below one of its blanks would be taken to fill it.
        to_fill = Inset(form, "".join([*map(self._buttons_for, forms), as_html(form)]))
        return with_html(self._printer, mail, [Inset(listing, challenges), to_fill], [to_fill])

    def _buttons_for(self, form: Form) -> str:
        asked = form.questions if len(form.questions) <= _VOTES_IN_A_LINK else ()
        votes = tuple((it.number, comment(f"{it.challenger} v {it.challenged}")) for it in asked)
        buttons = court_buttons(self._printer, form)
        buttons += self._form_button(form.character, form.at_front, votes)
        if form.suggested:
            buttons += letter_button(self._printer, form.character, form.suggested)
        return buttons
