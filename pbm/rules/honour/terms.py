"""Whose terms stand, and what each man holds under them (4.3-4.6, 8.1)."""

from collections.abc import Iterable, Mapping

from pbm.rules.characters import Character
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.events import Arming
from pbm.rules.house import Rules
from pbm.rules.orders import Terms
from pbm.rules.standing import Standing
from pbm.rules.world import Cause


def by_precedence(causes: Iterable[Cause], men: Mapping[str, Character]) -> list[Cause]:
    """One pair's causes, the offended party's first: the earlier challenge, else the oldest."""
    return sorted(
        causes,
        key=lambda cause: (
            (0, cause.named.timestamp()) if cause.named else (1, 0),
            cause.number or 0,
            cause.arose,
            cause.week,
            -men[cause.holder].sl,
            cause.holder,
        ),
    )


def week_of(cause: Cause, month: str, rules: Rules) -> int:
    """A duel that was held over keeps its weapons, but not its week (4.7)."""
    return (cause.terms.week if cause.due == month else None) or rules.cause.default_week


def consents(challenged: Character, his_orders: Standing, challenger: str, rules: Rules) -> bool:
    """Whether the challenged man has agreed to pistols (8.1)."""
    return Weapon.PISTOLS in (his_orders.chosen(challenger), *his_orders.weapons(challenged, rules))


def weapons_under(
    terms: Terms,
    sword: Weapon,
    challenger: str,
    challenged: Character,
    his_orders: Standing,
    rules: Rules,
) -> tuple[Weapon, Weapon, Arming]:
    """The challenger's weapon and then his opponent's. `sword` is the challenger's default."""
    if terms.pistols:
        if consents(challenged, his_orders, challenger, rules):
            return Weapon.PISTOLS, Weapon.PISTOLS, Arming.TERMS
        return sword, sword, Arming.NO_CONSENT
    if len(terms.swords) < 2:
        both = terms.swords[0] if terms.swords else sword
        return both, both, Arming.TERMS
    wishes = [his_orders.chosen(challenger), *his_orders.weapons(challenged, rules)]
    best = max(terms.swords, key=challenged.expertise.__getitem__)
    picked = next((wish for wish in wishes if wish and wish in terms.swords), best)
    return terms.swords[1 - terms.swords.index(picked)], picked, Arming.PICKED
