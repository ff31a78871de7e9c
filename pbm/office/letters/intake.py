"""Reading each new letter, and deciding what becomes of it."""

import re
import sqlite3
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from itertools import islice

from msgspec.structs import replace

from pbm.common.errors import GameFault
from pbm.common.progress import counting
from pbm.common.schedule import DAY
from pbm.common.text import mailbox_of
from pbm.mail.letter import Letter, read_letter
from pbm.mail.mime import Unreadable, parse
from pbm.mail.without_files import slimmed
from pbm.office.game import Game
from pbm.office.letters.applying import apply_letter
from pbm.office.letters.bounces import note_bounce
from pbm.office.letters.held import as_told
from pbm.office.letters.junk import would_be_accepted
from pbm.office.letters.maybe_automatic import ignore_or_hold, is_from_a_person
from pbm.office.letters.newcomers import asks_to_join
from pbm.office.letters.senders import (
    answered_by_gm,
    identify,
    is_games_own,
    is_known,
    men_proved_by_stranger,
    read_for,
    seems_to_play,
)
from pbm.office.outbox.post import alert, answers_left, post
from pbm.office.passwords import masker
from pbm.office.roster.next_month import arriving_from
from pbm.orders.reader import hide_passwords
from pbm.render.mails import write_mail
from pbm.rules.characters import Character
from pbm.store.letters import LetterState, StoredLetter, Why
from pbm.store.outbox import Kind, Outgoing

Mask = Callable[[str], str]
ObeyGm = Callable[[Game, StoredLetter, Letter, Outgoing], None]  # Given the mail that he answers.

_SUBJECT_LENGTH = 200
_HEADER_BYTES = 2**17
_KEPT_UNREADABLE = 2**20  # Bytes. The mailbox has the rest.
_LETTERS_A_COMMIT = 50
_NO_FAULT_OF_THE_LETTER = sqlite3.Error, OSError, GameFault
_MOST_TRIES, _TRIED_FOR = 5, timedelta(hours=1)
TOLD_TO_PLAYER = {Why.NO_PASSWORD, Why.WRONG_PASSWORD, Why.GUESSING, Why.WHICH_MAN, Why.NOT_HIS}


def read_letters(game: Game, obey_gm: ObeyGm, waits: Callable[[StoredLetter], bool]) -> None:
    """Deals with each unread letter in turn, except those that `waits` holds back.

    Reading a letter, logging its orders and queueing its answer are one transaction.
    """
    letters = game.store.letters
    unread = [one for one in letters.in_state(LetterState.UNREAD) if not waits(one)]
    if not unread:
        return
    deadly = unread[0].id if _has_crashed_too_often(game, unread[0]) else None
    # After a run has died, one at a time, so that the first unread is the one to blame.
    size = 1 if unread[0].tries else _LETTERS_A_COMMIT
    mask = masker(game)
    queue = counting(unread, "Reading letters")
    try:
        for _ in range(0, len(unread), size):
            with game.transaction():
                for stored in islice(queue, size):
                    _read_or_set_aside(game, obey_gm, stored, mask, deadly=stored.id == deadly)
    except _NO_FAULT_OF_THE_LETTER:  # It stays unread until this is mended.
        with suppress(sqlite3.Error), game.transaction():
            letters.change(unread[0].id, tries=0, first_try=None)
        raise


def _read_or_set_aside(
    game: Game, obey_gm: ObeyGm, stored: StoredLetter, mask: Mask, *, deadly: bool
) -> None:
    letters = game.store.letters
    stored = replace(stored, number=stored.number or letters.next_number())
    if stored.why is Why.UNFETCHED:
        _hold(game, _from_headers(game, stored, mask), Why.UNFETCHED, detail=stored.detail)
        return
    accepted = False
    try:
        if deadly:
            raise Unreadable("Run after run has died while reading it.")
        with game.transaction():
            root = parse(letters.raw(stored))
            letter = read_for(game, root)
            stored = _headed(stored, letter, mask)
            if stored.in_junk and not would_be_accepted(game, stored, letter):
                letters.forget(stored)
                return
            accepted = True
            _read(game, obey_gm, stored, letter)
            letters.keep_only(stored, slimmed(root))
    except _NO_FAULT_OF_THE_LETTER:
        raise
    except Exception as error:
        if stored.in_junk and not accepted:
            letters.forget(stored)
        else:
            _set_aside(game, _from_headers(game, stored, mask), error)


def _headed(stored: StoredLetter, letter: Letter, mask: Mask) -> StoredLetter:
    subject = mask(hide_passwords(letter.subject[: 2 * _SUBJECT_LENGTH]))[:_SUBJECT_LENGTH]
    return replace(stored, sender=letter.sender, mailbox=mailbox_of(letter.sender), subject=subject)


def _from_headers(game: Game, stored: StoredLetter, mask: Mask) -> StoredLetter:
    """The stored letter with what its headers alone say, for one that cannot be read whole."""
    start = game.store.letters.start(stored, _HEADER_BYTES)
    try:
        return _headed(stored, read_letter(re.split(rb"\n\r?\n", start, maxsplit=1)[0]), mask)
    except Exception:  # Whatever was wrong with it may lie in the headers.
        return stored


def _has_crashed_too_often(game: Game, first: StoredLetter) -> bool:
    """Counts a try at reading the letter, and returns whether too many have failed.

    The try is counted beforehand, since a process that is killed for its memory raises nothing.
    """
    since = min(first.first_try or game.now, game.now)
    with game.transaction():
        game.store.letters.change(first.id, tries=first.tries + 1, first_try=since)
    return first.tries >= _MOST_TRIES and game.now - since >= _TRIED_FOR


def _set_aside(game: Game, stored: StoredLetter, error: Exception) -> None:
    # An unforeseen error's own words may quote the letter, password and all.
    detail = (
        str(error)
        if isinstance(error, Unreadable)
        else f"pbm failed on it ({type(error).__name__})."
    )
    if not isinstance(error, Unreadable):
        game.log("".join(traceback.format_tb(error.__traceback__)))
    letters = game.store.letters
    if len(start := letters.start(stored, _KEPT_UNREADABLE + 1)) > _KEPT_UNREADABLE:
        letters.keep_only(stored, start)
        stored = replace(stored, cut=stored.cut or not stored.whole)
    _hold(game, stored, Why.UNREADABLE, detail=detail)


def _read(game: Game, obey_gm: ObeyGm, stored: StoredLetter, letter: Letter) -> None:
    game.store.letters.put(stored)
    if letter.automatic or is_games_own(game, letter):
        _ignore(game, stored, letter)
        return
    if letter.stamp and not is_from_a_person(game, stored, letter):
        ignore_or_hold(game, stored, letter, letter.stamp)
        return
    answered = answered_by_gm(game, letter)
    if answered and not letter.forged:
        game.store.letters.change(stored.id, state=LetterState.APPLIED)
        obey_gm(game, stored, letter, answered)
        return
    claim = identify(game, stored, letter)
    if claim.man and not claim.doubt:
        apply_letter(game, stored, letter, claim.man, game.month_for(stored.arrived))
    elif claim.doubt is Why.STRANGER:
        _hold_strangers_letter(game, stored, letter, claim.man)
    else:
        assert claim.doubt
        _hold(game, stored, claim.doubt, claim.man, letter.forged or "")
        if claim.doubt in TOLD_TO_PLAYER:
            _tell_sender(game, stored, letter, claim.doubt, game.households.at(letter.sender))


def _hold_strangers_letter(
    game: Game, stored: StoredLetter, letter: Letter, named: Character | None
) -> None:
    """Holds a letter from an address that is no player's. `named` is the man whom it names."""
    letters = game.store.letters
    if coming := arriving_from(game, letter.sender):
        letters.change(stored.id, state=LetterState.HELD, why=Why.STRANGER, who=coming.id)
        alert(game, "early", naming=[stored], number=stored.number, name=coming.name)
    elif stored.mailbox == game.gm_mailbox:
        _hold(game, stored, Why.FORGED if letter.forged else Why.NOT_A_REPLY)
        _tell_sender(game, stored, letter, Why.NOT_A_REPLY, [])
    elif game.settings.game.open and (join := asks_to_join(game, letter)):
        _hold(game, stored, Why.JOIN, detail=join.name)
    elif men := men_proved_by_stranger(game, letter):
        only_man = men[0] if len(men) == 1 else None
        _hold(game, stored, Why.STRANGER, named or only_man)
        _tell_sender(game, stored, letter, Why.STRANGER, men)
    elif seems_to_play(game, letter):
        _hold(game, stored, Why.STRANGER, named, letter.forged or "")
    else:
        letters.change(stored.id, state=LetterState.HELD, why=Why.STRANGER, unsolicited=True)
        game.report(f"Letter {stored.number} is a stranger's, and shows no sign of playing.")


def _ignore(game: Game, stored: StoredLetter, letter: Letter) -> None:
    reason = letter.automatic or "the game's own mail"
    game.store.letters.change(stored.id, state=LetterState.IGNORED, detail=reason)
    game.report(f"Letter {stored.number} was ignored: {reason}.")
    if letter.bounces:
        note_bounce(game, letter)


def _hold(
    game: Game, stored: StoredLetter, why: Why, man: Character | None = None, detail: str = ""
) -> None:
    held = replace(stored, state=LetterState.HELD, why=why, who=man and man.id, detail=detail)
    of_stranger = not is_known(game, held)
    if of_stranger and why is Why.UNREADABLE and held.sender:
        game.store.letters.put(replace(held, unsolicited=True))
        return
    game.store.letters.put(held)
    alert(game, "held", of_stranger=of_stranger, naming=[held], letter=as_told(game, held))


def _tell_sender(
    game: Game, stored: StoredLetter, letter: Letter, why: Why, men: list[Character]
) -> None:
    """Tells the sender that his letter is held, once a day at most.

    The mail goes to his registered address, whatever the letter says.
    """
    if letter.forged:
        return
    men = [man for man in men if mailbox_of(man.emails[0]) == mailbox_of(men[0].emails[0])]
    address, batch = men[0].emails[0] if men else game.settings.game.gm, "held"
    told = game.store.outbox.answers(mailbox_of(address), DAY, game.now, batch)
    if not told and answers_left(game, address) > 0:
        mail = write_mail(
            game.printer,
            "mail/held",
            why=why,
            men=men,
            subject=stored.subject,
            sender=stored.sender,
        )
        post(game, mail, Kind.NOTICE, batch, men, edition=stored.digest, answering=letter)
