"""Who wrote a letter, and whether he has proved it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.schedule import DAY
from pbm.common.text import fold, mailbox_of
from pbm.mail.letter import Letter, letter_of
from pbm.mail.mime import Part, parse
from pbm.office.batches import ballot_batch, gazette_batch, reminder_batch
from pbm.office.game import Game
from pbm.office.letters.keywords import OF_ANY_GAME, is_keyword, prose_passages
from pbm.office.outbox.post import GM, id_from, mail_id
from pbm.office.passwords import masker, matches
from pbm.orders.reader import credentials, holds_orders
from pbm.rules.characters import Character
from pbm.rules.months import months_after
from pbm.store.letters import StoredLetter, Why
from pbm.store.outbox import Kind, Outgoing
from pbm.store.post import Posting

GUESSES_A_DAY = 10
GUESSES_A_LETTER = 3
_THREAD = 20  # Message-IDs looked up from each header.
_GLANCE = 2000  # Characters of a stranger's text that are searched for names.
_ASKS_TO_PLAY = re.compile(r"\b(duel|en garde|your game|(i|like to) (join|play)\b)")
_EDITIONS = 3  # Of a ballot or a gazette, that are looked for after a restore.


class Claim(Struct, frozen=True):
    """Who a letter seems to be from. With a `doubt`, it is held."""

    man: Character | None
    doubt: Why | None = None


def open_letter(game: Game, stored: StoredLetter) -> Letter:
    return read_for(game, parse(game.store.letters.raw(stored)))


def read_for(game: Game, root: Part) -> Letter:
    """The letter, read with what the game knows: its provider, its address and its sent mail."""
    outbox = game.store.outbox

    def sent(thread: Sequence[str]) -> list[str]:
        ids = {mail.id for mail in map(outbox.with_id, thread[-_THREAD:]) if mail}
        texts = map(outbox.texts.get, sorted(ids, reverse=True))
        return [one.text if one else "" for one in texts]

    def sent_to(sender: str) -> list[str]:
        addresses = [sender, *(one for man in game.households.at(sender) for one in man.emails)]
        mailboxes, since = set(map(mailbox_of, addresses)), months_after(game.month.month, -2)
        mails = (one for mailbox in mailboxes for one in outbox.to_mailbox(mailbox, since))
        return [kept.text for one in mails if (kept := outbox.texts.get(one.id))]

    def gm_texts(sender: str, lines: Sequence[str]) -> list[range]:
        if mailbox_of(sender) != game.gm_mailbox:
            return []
        return list(prose_passages(lines, game.is_man))

    his = {fold(one) for one in game.settings.game.keywords}
    known = replace(
        OF_ANY_GAME,
        address=game.settings.game.address,
        sent=sent,
        sent_to=sent_to,
        gm_texts=gm_texts,
        is_keyword=lambda one: is_keyword(one) or fold(one) in his,
    )
    return letter_of(root, provider=game.settings.provider, known=known)


def texts_of(letter: Letter) -> list[str]:
    return [letter.body.own, *(attached.text for attached in letter.attached)]


def passwords_in(letter: Letter) -> list[str]:
    return [word for text in texts_of(letter) for word in credentials(text).passwords]


def replied_to(game: Game, letter: Letter) -> tuple[Outgoing | None, set[str]]:
    """The latest of the game's mails that it names, and whom that vouches for.

    A provider may replace Message-ID, and a mail program may leave out In-Reply-To, so References
    counts as much. Only mail of this month or last vouches.
    """
    outbox = game.store.outbox
    named = filter(None, map(outbox.with_id, _thread(game, letter)))
    mail = max(named, key=lambda one: one.id, default=None)
    recent = mail and mail.month >= months_after(game.month.month, -1)
    return mail, outbox.vouched_by(mail.message_id) if mail and recent else set()


def answered_by_gm(game: Game, letter: Letter) -> Outgoing | None:
    """The GM's own mail to which this is his reply, if it is one. Nothing else proves him."""
    if mailbox_of(letter.sender) != game.gm_mailbox:
        return None
    mail, vouched = replied_to(game, letter)
    return mail if GM in vouched else None


def is_games_own(game: Game, letter: Letter) -> bool:
    return letter.own or letter.sender.lower() == game.settings.game.address.lower()


def post_answered(game: Game, letter: Letter) -> Posting | None:
    """The other player's letter to which this is a reply, if it is one."""
    mail, _ = replied_to(game, letter)
    return game.store.postings.get(mail.batch) if mail and mail.kind is Kind.LETTER else None


def _thread(game: Game, letter: Letter) -> set[str]:
    """The Message-IDs that the letter answers, by its headers or by a button's token."""
    named = {*letter.in_reply_to[:_THREAD], *letter.references[-_THREAD:]}
    if letter.tapped:
        mail = game.store.outbox.with_key(letter.tapped)
        named.add(mail.message_id if mail else id_from(game, letter.tapped))
    return named


def _answers_forgotten_mail(game: Game, letter: Letter, man: Character) -> bool:
    """Whether the letter answers a mail whose record was lost in a restore.

    The backup holds the secret from which that mail's Message-ID was made.
    """
    unknown = {one for one in _thread(game, letter) if not game.store.outbox.with_id(one)}
    if not unknown:
        return False
    this = game.month.month
    mails = [(Kind.GAZETTE, gazette_batch(this), str(edition)) for edition in range(_EDITIONS)]
    for month in (this, months_after(this)):
        mails += [(Kind.BALLOT, ballot_batch(month, n + 1), "") for n in range(_EDITIONS)]
        mails.append((Kind.REMINDER, reminder_batch(month), ""))
    return any(mail_id(game, *mail, man.emails[0]) in unknown for mail in mails)


def named_in(game: Game, texts: Sequence[str]) -> Character | None:
    """The man whom the texts name as their writer, if any.

    A name that fits nobody is left for the receipt to report.
    """
    for name in (name for text in texts for name in credentials(text).characters):
        with suppress(PbmError):
            return game.world.characters[game.directory.id_of(name)]
    return None


def identify(game: Game, stored: StoredLetter, letter: Letter) -> Claim:
    """Whom the letter speaks for, with the reason to hold it if he has not proved it."""
    his_men, named = game.households.at(letter.sender), named_in(game, texts_of(letter))
    if post_answered(game, letter):  # Its words are for a player, and do not say who is writing.
        named = None
    if not his_men:
        return Claim(named, Why.STRANGER)
    living = [man for man in his_men if man.alive] or his_men[:1]
    only_man = living[0] if len(living) == 1 else None
    likely = named if named in his_men else only_man
    if letter.forged:
        return Claim(likely, Why.FORGED)

    passwords = list(filter(None, passwords_in(letter)))
    day = stored.arrived - DAY, stored.arrived
    guessing = game.store.letters.wrong_passwords(stored.mailbox, *day) >= GUESSES_A_DAY
    by_password = [] if guessing else _knowing(game, his_men, passwords[:GUESSES_A_LETTER])
    _, vouched = replied_to(game, letter)
    by_reply = [
        man for man in his_men if man.id in vouched or _answers_forgotten_mail(game, letter, man)
    ]
    if not by_password and not by_reply:
        wrong = Why.GUESSING if guessing else Why.WRONG_PASSWORD
        return Claim(likely, wrong if passwords else Why.NO_PASSWORD)

    if named and named not in his_men:
        return Claim(likely, Why.NOT_HIS)
    if named:
        return Claim(named, None if by_reply or named in by_password else Why.WRONG_PASSWORD)
    # A reply to the gazette that told of one man's death may speak for his player's next.
    for men in (by_password, by_reply, living if by_reply else []):
        if alive := [man for man in men if man.alive]:
            return Claim(alive[0]) if len(alive) == 1 else Claim(None, Why.WHICH_MAN)
    return Claim((by_password or by_reply)[0])


def men_proved_by_stranger(game: Game, letter: Letter) -> list[Character]:
    """The men for whom a letter from an unknown address has a password, or answers a mail."""
    men, (_, vouched) = game.world.characters, replied_to(game, letter)
    passwords = passwords_in(letter)
    by_password = (
        _knowing(game, game.world.living, passwords[:GUESSES_A_LETTER]) if passwords else []
    )
    by_reply = [men[who] for who in sorted(vouched) if who in men]
    return [man for man in by_password or by_reply if man.emails]


def _knowing(game: Game, men: Sequence[Character], passwords: Sequence[str]) -> list[Character]:
    accounts = [(man, game.store.accounts.get(man.id)) for man in men]
    return [man for man, his in accounts if his and any(matches(his, word) for word in passwords)]


def likely_writer(game: Game, letter: Letter) -> Character | None:
    """The man whom the letter seems to speak for, without asking for proof."""
    living = [man for man in game.households.at(letter.sender) if man.alive]
    return named_in(game, texts_of(letter)) or (living[0] if len(living) == 1 else None)


def seems_to_play(game: Game, letter: Letter) -> bool:
    """Whether a stranger's letter has to do with the game, as from a player's new address."""
    texts = [letter.subject, *texts_of(letter)]
    if replied_to(game, letter)[0] or any(credentials(text).characters for text in texts):
        return True
    words = fold(" ".join(text[:_GLANCE] for text in texts))
    names = (game.settings.game.name, *(man.name for man in game.world.living))
    return (
        any(fold(name) in words for name in names)
        or bool(_ASKS_TO_PLAY.search(words))
        or any(holds_orders(text, game.rules) for text in texts)
        or any(
            credentials(text).passwords and masker(game)(text[:_GLANCE]) != text[:_GLANCE]
            for text in texts
        )
    )


def is_known(game: Game, stored: StoredLetter) -> bool:
    """Whether the letter comes from a player's address, or the GM's."""
    return stored.mailbox == game.gm_mailbox or bool(game.households.at(stored.sender))
