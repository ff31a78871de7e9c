"""What an order is read against."""

from collections.abc import Callable

from pbm.orders import limits
from pbm.orders.faults import Fault, clipped
from pbm.orders.names.directory import Directory
from pbm.orders.peg.dictation import SMALL_NUMBERS
from pbm.orders.peg.lexicon import Lexicon
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.months import month_name
from pbm.rules.orders import FallbackWeek, Week

ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_SPELT = SMALL_NUMBERS | ORDINALS  # Each is also the name of its rule.
_MOST_DIGITS = 9


class Suggestions:
    """How many more may be sought for one letter, since each is a search."""

    def __init__(self, left: int = limits.SUGGESTIONS) -> None:
        self.left = left


class Names:
    """Binds names to men. With no directory, each is taken on trust."""

    def __init__(
        self, directory: Directory | None = None, suggestions: Suggestions | None = None
    ) -> None:
        self.directory = directory
        self._suggestions = suggestions or Suggestions()

    def may_suggest(self) -> bool:
        self._suggestions.left -= 1
        return self._suggestions.left >= 0

    def knows(self, name: str) -> bool:
        return bool(self.directory and self.directory.fitting(name))

    def man(self, name: Tree) -> str:
        return self._bound([name.text])[0]

    def men(self, tree: Tree) -> tuple[str, ...]:
        names = [
            one for name in tree.every("name", "challenger") for one in self._parted(name.text)
        ]
        return tuple(dict.fromkeys(self._bound(names)))

    def _parted(self, name: str) -> list[str]:
        """The grammar takes ids with no commas between them, as in "PdV AdH", for one name."""
        if self.directory and not self.knows(name) and all(map(self.directory.is_id, name.split())):
            return name.split()
        return [name]

    def _bound(self, names: list[str]) -> list[str]:
        if (directory := self.directory) is None:
            return [_on_trust(name) for name in names]
        fits = {name: directory.fitting(name) for name in names}
        unclear = [(name, men) for name, men in fits.items() if len(men) != 1]
        if unclear:
            misses = [self._miss(directory, *one) for one in unclear[: limits.CANDIDATES]]
            raise Fault("meaning.unclear_names", misses=misses)
        return [fits[name][0] for name in names]

    def _miss(self, directory: Directory, name: str, fitting: list[str]) -> dict[str, object]:
        men = fitting or (directory.near(clipped(name)) if self.may_suggest() else [])
        return {
            "name": clipped(name),
            "ambiguous": bool(fitting),
            "men": [f"{directory.name_of(who)} ({who})" for who in men[: limits.CANDIDATES]],
            "more": len(men[limits.CANDIDATES :]),
        }


def _on_trust(name: str) -> str:
    """A name typed all in capitals, or with none, is given the case of an id or of a name."""
    if len(name) > limits.NAME:
        raise Fault("meaning.too_long", what="name", most=limits.NAME)
    name = " ".join(name.replace('"', " ").split())
    if not (name.isascii() and (name.islower() or name.isupper())):
        return name
    return name.upper() if len(name) <= 3 or not name[-1].isalpha() else name.title()


class Context(Names):
    """All that reading one order may need. `order_in` finds an order hidden in free text."""

    def __init__(
        self,
        rules: Rules,
        directory: Directory | None,
        mask: Callable[[str], str],
        writer: str,
        suggestions: Suggestions | None,
        order_in: Callable[[str], Fault | None],
    ) -> None:
        super().__init__(directory, suggestions)
        self.rules, self.mask, self.writer, self._order_in = rules, mask, writer, order_in
        self.lexicon = Lexicon(directory, rules, writer)
        # The name of the month that the letter is for, if that is known.
        self.month = month_name(directory.month).split()[0].lower() if directory else ""
        self.cautions: list[Fault] = []  # Warnings about the order in hand.
        # For `ditto`: by kind and week, what the lines above have said. None is an error or `none`.
        self.weeks: dict[tuple[type, int], Week | FallbackWeek | None] = {}
        # For "there": the club that he has just joined, until he speaks of another place.
        self.new_club = ""

    def phrase(self, text: str, what: str) -> str:
        """His own words, less their stop. Others read them, so they may hold no order."""
        if len(text) > limits.PHRASE:
            raise Fault("meaning.too_long", what=what, most=limits.PHRASE)
        if fault := self._order_in(text):
            raise fault
        return self.mask(text).rstrip(" .,;")

    def warn(self, kind: str, /, **details: object) -> None:
        self.cautions.append(Fault(kind, **details))


def number(tree: Tree, what: str, low: int, high: int) -> int:
    """The whole number that the tree holds. One outside `low` to `high` is a Fault."""
    word = words((tree.find("digits") or tree).text)[0]
    found = None
    if spelt := tree.find(*_SPELT):
        found = _SPELT[spelt.rule]
    elif word.isdigit() and len(word) <= _MOST_DIGITS:
        found = int(word)
    if found is None or not low <= found <= high:
        raise Fault("meaning.out_of_range", what=what, found=clipped(word, 12), low=low, high=high)
    return found


def weapon(tree: Tree) -> Weapon:
    return Weapon(tree.which)
