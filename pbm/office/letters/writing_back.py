"""A reply to a carried letter. It goes back to that letter's writer, and is never orders."""

import re

from pbm.mail.letter import Letter
from pbm.office.batches import post_batch
from pbm.office.game import Game
from pbm.office.letters.carrying import carry, tell_outcome
from pbm.office.letters.keywords import is_keyword
from pbm.office.letters.remarks import not_read
from pbm.office.letters.writing_to import heads_a_letter_to_another
from pbm.office.outbox.post import answers_left, post
from pbm.orders import limits
from pbm.orders.context import Suggestions
from pbm.orders.parsing.post import Passage, ignore_lines, passages_in
from pbm.orders.reader import read_orders
from pbm.render.mails import write_mail
from pbm.rules.characters import Character
from pbm.store.letters import LetterState, StoredLetter
from pbm.store.outbox import Kind
from pbm.store.post import Outcome, Posting

# The signature that a phone adds, with no mark to set it apart.
_PHONES_LINE = re.compile(
    r"(?im)^(?:sent (?:from|with|via) (?:my )?|get )"
    r"(?:i?phone|ipad|android|samsung|galaxy|mobile|outlook|yahoo|gmail|mail for|proton)\b.{0,40}\Z"
)


def write_back(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, answered: Posting
) -> None:
    """Carries the reply's own words, and tells their writer what became of them.

    The letter is given no month, so it is never late, and does not count as his orders.
    """
    letters, men = game.store.letters, game.world.characters
    if letter.stamp and letter.stamp.like_holiday_reply:
        letters.change(stored.id, state=LetterState.IGNORED, detail="an automatic reply to post")
        return
    writer = next((one for one in game.households.fellows(man) if one.id == answered.reader), man)
    reader = men.get(answered.writer)
    text = _PHONES_LINE.sub("", letter.body.own.strip()).strip()
    fault = None
    if writer.id != answered.reader:
        fault = Outcome.NOT_HIS
    elif passages := passages_in(text):
        first = passages[0]
        if _is_whole_text(first, text) and game.directory.fitting(first.whom) == [answered.writer]:
            text = first.text
        else:
            fault = Outcome.FOR_ANOTHER
    elif _is_only_orders(game, text, writer):
        fault = Outcome.ONLY_ORDERS
    if not fault and heads_a_letter_to_another(game, text, reader):
        fault = Outcome.FOR_ANOTHER
    posting = carry(game, stored, 0, writer, reader, text, fault)
    letters.change(stored.id, state=LetterState.APPLIED, who=writer.id, month=None)
    if writer.emails and answers_left(game, writer.emails[0]) > 0:
        carried = posting.outcome is Outcome.CARRIED
        said = tell_outcome(game, posting, answered.writer)
        mail = write_mail(game.printer, "mail/reply_receipt", carried=carried, said=said)
        # Good news is no more urgent than the post itself, and may wait with it.
        batch = post_batch("receipt") if carried else "receipt"
        post(game, mail, Kind.RECEIPT, batch, [writer], edition=stored.digest, answering=letter)


def _is_whole_text(passage: Passage, text: str) -> bool:
    """Whether the text is this one `Write to` passage, and nothing else."""
    every_row = range(len(text.split("\n")))
    return passage.rows == every_row and not (passage.tangled or passage.before)


def _is_only_orders(game: Game, text: str, writer: Character) -> bool:
    """Whether it holds an order, even a faulty one, and nothing else but courtesies."""
    if len(text) > limits.POST:
        return False
    ignoring = ignore_lines(text)
    rest = "\n".join("" if row in ignoring else one for row, one in enumerate(text.split("\n")))
    reading = read_orders(
        rest, game.rules, game.directory, writer=writer.id, suggestions=Suggestions(0)
    )
    faulty = [one for one in reading.errors if is_keyword(one.text.partition(":")[0])]
    talk = [
        *(one for one in not_read(reading.ignored, "") if not one.sort),
        *(one for one in reading.errors if one not in faulty),
        *(one for one in reading.warnings if one.kind.startswith("prose.")),
    ]
    has_orders = reading.orders or reading.requests or faulty or ignoring
    return bool(has_orders) and not talk and not reading.assent
