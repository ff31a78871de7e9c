"""What a match of the grammar gives."""

from msgspec import Struct


class Tree(Struct, frozen=True):
    """What a named rule matched."""

    rule: str
    text: str
    start: int
    end: int
    children: tuple["Tree", ...]

    def every(self, *rules: str) -> list["Tree"]:
        """The outermost matches of these rules within it, from left to right."""
        found = []
        for child in self.children:
            found += [child] if child.rule in rules else child.every(*rules)
        return found

    def find(self, *rules: str) -> "Tree | None":
        for child in self.children:
            if found := child if child.rule in rules else child.find(*rules):
                return found
        return None

    def __getitem__(self, rule: str) -> "Tree":
        """A part that the grammar makes sure of."""
        return self.every(rule)[0]

    @property
    def which(self) -> str:
        """The alternative that matched, for a rule that is a choice among others."""
        return self.children[0].rule
