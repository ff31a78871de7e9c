"""Puts back together an order that a mail program has wrapped."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.declaration import LineKind, Shape
from pbm.orders.kinds.routines import CONDITIONAL
from pbm.orders.kinds.weeks import is_pastime
from pbm.orders.layout.lines import PressItem, TypedLine
from pbm.orders.parsing.own_keywords import own_keyword
from pbm.orders.parsing.recognising import Start, is_order, start_of
from pbm.orders.parsing.sentences import ends_sentence
from pbm.orders.peg.parser import Sentence, Stuck, attempt, opening, parse
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import tokens
from pbm.orders.suggesting import suggested

Parts = Sequence[TypedLine | PressItem]


def joined(above: str, below: str) -> str:
    split_word = above[-1:] == "-" and above[-2:-1].isalnum()
    return (above + below if split_word else f"{above} {below}").strip()


def linked(above: str, below: str) -> bool:
    """Whether the first line ends, or the second starts, in the middle of a phrase."""
    ending = tokens(above)[-1:]
    return bool(
        (ending and parse("link", ending[0].word)) or (below[0] != "-" and opening("link", below))
    )


def whole_keyword(parts: Parts, at: int, context: Context) -> tuple[str, int]:
    """The line, or the lines from it to a colon if they make one keyword, and how many those are.

    Read alone, the second half of "action > 30 and / UH: L" would be a different conditional.
    """
    first = parts[at]
    assert isinstance(first, TypedLine)
    if ":" in first.bare:
        return first.bare, 1
    text, breaks = first.bare, []
    for count, line in enumerate(parts[at + 1 : at + 1 + limits.WRAPPED_KEYWORD], 2):
        if not (isinstance(line, TypedLine) and line.text) or line.unclosed:
            break
        breaks.append(len(text))
        text = joined(text, line.text)
        if ":" in line.text:
            label, directory = text.partition(":")[0].strip(), context.directory
            tree = parse("keyword", label, directory) or parse("condition", label, directory)
            if tree and all(_is_whole(name, breaks, context) for name in tree.every("name")):
                return text, count
            break
    return first.bare, 1


def _is_whole(name: Tree, breaks: list[int], context: Context) -> bool:
    """A line of prose above "- X-S: L" is not the name of a man."""
    if context.directory:
        return context.knows(name.text)
    return not any(name.start < at < name.end for at in breaks) and name.text[0].isupper()


def whole_start(text: str, parts: Parts, at: int, context: Context) -> Start | None:
    """Only its choice tells "Duvernay: L" from prose, and that may be finished on a later line."""
    start = start_of(text, context)
    label, colon, value = (part.strip() for part in text.partition(":"))
    if not colon or (start and start.key) or parse("alone", text):
        return start
    choice, more = whole_value(CONDITIONAL, value, parts, at, context)
    whole = start_of(f"{label}: {choice}", context) if more else None
    return replace(whole, value=value) if whole and whole.key else start


def whole_value(
    kind: LineKind, value: str, parts: Parts, at: int, context: Context
) -> tuple[str, int]:
    """The value of the order whose keyword ends at this line, and how many more lines it takes."""
    first = parts[at]
    assert isinstance(first, TypedLine)
    if kind.shape is Shape.LINE or first.unclosed:
        return value, 0
    if kind.shape is Shape.PARAGRAPH:
        pairs = ((parts[n - 1], parts[n]) for n in range(at + 1, len(parts)))
        more = takewhile(lambda pair: _is_more_note(*pair), pairs)
        if value and _has_own_keyword(first):  # It is one line, unless that was wrapped.
            more = takewhile(lambda pair: _is_wrapped(*pair), more)
        said = [line.text for _, line in more if isinstance(line, TypedLine)]
        return " ".join([value, *said]).strip(), len(said)
    run = _Run(kind, value, [first, *_continuations(parts, at, context)], context)
    count = run.longest()
    return run.values[count], count


def stray_line(
    kind: LineKind, value: str, lines: list[TypedLine], context: Context
) -> TypedLine | None:
    """One that free text ran on to, though its capital may mark a signature or a fresh sentence."""
    if kind.shape not in (Shape.MAN, Shape.ACTIVITY) or len(lines) < 2:
        return None
    last, tree = lines[-1], parse(kind.value_rule, value, context.directory)
    if not (tree and last.text[0].isupper() and lines[-2].long):
        return None
    free = tree.find("grievance") if kind.shape is Shape.MAN else is_pastime(context, tree)
    return last if free else None


def _has_own_keyword(line: TypedLine) -> bool:
    label, colon, _ = line.bare.partition(":")
    return bool(colon and own_keyword(label.strip()))


def _is_wrapped(above: TypedLine | PressItem, line: TypedLine | PressItem) -> bool:
    if not (isinstance(above, TypedLine) and isinstance(line, TypedLine)) or ":" in line.text:
        return False
    return above.text[-1] == "," or (above.long and not ends_sentence(above.text))


def _is_more_note(above: TypedLine | PressItem, line: TypedLine | PressItem) -> bool:
    if not (isinstance(line, TypedLine) and line.text) or line.unclosed or line.overlong:
        return False
    if parse("sign_off", line.text) or _has_own_keyword(line):
        return False
    # A sentence may be wrapped so that "challenge Duvernay" starts a line.
    label, colon, _ = line.text.partition(":")
    labelled = colon and (
        len(label.split()) < 3 or parse("keyword", label) or parse("tests", label, names=False)
    )
    mid_sentence = line.text[0].islower() and not labelled and not parse("stop", line.text)
    short = isinstance(above, TypedLine) and not above.long
    numbered = short and opening("numbered_order", line.bare)
    return not numbered and (mid_sentence or not is_order(line.bare))


def _continuations(parts: Parts, at: int, context: Context) -> list[TypedLine]:
    """Lines are gathered to just past the limits, so an order that takes them all is too long."""
    lines: list[TypedLine] = []
    above, size = parts[at], 0
    for place in range(at + 1, min(len(parts), at + 1 + limits.WRAPPED_LINES)):
        line = parts[place]
        if not (isinstance(line, TypedLine) and isinstance(above, TypedLine) and line.text):
            break
        if ":" in line.text or above.unclosed or size > limits.ORDER:
            break
        alone = parse("alone", line.bare)
        wrapped = alone and line.text[0].islower() and (above.long or alone.which == "title")
        if parse("sign_off", line.text) or (alone and not wrapped):
            break
        opens_pattern = line.text[-1] == "-" and above.text[-1] not in "-:"
        if opens_pattern and whole_keyword(parts, place, context)[1] > 1:
            break
        lines.append(above := line)
        size += len(line.text)
    return lines


class _Run:
    """An order's line, and those below it that might continue it."""

    def __init__(
        self, kind: LineKind, value: str, lines: list[TypedLine], context: Context
    ) -> None:
        self._kind, self._lines, self._context = kind, lines, context
        self.values = [value]  # With no further line, with one, and so on.
        listed = not value and all(line.bare != line.text for line in lines[1:2])
        if kind.shape in (Shape.BALLOTS, Shape.ACTIVITY):
            # A list's number may say which challenge or week is meant, so it is never dropped.
            bullets = "".join(line.text.removesuffix(line.bare) for line in lines[1:])
            listed = listed and not any(map(str.isdigit, bullets))
        for line in lines[1:]:
            above = self.values[-1]
            bulleted = listed and line.bare != line.text and line.text[:2] not in ("*-", "-*")
            if bulleted or self._is_next_man(above, line):
                self.values.append(f"{above.rstrip(',')}, {line.bare}".lstrip(", "))
            else:
                self.values.append(joined(above, line.text))

    def _is_next_man(self, above: str, line: TypedLine) -> bool:
        """In a list that has a line for each, below its keyword. His own name only signs it."""
        context = self._context
        if self.values[0] or self._kind.shape is not Shape.MEN or not context.directory:
            return False
        men = context.directory.fitting(line.bare)
        wrapped = context.knows(joined(above.rpartition(",")[2], line.bare))
        return bool(men) and men != [context.writer] and not wrapped

    def longest(self) -> int:
        count = len(self.values) - 1
        while count and (limit := self._flaw(count)) is not None:
            count = max((n for n in range(count) if len(self.values[n]) <= limit), default=0)
        return self._with_slips(count)

    def _attempt(self, count: int) -> Tree | Stuck:
        value = self.values[count]
        return parse("none", value) or attempt(
            self._kind.value_rule, value, self._context.directory
        )

    def _flaw(self, count: int) -> int | None:
        """None if these lines read as one order. Otherwise, how long a value might still do."""
        tree = self._attempt(count)
        if isinstance(tree, Stuck):
            return tree.token.start
        if self._kind.shape is Shape.ACTIVITY:
            free = is_pastime(self._context, tree)
            if free:
                sound = all(self._runs_on(n) for n in range(count))
            else:
                sound = not self._spoils_host(count)
            return None if sound else len(self.values[count]) - 1
        for piece in tree.every("name", "grievance"):
            for n in range(count):
                at = len(self.values[n])
                if piece.start - 1 <= at < piece.end and not self._may_break(n, piece):
                    return at
                if at < piece.start < len(self.values[n + 1]) and self._is_talk(n + 1, piece):
                    return at
        return None

    def _spoils_host(self, n: int) -> bool:
        """Whether line n, such as a sign-off, would be tacked on to a host's whole name."""
        context, above = self._context, self.values[n - 1]
        toadying = parse("toadying", self.values[n], context.directory)
        if not (toadying and self._lines[n].text[0].isupper()):
            return False
        return any(
            name.start < len(above) < name.end
            and context.knows(above[name.start :])
            and not context.knows(name.text)
            for name in toadying.every("name")
        )

    def _is_talk(self, n: int, piece: Tree) -> bool:
        """A sentence of its own, such as "And good luck", only looks like one more name."""
        words, line = piece.text.split(), self._lines[n]
        fresh = line.text.startswith(("And ", "Or ", "Then "))
        unnamed = piece.rule == "name" and len(words) > 1 and words[0].islower()
        return fresh and unnamed and words[-1].islower() and not self._context.knows(piece.text)

    def _runs_on(self, n: int) -> bool:
        """Free text would take any line, even a mistyped order, and a grievance is printed."""
        line, below = self._lines[n : n + 2]
        fresh = not below.text[0].islower() and is_order(below.bare)
        plain = self._plain(below)
        if (statement := plain.whole("statement")) and not parse("dangling", line.text.split()[-1]):
            numbered = statement.find("week_scope", "which_challenge") is not None
            fresh |= numbered or (below.text[0].isupper() and not statement.find("bare_subject"))
        # A small letter shows that a mail program began the line, and not the writer.
        fresh |= below.bare[:1].isupper() and plain.opening("correction") is not None
        return (line.long or line.text[-1] == ",") and not fresh

    def _plain(self, line: TypedLine) -> Sentence:
        return Sentence(line.bare[: limits.SENTENCE], self._context.lexicon)

    def _may_break(self, n: int, piece: Tree) -> bool:
        """Whether free text may go on, or begin, below line n."""
        context, above, below = self._context, self.values[n], self._lines[n + 1]
        begins = len(above) <= piece.start
        if piece.rule == "grievance":
            if begins:
                return self._runs_on(n) or below.text[0].islower()
            return self._runs_on(n) or len(above) == piece["opening"].end
        if begins and above:
            return True
        if context.directory:
            return context.knows(piece.text)
        return begins or self._runs_on(n) or above[-1] == "-"

    def _with_slips(self, count: int) -> int:
        """A mistyped second line is part of the order, and spoils it: half an order is no order."""
        while count + 1 < len(self.values):
            value, longer = self.values[count : count + 2]
            if self._plain(self._lines[count + 1]).whole("statement"):
                break
            outcome = self._attempt(count)
            unfinished = isinstance(outcome, Stuck) and not outcome.token.word
            if not (unfinished and value):
                hanging = not value or linked(value, self._lines[count + 1].text)
                stuck = isinstance(self._attempt(count + 1), Stuck)
                if not (
                    hanging
                    and stuck
                    and suggested(self._context, self._kind.value_rule, longer, names=False)
                ):
                    break
            count += 1
        return count
