"""How much text one letter may have read, in its body and attachments together."""

import re

LINES = 2_000  # That are not blank.
CHARACTERS = 50_000
LONGEST_LINE = 10_000  # A longer one is no order, and counts as only this long.

_LINE = re.compile(r"\S[^\n\r\v\f\x85\u2028\u2029]*")


class ReadingLimit:
    """What is left of one letter's lines and characters."""

    def __init__(self, lines: int = LINES, characters: int = CHARACTERS) -> None:
        self._lines, self._characters = lines, characters

    @property
    def spent(self) -> bool:
        return self._lines < 0 or self._characters < 0

    def admits(self, line: str) -> bool:
        if size := len(line.strip()):
            self._lines -= 1
            self._characters -= min(size, LONGEST_LINE)
        return not self.spent

    def take(self, text: str) -> str:
        """The text that fits, and the first line that does not, to show where reading stops."""
        if self.spent:
            return ""
        for line in _LINE.finditer(text):
            if not self.admits(line[0]):
                return text[: min(line.end(), line.start() + LONGEST_LINE)]
        return text
