"""Collects what a letter's lines come to, and hides passwords in all that is repeated of them."""

from collections.abc import Callable
from operator import attrgetter

from pbm.orders import limits
from pbm.orders.faults import Fault, clipped
from pbm.orders.layout.lines import TypedLine, printable
from pbm.orders.reading import Asked, Ignored, Offered, Problem, Read, Reading
from pbm.rules.orders import Order
from pbm.rules.requests import Request


class Collector:
    """Builds a `Reading`, a line at a time."""

    def __init__(self, mask: Callable[[str], str]) -> None:
        self._mask = mask
        self._echoes: dict[TypedLine, str] = {}
        self._orders: list[Read] = []
        self._requests: list[Asked] = []
        self._errors: list[Problem] = []
        self._warnings: list[Problem] = []
        self._ignored: list[Ignored] = []
        self._offered: list[Offered] = []
        self.assent = False

    def echo(self, typed: str) -> str:
        """His words, fit to repeat. They are masked first, or clipping might halve a password."""
        return clipped(self._mask(printable(typed.strip()[: 2 * limits.ECHO])), limits.ECHO)

    def _echo(self, line: TypedLine) -> str:
        if line not in self._echoes:
            self._echoes[line] = self.echo(line.typed)
        return self._echoes[line]

    def take(self, line: TypedLine, meant: Order | Request, said: str = "") -> None:
        if isinstance(meant, Request):
            self._requests.append(Asked(line.number, meant, said))
        else:
            self._orders.append(Read(line.number, self._echo(line), meant, said))

    def offer(self, line: TypedLine, said: str, text: str, why: str, words: str) -> None:
        self._offered.append(Offered(line.number, said, text, words))
        self.warn(line, Fault("prose.offered", order=text, why=why, words=words))

    def refuse(self, line: TypedLine, fault: Fault, said: str = "") -> None:
        """Notes an error in a line. `said` is his words for the order."""
        # A fault quotes pieces of his words, and a piece of a password would escape the mask.
        if said and self._mask(said) != said:
            fault = Fault("form.holds_password")
        self._errors.append(Problem(line.number, self._echo(line), fault.kind, fault.details))

    def warn(self, line: TypedLine, fault: Fault, part: str = "") -> None:
        """`part` is the sentence that it is about, if the line has several."""
        echo = self.echo(part) if part else self._echo(line)
        problem = Problem(line.number, echo, fault.kind, fault.details)
        if problem not in self._warnings[-1:]:
            self._warnings.append(problem)

    def ignore(self, line: TypedLine, part: str = "") -> None:
        self._ignored.append(Ignored(line.number, self.echo(part) if part else self._echo(line)))

    def reading(self) -> Reading:
        by_line = attrgetter("line")
        return Reading(
            tuple(sorted(self._orders, key=by_line)),
            tuple(self._requests),
            tuple(sorted(self._errors, key=by_line)),
            tuple(sorted(self._warnings, key=by_line)),
            tuple(self._ignored),
            tuple(self._offered),
            self.assent,
        )
