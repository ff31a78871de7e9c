"""The chapters that a GM may switch on."""

from pbm.orders.chapter import Chapter
from pbm.orders.court.chapter import COURT
from pbm.orders.society.chapter import SOCIETY
from pbm.rules.house import Rules

CHAPTERS = (SOCIETY, COURT)


def chapters_on(rules: Rules) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS if chapter.is_on(rules)]
