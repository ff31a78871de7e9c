"""The `Write to WHO:` passages and the `Ignore:` lines of a letter of orders."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import fold
from pbm.mail.letter import Letter
from pbm.mail.quotes import split_text
from pbm.office.game import Game
from pbm.office.letters.carrying import WORDS, carry, tell_outcome
from pbm.office.letters.keywords import OF_ANY_GAME
from pbm.office.passwords import masker
from pbm.orders import limits
from pbm.orders.context import Suggestions
from pbm.orders.faults import clipped
from pbm.orders.parsing.post import (
    Passage,
    ignore_lines,
    names_in_headings,
    passages_in,
    without,
    without_post,
)
from pbm.orders.reader import read_orders
from pbm.render.receipt import Remark
from pbm.rules.characters import Character
from pbm.store.letters import StoredLetter
from pbm.store.post import EVERYONE, IgnoreList, Outcome

_STAND_IN = "Weapon: rapier"  # Any order would do. It is read in a passage's place, never obeyed.
_ALL = {"everyone", "everybody", "all"}
_NOBODY = {"none", "nobody", "no one", "no-one", "noone"}


class Posted(Struct):
    """What a receipt says of the post."""

    answers: list[str] = []
    errors: list[Remark] = []


def send_post(game: Game, stored: StoredLetter, letter: Letter, man: Character) -> Posted:
    """Carries the letter's passages, and keeps its `Ignore:` list."""
    posted = Posted()
    for place, (passage, doubted) in enumerate(_passages(game, letter, man)):
        if place == limits.PASSAGES:
            posted.errors.append(Remark(0, "", _say(game, "too_many_passages", most=place)))
            break
        reader = _one_man(game, passage.whom)
        fault = _fault(game, passage, reader) or (Outcome.DOUBTED if doubted else None)
        posting = carry(game, stored, place, man, reader, passage.text, fault)
        said = tell_outcome(game, posting, masker(game, [man])(passage.whom))
        if posting.outcome in (Outcome.CARRIED, Outcome.NOT_TAKEN, Outcome.WRITER_GONE):
            posted.answers.append(said)
        else:
            posted.errors.append(Remark(0, "", said))
    if game.settings.game.post and man.alive:
        _keep_ignore_list(game, stored, letter, man, posted)
    return posted


def _passages(game: Game, letter: Letter, man: Character) -> Iterator[tuple[Passage, bool]]:
    """Each passage, and whether the words around it put it in doubt.

    They do if an order in its place would not have been obeyed.
    """
    for text in _texts(letter):
        if passages := passages_in(text):
            trial = without(_without_ignore_lists(game, text), passages, _STAND_IN)
            reading = read_orders(
                trial, game.rules, game.directory, writer=man.id, suggestions=Suggestions(0)
            )
            obeyed = {one.line - 1 for one in reading.orders}
            yield from ((one, one.rows.start not in obeyed) for one in passages)


def _texts(letter: Letter) -> list[str]:
    return [letter.body.own, *(split_text(one.text, OF_ANY_GAME).own for one in letter.attached)]


def _one_man(game: Game, name: str) -> Character | None:
    fitting = game.directory.fitting(name) if name else []
    return game.world.characters[fitting[0]] if len(fitting) == 1 else None


def _fault(game: Game, passage: Passage, reader: Character | None) -> Outcome | None:
    if not passage.ended:
        return Outcome.NO_END
    if passage.tangled or heads_a_letter_to_another(game, passage.text, reader):
        return Outcome.TANGLED
    return None


def heads_a_letter_to_another(game: Game, text: str, reader: Character | None) -> bool:
    """Whether a line such as "Letter to Fabre" shows that the rest may be for other eyes."""
    named = (_one_man(game, name) for name in names_in_headings(text[: limits.POST]))
    return any(man and man != reader for man in named)


def _ids(game: Game, names: list[str]) -> list[str] | None:
    """Those whom an `Ignore:` line names, or None if it is not clear."""
    whole = fold(" ".join(names))
    if whole in _ALL:
        return [EVERYONE]
    if whole in _NOBODY:
        return []
    men = [_one_man(game, clipped(name)) for name in names]
    return [man.id for man in men if man] if men and all(men) else None


def _keep_ignore_list(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, posted: Posted
) -> None:
    """The lines of one letter make one list, which replaces that of any earlier letter."""
    lists = [_ids(game, names) for text in _texts(letter) for names in ignore_lines(text).values()]
    if None in lists:
        posted.errors.append(Remark(0, "", _say(game, "ignore_unclear")))
    elif lists:
        kept = game.store.ignore_lists.get(man.id)
        if kept is None or kept.arrived <= stored.arrived:
            men = sorted({who for one in lists for who in one or ()})
            kept = IgnoreList(who=man.id, arrived=stored.arrived, men="\n".join(men))
            game.store.ignore_lists.put(kept)
        ignored = kept.men.splitlines()
        names = [game.directory.name_of(who) for who in ignored]
        posted.answers.append(_say(game, "ignoring", names=names, everyone=EVERYONE in ignored))


def _without_ignore_lists(game: Game, text: str) -> str:
    """An `Ignore:` line that names no men stays, since it may take back the orders beside it."""
    lines = text.split("\n")
    for row, names in ignore_lines(text).items():
        if game.settings.game.post and _ids(game, names) is not None:
            lines[row] = ""
    return "\n".join(lines)


def orders_alone(game: Game, letter: Letter) -> Letter:
    """The letter with its post and its `Ignore:` lists left blank."""

    def blanked(text: str) -> str:
        return without_post(_without_ignore_lists(game, text))

    return replace(
        letter,
        body=replace(letter.body, own=blanked(letter.body.own)),
        attached=tuple(replace(one, text=blanked(one.text)) for one in letter.attached),
    )


def _say(game: Game, macro: str, **details: object) -> str:
    return game.printer.macro(WORDS, macro, **details).strip()
