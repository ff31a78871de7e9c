"""A duel told in sixty to a hundred and fifty words, or in one line."""

import re
from collections.abc import Iterable

from msgspec import Struct

from pbm.render.gazette.affairs import Affair, Principal
from pbm.render.gazette.angles import Angle, angles
from pbm.render.gazette.facts import of_affair, of_month
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.moments import Moment, moments, parting_blow
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.render.wording import listed
from pbm.rules.dice import Dice

FEWEST_WORDS, MOST_WORDS = 60, 150
_SPARE = 4  # Joining the sentences may trade a name for a longer or a shorter one.
_AMPLE = 110  # A story of so many words needs no ornament.
# The order in which lines are cut for length. The last is never cut.
_ORNAMENT, _COLOUR, _POINT, _MOMENT, _DETAIL, _KEY, _NEEDED = range(7)

Draft = list[tuple[int, Sentence | None]]


class Telling(Struct, frozen=True):
    headline: Sentence
    lines: tuple[Sentence, ...]
    text: str


class Figure(Struct, frozen=True):
    """A principal, as the phrases know him. It prints as his short name."""

    short: str
    full: str
    style: str  # "the Captain", if the other is no captain.
    regiment: str
    weapon: str
    seconds: str
    streak: int

    def __str__(self) -> str:
        return self.short


class Reporter:
    """Takes the month's duels in the order in which they were fought."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._engaged: dict[tuple[int, str], int] = {}  # The last day of a week that a man was out.
        self._skies: dict[tuple[int, int], str] = {}

    def brief(self, affair: Affair) -> Telling:
        self._day(affair)
        cues, writer = self._cues(affair), self._writer
        headline = writer.say(cues[affair.ids[0]], "brief label")
        line = writer.say(cues[_hero(affair)], "brief")
        return Telling(headline, (line,), line.text)

    def result(self, affair: Affair) -> str:
        return self._writer.say(self._cues(affair)[_hero(affair)], "result").text

    def story(self, affair: Affair) -> Telling:
        cues, writer = self._cues(affair), self._writer
        best, dice = angles(affair), Dice(writer.seed, "shape", affair.key)
        # The point of a story is made before it or after it, and not twice.
        lede = self._novelty(cues[best[0].who], f"lede {best[0].name}") if dice.below(2) else None
        before = [
            (_POINT, lede),
            *self._opening(affair, cues[affair.ids[0]], dice.below(4 if lede else 5)),
            *self._preliminaries(affair, cues, dice),
        ]
        after = [*self._fight(affair, cues), (_POINT, self._remark(cues, [] if lede else best))]
        lines = self._fit([(n, line) for n, line in before + after if line], cues[_hero(affair)])
        turn = sum(line in lines for _, line in before)
        parts = [lines[:turn], lines[turn:]] if affair.fought and lines[turn + 1 :] else [lines]
        text = "\n\n".join(paragraph(part, writer.word("he")) for part in parts)
        heads = (writer.offer(cues[angle.who], f"headline {angle.name}") for angle in best)
        return Telling(_first(heads) or writer.say(cues[best[0].who], "headline"), lines, text)

    def _remark(self, cues: dict[str, Cue], best: list[Angle]) -> Sentence | None:
        """Remarks tell how the men have fared since, which will not do if one has died."""
        if doomed := [cue for cue in cues.values() if "A.doomed" in cue.facts]:
            return self._writer.offer(doomed[0], "remark doomed")
        if best and "B.dead" in cues[best[0].who].facts:  # Nothing lighter may follow a death.
            best = best[:1]
        return _first(self._novelty(cues[angle.who], f"remark {angle.name}") for angle in best)

    def _novelty(self, cue: Cue, slot: str) -> Sentence | None:
        """An ornament that the reader has lately seen is better left out."""
        line = self._writer.offer(cue, slot)
        if line and self._writer.is_stale(line):
            self._writer.unsay(line)
            return None
        return line

    def _opening(self, affair: Affair, cue: Cue, shape: int) -> Draft:
        """The quarrel and the ground: in one sentence, or in two in either order."""
        writer, day = self._writer, self._day(affair)
        weather = self._weather(affair, day)
        cue = cue.plus(
            matter=writer.say(cue, "the matter").text,
            ground=writer.say(cue, "the ground").text,
            hour=writer.say(cue, "the hour").text,
            date=writer.say(cue.plus(day=day, weather=weather), "the date").text,
        )
        causes: Draft = [
            (_DETAIL, writer.offer(cue, "grievance")),
            (_DETAIL, writer.offer(cue, "vote")),
            (_COLOUR, self._novelty(cue, "history")),
        ]
        if shape < 2 and (opening := writer.offer(cue, "opening")):
            return [(_NEEDED, opening), *causes]
        quarrel = _NEEDED, writer.say(cue, "quarrel")
        if shape == 4 and (scene := writer.offer(cue, "scene")):
            return [(_KEY, scene), quarrel, *causes]
        return [quarrel, *causes, (_KEY, writer.say(cue, "setting"))]

    def _preliminaries(self, affair: Affair, cues: dict[str, Cue], dice: Dice) -> Draft:
        writer, cue = self._writer, cues[affair.ids[0]]
        attended = [cues[side.man.id] for side in affair.sides if side.seconds]
        draft: Draft = [
            (_DETAIL, writer.offer(attended[0], "seconds"))
            if attended
            else (_ORNAMENT, self._novelty(cue, "seconds")),
            (_KEY, writer.say(cue, "arms") if affair.fought else None),
        ]
        aside = _first(self._novelty(one, "aside") for one in cues.values())
        return [*dice.shuffled(draft), (_ORNAMENT, aside)]

    def _fight(self, affair: Affair, cues: dict[str, Cue]) -> Draft:
        def cue(moment: Moment) -> Cue:
            return cues[moment.who].plus(moment.facts, moment.at, **moment.words)

        writer, hero = self._writer, cues[_hero(affair)]
        told: Draft = [
            (_KEY, writer.say(cue(one), one.slot))
            if one.needed
            else (_MOMENT, writer.offer(cue(one), one.slot))
            for one in moments(affair)
        ]
        landed = sum(stroke.landed for stroke in affair.strokes)
        if len(told) > 1 and (landed > 5 or {"long", "A.behind"} & hero.facts):
            told.insert(-1, (_COLOUR, self._novelty(hero, "middle")))
        late = parting_blow(affair)
        if late and {"B.dead", "B.spared"} & hero.facts:
            return [*told, (_NEEDED, writer.say(hero.plus(**late.words), "end"))]
        told.append((_NEEDED, writer.say(hero, "end")))
        return [*told, (_KEY, writer.say(cue(late), late.slot))] if late else told

    def _fit(self, draft: list[tuple[int, Sentence]], cue: Cue) -> tuple[Sentence, ...]:
        def length() -> int:
            return sum(len(line.text.split()) for _, line in draft)

        for entry in sorted(draft, key=lambda entry: entry[0]):
            if entry[0] < _NEEDED and length() > (
                _AMPLE if entry[0] == _ORNAMENT else MOST_WORDS - _SPARE
            ):
                draft.remove(entry)
                self._writer.unsay(entry[1])
        while length() < FEWEST_WORDS + _SPARE:
            draft.append((_ORNAMENT, self._writer.say(cue, "afterwards")))
        return tuple(line for _, line in draft)

    def _cues(self, affair: Affair) -> dict[str, Cue]:
        paces = self._writer.word("paces", n=affair.pistols.paces) if affair.pistols else ""
        cues = {}
        for who in affair.ids:
            a, b = affair.facing(who)
            words = {
                "A": self._figure(a, b),
                "B": self._figure(b, a),
                "grievance": affair.grievance,
                "lady": affair.lady,
                "place": affair.place,
                "hostess": affair.door,
                "week": affair.week,
                "meetings": affair.last.count + 1 if affair.last else 1,
                "paces": paces,
            }
            cues[who] = Cue(affair.key, of_affair(affair, who), words, who)
        return cues

    def _figure(self, me: Principal, him: Principal) -> Figure:
        def spell(number: re.Match[str]) -> str:
            return self._writer.word("nth", n=int(number[1])).capitalize()

        man, distinct = me.man, me.man.style not in ("", him.man.style)
        return Figure(
            short=man.short,
            full=man.full,
            style=self._writer.word("style", title=man.style) if distinct else man.short,
            regiment=re.sub(r"\b(\d\d?)(?:st|nd|rd|th)\b", spell, man.regiment),
            weapon=me.weapon.value,
            seconds=listed(me.seconds),
            streak=abs(me.streak),
        )

    def _day(self, affair: Affair) -> int:
        """From Monday, 0. Never before an earlier duel of anyone there, who may die in this one."""
        men = [man.id for side in affair.sides for man in (side.man, *side.seconds)]
        day = Dice(self._writer.seed, "day", affair.key).below(4) + 2 * affair.on_the_spot
        day = min(max(day, *(self._engaged.get((affair.week, who), -1) + 1 for who in men)), 6)
        self._engaged.update({(affair.week, who): day for who in men})
        return day

    def _weather(self, affair: Affair, day: int) -> str:
        """One sky for all who fight on a day."""
        date = affair.week, day
        if date not in self._skies:
            self._skies[date] = self._writer.text("the weather", str(date), of_month(affair.month))
        return self._skies[date]


def _first(lines: Iterable[Sentence | None]) -> Sentence | None:
    return next(filter(None, lines), None)


def _hero(affair: Affair) -> str:
    """The man whom the ending calls A: the winner, or else whoever came off better."""
    worst_last = ("standing", "surrendered", "spared", "declined", "dead")
    return affair.winner or min(affair.sides, key=lambda side: worst_last.index(side.end)).man.id
