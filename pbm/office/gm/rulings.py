"""The GM's rulings: reading one, logging it, and undoing it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pbm.codec import encode
from pbm.errors import PbmError
from pbm.office.book import book_of
from pbm.office.game import Game
from pbm.orders.gm_commands import FORMS
from pbm.orders.reader import Unreadable, read_heading, read_terms
from pbm.render.problems import word_problem
from pbm.rules import rulings as r
from pbm.rules.month import press_items
from pbm.rules.months import month_name
from pbm.rules.orders import Block, Terms
from pbm.store.log import StoredRuling
from pbm.text import did_you_mean, plain, words_of

_LONGEST_NAME = 8  # In words.
_BETWEEN_MEN = ("v", "v.", "vs", "vs.", "versus", "against", "and", "&")


def rule(game: Game, words: Sequence[str], why: str = "") -> StoredRuling:
    why = " ".join(why.split())
    words = words_of(words[0]) if len(words) == 1 else words
    with game.transaction():
        month = game.month.month
        try:
            ruling = _read(game, [plain(word) for word in words], why)
        except Unreadable as error:
            raise PbmError(
                word_problem(game.printer, error.problem.kind, error.problem.details)
            ) from None
        if isinstance(ruling, r.Spare | r.Spike):  # Made twice, it would need undoing twice.
            for earlier in game.store.rulings.of_month(month):
                if earlier.ruling == ruling and not earlier.undone:
                    return earlier
        stored = StoredRuling(
            month=month,
            made=game.now,
            text=" ".join(words),
            why=why,
            content=encode(ruling).decode(),
        )
        number = game.store.rulings.put(stored)
        game.report(f"Ruling {number} on {month}: {stored.text} ({why or 'no reason given'}).")
    return replace(stored, number=number)


def undo(game: Game, number: int) -> StoredRuling:
    with game.transaction():
        month = game.month.month
        found = [
            one
            for one in game.store.rulings.of_month(month)
            if one.number == number and not one.undone
        ]
        if not found:
            raise PbmError(
                f"No ruling {number} stands in {month_name(month)}. `pbm rule list` shows those "
                "that do; one on a published month needs `pbm reopen` first."
            )
        game.store.rulings.put(replace(found[0], undone=game.now))
        game.report(f"Ruling {number} was undone.")
    return found[0]


def _read(game: Game, words: Sequence[str], why: str) -> r.Ruling:
    verb, *rest = words or [""]
    verb = verb.lower().rstrip(":")
    match [verb, *rest]:
        case ["cause" | "void", _, _, *_]:
            one, other, more = _two(game, rest)
            if not more:
                return r.GrantCause(one, other) if verb == "cause" else r.VoidPair(one, other)
        case ["vote", number, stance] if _is_stance(stance):
            return r.SettleVote(_challenge(game, number), stance.lower() == "for")
        case ["vote", stance, number] if _is_stance(stance):
            return r.SettleVote(_challenge(game, number), stance.lower() == "for")
        case ["terms", _, _, _, *_]:
            one, other, terms = _two(game, rest)
            return r.SetTerms(one, other, _terms(game, " ".join(terms)))
        case ["block", _, _, *_]:
            who, heading = _first_man(game, rest, spare=1)
            return _block(game, who, " ".join(heading))
        case ["fool" | "spare", *name] if name:
            kind: Callable[[str], r.Ruling] = r.PlayFool if verb == "fool" else r.Spare
            return kind(_living(game, " ".join(name)))
        case ["sp", *name, points] if name:
            return r.AwardPoints(game.directory.id_of(" ".join(name)), _whole(points), why)
        case ["spike", number] | ["spike", "item", number]:
            return _spike(game, _whole(number))
    if verb in FORMS:
        raise PbmError(f"Write that ruling as: {FORMS[verb]}.")
    hint = did_you_mean(verb, FORMS) or f" The rulings are: {'; '.join(FORMS.values())}."
    raise PbmError(f'"{verb}" is not a ruling.{hint}')


def _is_stance(word: str) -> bool:
    return word.lower() in ("for", "against")


def _whole(word: str) -> int:
    try:
        return int(word.removeprefix("#").rstrip(",:") if len(word) < 10 else "")
    except ValueError:
        raise PbmError(
            f'"{word}" is not a whole number that a ruling can use. Write one like 3 or -2.'
        ) from None


def _living(game: Game, name: str) -> str:
    who = game.directory.id_of(name)
    if not game.world.characters[who].alive:
        raise PbmError(
            f"{game.name(who)} was dead or retired before this month began. Change his location in "
            "the roster, or take last month back with `pbm reopen`."
        )
    return who


def _first_man(game: Game, words: Sequence[str], spare: int) -> tuple[str, Sequence[str]]:
    """The longest name that the words begin with, if it leaves `spare` of them, and the rest."""
    for end in range(min(len(words) - spare, _LONGEST_NAME), 1, -1):
        if len(game.directory.fitting(" ".join(words[:end]))) == 1:
            return _living(game, " ".join(words[:end])), words[end:]
    return _living(game, words[0].rstrip(",:")), words[1:]


def _two(game: Game, words: Sequence[str]) -> tuple[str, str, Sequence[str]]:
    """The two men whom the words begin with, and the rest."""
    one, rest = _first_man(game, words, spare=1)
    if len(rest) > 1 and rest[0].lower() in _BETWEEN_MEN:
        rest = rest[1:]
    other, rest = _first_man(game, rest, spare=0)
    if one == other:
        raise PbmError(f"Both names mean {game.name(one)}. Name two men.")
    return one, other, rest


def two_men(game: Game, text: str) -> tuple[str, str]:
    if len(words := words_of(text)) > 1:
        one, other, more = _two(game, words)
        if not more:
            return one, other
    raise PbmError('Name the two men, as in "AB v CD".')


def _challenge(game: Game, word: str) -> int:
    number, numbers = _whole(word), [one.number for one in book_of(game).docket.challenges]
    if number not in numbers:
        open_ones = f"Those open are {', '.join(map(str, numbers))}" if numbers else "None is open"
        raise PbmError(f"There is no challenge {number} this month. {open_ones}.")
    return number


def _terms(game: Game, text: str) -> Terms:
    terms = read_terms(text, game.rules)
    if terms == Terms():
        raise PbmError('Those terms name no week and no weapon. Write them like "week 2, sabre".')
    return terms


def _block(game: Game, who: str, text: str) -> r.PickBlock:
    heading = read_heading(text)
    headings = [block.key for block in book_of(game).orders(who).every(Block)]
    if str(heading) not in headings:
        his = f"His are: {'; '.join(headings)}" if headings else "He has sent none"
        raise PbmError(f'{game.name(who)} has no routine block headed "{heading}". {his}.')
    return r.PickBlock(who, heading)


def _spike(game: Game, number: int) -> r.Spike:
    orders = {man.id: book_of(game).orders(man.id) for man in game.world.living}
    items = press_items(game.world, orders)
    if not 1 <= number <= len(items):
        listed = "; ".join(f"{item.number}, {item.press.headline}" for item in items) or "none"
        raise PbmError(f"There is no press item {number}. This month's are: {listed}.")
    return r.Spike(items[number - 1].who, items[number - 1].press.headline)
