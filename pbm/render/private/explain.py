"""Why each thing happened to a man, by rule number."""

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.render.printer import Printer
from pbm.render.private.dossier import concerned, happening, telling_of
from pbm.render.private.order_wording import Speller
from pbm.render.private.seen import SeenDuel, seen
from pbm.render.private.telling import Reader
from pbm.rules.duelling.bout import Side
from pbm.rules.duelling.pistols import Shot
from pbm.rules.events import Event, Record
from pbm.rules.honour.events import Duel
from pbm.rules.house import Rules
from pbm.rules.months import month_name


class Secrets(Struct, frozen=True):
    """What a principal may not know of his duel."""

    me: Side
    him: Side
    shots: tuple[Shot, ...]
    his_view: SeenDuel


def explain(
    printer: Printer,
    record: Record,
    rules: Rules,
    who: str,
    speller: Speller,
    *,
    secrets: bool = False,
) -> str:
    """Fit to be pasted to the player, unless `secrets` is asked for."""
    if who not in record.before.characters:
        raise PbmError(
            f"{who} was not in the game in {month_name(record.month)}. Try a later month."
        )

    def hidden(event: Event) -> object:
        if not secrets:
            return None
        if not (isinstance(event, Duel) and who in event.parties):
            return telling_of(event).secrets(event)
        me, him = event.outcome.sides
        if him.who == who:
            me, him = him, me
        shots = event.outcome.gunplay.shots if event.outcome.gunplay else ()
        return Secrets(me, him, shots, seen(event, him.who, record.month, rules, speller))

    man = record.before.characters[who]
    reader = Reader(man, record.before, rules, speller)
    return printer.render(
        "private/explain.txt.j2",
        man=man,
        month=record.month,
        steps=[(happening(event, reader), hidden(event)) for event in concerned(record)[who]],
        names={one.id: one.name for one in record.after.characters.values()},
        rules=rules,
        with_secrets=secrets,
    )
