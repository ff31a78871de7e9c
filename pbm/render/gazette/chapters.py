"""The chapters that the paper and the site draw on, in the order in which their news is told."""

from pbm.render.court.news import CourtNews
from pbm.render.gazette.chapter import Chapter
from pbm.render.society.news import SocietyNews
from pbm.rules.house import Rules

CHAPTERS: tuple[Chapter, ...] = (SocietyNews(), CourtNews())


def switched_on(rules: Rules) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS if chapter.is_on(rules)]
