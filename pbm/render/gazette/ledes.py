"""The headline and first sentence of a story that tells several duels of one man."""

from msgspec import Struct

from pbm.render.gazette.angles import Angle, angles
from pbm.render.gazette.figures import cues
from pbm.render.gazette.runs import Run
from pbm.render.gazette.writer import Sentence, Writer


class Lede(Struct, frozen=True):
    sentence: Sentence
    news: Angle | None = None  # What it announces of the main duel, if it is about that.
    headline: Sentence | None = None  # None if the main duel's own headline will do.


def write_lede(writer: Writer, run: Run, last_angle: str) -> Lede:
    """The duels follow in order, so the news must come first or it would lie buried among them."""
    views = cues(writer, run.main)
    for angle in angles(run.main)[:2]:
        if news := writer.offer(views[angle.who], f"news {angle.name}"):
            return Lede(news, angle)
    cue = views[run.man].plus(run.fortunes, count=len(run.duels))
    kind = _kind_of_month(run)
    headline = writer.say(cue, f"headline {kind}") if kind != last_angle else None
    return Lede(writer.say(cue, "his month"), headline=headline)


def _kind_of_month(run: Run) -> str:
    won, lost = "won_some" in run.fortunes, "lost_some" in run.fortunes
    if won and lost:
        return "mixed month"
    if won:
        return "good month"
    return "bad month" if lost else "busy month"
