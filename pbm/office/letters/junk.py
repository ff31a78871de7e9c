"""Which letters in the junk folder are the game's. The rest leave no trace that anyone sees."""

from pbm.common.schedule import DAY
from pbm.common.text import mailbox_of
from pbm.mail.automatic import DELIVERY_REPORT
from pbm.mail.endpoints import Server
from pbm.mail.letter import Letter, read_letter
from pbm.office.game import Game
from pbm.office.letters.maybe_automatic import is_from_a_person
from pbm.office.letters.senders import (
    GUESSES_A_DAY,
    answered_by_gm,
    identify,
    is_games_own,
    replied_to,
)
from pbm.store.letters import JunkGuess, StoredLetter, Why


def is_worth_fetching(game: Game, headers: bytes) -> bool:
    try:
        letter = read_letter(headers)
    except Exception:  # Whatever is wrong with them, the inbox would not have accepted it.
        return False
    if _shares_the_account(game) and not _names_the_game(game, headers):
        return False
    if letter.automatic:
        return letter.automatic.startswith(DELIVERY_REPORT)
    known = mailbox_of(letter.sender) == game.gm_mailbox or game.households.at(letter.sender)
    return bool(known or replied_to(game, letter)[0])


def would_be_accepted(game: Game, stored: StoredLetter, letter: Letter) -> bool:
    """Whether a letter in the junk folder would be acted on if it were in the inbox.

    Ask when the letter's turn comes, since an earlier one may have changed a password.
    """
    if letter.automatic:  # A bounce of any other mail is of spam sent in the game's name.
        return any(map(game.store.outbox.with_key, letter.returned))
    if letter.forged or is_games_own(game, letter):
        return False
    if letter.stamp and not is_from_a_person(game, stored, letter):
        return False
    if answered_by_gm(game, letter):
        return True
    _, vouched = replied_to(game, letter)
    # Guesses made here are counted apart, so that spam cannot lock a player out of the inbox.
    guesses, day = game.store.junk_guesses, (stored.arrived - DAY, stored.arrived)
    is_reply = any(man.id in vouched for man in game.households.at(letter.sender))
    if not is_reply and guesses.between(stored.mailbox, *day) >= GUESSES_A_DAY:
        return False
    claim = identify(game, stored, letter)
    if claim.doubt is Why.WRONG_PASSWORD:
        guesses.put(JunkGuess(mailbox=stored.mailbox, arrived=stored.arrived))
    return claim.man is not None and claim.doubt is None


def _shares_the_account(game: Game) -> bool:
    """Whether the game reads a folder other than INBOX.

    The junk folder then holds mail for the whole account, and not only the game's.
    """
    inbox = game.settings.inbox
    return isinstance(inbox, Server) and inbox.folder.upper() != "INBOX"


def _names_the_game(game: Game, headers: bytes) -> bool:
    return game.settings.game.address.lower().encode() in headers.lower()
