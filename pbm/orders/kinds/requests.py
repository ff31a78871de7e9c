"""What a letter asks for besides orders."""

from fractions import Fraction

from pbm.common.text import ascii_address, is_address, odd_letter
from pbm.orders import limits
from pbm.orders.chapters import chapters_on
from pbm.orders.context import Context, number, weapon
from pbm.orders.declaration import LineKind, Meant, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words
from pbm.rules.duelling.arms import Weapon
from pbm.rules.requests import (
    Help,
    Join,
    NewAddress,
    Retire,
    Spar,
    Status,
    Style,
    TakeMail,
    WholePaper,
)


def _spar(context: Context, key: Tree, value: Tree) -> Meant:
    armed = [term for term in value.every("spar_term") if term.find("weapon")]
    said = {
        "weapon": armed,
        "class": value.every("spar_class"),
        "expertise": value.every("expertise"),
        "style": value.every("style"),
    }
    for what, trees in said.items():
        if len(trees) > 1:
            raise Fault(
                "meaning.said_twice", what=what, values=[clipped(t.text) for t in trees[:3]]
            )
    swords = [weapon(one) for one in value.every("weapon")]
    if Weapon.PISTOLS in swords:
        raise Fault("meaning.spar_with_pistols")
    build, skill, style = (value.find(rule) for rule in ("spar_class", "expertise", "style"))
    tournament = bool(value.find("spar_tournament"))
    if tournament and (build or any(sword is not Weapon.RAPIER for sword in swords)):
        raise Fault("meaning.spar_at_tournament")
    classes = context.rules.classes
    return [
        Spar(
            his=swords[-1] if swords else None,
            duelling_class=number(build["number"], "class", 1, classes[-1]) if build else None,
            expertise=_expertise(skill) if skill else None,
            style=Style(style.which) if style else Style.DEFAULT,
            mine=swords[0] if len(swords) == 2 else None,
            tournament=tournament,
        )
    ]


def _expertise(tree: Tree) -> Fraction:
    typed = ".".join(words(one.text)[0] for one in tree.every("digits"))
    if len(typed) > 8 or typed.count(".") > 1 or Fraction(typed) > limits.EXPERTISE:
        found, high = clipped(typed, 12), limits.EXPERTISE
        raise Fault("meaning.out_of_range", what="expertise", found=found, low=0, high=high)
    return Fraction(typed)


def _join(context: Context, key: Tree, value: Tree) -> Meant:
    name = value.every("text", "new_name", "regiment")[0].text.strip(' .,;!"')
    name = name.title() if value.find("new_name") and name.islower() else name
    if len(name) > limits.NAME:
        raise Fault("meaning.too_long", what="name", most=limits.NAME)
    for chapter in chapters_on(context.rules):
        if meant := chapter.joining(context, name):
            return meant
    return [Join(context.mask(name))]


def _address(context: Context, key: Tree, value: Tree) -> Meant:
    """A mail program may have made a link of it, as in a@example.org<mailto:a@example.org>."""
    text = value.every("text", "free")[0].text
    pieces = text.replace("<", " ").replace(">", " ").replace("mailto:", " ").split()
    found = {ascii_address(piece.strip('.,;!"()')).lower() for piece in pieces if "@" in piece}
    new = found.pop() if len(found) == 1 else ""
    if letter := odd_letter(new):
        raise Fault("meaning.accented_address", found=clipped(text), letter=letter)
    if not (is_address(new) and "." in new.partition("@")[2]):
        raise Fault("meaning.not_an_address", found=clipped(text))
    return [NewAddress(new)]


SPAR = LineKind(
    name="spar",
    takes="any of a sword, a class, an expertise and a style: "
    "default, lunger, slasher, parrier, brawler or mirror",
    example="Spar: sabre, class 4, expertise 12, slasher",
    read=_spar,
    clear=lambda context, key: [],
    alone=Spar(),
)
JOIN = LineKind(
    name="join",
    takes="your new man's name",
    example="Join: Jean Valcourt",
    shape=Shape.LINE,
    everyday=True,
    read=_join,
    write_request=lambda request: f"Join: {request.name}",
    alone=Join(),
    blank=Join(),
)
ADDRESS = LineKind(
    name="address",
    takes="your new mail address",
    example="Address: jean@example.org",
    shape=Shape.LINE,
    everyday=True,
    read=_address,
    grave=lambda request: True,
    write_request=lambda request: f"Address: {request.address}",
)
RETIRE = LineKind(
    name="retire",
    takes="yes, and it cannot be undone",
    example="Retire: yes",
    unmistakable=True,
    read=lambda context, key, value: [] if value.find("no") else [Retire()],
    grave=lambda request: True,
    write_request=lambda request: "Retire: yes",
)
MAIL = LineKind(
    name="mail",
    takes="off or on",
    example="Mail: off",
    everyday=True,
    read=lambda context, key, value: [TakeMail(value.find("off") is None)],
)
HELP = LineKind(
    name="help",
    takes="nothing more",
    example="Help",
    shape=Shape.LINE,
    everyday=True,
    read=lambda context, key, value: [Help()],
    alone=Help(),
    blank=Help(),
)
STATUS = LineKind(
    name="status",  # It has no rules but its place in `alone`, since a signature may say "Status:".
    takes="nothing more",
    example="Status",
    read=lambda context, key, value: [Status()],
    alone=Status(),
)
WHOLE_PAPER = LineKind(
    name="whole_paper",  # Its only rule is its place in `alone`.
    takes="nothing more",
    example="Whole paper",
    read=lambda context, key, value: [WholePaper()],
    alone=WholePaper(),
)
