"""Gathers what each chapter tells a man in private."""

from pbm.render.court import deeds as court_deeds
from pbm.render.court import private as court
from pbm.render.court.tournament_private import TOURNAMENT
from pbm.render.private.honour import HONOUR
from pbm.render.private.telling import SENTENCES, Telling
from pbm.render.society import deeds as society_deeds
from pbm.render.society import private as society
from pbm.rules import core_events as core
from pbm.rules.schools import events as schools

_CORE = Telling(
    template=SENTENCES,
    events=core.CoreEvent,
    merits=tuple(core.Merit),
    accounts=tuple(core.Account),
)
_SCHOOLS = Telling(
    template=SENTENCES,
    events=schools.SchoolEvent,
    merits=tuple(schools.Merit),
    accounts=tuple(schools.Account),
)

TELLINGS = (_CORE, HONOUR, _SCHOOLS, society.TELLING, court.TELLING, TOURNAMENT)
SHEET_PARTS = (society.SHEET, court.SHEET)
# For the three lines that open his gazette.
DEED_READERS = (society_deeds.deeds, court_deeds.deeds)
