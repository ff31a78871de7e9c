"""Rolling a character for someone who asks to join, and giving him the rest of that letter."""

from collections.abc import Mapping

from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.common.text import fold
from pbm.mail.letter import Letter
from pbm.office.game import Game
from pbm.office.letters.applying import apply_letter, understand
from pbm.office.letters.senders import open_letter, texts_of
from pbm.office.roster.changing import by_column, import_roster
from pbm.office.roster.next_month import here_or_coming, month_of_effect
from pbm.orders.reader import skim
from pbm.roster.ids import id_for, initials, numbered
from pbm.roster.importing import Plan
from pbm.roster.sheets import form_of
from pbm.rules.dice import Dice
from pbm.rules.requests import Join
from pbm.store.letters import LetterState, StoredLetter, Why

_BEGINNER = {"sl": 1, "crowns": 50}


def asks_to_join(game: Game, letter: Letter) -> Join | None:
    """The letter's request to join, if it has one.

    A likely wish is enough: a stranger cannot be asked, and the GM has the last word.
    """
    readings = [skim(text, game.rules) for text in (*texts_of(letter), letter.subject)]
    readings += [skim(one.text, game.rules) for reading in readings for one in reading.offered]
    requests = [asked.request for reading in readings for asked in reading.requests]
    return next((request for request in requests if isinstance(request, Join)), None)


def enrol(
    game: Game, stored: StoredLetter, letter: Letter, edits: Mapping[str, object]
) -> tuple[Plan, str]:
    """Adds the newcomer to the roster. Returns what was done, and the month in which he arrives.

    `edits` are roster cells.
    """
    request, month = asks_to_join(game, letter), month_of_effect(game)
    asked = request.name if request else ""
    if stored.why is Why.JOIN:
        asked = stored.detail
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
    plan = import_roster(game, form_of(row, own), month)
    letters = game.store.letters
    letters.change(stored.id, state=LetterState.APPLIED)
    # If this letter is only a Yes, his wish and his orders were in an earlier one.
    confirmed = game.store.offers.taken_by(stored.who or "", stored.id)
    for one in (*(letters.get(offer.letter) for offer in confirmed), stored):
        if one and not _spoke_for_another(game, one):
            letters.change(one.id, newcomer=plan.patches[0].id)
    apply_first_letters(game)
    return plan, month


def apply_first_letters(game: Game) -> None:
    """Applies the rest of each accepted letter to join, once the new man is in Paris."""
    for stored in game.store.letters.of_newcomers():
        if man := game.world.characters.get(str(stored.newcomer)):
            letter, month = open_letter(game, stored), game.month_for(stored.arrived)
            found = understand(game, stored, letter, man, month)
            receipt = found.receipt
            talk = [line for line in receipt.ignored if line.sort != "courtesy"]
            if found.orders or found.requests or receipt.errors or receipt.offered or talk:
                unapplied = replace(stored, state=LetterState.HELD, why=None, detail="")
                apply_letter(game, unapplied, letter, man, month)
            else:
                game.store.letters.change(stored.id, who=man.id)


def _spoke_for_another(game: Game, stored: StoredLetter) -> bool:
    """Whether the letter's orders were taken for another man of the same player.

    That happens when a player asks for a second man.
    """
    entries = game.store.entries.of_month(stored.month) if stored.month else []
    writer = game.world.characters.get(stored.who or "")
    return bool(writer and writer.alive) or any(
        (one.who, one.arrived) == (stored.who, stored.arrived) for one in entries
    )


def _beginner(game: Game, stored: StoredLetter) -> dict[str, int]:
    dice = Dice(game.seed("newcomer", str(stored.number)))
    qualities = ("strength", "constitution", "expertise")
    return {quality: dice.total(3, 6) for quality in qualities} | _BEGINNER
