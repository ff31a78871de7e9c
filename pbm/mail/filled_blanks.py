"""Reading a form that the sender filled in inside his quotation of the game's mail."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.quote_introductions import introduction
from pbm.mail.quotes import SortedLines, letters_of
from pbm.mail.sent_mail import WRAPPED, SentMail, not_the_games

LABELLED = re.compile(r"[\s*]*([A-Za-z][\w ]{0,24}?)[\s*]*:(.*)")
HEADING = "character"  # The label of the line that says whose form it is.

_COMMENT = re.compile(r"\[[^\[\]]*]")
_NUMBERED = re.compile(r"(?:week|vote)\d+")
_END = re.compile(r"(?i)\W*end(?: of)?(?: orders)?\W*")
# Words with no colon and no "week" in them. The group is the first word.
_BARE_ANSWER = re.compile(r"(?i)(?!.*\bweek)\s*([^\W\d]+)[^:]*$")


class _QuotedLine(NamedTuple):
    at: int  # Its number in the letter.
    text: str
    uncommented: str
    edited: str  # The same as `uncommented`, or "" if the game wrote it just so.
    label: str


def take_filled_blanks(
    letter: SortedLines, sent: str, known: GameKnowledge, *, direct: bool
) -> None:
    """Takes as the sender's own each line of a quoted form that he has filled in.

    `sent` is the game's mail that he answers, or "" if it is not kept. Unless his letter is a
    `direct` reply, he may be quoting an earlier letter of his own, so the quote must show that it
    is the game's.
    """
    numbers, introduced = _latest_mail(letter, known)
    start = letters_of(" ".join(letter.quoted[at] for at in numbers[:20]))
    opens_as_sent = bool(sent) and start.startswith(SentMail(sent).opening)
    before, _, after = introduced.partition("@")  # The first address is the quoted sender's.
    names_the_game = known.is_named_in(f"{before}@{after[:80]}")
    names_nobody = "@" not in introduced
    if opens_as_sent or (names_the_game and (direct or not sent)) or (names_nobody and direct):
        _QuotedForm(letter, numbers, sent, known).take_answers()


def label_of(line: str) -> str:
    """The letters of the label before the line's colon, or nothing if it has none."""
    found = LABELLED.match(line[:200])
    return letters_of(found[1]) if found else ""


class _QuotedForm:
    """The game's mail as the letter quotes it, on the lines that `numbers` gives."""

    def __init__(
        self, letter: SortedLines, numbers: list[int], sent: str, known: GameKnowledge
    ) -> None:
        self._letter, self._known, self._sent_is_kept = letter, known, bool(sent)
        printed = _without_comments(sent)
        self._left_blank = {
            label_of(line) for line in printed.split("\n") if line.rstrip().endswith(":")
        }
        texts = [letter.quoted[at] for at in numbers]
        uncommented = _without_comments("\n".join(texts)).split("\n")
        edited = not_the_games(uncommented, [SentMail(printed)])
        self._lines = [
            _QuotedLine(at, texts[n], uncommented[n], edited[n], label_of(uncommented[n]))
            for n, at in enumerate(numbers)
        ]

    def take_answers(self) -> None:
        """Unquotes each answer and its form's heading. What he typed outside the quote wins."""
        letter = self._letter
        typed = {label_of(line): letters_of(line) for line in letter.own if line}
        answered, speaks_for = set(typed), typed.get(HEADING)
        end_of_orders = next(
            (at for at, line in enumerate(letter.own) if _END.fullmatch(line)), len(letter.own)
        )
        for place, heading in self._blanks():
            blank = self._lines[place]
            if blank.label in answered or blank.at > end_of_orders:
                continue
            rest = self._rest_of_answer(place)
            filled_in = rest or (blank.edited and letters_of(blank.uncommented.partition(":")[2]))
            below = None if filled_in else self._answer_below(blank.at)
            if not (filled_in or below):
                continue
            if heading:
                speaks_for = speaks_for or letters_of(heading.text)
                if letters_of(heading.text) != speaks_for:  # A letter speaks for one man.
                    continue
                letter.unquote(heading.at)
            answered.add(blank.label)
            for line in (blank, *rest):
                letter.unquote(line.at)
            if below:
                letter.own[blank.at] = f"{blank.uncommented.rstrip()} {letter.own[below]}"
                letter.own[below] = ""

    def _blanks(self) -> Iterator[tuple[int, _QuotedLine | None]]:
        """The place of each line that the game left for him to fill, and the heading above it."""
        heading, in_form = None, False
        for place, line in enumerate(self._lines):
            if line.label == HEADING:
                heading = line
            numbered = bool(_NUMBERED.fullmatch(line.label))
            if self._sent_is_kept:
                is_blank = line.label in self._left_blank and (
                    numbered or self._known.is_keyword(line.label)
                )
            else:  # With no text to go by, a form is a run of numbered lines below a comment.
                if line.text.rstrip("* ").endswith("]"):
                    in_form = True
                elif ":" in line.uncommented and not numbered:
                    in_form = False
                is_blank = numbered and in_form
            if is_blank:
                yield place, heading

    def _rest_of_answer(self, place: int) -> list[_QuotedLine]:
        """The quoted lines onto which the answer in this blank was wrapped."""
        end = place + 1
        while end < len(self._lines) and self._continues(self._lines[end - 1], self._lines[end]):
            end += 1
        return self._lines[place + 1 : end]

    def _continues(self, above: _QuotedLine, line: _QuotedLine) -> bool:
        was_broken = len(above.uncommented) > WRAPPED
        awaits_answer = self._sent_is_kept and above.uncommented.rstrip().endswith(":")
        is_his_words = bool(letters_of(line.edited)) and ":" not in line.edited
        return (was_broken or awaits_answer) and is_his_words

    def _answer_below(self, at: int) -> int | None:
        """The number of the line on which he answered a quoted blank just below it, if he did."""
        own, quoted = self._letter.own, self._letter.quoted
        near = range(at + 1, min(at + 4, len(own)))
        below = next((n for n in near if own[n].strip() or quoted[n].strip()), at)
        answer = _BARE_ANSWER.match(own[below][:200])
        # Words below the end of the quote may be his farewell.
        inside_quote = any(quoted[below : below + 9])
        return below if answer and inside_quote and not self._known.is_keyword(answer[1]) else None


def _latest_mail(letter: SortedLines, known: GameKnowledge) -> tuple[list[int], str]:
    """The numbers of the outermost quoted mail's lines, and the words that introduce it."""
    numbers: list[int] = []
    introduced, at = letter.introduced, 0
    while at < len(letter.quoted):
        if letter.quoted[at].strip():
            if not (found := introduction(letter.quoted, at, known)):
                numbers.append(at)
            elif numbers:
                break
            else:  # Apple Mail and Outlook put the introduction inside the quote.
                end = max(found[0], at + 1)
                introduced, at = introduced or " ".join(letter.quoted[at:end]), end - 1
        at += 1
    depth = letter.depths[numbers[0]] if numbers else 0
    return [at for at in numbers if letter.depths[at] <= depth], introduced


def _without_comments(text: str) -> str:
    """The text without its [comments], and with every line still at its number."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
