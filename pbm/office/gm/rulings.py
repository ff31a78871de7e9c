"""The GM's rulings: reading one, logging it, and undoing it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from pbm.common.codec import encode
from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.common.text import did_you_mean, plain, words_of
from pbm.office.batches import word_batch
from pbm.office.game import Game, State
from pbm.office.order_book import order_book_of
from pbm.office.outbox.post import post
from pbm.orders.gm_commands import FORMS, ruling_in
from pbm.orders.reader import Unreadable, read_heading, read_terms
from pbm.render.mails import write_mail
from pbm.render.problems import word_problem
from pbm.rules import rulings as r
from pbm.rules.common_steps import press_items
from pbm.rules.court.events import Denounced
from pbm.rules.events import Record
from pbm.rules.months import month_name
from pbm.rules.orders import Block, Terms
from pbm.store.log import StoredRuling
from pbm.store.outbox import Kind

_LONGEST_NAME = 8  # In words.
_LONGEST_NUMBER = 9  # In characters.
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
        _warn_duellists(game, made := replace(stored, number=number))
    return made


def undo(game: Game, number: int) -> StoredRuling:
    with game.transaction():
        month = game.month.month
        found = [
            one
            for one in game.store.rulings.of_month(month)
            if one.number == number and not one.undone
        ]
        if not found:
            raise PbmError(f"No ruling {number} stands in {month_name(month)}.", Remedy.SEE_RULINGS)
        game.store.rulings.put(undone := replace(found[0], undone=game.now))
        _warn_duellists(game, undone)
        game.report(f"Ruling {number} was undone.")
    return found[0]


def _read(game: Game, words: Sequence[str], why: str) -> r.Ruling:
    if found := ruling_in(words):
        rest = words_of(said.text) if (said := found.find("text")) else []
        match [found.which, *rest]:
            case ["gm_cause" | "gm_void" as kind, _, _, *_]:
                one, other, more = _two(game, rest)
                if not more:
                    return (r.GrantCause if kind == "gm_cause" else r.VoidPair)(one, other)
            case ["gm_duel", _, _, *_]:
                return _duel(game, *_two(game, rest))
            case ["gm_vote"]:
                upheld = found["gm_side"].text.lower() == "for"
                return r.SettleVote(_challenge(game, found["digits"].text), upheld)
            case ["gm_terms", _, _, _, *_]:
                one, other, terms = _two(game, rest)
                return r.SetTerms(one, other, _terms(game, " ".join(terms)))
            case ["gm_block", _, _, *_]:
                who, heading = _first_man(game, rest, spare=1)
                return _block(game, who, " ".join(heading))
            case ["gm_fool", *name]:
                return r.PlayFool(_living(game, " ".join(name)))
            case ["gm_spare", *name]:
                return r.Spare(_living(game, " ".join(name)))
            case ["gm_sp", *name, points] if name:
                return r.AwardPoints(game.directory.id_of(" ".join(name)), _whole(points), why)
            case ["gm_spike"]:
                return _spike(game, _whole(found["digits"].text))
    verb = words[0].lower().rstrip(":") if words else ""
    if verb in FORMS:
        raise PbmError(f"Write that ruling as: {FORMS[verb]}.")
    hint = did_you_mean(verb, FORMS) or f" The rulings are: {'; '.join(FORMS.values())}."
    raise PbmError(f'"{verb}" is not a ruling.{hint}')


def _whole(word: str) -> int:
    if len(word) <= _LONGEST_NUMBER:
        with suppress(ValueError):
            return int(word.removeprefix("#").rstrip(",:"))
    raise PbmError(f'"{word}" is not a whole number that a ruling can use. Write one like 3 or -2.')


def _living(game: Game, name: str) -> str:
    who = game.directory.id_of(name)
    if not game.world.characters[who].alive:
        raise PbmError(
            f"{game.name(who)} was dead or retired before this month began. Change his location in "
            "the roster.",
            Remedy.REOPEN,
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
    number, numbers = _whole(word), [one.number for one in order_book_of(game).docket.challenges]
    if number not in numbers:
        open_ones = f"Those open are {', '.join(map(str, numbers))}" if numbers else "None is open"
        raise PbmError(f"There is no challenge {number} this month. {open_ones}.")
    return number


def _terms(game: Game, text: str) -> Terms:
    terms = read_terms(text, game.rules)
    if terms == Terms():
        raise PbmError('Those terms name no week and no weapon. Write them like "week 2, sabre".')
    return terms


def _duel(game: Game, one: str, other: str, terms: Sequence[str]) -> r.OrderDuel:
    for who in (one, other):
        if not game.world.characters[who].in_paris:
            raise PbmError(
                f"{game.name(who)} is at the front, and cannot fight this month. Set his location "
                'to Paris in the roster, or rule "cause", which waits for him.'
            )
    return r.OrderDuel(one, other, _terms(game, " ".join(terms)) if terms else Terms())


def is_told(game: Game, made: StoredRuling) -> bool:
    """Whether the ruling is mailed to the men whom it concerns.

    Men hear of a duel while they can still send orders for it.
    """
    return isinstance(made.ruling, r.OrderDuel) and game.state is State.OPEN


def _warn_duellists(game: Game, made: StoredRuling) -> None:
    ruling = made.ruling
    if not (isinstance(ruling, r.OrderDuel) and is_told(game, made)):
        return
    men = [game.world.characters[who] for who in (ruling.one, ruling.other)]
    for man, other in (men, men[::-1]):
        if man.emails:
            orders = order_book_of(game).orders(man.id)
            mail = write_mail(
                game.printer,
                "mail/ruled_duel",
                man=man,
                other=other,
                terms=ruling.terms,
                week=ruling.terms.week or game.rules.cause.default_week,
                defaults=orders.defaults,
                sword=orders.default_weapon(man, game.rules),
                diary=game.diary,
                undone=made.undone is not None,
            )
            edition = f"ruling {made.number} {made.undone is not None}"
            post(game, mail, Kind.NOTICE, word_batch(man.id), [man], edition=edition)


def _block(game: Game, who: str, text: str) -> r.PickBlock:
    heading = read_heading(text)
    headings = [block.key for block in order_book_of(game).orders(who).every(Block)]
    if str(heading) not in headings:
        his = f"His are: {'; '.join(headings)}" if headings else "He has sent none"
        raise PbmError(f'{game.name(who)} has no routine block headed "{heading}". {his}.')
    return r.PickBlock(who, heading)


def _spike(game: Game, number: int) -> r.Spike:
    orders = {man.id: order_book_of(game).orders(man.id) for man in game.world.living}
    items = {
        one.number: r.Spike(one.who, one.press.headline) for one in press_items(game.world, orders)
    }
    if game.draft:  # Only the month's play says which denunciations are printed.
        record = game.store.documents.load(game.month.month, "record", Record)
        for one in record.every(Denounced):
            if one.grievance:
                items.setdefault(one.number, r.Spike(one.accuser, one.grievance))
    if number not in items:
        listed = "; ".join(f"{n}, {item.headline}" for n, item in items.items()) or "none"
        raise PbmError(f"There is no press item {number}. This month's are: {listed}.")
    return items[number]
