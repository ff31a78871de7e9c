"""Letters that bear a sign of automatic mail, and may be a person's own all the same."""

from datetime import timedelta

from msgspec.structs import replace

from pbm.common.schedule import DAY
from pbm.mail.automatic import Stamp
from pbm.mail.letter import Letter
from pbm.office.batches import ALERTS
from pbm.office.game import Game
from pbm.office.letters.newcomers import asks_to_join
from pbm.office.letters.reading import Reader
from pbm.office.letters.senders import (
    answered_by_gm,
    is_known,
    likely_writer,
    men_proved_by_stranger,
    open_letter,
    passwords_in,
    replied_to,
    texts_of,
)
from pbm.office.outbox.post import alert
from pbm.office.roster.next_month import arriving_from
from pbm.orders.gm_commands import COMMANDS, commands_in
from pbm.rules.requests import NewAddress
from pbm.store.letters import LetterState, StoredLetter, Why

_QUIET_FOR = timedelta(days=7)


def is_from_a_person(game: Game, stored: StoredLetter, letter: Letter) -> bool:
    """Whether a letter that looks automatic was written by a person, as one with orders must be."""
    if stored.mailbox == game.gm_mailbox and _holds_commands(game, letter):
        return True
    if not _from_the_table(game, stored):
        if game.settings.game.open and asks_to_join(game, letter):
            return True
        if not men_proved_by_stranger(game, letter):
            return False
    elif answered_by_gm(game, letter):
        return False
    reader = Reader(game.printer, game.rules, keywords=game.settings.game.keywords)
    understood = reader.understand(letter)
    moves = any(isinstance(one, NewAddress) for one in understood.requests)
    if moves and letter.stamp and letter.stamp.like_holiday_reply:  # It may be the firm's.
        return False
    return bool(understood.orders or understood.requests) and not _is_echo(game, stored, letter)


def ignore_or_hold(game: Game, stored: StoredLetter, letter: Letter, stamp: Stamp) -> None:
    """Ignores a letter that looks automatic, or holds it for the GM. It is never answered."""
    letters, sign = game.store.letters, f"by its {stamp.header} header"
    signed = bool(passwords_in(letter))
    if not _from_the_table(game, stored) or (stamp.twice and not signed):
        reason = f"{'an automatic reply' if stamp.twice else 'list or bulk mail'}, {sign}"
        letters.change(stored.id, state=LetterState.IGNORED, detail=reason)
        game.report(f"Letter {stored.number} was ignored: {reason}.")
        return
    if stored.mailbox == game.gm_mailbox:
        # His own responder would answer each alert about the last one.
        answered, _ = replied_to(game, letter)
        to_alert = answered is not None and answered.batch == ALERTS
        lately = letters.any_held(stored.mailbox, stored.arrived - _QUIET_FOR)
        quietly = stamp.like_holiday_reply and (to_alert or lately)
    else:  # Most of these are holiday replies, so it is enough that the draft lists them.
        quietly = stamp.like_holiday_reply and not signed
    man = likely_writer(game, letter)
    held = replace(
        stored,
        state=LetterState.HELD,
        why=Why.MAY_BE_AUTOMATIC,
        who=man and man.id,
        detail=f"It may be automatic mail, {sign}.",
    )
    earlier = letters.before(stored, stored.arrived - DAY)
    letters.put(held)
    if quietly or (earlier and earlier.why is Why.MAY_BE_AUTOMATIC):
        game.report(f"Letter {stored.number} is held. {held.detail}")
    else:
        alert(game, "held", naming=[held], letter=held)


def _from_the_table(game: Game, stored: StoredLetter) -> bool:
    return is_known(game, stored) or arriving_from(game, stored.sender) is not None


def _holds_commands(game: Game, letter: Letter) -> bool:
    """Whether the GM's letter holds a command.

    "Notice:" does not count, since a holiday reply may end with "Notice: confidential".
    """
    found = commands_in(letter.body.own.strip().splitlines(), game.is_man)
    return any(one.verb in COMMANDS and one.verb != "notice" for one in found)


def _is_echo(game: Game, stored: StoredLetter, letter: Letter) -> bool:
    """Whether the letter looks like a holiday reply and repeats the sender's last.

    A responder whose words pass for an order would otherwise answer each receipt for ever.
    """
    if not (letter.stamp and letter.stamp.like_holiday_reply):
        return False
    last = game.store.letters.before(stored, stored.arrived - _QUIET_FOR)
    if last is None or last.state is not LetterState.APPLIED:
        return False
    earlier = open_letter(game, last)
    return earlier.stamp == letter.stamp and texts_of(earlier) == texts_of(letter)
