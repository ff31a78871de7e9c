"""Carrying one man's words to another: whether they may go, and the mail that they go in."""

import re

from pbm.common.schedule import DAY
from pbm.office.batches import post_batch
from pbm.office.game import Game
from pbm.office.outbox.post import queue
from pbm.office.passwords import MASK, masker
from pbm.orders import limits
from pbm.orders.layout.lines import printable
from pbm.orders.reader import hide_passwords
from pbm.render.mails import write_mail
from pbm.rules.characters import Character
from pbm.store.letters import StoredLetter
from pbm.store.mail_texts import MailText
from pbm.store.outbox import Kind
from pbm.store.post import Outcome, Posting

WORDS = "mail/post.txt.j2"
# An address, or the token of a mail that the writer has had, which would prove him.
_TELLTALE = re.compile(r"[^\s<>()@]{1,64}@[\w-]+(?:\.[\w-]+)+|[0-9a-fA-F]{32}")


def carry(
    game: Game,
    stored: StoredLetter,
    place: int,
    writer: Character,
    reader: Character | None,
    text: str,
    fault: Outcome | None = None,
) -> Posting:
    """Queues the text for its reader, unless the caller has found a `fault` or there is another.

    `place` tells apart the passages of one letter. Each is settled once, so reading the letter
    again sends nothing, not even what its writer was told had not gone.
    """
    batch = post_batch(f"{stored.digest} {place}")
    if settled := game.store.postings.get(batch):
        return settled
    outcome = _outcome(game, stored, writer, reader, text, fault)
    posting = Posting(
        batch=batch,
        writer=writer.id,
        reader=reader.id if reader else None,
        arrived=stored.arrived,
        outcome=outcome,
    )
    game.store.postings.put(posting)
    if reader and outcome is Outcome.CARRIED:
        words = _without_secrets(game, text)
        mail = write_mail(game.printer, "mail/letter", writer=writer, reader=reader, words=words)
        # It has no link and names no earlier mail, so a reply to it proves only its reader.
        carried = MailText(men=(reader.id,), subject=mail.subject, text=mail.text)
        queue(game, carried, Kind.LETTER, batch, reader.emails[0], edition="")
        game.report(f"Letter {stored.number} has post from {writer.name} to {reader.name}.")
    return posting


def _outcome(
    game: Game,
    stored: StoredLetter,
    writer: Character,
    reader: Character | None,
    text: str,
    fault: Outcome | None,
) -> Outcome:
    if not game.settings.game.post:
        return Outcome.NO_POST
    if fault:
        return fault
    if not writer.alive:
        return Outcome.WRITER_GONE
    if reader is None:
        return Outcome.UNKNOWN_MAN
    if not reader.alive:
        return Outcome.READER_GONE
    if not text.strip():
        return Outcome.EMPTY
    if len(text) > limits.POST:
        return Outcome.TOO_LONG
    if _carried_today(game, stored, writer) >= limits.POST_A_DAY:
        return Outcome.TOO_MANY
    return Outcome.CARRIED if _takes_post(game, reader, writer) else Outcome.NOT_TAKEN


def _carried_today(game: Game, stored: StoredLetter, writer: Character) -> int:
    """How many letters were carried for all of his player's men within a day of this one.

    The day after counts too, since a held letter is read out of turn.
    """
    day = stored.arrived - DAY, stored.arrived + DAY
    his_men = game.households.fellows(writer) or (writer,)
    return sum(game.store.postings.carried(man.id, *day) for man in his_men)


def _takes_post(game: Game, reader: Character, writer: Character) -> bool:
    """Whether the reader takes this man's post. The writer is never told why he does not."""
    account, ignored = game.store.accounts.get(reader.id), game.store.ignore_lists.get(reader.id)
    mail_is_off = account is not None and account.muted
    is_ignored = ignored is not None and ignored.holds(writer.id)
    return bool(reader.emails) and not mail_is_off and not is_ignored


def _without_secrets(game: Game, text: str) -> str:
    text = "\n".join(map(printable, text.split("\n")))
    text = _TELLTALE.sub(MASK, masker(game)(hide_passwords(text)))
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")


def tell_outcome(game: Game, posting: Posting, named: str = "") -> str:
    """What the writer is told. `named` is how he named the reader, should that fit no one man."""
    directory = game.directory
    likely = [] if posting.reader else directory.fitting(named) or directory.near(named)
    return game.printer.macro(
        WORDS,
        "outcome",
        what=posting.outcome,
        name=directory.name_of(posting.reader) if posting.reader else f'"{named}"',
        likely=[f"{directory.name_of(who)} ({who})" for who in likely[: limits.CANDIDATES]],
        longest=limits.POST,
        a_day=limits.POST_A_DAY,
    ).strip()
