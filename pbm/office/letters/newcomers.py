"""Rolling a character for someone who asks to join."""

from collections.abc import Mapping
from itertools import count

from pbm.errors import PbmError
from pbm.mail.letter import Letter
from pbm.office.game import Game
from pbm.office.letters.senders import texts_of
from pbm.office.roster import amend, arriving, month_of_effect, world_in
from pbm.orders.reader import skim
from pbm.remedies import Remedy
from pbm.roster.cells import RESERVED_IDS
from pbm.roster.columns import column_of, unknown_column
from pbm.roster.importing import Plan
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
    edits, men = _by_column(edits), [*world_in(game, month).characters.values(), *arriving(game)]
    name = str(edits.get("name") or asked)
    if not name or any(man.alive and fold(man.name) == fold(name) for man in men):
        fault = f"asks for the name {name}, which is taken" if name else "gives him no name"
        raise PbmError(
            f"Letter {stored.number} {fault}.", Remedy.NAME_NEWCOMER, number=stored.number
        )
    dice = Dice(game.seed("newcomer", str(stored.number)))
    rolled = {
        quality: sum(1 + dice.below(6) for _ in range(3))
        for quality in ("strength", "constitution", "expertise")
    }
    taken = {fold(man.id) for man in men}
    known = game.households.at(letter.sender)
    email = ", ".join(known[0].emails) if known else letter.sender
    row: dict[str, object] = {"id": _initials(name, taken), "name": name, "email": email}
    row = {**row, **rolled, **_BEGINNER, **_by_column(game.settings.game.newcomer), **edits}
    if fold(str(row["id"])) in taken:
        raise PbmError(f"The id {row['id']} is taken. Choose another.")
    return amend(game, [row], month), month


def _by_column(cells: Mapping[str, object]) -> dict[str, object]:
    """Under the roster's own headings, so that "Str" takes the place of the rolled strength."""
    if unknown := [heading for heading in cells if not column_of(heading)]:
        raise PbmError(unknown_column(unknown[0]))
    return {str(column_of(heading)): value for heading, value in cells.items()}


def _initials(name: str, taken: set[str]) -> str:
    words = [fold(word) for word in name.replace("'", " ").replace("-", " ").split()]
    letters = "".join(word[0] for word in words if word[:1].isascii() and word[:1].isalpha())
    stem = (letters.upper()[:4] if len(letters) > 1 else f"M{letters.upper()}") or "M"
    candidates = (stem if n == 1 else f"{stem}{n}" for n in count(1))
    return next(id for id in candidates if fold(id) not in {*taken, *RESERVED_IDS, "gm"})
