"""Gathers every thread that the month has added to."""

from collections.abc import Iterator

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.threads import Thread
from pbm.render.society.threads import careers, company, ladies, suitors
from pbm.render.society.threads.life import Life
from pbm.rules.characters import Location


def society_threads(month: Month) -> Iterator[Thread]:
    lovers = {man.mistress: man for man in month.men.values() if man.mistress and _living(man)}
    for man in filter(_living, month.men.values()):
        life = Life(month, man, lovers)
        for find in (*suitors.FINDERS, *company.FINDERS, *careers.FINDERS):
            if (thread := find(life)) and all(map(_living, thread.men)):
                yield thread
    yield from ladies.threads(month, lovers)
    yield from company.clubs(month)


def _living(man: Person) -> bool:
    return man.location in (Location.PARIS, Location.FRONT)
