"""Reading what the GM types, by grammar/gm.peg."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import groupby

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.text import fold, near_misses, plain
from pbm.orders import limits
from pbm.orders.peg.parser import everywhere, opening, parse
from pbm.orders.peg.tree import Tree
from pbm.rules import months

FORMS = {
    "cause": "cause WHO WHO", "duel": "duel WHO WHO [TERMS]", "void": "void WHO WHO",
    "vote": "vote N for|against", "terms": "terms WHO WHO TERMS", "block": "block WHO HEADING",
    "fool": "fool WHO", "spare": "spare WHO", "sp": "sp WHO N", "spike": "spike N",
}  # fmt: skip
# These run on, up to an End line.
PASSAGES = ("editorial", "story", "notice", "tell", "roster", "orders")
ALONE = ("help", "status", "results", "reopen")  # With more words on the line, these are prose.
COMMANDS = (
    "approve", "accept", "reject", "show", "explain", "rule", "undo", "deadline", "resend",
    *FORMS, *PASSAGES, *ALONE,
)  # fmt: skip
_COMMAND_READ = 200  # Characters of a line in a passage that are searched for a command.
_MONTHS = [name[:3].lower() for name in months.NAMES]
# The game's own mail, quoted back: "Spike 1" drops a press item. A grammar sees no quote marks.
_EXAMPLE = re.compile(r'\W*["“„«][^"“”»]{1,80}["“”»],? (?!(?:please|thanks?|because)\b)[a-z]+ \w')


class Command(Struct):
    """One line of his letter, with any text that runs on beneath it."""

    line: str
    verb: str  # Not one of COMMANDS if it is a slip, and empty if the line is prose.
    rest: str
    passage: list[str] = []
    closed: bool = False
    swallowed: str = ""  # The first line of the passage that looks like a command of its own.

    @property
    def terse(self) -> str:
        """The rest, with no courtesy or full stop at its end."""
        rest = " ".join(plain(self.rest).split())
        courtesy = next(everywhere("gm_courtesy", rest), None)
        return rest[: courtesy.start if courtesy else None].rstrip(" .!")

    @property
    def number(self) -> int:
        """The number of the letter, ruling or mail that the command is about."""
        found, verb = opening("gm_numbered", self.terse), self.verb.title()
        number = found["digits"].text if found else ""
        if not found or not number.isdecimal() or len(number) > 9:
            raise PbmError(f'Give its number, as in "{verb} 7".')
        if opening("gm_another", self.terse[found.end :]):
            raise PbmError(f'Give each number a line of its own, as in "{verb} {number}".')
        return int(number)


def is_numbered(text: str) -> bool:
    return bool(opening("gm_numbered", text))


def spans_in(text: str) -> tuple[tuple[tuple[int, int], ...] | None, str]:
    """The first and last of each run of letters in "5, 8-10", or None for "all", and the rest."""
    found = opening("gm_letters", text)
    runs = (
        [[n.text for n in one.every("digits")] for one in found.every("gm_span")] if found else []
    )
    if not found or not all(n.isdecimal() and len(n) < 10 for run in runs for n in run):
        raise PbmError('Give its number, as in "7", or several, as in "5, 6", "8-10" or "all".')
    spans = tuple((int(run[0]), int(run[-1])) for run in runs)
    for first, last in spans:
        if first > last:
            raise PbmError(f'"{first}-{last}" runs backwards. Write "{last}-{first}".')
    return spans or None, text[found.end :].strip()


def is_approval(line: str) -> bool:
    """Courtesy is allowed, but no condition and no question."""
    bare = "".join(letter if letter.isalnum() else " " for letter in line)
    return "?" not in line and bool(parse("gm_approval", bare))


def without_this_month(text: str) -> tuple[str, bool]:
    """The rest of the text, and whether it said "this month"."""
    return _without("gm_this_month", text)


def without_anyway(text: str) -> tuple[str, bool]:
    return _without("gm_anyway", text)


def _without(rule: str, text: str) -> tuple[str, bool]:
    found = next(everywhere(rule, text), None)
    if not found:
        return text, False
    return text[: found.start].rstrip() + text[found.end :], True


def without_in_report(text: str) -> tuple[str, bool]:
    """The rest of the text, and whether it said "in his report"."""
    found = next(everywhere("gm_in_report", text), None)
    return (text[: found.start].rstrip() if found else text), bool(found)


def ruling_in(words: Sequence[str]) -> Tree | None:
    """A name that came as one word, by quotes or from the shell, stays one."""
    return parse("gm_ruling", " ".join(f'"{word}"' if " " in word else word for word in words))


def with_reason(text: str) -> tuple[str, str]:
    """A ruling, and the reason that he gave for it."""
    found = next(everywhere("gm_because", text), None)
    return (text[: found.start], text[found.end :]) if found else (text, "")


def acceptance(text: str) -> tuple[str | None, dict[str, str]]:
    """Whose the letter is, and a newcomer's cells, from "as AB" or "sl=3"."""
    cells = list(everywhere("gm_cell", text))
    ends = [*(cell.start for cell in cells), len(text)]
    whose = text[: ends[0]].strip(" ,")
    if whose and not whose.lower().startswith("as "):
        raise PbmError('After the number, write only "as WHO", "this month", or cells like sl=3.')
    return whose[3:].strip('" ') or None, {
        cell["gm_column"].text: text[cell.end : end].strip('" ,')
        for cell, end in zip(cells, ends[1:], strict=True)
    }


def time_in_words(text: str, now: datetime, usual: datetime) -> datetime | None:
    """As in "27 January 6pm": by default the nearest such day, at the usual hour.

    A day or an hour that does not exist is a ValueError.
    """
    found = parse("gm_time", " ".join("".join(run) for _, run in groupby(text, str.isdigit)))
    if not found:
        return None
    hour, minute = usual.hour, usual.minute
    if clock := found.find("gm_clock"):
        minutes, half = clock.find("gm_minute"), clock.find("gm_half")
        hour, minute = int(clock["digits"].text), int(minutes.text) if minutes else 0
        if hour > 99 or (minutes and len(minutes.text) != 2):
            return None
        if half:
            hour = hour % 12 + (12 if half.text.lower() == "pm" else 0)
    month = _MONTHS.index(fold(found["gm_month_name"].text)[:3]) + 1
    given, day = found.find("gm_year"), found["gm_day"]["digits"].text
    year = given.text if given else str(now.year + round((now.month - month) / 12))
    if len(year) != 4 or len(day) > 2:
        return None
    return datetime(int(year), month, int(day), hour, minute, tzinfo=now.tzinfo)


def ends(verb: str, line: str) -> bool:
    """Whether the line closes a passage that this verb opened."""
    return fold(line).strip(" .!") in ("end", f"end {verb}")


def commands_in(lines: list[str], is_man: Callable[[str], bool]) -> Iterator[Command]:
    command, last = None, ""
    for line in lines:
        if command and command.verb in PASSAGES and not command.closed:
            command.closed = ends(command.verb, line)
            if not command.closed:
                command.passage.append(line)
                if not command.swallowed and _opens_passage(line, is_man):
                    command.swallowed = line.strip()
            continue
        found = _command(line, is_man)
        if command and not found.verb and line.strip() and len(last) > limits.LONG_LINE:
            command.rest += f" {line.strip()}"
        else:
            if command:
                yield command
            command = found if line.strip() else None
        last = "" if found.verb in PASSAGES else line
    if command:
        if not (command.closed or command.swallowed):  # With no End at all, a ruling is lost too.
            below = (_command(one, is_man) for one in command.passage)
            rulings = (one.line for one in below if one.verb in ("rule", "undo", *FORMS))
            command.swallowed = next(rulings, "")
        yield command


def _opens_passage(line: str, is_man: Callable[[str], bool]) -> bool:
    """Whether a line of a passage seems meant to open another, with "End" forgotten above it.

    It takes more than a command's first word: "Tell your friends" and "Notice is given" are text.
    """
    found = next(everywhere("gm_verb", line[:_COMMAND_READ]), None)
    if not found:
        return False
    rest = line[found.end : _COMMAND_READ].strip(" \t\xa0*_")
    command = Command(line, found.text.lower(), rest.lstrip(":,*_ "))
    if command.verb in ("notice", "editorial"):
        return not command.terse or rest.startswith((":", "-", "–", "—"))
    heading = command.terse.partition(":")[0].strip()
    match command.verb:
        case "tell":
            who, in_report = without_in_report(heading)
            names = who.replace(",", " ").split()
            # He may have misspelt the name.
            is_name = 0 < len(names) <= 3 and all(one[0].isupper() for one in names)
            return in_report or is_name or _begins_with_man(names, is_man)
        case "roster":
            return not without_this_month(heading)[0]
        case "orders":
            who = without_this_month(heading)[0].removeprefix("for ")
            return bool(who) and is_man(who)
        case "story":
            return _begins_with_man(heading.split(), is_man)
    is_slip = command.verb.startswith("t") and near_misses(command.verb, ["tell"])
    return bool(is_slip and heading and is_man(without_in_report(heading)[0]))


def _begins_with_man(words: Sequence[str], is_man: Callable[[str], bool]) -> bool:
    """The first word alone may be a particle or a rank, as in "de Valmont"."""
    return any(is_man(" ".join(words[:count])) for count in (1, 2) if len(words) >= count)


def _command(line: str, is_man: Callable[[str], bool]) -> Command:
    found, prose = next(everywhere("gm_verb", line), None), Command(line.strip(), "", "")
    if not found or not (found.text.isascii() and found.text.isalpha()) or _EXAMPLE.match(line):
        return prose
    verb = "approve" if is_approval(line) else found.text.lower()
    command = Command(line.strip(), verb, line[found.end :].lstrip(" \t\xa0:,").strip())
    first = command.terse.partition(" ")[0]
    if verb in ALONE:
        return prose if first and not parse("gm_month", first) else command
    if verb == "orders" and not (first == "for" or (first and is_man(first))):
        return prose
    if verb == "tell" and first.islower() and not is_man(first.rstrip(":,")):  # "Tell me when"
        return prose
    if verb in COMMANDS:
        return command
    # A slip that was passed over could let "Approve" publish what he meant to change.
    aimed = line[found.end :].startswith(":") or first.isdecimal() or (first and is_man(first))
    return command if aimed and len(verb) > 3 and near_misses(verb, COMMANDS) else prose
