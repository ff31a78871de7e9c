"""Finding the commands in what the GM typed on his phone."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from pbm.text import fold, near_misses, plain

FORMS = {
    "cause": "cause WHO WHO", "void": "void WHO WHO", "vote": "vote N for|against",
    "terms": "terms WHO WHO TERMS", "block": "block WHO HEADING", "fool": "fool WHO",
    "spare": "spare WHO", "sp": "sp WHO N", "spike": "spike N",
}  # fmt: skip
PASSAGES = ("editorial", "story", "notice", "roster", "orders")  # These run on, up to an End line.
ALONE = ("help", "status", "results", "reopen")  # With more words on the line, these are prose.
COMMANDS = (
    "approve", "accept", "reject", "show", "explain", "rule", "undo", "deadline", "resend",
    *FORMS, *PASSAGES, *ALONE,
)  # fmt: skip
_WRAPPED = 50  # A mail program may have broken a line that is longer than this.
_APPROVAL = re.compile(r"((ok|yes|i|please) )*approved?( (it|please|thanks|thank you))*")
_LINE = re.compile(r"(?i)\W*(?:(?:please|and|also|but|then)\W+)*([a-z]+)\b[\s:,]*(.*)")
# The game's mail teaches a command so: "Spike 1" drops a press item.
_EXAMPLE = re.compile(r'\W*["“„«][^"“”»]{1,80}["“”»],? (?!(?:please|thanks?|because)\b)[a-z]+ \w')
_PLEASE = re.compile(r"(?i)(?:[\s,]*\b(?:please|thanks|thank you))?[\s.!]*$")


class Command(Struct):
    line: str
    verb: str  # Not one of COMMANDS if it is a slip, and empty if the line is prose.
    rest: str
    passage: list[str] = []
    closed: bool = False

    @property
    def terse(self) -> str:
        """The rest, with no courtesy or full stop at its end."""
        return _PLEASE.sub("", " ".join(plain(self.rest).split()), count=1)


def is_approval(line: str) -> bool:
    """Courtesy is allowed, but no condition and no question."""
    return "?" not in line and bool(_APPROVAL.fullmatch(" ".join(re.findall(r"\w+", fold(line)))))


def commands_in(lines: list[str], is_man: Callable[[str], bool]) -> Iterator[Command]:
    command, last = None, ""
    for line in lines:
        if command and command.verb in PASSAGES and not command.closed:
            command.closed = fold(line).strip(" .!") in ("end", f"end {command.verb}")
            command.passage += [] if command.closed else [line]
            continue
        found = _command(line, is_man)
        if command and not found.verb and line.strip() and len(last) > _WRAPPED:
            command.rest += f" {line.strip()}"
        else:
            if command:
                yield command
            command = found if line.strip() else None
        last = "" if found.verb in PASSAGES else line
    if command:
        yield command


def _command(line: str, is_man: Callable[[str], bool]) -> Command:
    found, prose = _LINE.match(line), Command(line.strip(), "", "")
    if not found or _EXAMPLE.match(line):
        return prose
    verb = "approve" if is_approval(line) else found[1].lower()
    command = Command(line.strip(), verb, found[2].strip())
    first = command.terse.partition(" ")[0]
    if verb in ALONE:
        return prose if first and not re.fullmatch(r"\d+-\d+", first) else command
    if verb == "orders" and not (first == "for" or (first and is_man(first))):
        return prose
    if verb in COMMANDS:
        return command
    # A slip that was passed over could let "Approve" publish what he meant to change.
    aimed = line[found.end(1) :].startswith(":") or first.isdecimal() or (first and is_man(first))
    return command if aimed and len(verb) > 3 and near_misses(verb, COMMANDS) else prose
