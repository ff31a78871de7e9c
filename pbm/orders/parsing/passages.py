"""Finds the lines that make one passage of plain words."""

import re
from itertools import takewhile

from pbm.orders import limits
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.plain import PlainReader
from pbm.orders.parsing.recognising import kind_of
from pbm.orders.parsing.sentences import ends_sentence, sentences_of
from pbm.orders.parsing.wrapping import Parts, joined, linked
from pbm.orders.peg.parser import parse
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words

_QUESTION_LINES = 4  # Of a quote, that may hold what the line below it answers.
_NUMBER = re.compile("[1-9][0-9]?")


class Passages:
    """`quoted` is what he quoted, line for line with his own words."""

    def __init__(self, parts: Parts, plain: PlainReader, quoted: str) -> None:
        self._parts, self._plain, self._quoted = parts, plain, quoted.split("\n")
        self._list_holds_others = False  # The numbered item above gave an order, and no week's.

    def at(self, place: int) -> tuple[str, int]:
        """The text of the passage that starts here, and how many lines it takes."""
        above = self._parts[place]
        assert isinstance(above, TypedLine)
        text, count = self._opening(above), 1
        for below in self._parts[place + 1 : place + limits.WRAPPED_LINES]:
            if not isinstance(below, TypedLine) or not self._is_plain(below):
                break
            if self._is_wrapped(above, text, below):
                text = joined(text, below.text)
            elif more := self._completed(text, below):
                text = more
            else:
                break
            above, count = below, count + 1
        return text, count

    def _opening(self, line: TypedLine) -> str:
        """A list's number may be a week's or a challenge's, or only a bullet."""
        if answer := self._answer(line):
            return answer
        if line.bare == line.text or not any(map(_NUMBER.fullmatch, words(line.text)[:2])):
            return line.bare
        text = line.text.lstrip("-+*•( ")
        if not (statement := self._first_statement(text)):
            self._list_holds_others = self._plain.statement(line.bare) is not None
            return line.bare
        week = statement.find("listed_week")
        if week and words(week.text)[0] != "1" and self._list_holds_others:
            return line.bare
        if statement["order"].which == "vote_plain" and self._votes_without_its_number(line):
            return line.bare
        self._list_holds_others = False
        return text

    def _first_statement(self, text: str) -> Tree | None:
        sentences = sentences_of(text)
        return self._plain.statement(sentences[0]) if sentences else None

    def _votes_without_its_number(self, line: TypedLine) -> bool:
        """Whether the number is a bullet: he names both men, or it follows his other orders."""
        vote = self._first_statement(line.bare)
        if vote is None:
            return False
        return bool(vote.find("parties", "pair")) or self._plain.list_numbers.counts_on(line)

    def numbered(self, line: TypedLine) -> None:
        """A line in the taught form. If it is an item of a list, that is no list of weeks."""
        if line.bare != line.text and line.text.lstrip("(")[0].isdigit():
            self._list_holds_others = True

    def _answer(self, line: TypedLine) -> str:
        """The line joined to the quoted question above it, or "" if it answers none."""
        above = self._quoted[max(0, line.number - 2 - _QUESTION_LINES) : line.number - 1]
        statement = self._plain.statement(line.bare)
        if statement and not statement.find("lone_stance"):
            return ""
        paragraph = takewhile(str.strip, reversed("\n".join(above).rstrip().split("\n")))
        quotes = (self._plain.sentence(one.strip(">[ ")[: limits.NAME]) for one in paragraph)
        if not (asked := next(filter(None, (one.opening("asked") for one in quotes)), None)):
            return ""
        label = asked.text if asked.find("number") else f"Vote {asked.text.removeprefix('Vote ')}"
        text = f"{label}: {line.bare}"
        return text if self._plain.statement(sentences_of(text)[0]) else ""

    @staticmethod
    def _is_plain(line: TypedLine) -> bool:
        label, colon, _ = line.bare.partition(":")
        if not line.text or line.unclosed or line.overlong or parse("sign_off", line.text):
            return False
        return not (colon and (kind_of(label) or parse("condition", label, names=False)))

    def _is_wrapped(self, above: TypedLine, text: str, below: TypedLine) -> bool:
        """Read alone, the end of "I don't think that I will / challenge Fabre" is an order."""
        if ends_sentence(text) or below.bare != below.text:
            return False
        last = (sentences_of(text[-limits.SENTENCE :]) or [""])[-1]
        sentence = self._plain.sentence(last)
        stands = self._plain.statement(sentences_of(below.text + " x")[0].removesuffix(" x"))
        if parse("dangling", above.text.split()[-1]) and not self._plain.statement(last):
            return above.long or below.text[0].islower()
        if not above.long:
            return False
        if stands:
            labelled = stands.find("week_scope", "which_challenge")
            return below.text[0].islower() and not labelled and sentence.holds("no_order")
        return below.text[0].islower() or not self._plain.statement(last)

    def _completed(self, text: str, below: TypedLine) -> str:
        """The two as one, if the line below finishes an order, or adds to one."""
        plain = self._plain
        last, first = sentences_of(text[-limits.SENTENCE :]), sentences_of(below.bare)
        if not (last and first):
            return ""
        above_it, added = plain.sentence(last[-1]), plain.sentence(first[0])
        terms = added.whole("setting") and (above_it.holds("defy") or above_it.holds("my_weapon"))
        if not terms and (plain.statement(first[0]) or plain.statement(below.text)):
            return ""
        if added.opening("fresh_start"):
            return ""
        sound = plain.statement(last[-1])
        if sound and sound.find("steps") and not linked(text, below.text):
            return ""
        sign = ", " if sound and text[-1] not in ".,;:!-" else " "
        whole = plain.statement(f"{last[-1]}{sign}{first[0]}")
        return f"{text}{sign}{below.bare}" if whole else ""
