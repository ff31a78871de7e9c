"""A bout file: two men and their orders, with no game around them."""

import secrets
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.text import did_you_mean, fold
from pbm.common.tomlfile import Table, convert, read_toml
from pbm.house_rules import house_rules
from pbm.orders.reader import read_orders
from pbm.render.printer import Printer
from pbm.render.problems import word_problem
from pbm.roster.fighters import character_from
from pbm.rules.duelling.arms import Firing, Until, Weapon
from pbm.rules.duelling.bout import Bout, Duellist
from pbm.rules.duelling.pistols import Stack
from pbm.rules.duelling.tarot import DECK, Card
from pbm.rules.house import Rules
from pbm.rules.orders import PistolTerms
from pbm.rules.standing import Standing


class _Pistols(Struct, frozen=True):
    style: Firing = Firing.SIMULTANEOUS
    paces: int | None = None
    until: Until = Until.FIRST_BLOOD
    first: Literal["a", "b"] | None = None
    cards: tuple[str, ...] = ()


class _File(Struct, frozen=True):
    a: dict[str, Any]
    b: dict[str, Any]
    seed: str | int | None = None
    pistols: _Pistols | None = None
    rules: dict[str, Any] = {}


class Staged(Struct, frozen=True):
    bout: Bout
    rules: Rules
    seed: str

    @property
    def names(self) -> dict[str, str]:
        return {one.man.id: one.man.name for one in self.bout.men}


def read_bout(printer: Printer, path: Path) -> Staged:
    table = read_toml(path)
    try:
        return _staged(printer, convert(table, _File))
    except PbmError as error:
        raise PbmError(f"In {path.name}, {error}") from None


def _staged(printer: Printer, file: _File) -> Staged:
    rules, pistols = house_rules(file.rules), file.pistols
    a, b = (
        _duellist(printer, side, cells, rules, pistols is not None)
        for side, cells in (("a", file.a), ("b", file.b))
    )
    terms, stack = (_terms(pistols, rules), _stack(pistols)) if pistols else (None, None)
    seed = secrets.token_hex(4) if file.seed is None else str(file.seed)
    return Staged(Bout(a, b, rules, terms, stack), rules, seed)


def _duellist(printer: Printer, side: str, table: Table, rules: Rules, pistols: bool) -> Duellist:
    cells = {"name": f"Monsieur {side.upper()}"} | {key.lower(): table[key] for key in table}
    held, text = cells.pop("weapon", None), convert(cells.pop("orders", ""), str, f"{side}.orders")
    man = character_from(cells, side, rules)
    weapon = None if held is None else convert(held, Weapon, f"{side}.weapon")
    if pistols:
        weapon = Weapon.PISTOLS
    elif weapon is None:
        raise PbmError(f'[{side}] has no weapon. Add a line like: weapon = "rapier"')
    elif weapon is Weapon.PISTOLS:
        raise PbmError(
            f"[{side}] holds pistols. For a pistol duel, add a line that says [pistols]."
        )
    reading = read_orders(text, rules)
    faults = [
        *((one.line, word_problem(printer, one.kind, one.details)) for one in reading.errors),
        *((one.line, f'"{one.text}" is no order. Remove it.') for one in reading.ignored),
    ]
    if faults:
        lines = (f"the orders of [{side}], line {line}: {fault}" for line, fault in sorted(faults))
        raise PbmError("\n".join(lines))
    return Duellist(man, weapon, Standing(read.order for read in reading.orders))


def _terms(pistols: _Pistols, rules: Rules) -> PistolTerms:
    limits = rules.pistols
    paces = limits.paces if pistols.paces is None else pistols.paces
    if not limits.min_paces <= paces <= limits.max_paces:
        raise PbmError(
            f"pistols.paces is {paces}. Give from {limits.min_paces} to {limits.max_paces}."
        )
    return PistolTerms(pistols.style, paces, pistols.until)


def _stack(pistols: _Pistols) -> Stack:
    deck = {name: card for card in DECK for name in (str(card), card.name)}
    by_name = {fold(name).removeprefix("the "): card for name, card in deck.items()}
    cards: list[Card] = []
    for name in pistols.cards:
        card = by_name.get(fold(name).removeprefix("the "))
        if card is None:
            hint = did_you_mean(name, deck) or ' Write it like "7 of Coins".'
            raise PbmError(f'pistols.cards has "{name}", which is no card.{hint}')
        if card in cards:
            raise PbmError(f'pistols.cards has "{name}" twice, and the deck has one. Remove one.')
        cards.append(card)
    return Stack(tuple(cards), pistols.first)
