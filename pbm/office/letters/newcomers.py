"""Rolling a character for someone who asks to join."""

from collections.abc import Mapping

from pbm.errors import PbmError
from pbm.mail.letter import Letter
from pbm.office.game import Game
from pbm.office.letters.senders import texts_of
from pbm.office.roster import (
    by_column,
    here_or_coming,
    import_roster,
    month_of_effect,
)
from pbm.orders.reader import skim
from pbm.remedies import Remedy
from pbm.roster.ids import id_for, initials, numbered
from pbm.roster.importing import Plan
from pbm.roster.sheets import form_of
from pbm.rules.dice import Dice
from pbm.rules.requests import Join
from pbm.store.letters import StoredLetter, Why
from pbm.text import fold

_BEGINNER = {"sl": 1, "crowns": 50}


def asks_to_join(game: Game, letter: Letter) -> Join | None:
    """A likely wish is enough: a stranger cannot be asked, and the GM has the last word."""
    readings = [skim(text, game.rules) for text in (*texts_of(letter), letter.subject)]
    readings += [skim(one.text, game.rules) for reading in readings for one in reading.offered]
    requests = [asked.request for reading in readings for asked in reading.requests]
    return next((request for request in requests if isinstance(request, Join)), None)


def enrol(
    game: Game, stored: StoredLetter, letter: Letter, edits: Mapping[str, object]
) -> tuple[Plan, str]:
    """What was done, and the month in which he arrives. `edits` are roster cells."""
    request, month = asks_to_join(game, letter), month_of_effect(game)
    asked = stored.detail if stored.why is Why.JOIN else request.name if request else ""
    own = game.settings.game.columns
    edits, men = by_column(edits, own), here_or_coming(game)
    name = str(edits.get("name") or asked)
    if not name or any(man.alive and fold(man.name) == fold(name) for man in men):
        fault = f"asks for the name {name}, which is taken" if name else "gives him no name"
        raise PbmError(
            f"Letter {stored.number} {fault}.", Remedy.NAME_NEWCOMER, number=stored.number
        )
    taken = {fold(man.id) for man in men}
    known = game.households.at(letter.sender)
    email = ", ".join(known[0].emails) if known else letter.sender
    row: dict[str, object] = {"name": name, "email": email}
    if game.rules.society.enabled:  # The import rolls for him.
        row["id"] = id_for(name, taken, game.rules)
    else:
        row |= {"id": numbered(initials(name), taken), **_beginner(game, stored)}
    row |= by_column(game.settings.game.newcomer, own) | edits
    if fold(str(row["id"])) in taken:
        raise PbmError(f"The id {row['id']} is taken. Choose another.")
    return import_roster(game, form_of(row, own), month), month


def _beginner(game: Game, stored: StoredLetter) -> dict[str, int]:
    dice = Dice(game.seed("newcomer", str(stored.number)))
    qualities = ("strength", "constitution", "expertise")
    return {quality: dice.total(3, 6) for quality in qualities} | _BEGINNER
