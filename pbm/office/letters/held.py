"""The GM's word on letters that wait for him, or that came late."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.common.text import decode
from pbm.mail.letter import Letter
from pbm.mail.mime import Unreadable
from pbm.office.game import Game
from pbm.office.letters.applying import apply_letter, apply_offers, understand
from pbm.office.letters.newcomers import asks_to_join, enrol
from pbm.office.letters.offers import open_offers
from pbm.office.letters.reading import Understanding
from pbm.office.letters.retiring import cancel_retirement
from pbm.office.letters.senders import is_known, likely_writer, open_letter, post_answered
from pbm.office.outbox.post import post
from pbm.office.passwords import masker
from pbm.office.roster.next_month import arriving_from
from pbm.orders.reader import hide_passwords
from pbm.render.mails import write_mail
from pbm.render.receipt import Offer
from pbm.render.wording import when
from pbm.rules.characters import Character
from pbm.rules.months import month_name, months_after
from pbm.rules.requests import Join, Retire
from pbm.store.asides import LEFT_OVER
from pbm.store.letters import LetterState, StoredLetter, Why
from pbm.store.outbox import Kind

_SHOWN_RAW = 4000


def letter_numbered(game: Game, number: int) -> StoredLetter:
    stored = game.store.letters.numbered(number) if 0 < number < 2**62 else None
    if stored is None:
        raise PbmError(f"There is no letter {number}.", Remedy.SEE_LETTERS)
    return stored


def held_letters(game: Game) -> list[StoredLetter]:
    return game.store.letters.in_state(LetterState.HELD)


def awaiting_word(game: Game) -> list[StoredLetter]:
    """The held letters that have to do with the game, the players' first."""
    letters = [one for one in held_letters(game) if not one.unsolicited]
    return sorted(letters, key=lambda one: not is_known(game, one))


def subjects(game: Game) -> Callable[[StoredLetter], str]:
    """A function that gives a letter's subject with every password masked.

    Format 1 masked only the sender's own password when it stored a subject.
    """
    mask = masker(game)
    return lambda stored: mask(stored.subject) if stored.whole else stored.subject


def fate(game: Game, stored: StoredLetter) -> str:
    """What has become of the letter, in a few words."""
    return game.printer.line("gm/alerts.txt.j2", "fate", letter=as_told(game, stored))


def late_letters(game: Game) -> list[StoredLetter]:
    """The letters that count for next month, from men who are in this month's world.

    Newcomers are left out, since a month that was taken back does not have them.
    """
    letters = game.store.letters.applied(months_after(game.month.month))
    return [one for one in letters if one.who in game.world.characters and one.why is not Why.JOIN]


def take_in_late_letters(game: Game) -> None:
    """Applies to this month the late letters that are in time by its present deadline."""
    month = game.month
    for stored in late_letters(game):
        if stored.who and stored.arrived <= month.deadline:
            man = game.world.characters[stored.who]
            apply_letter(game, stored, open_letter(game, stored), man, month.month)


def letter_shown(game: Game, number: int) -> str:
    stored = letter_numbered(game, number)
    return (
        f"From: {stored.sender}\nArrived: {when(game.local(stored.arrived))}\n"
        f"Subject: {subjects(game)(stored)}\nState: {fate(game, stored)}\n\n"
        f"{letter_text(game, stored)}"
    )


def letter_text(game: Game, stored: StoredLetter) -> str:
    """What the sender wrote, with every password masked."""
    try:
        letter = open_letter(game, stored)
    except Unreadable:
        text = decode(game.store.letters.start(stored, _SHOWN_RAW))
    else:
        quoted = "\n".join(f"> {line}" for line in letter.body.quoted.strip().splitlines()[:60])
        parts = [letter.body.own.rstrip(), letter.body.signature.strip(), quoted]
        parts += [f"[Attached: {one.name}]\n{one.text}" for one in letter.attached]
        parts += [f"[Attached, not read: {name}]" for name in letter.unread]
        if letter.cut:
            parts.append("[It is too long, and the rest was not read.]")
        text = "\n\n".join(filter(None, parts))
    text = "".join(c if c.isprintable() or c in "\n\t" else " " for c in text)
    return masker(game)(hide_passwords(text))


def accept(
    game: Game,
    number: int,
    *,
    this_month: bool = False,
    who: str | None = None,
    edits: Mapping[str, str] | None = None,
) -> str:
    """Accepts a held or late letter, and returns a sentence that says what was done.

    `who` is the man whom it speaks for, and `edits` change a newcomer's sheet.
    """
    with game.transaction():
        stored = letter_numbered(game, number)
        if stored.state is LetterState.APPLIED and stored.month == game.month.month:
            if offers := offers_to_settle(game, stored):
                return _accept_offers(game, stored, offers)
            if this_month and game.store.offers.taken_by(str(stored.who), stored.id):
                return f"Letter {number} is a Yes that counts for {month_name(stored.month)}."
        if stored.state is LetterState.APPLIED:
            _check_late(game, stored, this_month)
        if stored.why is Why.UNFETCHED:
            raise PbmError(
                f"Letter {number} could not be fetched, so there is nothing to apply. Ask its "
                "sender to write again."
            )
        letter = open_letter(game, stored)
        if stored.state is not LetterState.APPLIED and not who and is_join(game, stored):
            plan, month = enrol(game, stored, letter, edits or {})
            return "\n".join(
                [
                    *plan.warnings,
                    *plan.changes,
                    f"He comes to Paris in {month_name(month)}, and gets his welcome then.",
                ]
            )
        if edits:
            raise PbmError(f"Letter {number} does not ask to join, so there is no new man to edit.")
        man = _writer(game, stored, letter, who)
        month = game.month.month if this_month else game.month_for(stored.arrived)
        receipt = apply_letter(game, stored, letter, man, month)
        if post_answered(game, letter):
            return f"Letter {number} is {man.name}'s reply to a player, and is handed to the post."
        if this_month:
            for answer in _late_yeses(game, stored):
                apply_letter(game, answer, open_letter(game, answer), man, month)
    faults = (
        f" His receipt reports {len(receipt.errors)} of its lines as errors."
        if receipt.errors
        else ""
    )
    return f"Letter {number} counts for {man.name} in {month_name(month)}.{faults}"


def offers_to_settle(game: Game, stored: StoredLetter) -> list[Offer]:
    """The unanswered offers that accepting this letter would apply.

    There are none until there is a draft, since the player may yet answer.
    """
    in_draft = stored.state is LetterState.APPLIED and stored.month == game.month.month
    return open_offers(game, stored) if game.draft and in_draft else []


def _accept_offers(game: Game, stored: StoredLetter, offers: list[Offer]) -> str:
    apply_offers(game, stored)
    name = game.name(str(stored.who))
    heading = f"You have said Yes for {name} to what letter {stored.number} likely meant:"
    return "\n".join([heading, *(line for one in offers for line in one.understood)])


def _late_yeses(game: Game, first: StoredLetter) -> list[StoredLetter]:
    """The late letters that say Yes to this one and nothing more, and so share its fate."""
    answers = {one.answer for one in game.store.offers.of_letter(str(first.who), first.id)}
    yeses = []
    for stored in late_letters(game):
        if stored.id in answers:
            found = _read_again(game, stored)
            if not (found.orders or found.requests):
                yeses.append(stored)
    return yeses


def _read_again(game: Game, stored: StoredLetter) -> Understanding:
    man = game.world.characters[str(stored.who)]
    return understand(game, stored, open_letter(game, stored), man, str(stored.month))


def is_join(game: Game, stored: StoredLetter) -> bool:
    """Whether the letter asks to join.

    A stranger may ask though the game is not open, and the GM may let him in all the same.
    """
    return stored.why is Why.JOIN or _strangers_join(game, stored) is not None


def as_told(game: Game, stored: StoredLetter) -> StoredLetter:
    """The letter as the GM is told of it: that it asks to join matters more than its address."""
    waits = stored.state is LetterState.HELD and not stored.unsolicited
    if waits and (join := _strangers_join(game, stored)):
        return replace(stored, why=Why.JOIN, detail=join.name)
    return stored


def _strangers_join(game: Game, stored: StoredLetter) -> Join | None:
    unknown = stored.why is Why.STRANGER and not stored.who and not is_known(game, stored)
    return asks_to_join(game, open_letter(game, stored)) if unknown else None


def _check_late(game: Game, stored: StoredLetter, this_month: bool) -> None:
    if stored not in late_letters(game):
        raise PbmError(f"Letter {stored.number} has been applied already. Nothing was changed.")
    if not this_month:
        raise PbmError(
            f"Letter {stored.number} came late, and already counts for next month.",
            Remedy.LET_IN,
            number=stored.number,
        )


def _writer(game: Game, stored: StoredLetter, letter: Letter, who: str | None) -> Character:
    men = game.world.characters
    if who or stored.who in men:
        return men[game.directory.id_of(who) if who else str(stored.who)]
    man = likely_writer(game, letter)
    if man is None and (coming := arriving_from(game, letter.sender)):
        raise PbmError(
            f"{coming.name} comes to Paris only next month. "
            f"Letter {stored.number} can count once this month is published."
        )
    if man is None:
        raise PbmError(
            f"Letter {stored.number} does not say whom it speaks for.",
            Remedy.NAME_WRITER,
            number=stored.number,
        )
    return man


def reject(game: Game, number: int) -> str:
    """Turns down a held or late letter, and returns a sentence that says so."""
    with game.transaction():
        stored = letter_numbered(game, number)
        late = stored in late_letters(game)
        if stored.state is not LetterState.HELD and not late:
            raise PbmError(
                f"Letter {number} is {stored.state}, and only a held or late one can be rejected."
            )
        game.store.letters.change(stored.id, state=LetterState.REJECTED)
        if late:
            _take_back(game, stored)
        game.report(f"The GM rejected letter {number}.")
    undone = ", its orders are taken back, and a notice to its writer is queued" if late else ""
    return f"Letter {number} is rejected{undone}. It is kept, and can still be accepted."


def _take_back(game: Game, stored: StoredLetter) -> None:
    """Undoes a late letter and any Yes to it, and tells the writer.

    His receipt said that it counts for next month, so he must hear that it does not.
    """
    for answer in _late_yeses(game, stored):
        game.store.letters.change(answer.id, state=LetterState.REJECTED)
        _undo(game, answer)
    _undo(game, stored)
    man = game.world.characters[str(stored.who)]
    if man.emails:
        arrived = game.local(stored.arrived)
        mail = write_mail(
            game.printer, "mail/rejected", man=man, arrived=arrived, month=stored.month
        )
        post(game, mail, Kind.NOTICE, "rejected", [man], edition=f"{stored.digest} {game.now}")


def _undo(game: Game, stored: StoredLetter) -> None:
    store, who = game.store, str(stored.who)
    agreed = [text for offer in store.offers.taken_by(who, stored.id) for text in offer.lines]
    retires_by_yes = any(text.startswith("Retire:") for text in agreed)
    if retires_by_yes or Retire() in _read_again(game, stored).requests:
        cancel_retirement(game, who, str(stored.month))
    store.entries.take_back(stored.id)
    store.offers.withdraw(stored.id)
    store.offers.release(who, stored.id)
    for line in store.asides.of_letter(stored.id, *LEFT_OVER):
        store.asides.drop(line)
