"""A duel told as a story, or in one line."""

from collections.abc import Iterable

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import Angle, angles
from pbm.render.gazette.facts import of_month
from pbm.render.gazette.figures import cues
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.moments import Moment, moments, parting_blow
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.rules.dice import Dice

MOST_WORDS = 150  # Unless what must be told takes more.
_SLIGHT = 45  # A story of fewer words has room for a word on the bystanders.
# The order in which lines are cut for length. The last is never cut.
_ORNAMENT, _DETAIL, _POINT, _NEEDED = range(4)
_OF_HIS_MONTH = ("arrival", "month so far", "aside")  # One is enough, unless a man is wounded.
_WON_WITHOUT_A_HIT = ("tame", "invalid", "fatigue")  # Other remarks would praise his fencing.
_LATE = (
    20  # A fight is said to have worn on only before a moment that came at this action or after.
)
_JOKES = 2  # In one story, each in a different part of it:
_PARTS = ("opening", "weighing", "fight", "fight", "end", "end", "remark", "remark")

Draft = list[tuple[int, Sentence | None]]


class Telling(Struct, frozen=True):
    headline: Sentence
    lines: tuple[Sentence, ...]
    text: str


class Reporter:
    """Takes the month's duels in the order in which they were fought."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._engaged: dict[tuple[int, str], int] = {}  # The last day of a week that a man was out.
        self._skies: dict[tuple[int, int], str] = {}

    def brief(self, affair: Affair) -> Telling:
        self._day(affair)
        views, writer = cues(self._writer, affair), self._writer
        headline = writer.say(views[affair.ids[0]], "brief label")
        lines = [writer.say(views[_hero(affair)], "brief")]
        lines += [
            writer.say(cue, "arrival") for cue in views.values() if "A.came_hurt" in cue.facts
        ]
        return Telling(headline, tuple(lines), " ".join(line.text for line in lines))

    def particulars(self, affair: Affair) -> str:
        """The line under a story: the result, the weapons, the seconds and the vote."""
        views, writer = cues(self._writer, affair), self._writer
        cue = views[affair.ids[0]]
        attended = next((one for one in views.values() if "A.seconded" in one.facts), cue)
        lines = (
            writer.say(cue, "arms", jest=False) if affair.fought else None,
            writer.offer(attended, "seconds", jest=False),
            writer.offer(cue, "vote", jest=False),
        )
        result = writer.say(views[_hero(affair)], "result").text
        return " ".join([f"{result}.", *(line.text for line in lines if line)])

    def story(self, affair: Affair) -> Telling:
        day = self._day(affair)
        return _Story(self._writer, affair, day, self._weather(affair, day)).tell()

    def _day(self, affair: Affair) -> int:
        """From Monday, 0. Never before an earlier duel of anyone there, who may die in this one."""
        men = [man.id for side in affair.sides for man in (side.man, *side.seconds)]
        day = Dice(self._writer.seed, "day", affair.key).below(4)
        if affair.on_the_spot:
            day += 2
        day = min(max(day, *(self._engaged.get((affair.week, who), -1) + 1 for who in men)), 6)
        self._engaged.update({(affair.week, who): day for who in men})
        return day

    def _weather(self, affair: Affair, day: int) -> str:
        """One sky for all who fight on a day."""
        date = affair.week, day
        if date not in self._skies:
            self._skies[date] = self._writer.text("the weather", str(date), of_month(affair.month))
        return self._skies[date]


class _Story:
    """The news or the quarrel; how the two stood; the fight; why it went so; what it changes."""

    def __init__(self, writer: Writer, affair: Affair, day: int, weather: str) -> None:
        self._writer, self._affair, self._angles = writer, affair, angles(affair)
        self._cues = cues(writer, affair)
        self._hero, cue = self._cues[_hero(affair)], self._cues[affair.ids[0]]
        self._offended = cue.plus(
            matter=writer.say(cue, "the matter", jest=False).text,
            ground=writer.say(cue, "the ground").text,
            hour=writer.say(cue, "the hour").text,
            date=writer.say(cue.plus(day=day, weather=weather), "the date").text,
        )
        self._dice = Dice(writer.seed, "shape", affair.key)
        self._fatal = "B.dead" in self._hero.facts
        self._was_out = bool({"A.busy", "B.busy", "A.came_hurt", "B.came_hurt"} & cue.facts)
        self._jests = {"end", "remark"} if self._fatal else {*self._dice.shuffled(_PARTS)[:_JOKES]}
        self._told: set[str] = set()  # What the angles that have been drawn were about.

    def tell(self) -> Telling:
        writer, best = self._writer, self._angles
        before = [*self._opening(), *self._standing()]
        lines = self._fit([*before, *self._fight(), *self._upshot()])
        turn = max(lines.index(line) for _, line in before if line and line in lines) + 1
        parts = (
            [lines[:turn], lines[turn:]] if self._affair.fought and lines[turn + 1 :] else [lines]
        )
        text = "\n\n".join(paragraph(part, writer.word("he")) for part in parts)
        heads = (writer.offer(self._cues[one.who], f"headline {one.name}") for one in best)
        return Telling(
            _first(heads) or writer.say(self._cues[best[0].who], "headline"), lines, text
        )

    def _opening(self) -> Draft:
        writer, cue, jest = self._writer, self._offended, "opening" in self._jests
        grievance = _DETAIL, writer.offer(cue, "grievance", jest=False)
        if news := _first(self._draw("news", angle) for angle in self._angles[:2]):
            self._angles.sort(key=lambda one: one.about not in self._told)  # For the headline.
            return [(_NEEDED, news), (_NEEDED, writer.say(cue, "occasion")), grievance]
        if jest and self._dice.below(3) and (quarrel := writer.quip(cue, "quarrel")):
            scene = writer.quip(cue, "scene") if self._dice.below(4) == 0 else None
            setting = None if scene else writer.say(cue, "setting", jest=not self._dice.below(3))
            return [(_NEEDED, scene), (_NEEDED, quarrel), (_NEEDED, setting), grievance]
        return [(_NEEDED, writer.say(cue, "opening", jest)), grievance]

    def _standing(self) -> Draft:
        """What lay between them, what the town expected, and the state that each came in."""
        writer, views, draft = self._writer, list(self._cues.values()), Draft()
        if not self._told & {"feud", "revenge"}:
            last = next((cue for cue in views if "A.won_last" in cue.facts), views[0])
            draft.append((_POINT, writer.offer(last, "history", jest=False)))
        if not self._told and (self._affair.fought or not self._was_out):
            odds = _first(writer.offer(cue, "favourite") for cue in views)
            if not odds and not draft[0][1]:
                odds = _first(writer.offer(cue, "weighing") for cue in views)
            draft.append((_NEEDED if "B.favourite" in self._hero.facts else _DETAIL, odds))
        if "weighing" in self._jests and not any(line for _, line in draft):
            draft.append((_ORNAMENT, _first(writer.quip(cue, "aside") for cue in views)))
        # The man who declines comes last, so that his wound stands next to his refusal.
        for cue in sorted(views, key=lambda cue: "A.declined" in cue.facts):
            if "A.came_fresh" not in cue.facts:
                draft.append((_NEEDED, writer.say(cue, "arrival")))
            elif not any(line and line.phrase.slot in _OF_HIS_MONTH for _, line in draft):
                draft.append((_DETAIL, writer.offer(cue, "month so far")))
        return draft

    def _fight(self) -> Draft:
        writer, hero, told = self._writer, self._hero, moments(self._affair)
        funny = self._dice.pick(told) if told and "fight" in self._jests else None
        draft: Draft = [
            (_NEEDED, writer.say(self._cue(one), one.slot, one is funny))
            if one.needed
            else (_ORNAMENT, writer.quip(self._cue(one), one.slot))
            for one in told
            if one.needed or one is funny
        ]
        if self._affair.pistols:
            draft.insert(0, (_NEEDED, writer.say(self._offended, "pistol terms", funny is None)))
        elif len(draft) > 1 and funny and "long" in hero.facts and told[-1].at >= _LATE:
            draft.insert(-1, (_ORNAMENT, writer.quip(hero, "middle")))
        late, jest = parting_blow(self._affair), "end" in self._jests
        if late and {"B.dead", "B.spared"} & hero.facts:
            hero, late = hero.plus(**late.words), None
        draft.append((_NEEDED, writer.offer(hero, "lull")))
        draft.append((_NEEDED, writer.say(hero, "end", jest)))
        if late:
            draft.append((_NEEDED, writer.say(self._cue(late), late.slot, not jest and not funny)))
        return [*draft, (_POINT, writer.offer(hero, "reason"))]

    def _cue(self, moment: Moment) -> Cue:
        cue = self._cues[moment.who].plus(moment.facts, moment.at, **moment.words)
        effect = self._writer.say(cue, "the effect").text
        return cue.plus(frozenset(), moment.at, effect=effect)

    def _upshot(self) -> Draft:
        """What it does to their feud and their names, and where each went from here."""
        writer, draft = self._writer, Draft()
        if "feud" not in self._told:
            draft.append((_POINT, writer.offer(self._hero, "score")))
        for angle in self._angles:
            worth_saying = angle is self._angles[0] or angle.about in ("winner", "loser")
            if worth_saying and angle.about not in self._told:
                draft.append((_POINT, self._draw("upshot", angle)))
        draft += [(_POINT, writer.offer(cue, "sequel")) for cue in self._cues.values()]
        return [*draft, (_ORNAMENT, self._remark() if "remark" in self._jests else None)]

    def _remark(self) -> Sentence | None:
        """Most tell how the men have fared since, which will not do if one was out again."""
        writer, views = self._writer, self._cues.values()
        if doomed := [cue for cue in views if "A.doomed" in cue.facts]:
            return writer.quip(doomed[0], "remark doomed")
        if any("A.engaged" in cue.facts for cue in views):
            return None
        # Nothing lighter may follow a death.
        best = [one for one in self._angles if not self._fatal or one.name.endswith("death")]
        if "B.yielded" in self._hero.facts and "B.touched" not in self._hero.facts:
            best = [one for one in best if one.name in _WON_WITHOUT_A_HIT]
        return _first(writer.quip(self._cues[one.who], f"remark {one.name}") for one in best)

    def _draw(self, kind: str, angle: Angle) -> Sentence | None:
        line = self._writer.offer(self._cues[angle.who], f"{kind} {angle.name}")
        if line:
            self._told.add(angle.about)
        return line

    def _fit(self, draft: Draft) -> tuple[Sentence, ...]:
        def length() -> int:
            return sum(len(line.text.split()) for _, line in kept)

        kept = [(rank, line) for rank, line in draft if line]
        for rank, line in sorted(kept, key=lambda entry: entry[0]):
            if rank < _NEEDED and length() > MOST_WORDS:
                kept.remove((rank, line))
                self._writer.unsay(line)
        lines, best = [line for _, line in kept], self._angles[0]
        if length() < _SLIGHT and sum(line.phrase.joke for line in lines) < _JOKES:
            if lede := self._writer.quip(self._cues[best.who], f"lede {best.name}"):
                return (lede, *lines)
            if filler := self._writer.quip(self._hero, "afterwards"):
                return (*lines, filler)
        return tuple(lines)


def _first(lines: Iterable[Sentence | None]) -> Sentence | None:
    return next(filter(None, lines), None)


def _hero(affair: Affair) -> str:
    """The man whom the ending calls A: the winner, or else whoever came off better."""
    worst_last = ("standing", "surrendered", "spared", "declined", "dead")
    return affair.winner or min(affair.sides, key=lambda side: worst_last.index(side.end)).man.id
