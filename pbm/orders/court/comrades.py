"""`Stand by:`, which names the comrade whom a man will try to save at the front (22.3)."""

from pbm.orders.declaration import OrderKind, Shape
from pbm.orders.fields import Blank
from pbm.orders.situation import LetterSoFar, Vetted, refuse, warn
from pbm.rules.court.orders import StandBy


def _vet(order: StandBy, letter: LetterSoFar) -> Vetted | None:
    men = letter.situation.world.characters
    man, comrade = men[letter.situation.who], men[order.whom]
    if comrade is man or not comrade.alive:
        return refuse("court.no_comrade")
    if man.in_paris or comrade.in_paris:
        return warn(order, "court.not_side_by_side", name=comrade.name)
    return None


STAND_BY = OrderKind(
    name="stand_by",
    blanks=lambda facts: [Blank("Stand by", (facts.man(),))],
    stores=StandBy,
    takes="the comrade whom you would try to save at the front",
    example="Stand by: PdV",
    shape=Shape.MAN,
    everyday=True,
    read=lambda context, key, value: [StandBy(context.man(value["name"]))],
    vet=_vet,
    write=lambda order, spell: f"Stand by: {spell.man(order.whom)}",
)
