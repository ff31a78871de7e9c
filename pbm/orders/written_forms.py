"""Men, tests and choices as text, in the one spelling that reads back as itself."""

from collections.abc import Iterable
from typing import get_args

from pbm.orders.layout.secrecy import hide_passwords
from pbm.orders.names.directory import Directory
from pbm.orders.peg.vocabulary import vocabulary
from pbm.orders.peg.words import words
from pbm.rules.duelling import routines as r


def _test_place(test: r.Test) -> tuple[int, str]:
    if isinstance(test, r.Is):
        return list(r.Fact).index(test.fact), ""
    return len(r.Fact) + get_args(r.Test).index(type(test)), repr(test)


def _group_place(group: r.AllOf) -> list[tuple[int, str]]:
    return sorted(map(_test_place, set(group)))


class Spelling:
    """Names men by their ids or, with a directory and `full_names`, in full."""

    def __init__(self, directory: Directory | None = None, full_names: bool = False) -> None:
        self._directory, self._full_names = directory, full_names

    def conditional(self, conditional: r.Conditional) -> str:
        return f"{self.group(conditional.when)}: {self.choice(conditional.choice)}"

    def choice(self, choice: r.Choice) -> str:
        options = []
        for option in choice:
            text = "-".join(
                f"*-{step.routine}" if step.starred else step.routine for step in option.steps
            )
            if option.then_default:
                text += " then return to default"
            if option.when or len(choice) > 1:
                text += f" vs {self.group(option.when) or 'anything else'}"
            options.append(text)
        return ", ".join(options)

    def tests(self, tests: r.AnyOf) -> str:
        return ", ".join(dict.fromkeys(map(self.group, sorted(tests, key=_group_place))))

    def group(self, group: r.AllOf) -> str:
        return " and ".join(map(self._test, sorted(set(group), key=_test_place)))

    def _test(self, test: r.Test) -> str:
        match test:
            case r.Is(fact):
                return fact.value
            case r.OfClass(classes):
                return f"DC {' or '.join(map(str, sorted(classes)))}"
            case r.Holding(weapon):
                return weapon.value
            case r.Facing(whom):  # An id such as FB or JB would be read as a test.
                return self.man(whom, in_full=not vocabulary().isdisjoint(words(whom)))
            case r.Comparison(quantity, sign, number):
                return f"{quantity} {sign} {number}"
            case r.Pattern(actions):
                return "-".join(actions)

    def men(self, men: Iterable[str]) -> str:
        return ", ".join(map(self.man, men)) or "none"

    def man(self, who: str, in_full: bool = False) -> str:
        if self._directory and (in_full or self._full_names):
            name = self._directory.name_of(who)
            if self._directory.fitting(name) == [who]:  # A dead man may have a living namesake.
                return name
        return who

    def rank(self, code: str) -> str:
        rules = self._directory and self._directory.rules
        return rules.ranks[code].name if rules and code in rules.ranks else code

    def regiment(self, code: str) -> str:
        rules = self._directory and self._directory.rules
        return f"the {rules.regiments[code].name}" if rules and code in rules.regiments else code

    def versus(self, whom: str) -> str:
        labelled = f" v {whom}: x"  # What follows an id such as PASS would be hidden.
        return f" v {self.man(whom, hide_passwords(labelled) != labelled)}" if whom else ""
