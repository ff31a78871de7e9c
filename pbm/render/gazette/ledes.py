"""The headline and opening of a story that tells several duels."""

from msgspec import Struct

from pbm.render.gazette.angles import Angle, angles
from pbm.render.gazette.figures import cues
from pbm.render.gazette.runs import Run
from pbm.render.gazette.writer import Sentence, Writer
from pbm.render.wording import listed

_CANNOT_WAIT = 50  # The worth of an angle such as a first defeat.


class Lede(Struct, frozen=True):
    text: str
    news: Angle | None = None  # What it announces of the main duel, if it is about that.
    headline: Sentence | None = None  # None if the main duel's own headline will do.


def write_lede(writer: Writer, run: Run, last_angle: str) -> Lede:
    if run.is_an_evening:
        return _of_an_evening(writer, run, last_angle)
    views = cues(writer, run.main)
    cue = views[run.man].plus(run.fortunes, count=len(run.duels))
    if "A.doomed" in cue.facts:  # His death has its own story, and this must not be jaunty.
        return Lede(writer.say(cue, "last month").text, headline=writer.say(cue, "headline doomed"))
    place = run.duels.index(run.main) + 1
    for angle in angles(run.main)[:2]:
        # The headline must suit the whole story, so lesser news heads only the first of two duels.
        opens = (place, len(run.duels)) == (1, 2) or angle.worth >= _CANNOT_WAIT
        if opens and (news := writer.offer(views[angle.who], f"news {angle.name}")):
            if place == 1:
                return Lede(news.text, angle)
            return Lede(f"{news.text} {writer.say(cue.plus(n=place), 'in order').text}", angle)
    kind = _kind_of_month(run)
    if kind == last_angle:
        kind = "month"
    return Lede(writer.say(cue, "his month").text, headline=writer.say(cue, f"headline {kind}"))


def _of_an_evening(writer: Writer, run: Run, last_angle: str) -> Lede:
    men = {side.man.id: side.man for duel in run.duels for side in duel.sides}
    cue = cues(writer, run.main)[run.main.ids[0]].plus(
        men=listed(man.full for man in men.values()), n=len(men), count=len(run.duels)
    )
    text = writer.say(cue, "an evening").text
    if angles(run.main)[0].worth >= _CANNOT_WAIT:
        return Lede(text)
    kind = "crowd" if last_angle == "evening" else "evening"
    return Lede(text, headline=writer.say(cue, f"headline {kind}"))


def _kind_of_month(run: Run) -> str:
    won, lost = "won_some" in run.fortunes, not run.fortunes.isdisjoint({"lost_some", "shirked"})
    if won and lost:
        return "mixed month"
    if won:
        return "good month"
    return "bad month" if lost else "busy month"
