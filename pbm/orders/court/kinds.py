"""The court's orders: petitions, favours, a patron's word, denunciations and resigning."""

from pbm.orders.context import Context, number
from pbm.orders.court import blanks
from pbm.orders.declaration import Meant, OrderKind, Shape
from pbm.orders.faults import Fault
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import LetterSoFar, Vetted, warn
from pbm.orders.society import names
from pbm.orders.written_forms import Spelling
from pbm.rules.court.offices import office_of
from pbm.rules.court.orders import Back, Bestow, Denounce, Oppose, Petition, ResignOffice
from pbm.rules.orders import Clear, Order

_MOST_FAVOURS_NAMED = 99  # He may name more than he has, and is then charged what he has.


def _office(context: Context, value: Tree) -> str:
    return names.office(value.every("text", "office")[0].text, context.rules)


def _petition(context: Context, key: Tree, value: Tree) -> Meant:
    if value.find("taken_back"):
        return [Clear.of(Petition)]
    place = value.find("instructors_place")
    if place is None:
        return [Petition(_office(context, value))]
    schools = context.rules.schools
    if (school := place.find("number")) is None:
        raise Fault("court.which_school", example=min(schools))
    return [Petition(number(school, "school", min(schools), max(schools)))]


def _whom(context: Context, said: Tree) -> str:
    """The man who is named, or else the writer."""
    if name := said.find("name"):
        return context.man(name)
    if suitor := said.find("suitor"):
        return context.man(suitor["owner"])
    return context.writer or "myself"


def _favours(context: Context, stake: Tree) -> int:
    if (said := stake.find("favours_spent")) is None:
        return 1
    if said.find("all_favours", "all_his_favours"):
        return context.rules.court.most_favours
    if said.find("no_favours"):
        return 0
    if said.find("five"):
        return 5
    if said.find("six"):
        return 6
    count = said.find("number")
    return number(count, "favours", 0, _MOST_FAVOURS_NAMED) if count else 1


def _stakes(value: Tree) -> list[Tree]:
    """Each man with the favours to be spent on him.

    In "two favours for Fabre, and one for me", the grammar gives the first no branch of its own,
    so one is made of whatever is not in the others.
    """
    if listed := value.every("stake", "plain_stake"):
        return listed
    further = value.every("stake_for", "stake_against")
    first = Tree("stake", "", 0, 0, tuple(one for one in value.children if one not in further))
    return [first, *further] if first.find("protege") else further


def _spend(kind: type[Back | Oppose], context: Context, value: Tree) -> Meant:
    meant: list[Order] = []
    for stake in _stakes(value):
        whom, favours = _whom(context, stake), _favours(context, stake)
        meant.append(kind(whom, favours) if favours else Clear.of(kind, whom))
    return meant


def _write_stake(keyword: str, order: Back | Oppose, spell: Spelling) -> str:
    return f"{keyword}: {spell.man(order.whom)}, {order.favours}"


def _write_no_stake(keyword: str, whom: str, spell: Spelling) -> str:
    return f"{keyword}: {spell.man(whom)}, none" if whom else f"{keyword}: none"


def _bestow(context: Context, key: Tree, value: Tree) -> Meant:
    return [Bestow(_whom(context, value), _office(context, value))]


def _denounce(context: Context, key: Tree, value: Tree) -> Meant:
    if value.find("taken_back"):
        return [Clear.of(Denounce)]
    accused, grievance = _whom(context, value), value.find("accusation")
    if grievance is None:
        return [Denounce(accused)]
    charge = context.phrase(grievance.every("text", "wrong")[0].text, "grievance")
    return [Denounce(accused, f"{grievance['opening'].text.lower()} {charge}")]


def _resign(context: Context, key: Tree, value: Tree) -> Meant:
    """To resign an office that is not his must not cost him the one that is."""
    man = context.directory.man_of(context.writer) if context.directory else None
    named = value.find("office")
    if man and named and named.text != office_of(man, context.rules):
        raise Fault("court.not_his", office=named.text)
    return [ResignOffice()]


def _vet_no_petition(letter: LetterSoFar) -> list[Vetted]:
    printed = [one.who for one in letter.situation.world.matters.petitions]
    return _take_back(Petition, letter.situation.who in printed)


def _vet_no_denunciation(letter: LetterSoFar) -> list[Vetted]:
    printed = [one.accuser for one in letter.situation.world.matters.denunciations]
    return _take_back(Denounce, letter.situation.who in printed)


def _take_back(kind: type[Petition | Denounce], is_printed: bool) -> list[Vetted]:
    """`none` drops this month's order, but not what the gazette has printed (20.3, 20.7)."""
    order = Clear.of(kind)
    return [warn(order, "court.stands") if is_printed else Vetted(order)]


PETITION = OrderKind(
    name="petition",
    blanks=blanks.to_petition,
    stores=Petition,
    takes="the name of an office, or a school's number",
    example="Petition: Master of the Revels",
    shape=Shape.LINE,
    everyday=True,
    read=_petition,
    vet_clear=_vet_no_petition,
    write=lambda order, spell: f"Petition: {blanks.written_post(order.post)}",
)
BACK = OrderKind(
    name="back",
    blanks=blanks.to_back,
    stores=Back,
    takes="a man or myself, and how many favours",
    example="Back: PdV, 2",
    shape=Shape.MAN,
    everyday=True,
    read=lambda context, key, value: _spend(Back, context, value),
    write=lambda order, spell: _write_stake("Back", order, spell),
    write_clear=lambda whom, spell: _write_no_stake("Back", whom, spell),
    in_turn=True,
)
OPPOSE = OrderKind(
    name="oppose",
    blanks=blanks.to_oppose,
    stores=Oppose,
    takes="a man, and how many favours",
    example="Oppose: PdV, 2",
    shape=Shape.MAN,
    everyday=True,
    read=lambda context, key, value: _spend(Oppose, context, value),
    grave=lambda order: True,
    write=lambda order, spell: _write_stake("Oppose", order, spell),
    write_clear=lambda whom, spell: _write_no_stake("Oppose", whom, spell),
    in_turn=True,
)
BESTOW = OrderKind(
    name="bestow",
    blanks=blanks.to_bestow,
    under="appoint",
    stores=Bestow,
    takes="a man, and then as and an office",
    example="Appoint: PdV as Captain of the Watch",
    shape=Shape.MAN,
    read=_bestow,
    write=lambda order, spell: f"Appoint: {spell.man(order.whom)} as {order.office}",
    in_turn=True,
)
DENOUNCE = OrderKind(
    name="denounce",
    blanks=blanks.to_denounce,
    stores=Denounce,
    takes="a man who holds an office, and then for or because and your grievance",
    example="Denounce: PdV for selling the King's salt",
    shape=Shape.MAN,
    read=_denounce,
    vet_clear=_vet_no_denunciation,
    grave=lambda order: True,
    write=lambda order, spell: f"Denounce: {spell.man(order.whom)} {order.grievance}".rstrip(),
)
RESIGN_OFFICE = OrderKind(
    name="resign_office",
    blanks=blanks.to_resign,
    under="resign",
    stores=ResignOffice,
    takes="office",
    example="Resign: office",
    read=_resign,
    write=lambda order, spell: "Resign: office",
)
