"""Orders as text, in the one spelling that reads back as itself."""

from collections.abc import Iterable, Iterator
from typing import assert_never, get_args

from msgspec.structs import replace

from pbm.orders.directory import Directory
from pbm.orders.words import vocabulary, words
from pbm.rules import orders as o
from pbm.rules.duelling import routines as r

# What stands before ": none", for the whole of a kind and for one of it.
_CLEARED = {
    "Seconds": ("Seconds", "Seconds v {}"),
    "Offer": ("Offer to second", ""),
    "Vote": ("Vote", "Vote {}"),
    "Week": ("Weeks", "Week {}"),
    "FallbackWeek": ("Fallback weeks", "Fallback week {}"),
    "Note": ("GM", ""),
    "Weapons": ("Weapon", ""),
    "Block": ("Routine", "Routine {}"),
}
_KINDS = [kind.__name__ for kind in get_args(o.Order)]
_PARTS = ("surrender", "initial", "conditionals", "default")
_IN_TURN = {"Challenge", "Appoint", "Press", "Note"}  # Their order is part of their meaning.
_CATCH_ALL = o.Block().slot


def write_orders(
    orders: Iterable[o.Order], directory: Directory | None = None, *, full_names: bool = False
) -> list[str]:
    """What the orders come to, a line at a time. One that a later one replaces is left out."""
    pen = _Pen(directory, full_names)
    return [line for order in sorted(_net(orders), key=_place) for line in pen.order(order)]


def write_tests(tests: r.AnyOf, directory: Directory | None = None) -> str:
    return _Pen(directory).tests(tests)


def write_choice(choice: r.Choice, directory: Directory | None = None) -> str:
    return _Pen(directory).choice(choice)


def write_conditional(conditional: r.Conditional, directory: Directory | None = None) -> str:
    return _Pen(directory).conditional(conditional)


def write_terms(terms: o.Terms, directory: Directory | None = None) -> str:
    parts = [f"week {terms.week}" if terms.week else "", " and ".join(terms.swords)]
    if pistols := terms.pistols:
        parts += ["pistols", pistols.firing, f"{pistols.paces} paces", f"to {pistols.until}"]
    return ", ".join(filter(None, parts))


def write_activity(activity: o.Activity, directory: Directory | None = None) -> str:
    match activity:
        case o.Practise(subject) | o.Exercise(subject):
            return f"practise {subject}"
        case o.Study(weapon):
            return "go to the fencing school" + (f", {weapon}" if weapon else "")
        case o.Teach():
            return "teach"
        case o.Visit(place):
            return f"visit {place}"
        case o.Court(lady):
            return f"court {lady}"
        case o.Rest():
            return "rest"
        case o.Pastime(text):
            return text


def _net(orders: Iterable[o.Order]) -> list[o.Order]:
    """The fewest orders that would change any man's standing orders as these do."""
    slots: dict[o.Slot, o.Order] = {}
    for order in orders:
        if isinstance(order, o.Amendment) and isinstance(block := slots.get(_CATCH_ALL), o.Block):
            block = replace(block, **{order.part: getattr(order.block, order.part)})
            order = o.Clear(*_CATCH_ALL) if block == o.Block() else block
        kind, key = order.slot
        swept = {kind} if key is None else set()
        if order.slot in (_CATCH_ALL, (o.Block.__name__, None)):
            swept.add(o.Amendment.__name__)
        if swept:
            slots = {slot: one for slot, one in slots.items() if slot[0] not in swept}
        if isinstance(order, o.Clear) and (kind, None) in slots:
            slots.pop(order.slot, None)
        else:
            slots[order.slot] = order
    return list(slots.values())


def _place(order: o.Order) -> tuple[int, int, str]:
    """A lone line must stand above every `Routine:` that opens a block, or it would join it."""
    kind, key = order.slot
    if isinstance(order, o.Amendment):
        return _KINDS.index(o.Block.__name__), 1, str(_PARTS.index(order.part))
    if key is None or (isinstance(order, o.Clear) and kind == o.Block.__name__):
        return _KINDS.index(kind), 0, key or ""
    if isinstance(order, o.Block):  # As 7.11 tries them: the closest fit first.
        mine, his = order.heading.mine, order.heading.his
        return _KINDS.index(kind), 2, f"{mine or '~'} {his or '~'}"
    return _KINDS.index(kind), 2, "" if kind in _IN_TURN else key.zfill(6)


def _test_place(test: r.Test) -> tuple[int, str]:
    if isinstance(test, r.Is):
        return list(r.Fact).index(test.fact), ""
    return len(r.Fact) + get_args(r.Test).index(type(test)), repr(test)


def _group_place(group: r.AllOf) -> list[tuple[int, str]]:
    return sorted(map(_test_place, set(group)))


class _Pen:
    def __init__(self, directory: Directory | None, full_names: bool = False) -> None:
        self._directory, self._full_names = directory, full_names

    def order(self, order: o.Order) -> Iterator[str]:
        match order:
            case o.Press(headline, text, alias):
                yield f"Press: {headline}"
                yield from text.splitlines()
                if alias is not None:
                    yield f"Signed: {alias or 'anonymous'}"
                yield "End press"
            case o.Block():
                yield f"Routine: {order.heading}"
                for part in _PARTS:
                    yield from self._part(order, part)
            case o.Amendment(part, block):
                yield from self._part(block, part) or [f"{part.title()}: none"]
            case o.Clear():
                yield self._clear(order)
            case o.Challenge() | o.Withdraw() | o.Refuse() | o.Choose() | o.Appoint() | o.Vote():
                yield f"{type(order).__name__}: {self._affair(order)}"
            case _:
                yield self._line(order)

    def _affair(
        self, order: o.Challenge | o.Withdraw | o.Refuse | o.Choose | o.Appoint | o.Vote
    ) -> str:
        match order:
            case o.Challenge(whom, terms, grievance):
                return ", ".join(filter(None, [self._man(whom), write_terms(terms), grievance]))
            case o.Choose(whom, weapon):
                return f"{weapon} v {self._man(whom)}"
            case o.Appoint(whom, school, other):
                place = f" in place of {self._man(other)}" if other else ""
                return f"{self._man(whom)} to school {school}{place}"
            case o.Vote(stance, number, parties):
                return f"{number or ' v '.join(map(self._man, parties or ()))} {stance}".strip()
        return self._man(order.whom)

    def _line(
        self,
        order: o.Seconds | o.Offer | o.Week | o.FallbackWeek | o.Note | o.Decline | o.Weapons
        | o.Aim | o.Shots,
    ) -> str:  # fmt: skip
        match order:
            case o.Seconds(men, against):
                keyword = f"Seconds v {self._man(against)}" if against else "Seconds"
                return f"{keyword}: {self._men(men)}"
            case o.Offer(men):
                return f"Offer to second: {self._men(sorted(men))}"
            case o.Week(week, activity):
                return f"Week {week}: {write_activity(activity)}"
            case o.FallbackWeek(week, activity):
                return f"Fallback week {week}: {write_activity(activity)}"
            case o.Note(text):
                return f"GM: {' '.join(text.split())}"
            case o.Decline(tests):
                return f"Decline: {self.tests(tests)}"
            case o.Weapons(preferred):
                return f"Weapon: {', '.join(weapon or 'regimental' for weapon in preferred)}"
            case o.Aim(target):
                return f"Aim: {target}"
            case o.Shots(count):
                return f"Shots: {count}"
        assert_never(order)

    def _clear(self, order: o.Clear) -> str:
        kind, which = order.kind, order.which
        every, one = _CLEARED.get(kind, (kind, ""))
        if not which:
            return f"{every}: none"
        if kind == o.Choose.__name__:
            return f"Choose: none v {self._man(which)}"
        if kind == o.Challenge.__name__:
            return f"Withdraw: {self._man(which)}"
        return f"{one.format(self._man(which) if kind == o.Seconds.__name__ else which)}: none"

    def _part(self, block: o.Block, part: str) -> list[str]:
        match part:
            case "surrender" if block.surrender:
                return [f"Surrender: {self.tests(block.surrender)}"]
            case "initial" if block.initial:
                return [f"Initial: {self.choice(block.initial)}"]
            case "conditionals":
                return [self.conditional(one) for one in block.conditionals]
            case "default" if block.default:
                return [f"Default: {self.choice(block.default)}"]
        return []

    def conditional(self, conditional: r.Conditional) -> str:
        return f"{self._group(conditional.when)}: {self.choice(conditional.choice)}"

    def choice(self, choice: r.Choice) -> str:
        options = []
        for option in choice:
            text = "-".join("*-" * step.starred + step.routine for step in option.steps)
            text += " then return to default" * option.then_default
            if option.when or len(choice) > 1:
                text += f" vs {self._group(option.when) or 'anything else'}"
            options.append(text)
        return ", ".join(options)

    def tests(self, tests: r.AnyOf) -> str:
        return ", ".join(dict.fromkeys(map(self._group, sorted(tests, key=_group_place))))

    def _group(self, group: r.AllOf) -> str:
        return " and ".join(map(self._test, sorted(set(group), key=_test_place)))

    def _test(self, test: r.Test) -> str:
        match test:
            case r.Is(fact):
                return fact.value
            case r.OfClass(classes):
                return f"DC {' or '.join(map(str, sorted(classes)))}"
            case r.Holding(weapon):
                return weapon.value
            case r.Facing(whom):  # An id such as FB or JB would be read as a test.
                return self._man(whom, in_full=not vocabulary().isdisjoint(words(whom)))
            case r.Comparison(quantity, sign, number):
                return f"{quantity} {sign} {number}"
            case r.Pattern(actions):
                return "-".join(actions)

    def _men(self, men: Iterable[str]) -> str:
        return ", ".join(map(self._man, men)) or "none"

    def _man(self, who: str, in_full: bool = False) -> str:
        if self._directory and (in_full or self._full_names):
            name = self._directory.name_of(who)
            if self._directory.fitting(name) == [who]:  # A dead man may have a living namesake.
                return name
        return who
