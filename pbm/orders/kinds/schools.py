"""The Director's appointments to the fencing schools."""

from datetime import UTC, datetime

from msgspec.structs import replace

from pbm.orders.context import Context, number
from pbm.orders.court.kinds import BESTOW
from pbm.orders.declaration import Meant, OrderKind, Shape
from pbm.orders.fields import Blank, PublicFacts, one_of
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import LetterSoFar, Vetted, refuse
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.ledger import Ledger
from pbm.rules.month import CHAPTERS
from pbm.rules.papers import Papers
from pbm.rules.reasons import Mend
from pbm.rules.schools.events import Appointed, Bar
from pbm.rules.schools.instructors import make_appointments
from pbm.rules.standing import Standing

_ANY_TIME = datetime.min.replace(tzinfo=UTC)


def _appoint(context: Context, key: Tree, value: Tree) -> Meant:
    if word := value.find(BESTOW.value_rule):
        return BESTOW.read(context, key, word)
    whom, *replaced = map(context.man, value.every("name"))
    schools = context.rules.schools
    school = number(value["number"], "school", min(schools), max(schools))
    return [o.Appoint(whom, school, *replaced)]


def _appoint_nobody(context: Context, key: Tree) -> Meant:
    at_court = BESTOW.cleared(context, key) if context.rules.court.enabled else ()
    return [o.Clear.of(o.Appoint), *at_court]


def _write(order: o.Appoint, spell: Spelling) -> str:
    place = f" in place of {spell.man(order.in_place_of)}" if order.in_place_of else ""
    return f"Appoint: {spell.man(order.whom)} to school {order.school}{place}"


def _vet(order: o.Appoint, letter: LetterSoFar) -> Vetted:
    """Makes his appointments by the real rule, as far as this one (9.5)."""
    situation, rules = letter.situation, letter.situation.rules
    appointments = letter.standing.then([order]).every(o.Appoint)
    papers = Papers(world=situation.world, entries=(), announcements_close=_ANY_TIME, seed="")
    ledger = Ledger(papers, rules, CHAPTERS)
    ledger.orders[situation.who] = Standing(appointments[: appointments.index(order) + 1])
    make_appointments(ledger)
    tried = [event for event in ledger.events if isinstance(event, Appointed)]
    bar = tried[-1].bar if tried else Bar.NOT_DIRECTOR  # The rule passes over a dead man's orders.
    if bar is None:
        return Vetted(order)
    school = rules.schools.get(order.school)
    unsure = situation.in_review and bar.mend is not Mend.NEVER
    verdict = refuse(
        "cannot_appoint",
        why=bar.name.lower(),
        name=situation.name(order.whom),
        id=order.whom,
        school=order.school,
        schools=sorted(rules.schools),
        staff=[(m.id, m.name) for m in ledger.living if m.school == order.school],
        sl=school and school.sp,
        expertise=school and school.top + rules.training.instructor_margin,
        unsure=unsure,
    )
    return replace(verdict, order=order, refused=False) if unsure else verdict


def _blanks(facts: PublicFacts) -> list[Blank]:
    fields = (
        facts.man(),
        one_of("school", sorted(facts.rules.schools), " to school "),
        facts.man("in_place_of", " in place of ", optional=True),
    )
    return [Blank("Appoint", fields, repeats=True, only_for=facts.directors)]


APPOINT = OrderKind(
    name="appoint",
    blanks=_blanks,
    stores=o.Appoint,
    takes="a man and a school's number",
    example="Appoint: PdV to school 2 in place of AdH",
    shape=Shape.MAN,
    read=_appoint,
    clear=_appoint_nobody,
    write=_write,
    in_turn=True,
    vet=_vet,
)
