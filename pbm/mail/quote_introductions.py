"""Recognising the lines, such as "On Monday, Anne wrote:", that introduce a quoted mail.

They are recognised mostly by their shape: an address, a date, a block of headers. Words in several
languages are listed too, for introductions that show no address or date.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from pbm.mail.game_knowledge import GameKnowledge

_LONGEST = 500  # No more of a line is looked at, which keeps the patterns linear.
_SHORTEST = 4
_HEADER_LINES = 16
_WRAPPED = 40  # A program may have broken a line that is longer than this.
_DIRECTIONS = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufffc]")
_EMPHASISED = re.compile(r"(\*{1,2})([^*].*?) ?\1")  # A text part shows bold type so.
_SCATTERED_RULE = re.compile(r"(?:[-–—_=*~] ){2,}[-–—_=*~]|[*~]{3,}")  # - - - or *****
BLANKS = " \t\xa0\ufeff\u200b\u200e\u200f"  # An iPhone puts U+FEFF where its quote begins.

_WROTE = (
    "wrote|writes|a écrit|schrieb|escribió|schreef|ha scritto|escreveu|skrev|kirjoitti"
    r"|napisał(?:\(a\)|a)?|pisze|napsal|написала?|пишет|geschrieben|geschreven|ha escrit"
)
_VERB = re.compile(rf"\b(?:{_WROTE})(?!\w)", re.I)
_OPENING = re.compile(r"(?:-+ ?)?(?:on|le|am|el|op|il|em|den|på|dne|w dniu)\s.{0,30}\d", re.I)
_FORWARDED = re.compile(r"(?i)forwarded|transféré|réexpédié|weitergeleitet|reenviado|inoltrato")
_OLD = re.compile(r"(?i)ori?gin|oryg|ursprüng|ursprung|oorspr|op[pr]+inn?d?elig|исходное|reply")
_MESSAGE = re.compile(r"(?i)messag|mensa|mail|nachricht|bericht|meddel|melding|wiadomo|сообщение")
_FROM = re.compile(r"(?i)from|de|von|van|da")

_TITLE = re.compile(r"[-‐–—_=]{2,} ?[^-‐–—_=:]{2}[^:]{0,60}?[-‐–—_=]{2,}")  # --- Forwarded ---
_RULE = re.compile(r"[-_]{8,}")  # Outlook draws one above its headers.
_LEAD_IN = re.compile(r"([^\d:：]{8,60})[:：]")  # Begin forwarded message:
_HEADER = re.compile(
    r"\*{0,2}([^\d\s:：*<>@\[\"][^\d:：*<>@,]{0,24}?) ?\*{0,2} ?[:：](?!//)\** ?(.*)"
)
_HEADER_ROW = re.compile(r"^\| ([^|]+) \| (.*) \|$")  # NetEase sets its headers in a table.
_BETWEEN_ARROWS = re.compile(r">>> [^@]+@.* >>>\s*")  # GroupWise's attribution.
_LABELLED = re.compile(r"[^:@]{1,80}:(?:\s+\S|[^\d\s])")  # Like an order, and not like a time.
_ENDING = re.compile(r"[:：](?: ?-+)?$|^--.* ?---$| >>>$")
_ADDRESS = re.compile(r"\w@\w")
_MAILBOX = re.compile(r"(?:<|\[mailto:) ?[^\s<>@]+@[^\s<>@]+ ?[>\]<]")  # As only programs write it.
_RUNS_ON = re.compile(rf"@[^\s<>@]+ ?>[^:@]{{0,40}}[:：]|(?:>|\w@[\w.-]+) ?(?:{_WROTE}) ?:", re.I)
_TIME = re.compile(r"(?<!\d)\d\d?:\d\d(?!\d)")
# A year of our own time, so that "On 3 May 1625 the Cardinal wrote:" stays in a player's story.
_DATE = re.compile(
    r"(?<!\d)(?:(?:20|25)\d\d(?!\d)|\d\d?[./-]\d\d?[./-]\d\d(?![\d./-]))|[^\x00-\x7f\D]{4}"
)
_WORD = re.compile(r"[^\W\d]{2,}")
_DATE_WORDS = 8


def is_marked(line: str) -> bool:
    """Whether the line begins with the quote mark ">"."""
    return line.lstrip().lstrip(BLANKS).startswith(">") and not _BETWEEN_ARROWS.fullmatch(line)


def introduction(lines: Sequence[str], at: int, known: GameKnowledge) -> tuple[int, bool] | None:
    """Looks for an introduction that begins at line `at`, and returns None if there is none.

    Otherwise it returns the number of the line after it, and whether the whole rest of the letter
    is quoted. That is so when no ">" marks follow, since nothing then shows where the quote stops.
    """
    line = _line(lines, at)
    if len(line) < _SHORTEST or _is_order(line, known):
        return None
    if end := _header_block(lines, at, known) or _attribution(lines, at, known):
        return end, not _marks_follow(lines, end)
    title = _TITLE.match(line) or _LEAD_IN.fullmatch(line)
    if _shares_line_with_quote(line, title):
        return at, True
    if not (title or _RULE.fullmatch(line)):
        return None
    start, forwarded = _next_text(lines, at + 1), bool(_FORWARDED.search(line))
    if end := _header_block(lines, start, known, announced=not line.endswith(":")):
        return end, forwarded or not _marks_follow(lines, end)
    old = forwarded or (_OLD.search(line) and not line.endswith(":"))
    if title and old and _MESSAGE.search(title[0]):
        end = _attribution(lines, start, known) or at + 1
        return end, not _marks_follow(lines, end)
    return None


def _is_order(line: str, known: GameKnowledge) -> bool:
    labelled = _HEADER.match(line)
    return bool(labelled and known.is_keyword(labelled[1]))


def _shares_line_with_quote(line: str, title: re.Match[str] | None) -> bool:
    """Whether the line holds an introduction and the quote's start, as with Yahoo and Samsung."""
    if not _ADDRESS.search(line):
        return False
    if title and ":" in line[title.end() :]:
        return True
    if _LABELLED.match(line):
        return bool(_MAILBOX.search(line) and _TIME.search(line)) and line.count(": ") >= 3
    found = _RUNS_ON.search(line)
    before = line[: found.start()] if found else ""
    return bool(_OPENING.match(before) or (_DATE.search(before) and _TIME.search(before)))


def _attribution(lines: Sequence[str], at: int, known: GameKnowledge) -> int | None:
    """The number of the line after "On Monday, Anne wrote:", which may fill three lines."""
    text = _line(lines, at)
    if not text or _LABELLED.match(text):
        return None
    if text.endswith(">") and known.is_named_in(text) and _is_date(_line(lines, at + 1)):
        return at + 2  # Notes gives the sender and the date with no word between.
    end = at + 1
    while not _ENDING.search(text):
        more = _line(lines, end)
        timed = _TIME.search(text) and _DATE.search(text) and "@" in more
        begun = _OPENING.match(text) or timed or ("<" in text and _has_address_or_date(text))
        if not (begun and more) or end == at + 3 or _OPENING.match(more) or _is_order(more, known):
            return None
        if _LABELLED.match(more) and text.count("(") <= text.count(")"):
            return None
        if is_marked(more) and text.count("<") <= text.count(">"):  # Else it closes an address.
            return None
        text, end = f"{text} {more}", end + 1
    verb, date, time = _VERB.search(text), _DATE.search(text), _TIME.search(text)
    address, mailbox = _ADDRESS.search(text), _MAILBOX.search(text)
    signs = (
        _marks_follow(lines, end)
        and (verb or _has_address_or_date(text))
        and not _TITLE.fullmatch(text),
        verb and (address or (date and time) or (_OPENING.match(text) and (date or time))),
        mailbox and (date or time or known.is_named_in(text)),
        date and time and (address or text.startswith("--")),
    )
    return end if any(signs) else None


def _has_address_or_date(text: str) -> bool:
    return bool(_ADDRESS.search(text) or _DATE.search(text) or _TIME.search(text))


def _header_block(
    lines: Sequence[str], at: int, known: GameKnowledge, *, announced: bool = False
) -> int | None:
    """The number of the line after a block of headers that give a mail's sender and date.

    `announced` means that a title or a rule stands above the block, so that it need not open with
    the sender or the date.
    """
    labels: list[str] = []
    values: list[str] = []
    end, spaced = at, not _line(lines, at + 1)
    for number in range(at, at + _HEADER_LINES):
        line = _line(lines, number)
        if header := _HEADER.match(_HEADER_ROW.sub(r"\1: \2", line)):
            if header[1] in labels or known.is_keyword(header[1]):
                break
            labels.append(header[1])
            values.append(header[2])
            end = number + 1
        elif not values or (is_marked(line) and line != ">") or number > end + 2:
            break
        elif line and not values[-1]:  # Each cell of a table of headers may have its own line.
            values[-1], end = line, number + 1
        elif line and ("@" in line or len(_line(lines, number - 1)) > _WRAPPED):
            values[-1] += f" {line}"
        elif line or not spaced:
            break
        # It opens with its sender or its date, or the date comes next. A line above that is his.
        two_read = len(values) == 2 and (values[1] or _HEADER.match(_line(lines, number + 1)))
        if two_read and not (announced or "@" in values[0] or any(map(_is_date, values))):
            return None
    if len(values) < 2:
        return None
    dates, addressed = list(filter(_is_date, values)), any(map(_ADDRESS.search, values))
    timed, three = any(map(_TIME.search, dates)), len(values) >= 3
    signs = (
        dates and addressed and (three or timed),
        dates and (any(map(_FROM.fullmatch, labels)) or (three and timed)),
        three and "@" in values[0] and (_MAILBOX.search(values[0]) or _FROM.fullmatch(labels[0])),
        known.is_named_in(values[0]) and (three or _MAILBOX.search(values[0])),
    )
    return end if any(signs) else None


def _is_date(value: str) -> bool:
    if "@" in value or len(words := _WORD.findall(value)) > _DATE_WORDS:
        return False
    if _TIME.search(value):
        return len(re.findall(r"\d+", value)) >= 3
    return bool(_DATE.search(value) and (words or re.search(r"\d[./-] ?\d\d?[./-]", value)))


def _line(lines: Sequence[str], at: int) -> str:
    """The start of line `at`, with single spaces, plain rules and no marks. Past the end, ""."""
    return _tidied(lines[at][:_LONGEST]) if at < len(lines) else ""


@lru_cache(maxsize=32)  # Each line is looked at again from the lines just above it.
def _tidied(line: str) -> str:
    line = " ".join(_DIRECTIONS.sub("", line).split())
    line = _SCATTERED_RULE.sub(lambda rule: "-" * len(rule[0]), line)
    emphasised = _EMPHASISED.fullmatch(line)
    return emphasised[2].strip() if emphasised and "*" not in emphasised[2] else line


def _next_text(lines: Sequence[str], at: int) -> int:
    """The number of the first line from `at` on that is not blank."""
    while at < len(lines) and not lines[at].strip().strip(BLANKS):
        at += 1
    return at


def _marks_follow(lines: Sequence[str], at: int) -> bool:
    at = _next_text(lines, at)
    return at < len(lines) and is_marked(lines[at])
