"""What stands for a man: a fold over his orders, in order of arrival."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar, get_args

from msgspec.structs import replace

from pbm.rules.characters import Character, regimental_weapon
from pbm.rules.court.house import Occasion
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.routines import AT_RANDOM, CATCH_ALL, DEFAULT_SURRENDER, Heading
from pbm.rules.house import Rules
from pbm.rules.orders import (
    Amendment,
    Attend,
    Block,
    Choose,
    Clear,
    Decline,
    Entry,
    FallbackWeek,
    Offer,
    Order,
    Slot,
    Weapons,
    Week,
    tag_of,
)

T = TypeVar("T", bound=Order)

_KINDS = {tag_of(kind): kind for kind in get_args(Order)}
_PLACES = {name: place for place, name in enumerate(_KINDS)}
_DEFAULT_BLOCK = Block(surrender=DEFAULT_SURRENDER, initial=AT_RANDOM, default=AT_RANDOM)


class Fit(StrEnum):
    """Where the routine that a man fights by came from (7.11)."""

    OWN = "own"
    RULED = "ruled"
    NONE_SENT = "none sent"
    NONE_FITS = "none fits"


class Default(StrEnum):
    """A part of the default orders (7.12)."""

    DECLINE = "decline"
    SURRENDER = "surrender"
    WEAPON = "weapon"
    ROUTINE = "routine"


class Standing:
    """One man's orders, each in its slot. A later order takes the slot of an earlier."""

    def __init__(self, orders: Iterable[Order] = ()) -> None:
        self._slots: dict[Slot, Order] = {}
        for order in orders:
            self.take(order)

    def take(self, order: Order) -> None:
        if isinstance(order, Amendment):
            catch_all = self.one(Block, str(CATCH_ALL)) or Block()
            amended = replace(catch_all, **{order.part: getattr(order.block, order.part)})
            self.take(Clear.of(Block, amended.key) if amended == Block() else amended)
        elif not isinstance(order, Clear):
            for slot in order.displaces:
                self._slots.pop(slot, None)
            self._slots[order.slot] = order
        elif order.which is None:
            self._slots = {slot: one for slot, one in self._slots.items() if slot[0] != order.kind}
        else:
            self._slots.pop(order.slot, None)

    def drop(self, order: Order) -> None:
        self._slots.pop(order.slot, None)

    def then(self, orders: Iterable[Order]) -> "Standing":
        return Standing([*self._slots.values(), *orders])

    @property
    def orders(self) -> list[Order]:
        """All that stand, by kind and then by key."""
        slots = sorted(self._slots, key=lambda slot: (_PLACES[slot[0]], (slot[1] or "").zfill(6)))
        return [self._slots[slot] for slot in slots]

    @property
    def as_sent(self) -> list[Order]:
        """All that stand, in the order in which their slots were first filled."""
        return list(self._slots.values())

    def one(self, kind: type[T], key: str = "") -> T | None:
        order = self._slots.get((tag_of(kind), key))
        return order if isinstance(order, kind) else None

    def every(self, kind: type[T]) -> list[T]:
        return [order for order in self._slots.values() if isinstance(order, kind)]

    def week(self, week: int, occasion: Occasion | None = None) -> Week | FallbackWeek | None:
        """His order for that week of a month with that occasion."""
        if order := self.one(Week, str(week)):
            return order
        if self.every(Week):  # A man who has sent any week has no fallback.
            return None
        if occasion:
            return self._fallbacks_around(occasion).get(week)
        return self.one(FallbackWeek, str(week))

    def _fallbacks_around(self, occasion: Occasion) -> dict[int, FallbackWeek]:
        """`attend` moves to the occasion's week (21.1), and changes places with what was there."""
        plan = {order.week: order for order in self.every(FallbackWeek)}
        attending = {
            week: plan.pop(week) for week in sorted(plan) if isinstance(plan[week].activity, Attend)
        }
        if attending:
            written_for = occasion.week if occasion.week in attending else min(attending)
            if displaced := plan.get(occasion.week):
                plan[written_for] = displaced
            plan[occasion.week] = attending[written_for]
        return plan

    def offers_to_second(self, whom: str) -> bool:
        offer = self.one(Offer)
        return offer is not None and whom in offer.men

    def weapons(self, man: Character, rules: Rules) -> list[Weapon]:
        """His `Weapon:` list, with "regimental" put in or skipped."""
        order, regimental = self.one(Weapons), regimental_weapon(man, rules)
        listed = order.preferred if order else (None, rules.cause.default_weapon)
        return [weapon for one in listed if (weapon := one or regimental)]

    def default_weapon(self, man: Character, rules: Rules) -> Weapon:
        """The first sword on his list (4.5)."""
        swords = (weapon for weapon in self.weapons(man, rules) if weapon is not Weapon.PISTOLS)
        return next(swords, rules.cause.default_weapon)

    def chosen(self, against: str) -> Weapon | None:
        choice = self.one(Choose, against)
        return choice.weapon if choice else None

    @property
    def routines(self) -> list[Block]:
        """His blocks that say how he fences, as a `Surrender:` alone does not."""
        return [block for block in self.every(Block) if _has_moves(block)]

    @property
    def defaults(self) -> list[Default]:
        """Those that act for him, because he has sent nothing of their kind."""
        sent = {
            Default.DECLINE: self.one(Decline),
            Default.SURRENDER: any(block.surrender for block in self.every(Block)),
            Default.WEAPON: self.one(Weapons),
            Default.ROUTINE: self.routines,
        }
        return [default for default, his_own in sent.items() if not his_own]

    def block(self, mine: Weapon, his: Weapon, ruled: Heading | None = None) -> tuple[Block, Fit]:
        """The block that he fights by, with its `Surrender:` filled in (7.11)."""
        headings = [ruled, Heading(mine, his), Heading(mine), Heading(his=his), CATCH_ALL]
        for heading in headings:
            if heading is not None and (block := self.one(Block, str(heading))):
                catch_all = self.one(Block, str(CATCH_ALL)) or Block()
                surrender = block.surrender or catch_all.surrender or DEFAULT_SURRENDER
                block = replace(block, surrender=surrender)
                if heading is ruled:
                    return block, Fit.RULED
                return block, Fit.OWN if _has_moves(block) else self._want_of_a_routine()
        return _DEFAULT_BLOCK, self._want_of_a_routine()

    def _want_of_a_routine(self) -> Fit:
        return Fit.NONE_FITS if self.routines else Fit.NONE_SENT


def _has_moves(block: Block) -> bool:
    return bool(block.initial or block.conditionals or block.default)


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.arrived)


def standings(entries: Iterable[Entry]) -> defaultdict[str, Standing]:
    orders: defaultdict[str, list[Order]] = defaultdict(list)
    for entry in in_order(entries):
        orders[entry.who].append(entry.order)
    return defaultdict(Standing, {who: Standing(his) for who, his in orders.items()})


def lasting(entries: Iterable[Entry]) -> list[Entry]:
    """The fewest entries that carry these orders into next month.

    Each keeps its time, and a `none` is kept too, so that an old letter accepted later cannot
    undo a newer one.
    """
    latest: dict[tuple[str, Slot], Entry] = {}
    for entry in in_order(entries):
        order = entry.order
        if (_KINDS[order.kind] if isinstance(order, Clear) else order).lasting:
            latest.pop((entry.who, order.slot), None)
            latest[entry.who, order.slot] = entry
    return sorted(latest.values(), key=lambda entry: entry.who)
