"""The labels that are the game's own, so that none is taken for a mail program's."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from pbm.mail.game_knowledge import GameKnowledge
from pbm.orders import limits
from pbm.orders.gm_commands import COMMANDS, PASSAGES, commands_in, ends
from pbm.orders.parsing.press_items import closes_item, opens_item
from pbm.orders.parsing.recognising import kind_of

_PASSAGE_WORD = re.compile("|".join(PASSAGES), re.IGNORECASE)
_PROSE_PASSAGES = ("editorial", "story", "notice", "tell")
_COMMAND_READ = 200  # Characters of a line that are searched for a command.


@lru_cache(maxsize=256)
def is_keyword(label: str) -> bool:
    return len(label) <= limits.NAME and (label.lower() in COMMANDS or kind_of(label) is not None)


def prose_passages(lines: Sequence[str], is_man: Callable[[str], bool]) -> Iterator[range]:
    """For each Editorial, Story, Notice or Tell of the GM's, the numbers of its lines of text."""
    verb, opened = "", 0
    for at, line in enumerate(lines):
        if verb:
            if ends(verb, line):
                if verb in _PROSE_PASSAGES:
                    yield range(opened + 1, at)
                verb = ""
        elif _PASSAGE_WORD.search(line, 0, _COMMAND_READ):
            command = next(commands_in([line[:_COMMAND_READ]], is_man), None)
            if command and command.verb in PASSAGES:
                verb, opened = command.verb, at


OF_ANY_GAME = GameKnowledge(
    is_keyword=is_keyword, opens_verbatim=opens_item, closes_verbatim=closes_item
)
