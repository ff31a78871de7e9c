"""Switching society or the court on or off in a running game, and saying what that will change."""

from collections.abc import Callable

from msgspec import Struct

from pbm.office.game import Game, State
from pbm.office.outbox.post import post, tell_all
from pbm.office.society.surveys import survey_for_court, survey_for_society
from pbm.render.mails import write_mail
from pbm.store.months import Switch
from pbm.store.outbox import Kind

_WORDS = "gm/switch_words.txt.j2"


class _Telling(Struct, frozen=True):
    """How the switching of one chapter is told."""

    survey: Callable[[Game], object]  # What the GM may want to see to when it is switched on.
    words: str  # The template with the macros `begun` and `ended`, for the GM.
    notice: str  # The players' mail.


_TELLING = {
    "society": _Telling(survey_for_society, "gm/society_switch.txt.j2", "mail/switch"),
    "court": _Telling(survey_for_court, "gm/court_switch.txt.j2", "mail/court_switch"),
}


def recent(game: Game) -> list[str]:
    """The chapters whose first month since they were switched has yet to be published."""
    untold, month = game.untold_switches, game.month.month
    return [
        chapter
        for chapter in game.switches
        if chapter in untold or game.store.documents.switch(chapter).month == month
    ]


def announce(game: Game, chapter: str) -> None:
    on, month = game.switches[chapter], game.month.month
    switch = Switch(on, month, game.store.documents.switch(chapter).number + 1)
    batch = f"{chapter} {switch.number}"
    with game.transaction():
        points = what_changes(game, chapter)
        mail = write_mail(
            game.printer, "gm/switch", chapter=chapter, on=on, month=month, points=points
        )
        post(game, mail, Kind.NOTICE, f"{batch} gm")
        diary = game.diary if game.state is State.OPEN else None
        notice = _TELLING[chapter].notice
        tell_all(
            game,
            notice,
            batch,
            diary=diary,
            rules=game.rules,
            on=on,
            month=month,
            engagement=game.world.engagement,
        )
        game.store.documents.save_switch(chapter, switch)
        game.report(game.printer.line(_WORDS, "announced", chapter=chapter, on=on, month=month))


def headline(game: Game, chapter: str) -> str:
    on, month = game.switches[chapter], game.month.month
    return game.printer.line(_WORDS, "headline", chapter=chapter, on=on, month=month)


def what_changes(game: Game, chapter: str) -> list[str]:
    """The headline, and then a point for each thing that the GM may want to see to."""
    on, telling, macro = game.switches[chapter], _TELLING[chapter], game.printer.macro
    state = game.state if chapter in game.untold_switches else State.OPEN
    timing = macro(_WORDS, "timing", chapter=chapter, on=on, month=game.month.month, state=state)
    if on:
        changes = macro(telling.words, "begun", survey=telling.survey(game), rules=game.rules)
    else:
        changes = macro(telling.words, "ended", world=game.world)
    points = f"{timing}\n\n{changes}".split("\n\n")
    return [headline(game, chapter), *(" ".join(one.split()) for one in points if one.strip())]
