"""The headline and first sentence of a story that tells several duels of one man."""

from msgspec import Struct

from pbm.render.gazette.angles import Angle, angles
from pbm.render.gazette.figures import cues
from pbm.render.gazette.runs import Run
from pbm.render.gazette.writer import Sentence, Writer

_CANNOT_WAIT = 50  # The worth of an angle such as a first defeat.


class Lede(Struct, frozen=True):
    sentence: Sentence
    news: Angle | None = None  # What it announces of the main duel, if it is about that.
    headline: Sentence | None = None  # None if the main duel's own headline will do.


def write_lede(writer: Writer, run: Run, last_angle: str) -> Lede:
    """The duels follow in order. So news opens the story only if it comes first, or cannot wait."""
    views = cues(writer, run.main)
    for angle in angles(run.main)[:2]:
        opens = run.main is run.duels[0] or angle.worth >= _CANNOT_WAIT
        if opens and (news := writer.offer(views[angle.who], f"news {angle.name}")):
            return Lede(news, angle)
    cue = views[run.man].plus(run.fortunes, count=len(run.duels))
    kind = _kind_of_month(run)
    if kind == last_angle:
        kind = "month" if kind == "busy month" else "busy month"
    return Lede(writer.say(cue, "his month"), headline=writer.say(cue, f"headline {kind}"))


def _kind_of_month(run: Run) -> str:
    won, lost = "won_some" in run.fortunes, not run.fortunes.isdisjoint({"lost_some", "shirked"})
    if won and lost:
        return "mixed month"
    if won:
        return "good month"
    return "bad month" if lost else "busy month"
