"""Tells an order from prose, and both from a line that only looks like an order."""

from msgspec import Struct

from pbm.orders import limits
from pbm.orders.context import Names
from pbm.orders.declaration import LineKind, OrderForm, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.kinds import KINDS
from pbm.orders.kinds.letters import CHARACTER, NOTE, PASSWORD, PRESS
from pbm.orders.kinds.routines import CONDITION, CONDITIONAL, ROUTINE
from pbm.orders.parsing.own_keywords import own_keyword
from pbm.orders.peg.corrections import corrections
from pbm.orders.peg.parser import Stuck, attempt, holds, opening, parse
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import tokens
from pbm.orders.suggesting import suggested

_SHORT = 4  # Words, in a label or a value that is not a sentence.


class Start(Struct, frozen=True):
    """The first line of an order. With a fault, `kind` is what it seems meant as, if anything."""

    kind: LineKind | None
    label: str = ""
    value: str = ""
    key: Tree | None = None
    fault: Fault | None = None


def _kind(keyword: Tree) -> LineKind:
    return KINDS[keyword.which.removesuffix("_key")]


def kind_of(label: str) -> LineKind | None:
    if own_keyword(label):
        return NOTE
    keyword = parse("keyword", label)
    return _kind(keyword) if keyword else None


def is_taken(label: str) -> bool:
    """Whether the game already gives a meaning to a line with this label."""
    rules = ("keyword", "condition", "heading", "alone", "signed", "press_label")
    return any(parse(rule, label, names=False) for rule in rules)


def is_order(text: str) -> bool:
    """Whether the text is an order in any game, even a faulty one."""
    start = start_of(text, Names())
    return bool(start and start.kind) or parse("alone", text) is not None


def start_of(text: str, names: Names) -> Start | None:
    """How the order on this line starts, or None if the line is prose."""
    label, colon, value = (part.strip() for part in text.partition(":"))
    if len(label) > limits.CORRECTED_LENGTH and not (colon and parse("condition", label)):
        return None
    if not colon:
        return _unmarked(text, names)
    if keyword := parse("keyword", "GM" if own_keyword(label) else label, names.directory):
        return Start(_kind(keyword), label, value, keyword)
    return (
        _for_the_court(label, value, names)
        or _conditional(label, value, names)
        or _mislabelled(label, value)
    )


def _for_the_court(label: str, value: str, names: Names) -> Start | None:
    """Refuses one of the court's orders in a game that is played without it."""
    stake = parse("unplayed_stake", f"{label}: {value}", names.directory)
    is_stake = stake and all(names.knows(man.text) for man in stake.every("name"))
    if is_stake or (value and parse("unplayed_label", label)):
        return Start(None, fault=Fault("court.not_played", label=label))
    return None


def order_within(text: str) -> Start | None:
    """An order that starts in the middle of a line."""
    before, colon, after = text.partition(":")
    value = after.partition(":")[0].strip()
    for token in tokens(before)[-_SHORT:] if colon else ():
        label = before[token.start :].strip()
        if not (kind := kind_of(label)) or kind.everyday or kind is PASSWORD:
            continue
        if kind.shape is Shape.ACTIVITY:  # But not "last week: he lied".
            sound = label[-1].isdigit() and bool(label[0].isupper() or parse("activity", value))
        else:
            sound = parse(kind.value_rule, value, names=value[:1].isupper()) is not None
        if sound:
            return Start(kind, fault=Fault("form.mid_line", order=clipped(text[token.start :])))
    return None


def _conditional(label: str, value: str, names: Names) -> Start | None:
    condition = parse("condition", label, names.directory)
    men = condition.every("name") if condition else []
    known = condition is not None and all(names.knows(man.text) for man in men)
    sound = Start(CONDITIONAL, label, value, condition)
    if known and not men:  # Unless it is a signature's "T: 555 0100".
        telephone = len(label) == 1 and value and not any(map(str.isalpha, value))
        return None if telephone else sound
    if not _resembles_choice(value):
        return None
    if known:
        return sound
    if parse("aside", label) or _meant_keyword(label) or order_within(f"{label}: {value}"):
        return None
    if not (opening("tests", label, names=False) or parse("conditional_value", value)):
        unknown = Fault("form.unknown", label=clipped(label))
        return Start(None if names.knows(value) else CONDITIONAL, fault=unknown)
    if condition:
        return sound
    return Start(
        CONDITIONAL, fault=unreadable("condition", CONDITION, label, names, after=f": {value}")
    )


def _resembles_choice(value: str) -> bool:
    if not value or parse("conditional_value", value):
        return bool(value)
    first, *others = value.replace("-", " ").replace("*", " ").split() or [""]
    coded = first.isupper() and first.isalpha() and len(first) <= 3
    if "-" in value and others and opening("steps", value):
        return True
    return (coded or len(first) > 3) and bool(corrections("conditional_value", value, names=False))


def _meant_keyword(label: str) -> tuple[LineKind, str] | None:
    """The kind that a label is a slip for, and how it is spelt, if that is known."""
    if mistaken := parse("mistaken", label):
        return KINDS[mistaken.which.removeprefix("for_")], ""
    for corrected in corrections("keyword", label, names=False):
        if kind := kind_of(corrected):
            return kind, corrected
    keyword = opening("keyword", label)
    if keyword and len(tokens(label)) <= 2 * _SHORT and not holds("sentence_word", label):
        return None if _kind(keyword).everyday else (_kind(keyword), "")
    return None


def _mislabelled(label: str, value: str) -> Start | None:
    if parse("aside", label) or (not value and parse("title", label)):
        return None
    if parse("acceptance", label):
        return Start(None, fault=Fault("form.no_accepting"))
    if meant := _meant_keyword(label):
        kind, corrected = meant
        nearest = f"{corrected}: {clipped(value)}".strip() if corrected else ""
        fault = Fault("form.mistyped", label=clipped(label), order=kind.form, nearest=nearest)
        return Start(kind, fault=fault)
    if start := _heading(value or label) or order_within(f"{label}: {value}"):
        return start
    brief = max(len(tokens(label)), len(value.split())) < _SHORT
    if (
        brief
        and label
        and value[:1].isalpha()
        and not any(sign in value[:-1] for sign in "@.")
        and value[-1] not in "?!"
    ):
        return Start(None, fault=Fault("form.unknown", label=clipped(label)))
    return None


def _heading(text: str) -> Start | None:
    """Were it passed over, the lines below it would join the block above."""
    heading = parse("heading", text)
    if heading and heading.find("versus"):
        return Start(ROUTINE, fault=Fault("form.bare_heading", heading=heading.text))
    return None


def _unmarked(text: str, names: Names) -> Start | None:
    if parse("greeting", text) or parse("sign_off", text) or parse("alone", text):
        return None
    if start := _heading(text) or _colonless(text, names):
        return start
    if _is_parted(text) or parse("unmarked_conditional", text, names=False):
        # In X-S-X-JB-S, nobody can tell where his actions end.
        return Start(CONDITIONAL, fault=Fault("form.no_colon", order=CONDITIONAL.form, nearest=""))
    first, _, rest = text.partition(" ")
    for corrected in corrections("keyword", first, names=False) if len(first) > 3 else ():
        if start := _colonless(f"{corrected} {rest}", names, strictly=True):
            return start
    return None


def _is_parted(text: str) -> bool:
    """A conditional with a comma or a dash for its colon."""
    halves = (text.partition(sign) for sign in (" - ", ", "))
    return any(
        parse("conditional_value", choice) and parse("condition", condition, names=False)
        for condition, _, choice in halves
    )


def _colonless(text: str, names: Names, strictly: bool = False) -> Start | None:
    """If `strictly` is set, only a sound value shows that an order was meant."""
    found = parse("unmarked_order", text)
    if not found:
        return None
    keyword, rest = found["keyword"], found.find("text")
    kind, value = _kind(keyword), rest.text if rest else ""
    signed = found.find("colon") and kind.shape is not Shape.PARAGRAPH
    if not (signed or _is_value(kind, keyword, value, names, strictly)):
        return None
    if value and kind not in (PASSWORD, CHARACTER, PRESS, ROUTINE):
        return Start(kind, keyword.text, value, keyword)
    return Start(kind, fault=Fault("form.no_colon", order=kind.form, nearest=""))


def _is_value(kind: LineKind, keyword: Tree, value: str, names: Names, strictly: bool) -> bool:
    if not value:
        return kind.unmistakable and not strictly
    if kind is PASSWORD or kind.everyday:
        return kind is PASSWORD
    if kind.shape is Shape.ACTIVITY:
        return keyword.find("number", "ordinal") is not None
    tree = parse(kind.value_rule, value, names.directory)
    if tree is None and kind.shape in (Shape.MAN, Shape.MEN):
        return not strictly and names.knows(value.split()[0].rstrip(","))
    if tree is None:
        sound = opening(kind.value_rule, value, names=False)
        another = sound and opening("keyword", value[sound.end :].lstrip(" ,;."))
        return not strictly and (len(value.split()) < _SHORT - 1 or bool(another))
    return all(names.knows(man.text) or man.text[0].isupper() for man in tree.every("name"))


def unreadable(
    rule: str, form: OrderForm, text: str, names: Names, before: str = "", after: str = ""
) -> Fault:
    """Why the rule refuses the text. `before` and `after` are the rest of its line."""
    stuck = attempt(rule, text, names.directory)
    assert isinstance(stuck, Stuck)
    start, end = stuck.token.start, stuck.token.end
    return Fault(
        "form.unreadable",
        order=form,
        found=clipped(text[start:end]),
        following=clipped(" ".join(text[:start].split()[-3:])),
        nearest=[f"{before}{one}{after}" for one in suggested(names, rule, text)],
    )
