"""Finding the sender's own words in a reply, by comparing it with the mail that the game sent.

`quotes` sorts lines by their shape alone. This corrects it in both directions: a copy of the game's
mail with no quote marks is set aside, and a form filled in inside the quote is read.
"""

import re
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.quote_introductions import introduction
from pbm.mail.quotes import Parts, SortedLines, letters_of
from pbm.mail.verbatim import restore_typed_lines

_MAILS = 4  # Of the game's in one thread, that are looked for in the quote.
_OPENING = 40  # Letters. So many from the start of a mail are not typed by chance.
_NEAR = 300  # Letters that may be missing from a copy before a short line of it.
_LONG = 20  # Letters. A longer line is known wherever it comes.
_WRAPPED = 50
_MOST_SENT = 400_000  # Characters of one mail that are searched.
_COMMENT = re.compile(r"\[[^\[\]]*]")
_LABEL = re.compile(r"[\s*]*([A-Za-z][\w ]{0,24}?)[\s*]*:(.*)")
_NUMBERED = re.compile(r"(?:week|vote)\d+")
_END = re.compile(r"(?i)\W*end(?: of)?(?: orders)?\W*")
_HEADING = "character"  # The line of a form that says whose it is.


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
        _take_filled_blanks(letter, (direct or texts or [""])[0], known, direct=bool(direct))
    for mail in mails:
        _quote_copies(letter, mail)
    # The game's mail that is no longer kept cannot be told from what he wrote in it.
    unsure = not texts[0] if texts else known.is_named_in(letter.introduced)
    left_out = restore_typed_lines(letter, known, sender, unsure=unsure)
    foreign = "" if unsure else "\n".join(_not_the_games(letter.quoted, mails)).rstrip()
    return replace(letter.parts(), foreign=foreign, unsure=unsure, left_out=left_out)


class SentMail:
    """A mail that the game sent, as letters and digits only, so that a rewrapped copy matches."""

    def __init__(self, text: str) -> None:
        lines = [letters_of(line) for line in text[:_MOST_SENT].split("\n")]
        self.letters, self._lines = "".join(lines), set(lines)
        self.ends = set(accumulate(map(len, lines)))
        self.opening = self.letters[:_OPENING]

    def find(self, letters: str, start: int) -> int:
        """Where these letters end in the mail, searching from `start`, or 0 if they are absent."""
        reach = None if len(letters) > _LONG else start + _NEAR
        found = self.letters.find(letters, start, reach)
        return 0 if found < 0 else found + len(letters)

    def holds(self, letters: str, following: str) -> bool:
        """Whether the game wrote this quoted line. `following` is the letters of the next one.

        Part of a line counts only if it ends that line or the rest follows. Otherwise the sender
        has edited it.
        """
        if letters in self._lines:
            return True
        if (found := self.letters.find(letters)) < 0:
            return False
        runs_on = bool(following) and self.letters.find(letters + following[:3], found) >= 0
        return runs_on or found + len(letters) in self.ends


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
    while copy and reached < len(sent.letters) and _LABEL.match(letter.own[copy[-1]]):
        copy.pop()
    for at in copy:
        if _label(letter.own[at]) != _HEADING:
            letter.quote(at)


def _begins_copy(lines: Sequence[tuple[int, str]], sent: SentMail) -> bool:
    """Whether these lines begin as the game's mail does."""
    letters = "".join(key[:_OPENING] for _, key in lines)
    return len(sent.opening) == _OPENING and letters.startswith(sent.opening)


def _is_cut_short(line: str, end: int, sent: SentMail) -> bool:
    """Whether this is a short order that matches only part of one of the game's lines."""
    return bool(_LABEL.match(line)) and len(line) < _LONG and end not in sent.ends


def _quote_overflow(letter: SortedLines, sent: SentMail) -> None:
    """Marks as quoted the end of a long quoted line, which a mail program wrapped unmarked."""
    for at in range(1, len(letter.own)):
        if letter.own[at] and len(letter.quoted[at - 1]) > _WRAPPED:
            above, letters = letters_of(letter.quoted[at - 1]), letters_of(letter.own[at])
            found = sent.letters.find(above + letters) if above and letters else -1
            if found >= 0 and found + len(above) not in sent.ends:
                letter.quote(at)


def _not_the_games(quoted: Sequence[str], mails: Sequence[SentMail]) -> list[str]:
    """The quoted lines, with those that the game wrote left empty."""
    kept, following = list(quoted), ""
    for at in reversed(range(len(quoted))):
        if letters := letters_of(quoted[at]):
            if any(mail.holds(letters, following) for mail in mails):
                kept[at] = ""
            elif "[" not in quoted[at]:  # The end of a comment that the game's own line opened.
                kept[at] = quoted[at].rstrip().removesuffix("]")
            following = letters
    return kept


def _take_filled_blanks(
    letter: SortedLines, text: str, known: GameKnowledge, *, direct: bool
) -> None:
    """Takes as the sender's own each line of a quoted form that he has filled in.

    `text` is the game's mail that he answers, or "" if it is not kept. Unless his letter is a
    `direct` reply, he may be quoting an earlier letter of his own, so the quote must show that it
    is the game's.
    """
    numbers, introduced = _latest_mail(letter, known)
    lines = [letter.quoted[at] for at in numbers]
    whole = SentMail(text)
    opens = bool(text) and letters_of(" ".join(lines[:20])).startswith(whole.opening)
    before, _, after = introduced.partition("@")  # The first address is the sender's.
    named = known.is_named_in(f"{before}@{after[:80]}")
    if not (opens or (direct and (named or "@" not in introduced)) or (named and not text)):
        return
    bare, printed = _uncommented("\n".join(lines)).split("\n"), _uncommented(text)
    blanks = {_label(line) for line in printed.split("\n") if line.rstrip().endswith(":")}
    his = _not_the_games(bare, [SentMail(printed)])
    given = {_label(line): letters_of(line) for line in letter.own if line}
    stop = next((at for at, line in enumerate(letter.own) if _END.fullmatch(line)), len(letter.own))
    heading, in_form = None, False
    for n, (at, line) in enumerate(zip(numbers, bare, strict=False)):
        label = _label(line)
        numbered = bool(_NUMBERED.fullmatch(label))
        # With no text to go by, a form is a run of blanks below a comment.
        in_form = lines[n].rstrip("* ").endswith("]") or (in_form and (numbered or ":" not in line))
        heading = at if label == _HEADING else heading
        is_blank = label in blanks and (numbered or known.is_keyword(label))
        if not (is_blank if text else numbered and in_form) or label in given or at > stop:
            continue
        end = n + 1
        while end < len(lines) and _continues_answer(his, end, bare[end - 1], sure=bool(text)):
            end += 1
        written = end > n + 1 or (his[n] and letters_of(line.partition(":")[2]))
        below = None if written else _answer_below(letter, at, known)
        if not (written or below):
            continue
        if heading is not None:
            whose = letters_of(lines[numbers.index(heading)])
            if given.setdefault(_HEADING, whose) != whose:  # A letter speaks for one man.
                continue
            letter.unquote(heading)
        given[label] = ""
        for filled in numbers[n:end]:
            letter.unquote(filled)
        if below:
            letter.own[at], letter.own[below] = f"{line.rstrip()} {letter.own[below]}", ""


def _answer_below(letter: SortedLines, at: int, known: GameKnowledge) -> int | None:
    """The number of the line on which he answered a quoted blank just below it, if he did."""
    near = range(at + 1, min(at + 4, len(letter.own)))
    below = next((n for n in near if letter.own[n].strip() or letter.quoted[n].strip()), at)
    first = re.match(r"(?i)(?!.*\bweek)\s*([^\W\d]+)[^:]*$", letter.own[below][:200])
    # Below the end of the quote, they may be his farewell.
    inside = any(letter.quoted[below : below + 9])
    return below if first and inside and not known.is_keyword(first[1]) else None


def _continues_answer(his: list[str], n: int, above: str, *, sure: bool) -> bool:
    """Whether line `n` is the wrapped remainder of the answer on the line above."""
    wrapped = len(above) > _WRAPPED or (sure and above.rstrip().endswith(":"))
    return wrapped and bool(letters_of(his[n])) and ":" not in his[n]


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


def _label(line: str) -> str:
    """The letters of the label before the line's colon, or nothing if it has none."""
    found = _LABEL.match(line[:200])
    return letters_of(found[1]) if found else ""


def _uncommented(text: str) -> str:
    """The text without its [comments], and with every line still at its number."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
