"""Finding the sender's own words in a reply, by comparing it with the mail that the game sent.

`quotes` sorts lines by their shape alone. This corrects it in both directions: a copy of the game's
mail with no quote marks is set aside, and a form filled in inside the quote is read.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from pbm.mail.filled_blanks import HEADING, LABELLED, label_of, take_filled_blanks
from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.quotes import Parts, SortedLines, letters_of
from pbm.mail.sent_mail import LONG, OPENING, WRAPPED, SentMail, not_the_games
from pbm.mail.verbatim import restore_typed_lines

_MAILS = 4  # Of the game's in one thread, that are looked for in the quote.


def find_own_words(
    text: str, known: GameKnowledge, thread: Sequence[str], sender: str = ""
) -> Parts:
    """Splits the text into the sender's own words, what he quotes, and his signature.

    `thread` holds the Message-IDs of the letter's References and then of its In-Reply-To.
    """
    letter, texts = SortedLines(text, known), known.sent(thread)[:_MAILS]
    mails = [SentMail(one) for one in texts if one]
    if any(letter.quoted):
        direct = known.sent(thread[-1:])
        answered = next(iter(direct or texts), "")
        take_filled_blanks(letter, answered, known, direct=bool(direct))
    for mail in mails:
        _quote_copies(letter, mail)
    # The game's mail that is no longer kept cannot be told from what he wrote in it.
    unsure = not texts[0] if texts else known.is_named_in(letter.introduced)
    left_out = restore_typed_lines(letter, known, sender, unsure=unsure)
    foreign = "" if unsure else "\n".join(not_the_games(letter.quoted, mails)).rstrip()
    return replace(letter.parts(), foreign=foreign, unsure=unsure, left_out=left_out)


def _quote_copies(letter: SortedLines, sent: SentMail) -> None:
    """Marks as quoted a copy of the game's mail that has no quote marks or introduction."""
    _quote_overflow(letter, sent)
    own = [(at, key) for at, line in enumerate(letter.own) if (key := letters_of(line))]
    start = next((n for n in range(len(own)) if _begins_copy(own[n : n + 5], sent)), len(own))
    copy, reached = [], 0
    for at, letters in own[start : start + len(sent.letters)]:
        if (end := sent.find(letters, reached)) and not _is_cut_short(letter.own[at], end, sent):
            copy.append(at)
            reached = end
    # A copy that stops at the example lines was made for their sake.
    while copy and reached < len(sent.letters) and LABELLED.match(letter.own[copy[-1]]):
        copy.pop()
    for at in copy:
        if label_of(letter.own[at]) != HEADING:
            letter.quote(at)


def _begins_copy(lines: Sequence[tuple[int, str]], sent: SentMail) -> bool:
    """Whether these lines begin as the game's mail does."""
    letters = "".join(key[:OPENING] for _, key in lines)
    return len(sent.opening) == OPENING and letters.startswith(sent.opening)


def _is_cut_short(line: str, end: int, sent: SentMail) -> bool:
    """Whether this is a short order that matches only part of one of the game's lines."""
    return bool(LABELLED.match(line)) and len(line) < LONG and end not in sent.ends


def _quote_overflow(letter: SortedLines, sent: SentMail) -> None:
    """Marks as quoted the end of a long quoted line, which a mail program wrapped unmarked."""
    for at in range(1, len(letter.own)):
        if letter.own[at] and len(letter.quoted[at - 1]) > WRAPPED:
            above, letters = letters_of(letter.quoted[at - 1]), letters_of(letter.own[at])
            found = sent.letters.find(above + letters) if above and letters else -1
            if found >= 0 and found + len(above) not in sent.ends:
                letter.quote(at)
