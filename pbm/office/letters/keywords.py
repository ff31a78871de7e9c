"""The labels that are the game's own, so that none is taken for a mail program's."""

from functools import lru_cache

from pbm.mail.known import Known
from pbm.orders import limits
from pbm.orders.gm_commands import COMMANDS
from pbm.orders.lines import closes_item, opens_item
from pbm.orders.recognising import kind_of


@lru_cache(maxsize=256)
def is_keyword(label: str) -> bool:
    return len(label) <= limits.NAME and (label.lower() in COMMANDS or kind_of(label) is not None)


OF_ANY_GAME = Known(is_keyword=is_keyword, opens_verbatim=opens_item, closes_verbatim=closes_item)
