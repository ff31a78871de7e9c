"""A duel with pistols (section 8)."""

from collections.abc import Sequence
from enum import StrEnum
from math import ceil

from msgspec import Struct

from pbm.rules.characters import Character
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Firing, Target, Until
from pbm.rules.duelling.house import PistolRules
from pbm.rules.duelling.tarot import FOOL, Card, Suit, deal
from pbm.rules.orders import PistolTerms


class Result(StrEnum):
    JAM = "jam"
    MISS = "miss"
    GRAZE = "graze"
    HIT = "hit"


class Shot(Struct, frozen=True, kw_only=True):
    exchange: int
    by: str
    card: Card
    result: Result
    firearms: int  # As he fired, after any penalty.
    agility: int
    damage: int = 0  # As reckoned, even past the endurance left.
    place: str | None = None  # Where it struck.
    critical: bool = False
    ruled: bool = False  # The GM played the Fool on it.


class Gunplay(Struct, frozen=True):
    terms: PistolTerms
    shots: tuple[Shot, ...]
    allowed: int  # The most exchanges that the offended party would have.


class Marksman(Struct, frozen=True):
    man: Character
    aim: Target
    jams: int  # How many of his first shots the GM has played the Fool on.


class Stack(Struct, frozen=True):
    """Cards and a first shot that are fixed beforehand, for a rehearsal."""

    cards: tuple[Card, ...] = ()
    first: str | None = None


_PLACES = {
    Suit.STAVES: ("lower leg",),
    Suit.SWORDS: ("thigh", "hip"),
    Suit.CHALICES: ("chest", "stomach"),
    Suit.COINS: ("head", "shoulder", "firing arm"),
}


def result_of(card: Card, paces: int, firearms: int, agility: int, rules: PistolRules) -> Result:
    """What the card makes of a shot (8.3-8.5)."""
    if card == FOOL:
        return Result.JAM
    if card.suit is Suit.TRUMPS:
        if card.value > paces:
            return Result.HIT
        return Result.GRAZE if card.value > paces - agility else Result.MISS
    if card.value < ceil(paces * rules.short_share) or card.value > firearms + agility:
        return Result.MISS
    return Result.GRAZE if card.value > firearms else Result.HIT


def loss(man: Character, shots: Sequence[Shot]) -> int:
    return min(sum(shot.damage for shot in shots if shot.by != man.id), man.endurance)


def shoot(
    men: tuple[Marksman, Marksman],
    terms: PistolTerms,
    allowed: int,
    rules: PistolRules,
    dice: Dice,
    stack: Stack,
) -> Gunplay:
    """Fights a duel with pistols. The offended party comes first in `men`."""
    deck, turns = iter(deal(dice, stack.cards)), terms.firing is Firing.TURNS
    if turns and (stack.first or dice.pick(men).man.id) != men[0].man.id:
        men = men[1], men[0]
    enough = {Result.HIT, Result.GRAZE} if terms.until is Until.FIRST_BLOOD else {Result.HIT}
    shots: list[Shot] = []
    for exchange in range(1, allowed + 1):
        for firer, target in (men, men[::-1]):
            hits = [shot for shot in shots if shot.by != firer.man.id and shot.result is Result.HIT]
            if turns and (_is_dead(firer, shots) or any(hit.critical for hit in hits)):
                break
            penalty = rules.wound_penalty if turns and hits else 0
            shots.append(_fire(firer, target.man, next(deck), exchange, terms, penalty, rules))
        if any(shot.result in enough for shot in shots) or any(_is_dead(one, shots) for one in men):
            break
    return Gunplay(terms, tuple(shots), allowed)


def _is_dead(marksman: Marksman, shots: Sequence[Shot]) -> bool:
    return loss(marksman.man, shots) == marksman.man.endurance


def _fire(
    firer: Marksman,
    target: Character,
    card: Card,
    exchange: int,
    terms: PistolTerms,
    penalty: int,
    rules: PistolRules,
) -> Shot:
    firearms, agility = max(firer.man.firearms - penalty, 0), max(firer.man.agility - penalty, 0)
    ruled = exchange <= firer.jams
    result = Result.JAM if ruled else result_of(card, terms.paces, firearms, agility, rules)
    grave = ceil(target.full_endurance * rules.critical)
    factor = {Result.GRAZE: rules.graze_factor, Result.HIT: rules.hit_factor}.get(result, 0)
    damage = card.value * factor
    if result is Result.HIT and card.suit is Suit.TRUMPS:
        damage = max(damage, grave)
    places = _PLACES.get(card.suit, (firer.aim.value,))
    return Shot(
        exchange=exchange,
        by=firer.man.id,
        card=card,
        result=result,
        firearms=firearms,
        agility=agility,
        damage=damage,
        ruled=ruled,
        place=places[card.value % len(places)] if result in (Result.GRAZE, Result.HIT) else None,
        critical=result is Result.HIT and damage >= grave,
    )
