"""Goes through the month's duels: dates each, and writes its story or brief, and its result."""

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.facts import of_month
from pbm.render.gazette.figures import cues
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.stories import (
    Place,
    Storyteller,
    Telling,
    first_of,
    hero_of,
    lady_lost,
    other_quarrel,
    record_in_a_word,
)
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.rules.dice import Dice

_FRIDAY = 4
_ALONE = Place()


class Reporter:
    """Takes the month's duels in the order in which they were fought."""

    def __init__(self, writer: Writer, last_angle: str = "") -> None:
        self._writer, self._last_angle = writer, last_angle
        self._engaged: dict[tuple[int, str], int] = {}  # The last day of a week that a man was out.
        self._skies: dict[tuple[int, int], str] = {}

    def brief(self, affair: Affair) -> Telling:
        self._day(affair)
        views, writer = cues(self._writer, affair), self._writer
        offended = views[affair.ids[0]]
        matter = writer.say(offended, "the matter", jest=False).text
        headline = writer.say(offended.plus(matter=matter), "brief label")
        lines = [writer.say(views[hero_of(affair)], "brief")]
        # A defeat would mislead without the wounds that he brought to it. An excuse implies them.
        lines += [
            writer.say(cue, "arrival")
            for cue in views.values()
            if {"A.came_hurt", "B.won"} <= cue.facts
        ]
        lines += filter(None, [writer.offer(views[hero_of(affair)], "cold feet")])
        upshot = record_in_a_word(writer, affair, views), lady_lost(writer, affair, views)
        lines += filter(None, [other_quarrel(writer, affair, views), *upshot, self._seconds(views)])
        return Telling(headline, tuple(lines), paragraph(writer, lines))

    def particulars(self, affair: Affair) -> str:
        """The line under a story: the result, the tallies, the weapons, seconds and vote."""
        views, writer = cues(self._writer, affair), self._writer
        cue, hero = views[affair.ids[0]], views[hero_of(affair)]
        lines = (
            writer.offer(hero, "hits", jest=False),
            writer.offer(hero, "score", jest=False),
            writer.say(cue, "arms", jest=False) if affair.fought else None,
            self._seconds(views),
            writer.offer(cue, "vote", jest=False),
        )
        result = writer.say(hero, "result").text
        return " ".join([f"{result}.", *(line.text for line in lines if line)])

    def story(self, affair: Affair, place: Place = _ALONE) -> Telling:
        day = self._day(affair)
        story = Storyteller(self._writer, affair, place, day, self._weather(affair, day))
        return story.tell(self._last_angle)

    def _seconds(self, views: dict[str, Cue]) -> Sentence | None:
        attended = (cue for cue in views.values() if "A.seconded" in cue.facts)
        return first_of(self._writer.offer(cue, "seconds", jest=False) for cue in attended)

    def _day(self, affair: Affair) -> int:
        """From Monday, 0. Never before an earlier duel of anyone there, who may die in this one.

        A week's duels on the spot come last, and all on one evening: a man goes out only once.
        """
        evening = _FRIDAY + Dice(self._writer.seed, "evening", str(affair.week)).below(3)
        if affair.on_the_spot:
            return evening
        men = [man.id for side in affair.sides for man in (side.man, *side.seconds)]
        free = (self._engaged.get((affair.week, who), -1) + 1 for who in men)
        day = min(max(Dice(self._writer.seed, "day", affair.key).below(_FRIDAY), *free), evening)
        self._engaged.update({(affair.week, who): day for who in men})
        return day

    def _weather(self, affair: Affair, day: int) -> str:
        """One sky for all who fight on a day."""
        date = affair.week, day
        if date not in self._skies:
            self._skies[date] = self._writer.text("the weather", str(date), of_month(affair.month))
        return self._skies[date]
