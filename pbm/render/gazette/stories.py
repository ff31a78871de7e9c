"""A duel told as a story, or in one line."""

from collections.abc import Iterable

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import Angle, angles, is_routine
from pbm.render.gazette.facts import of_month
from pbm.render.gazette.figures import cues
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.moments import Moment, moments, parting_blow
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.rules.dice import Dice

MOST_WORDS = 120  # Unless what must be told takes more.
_SLIGHT = 40  # A story of fewer words has room for a word on the bystanders.
# The order in which lines are cut for length. The last is never cut.
_ORNAMENT, _DETAIL, _POINT, _NEEDED = range(4)
_WON_WITHOUT_A_HIT = ("tame", "invalid", "fatigue")  # Other remarks would praise his fencing.
_JOKES = 2  # A story with so many gets no more for padding.

Draft = list[tuple[int, Sentence | None]]


class Telling(Struct, frozen=True):
    headline: Sentence
    lines: tuple[Sentence, ...]
    text: str


class Place(Struct, frozen=True):
    """Where a duel stands in the story of one man's month."""

    man: str = ""  # Empty for a duel that is told alone.
    previous_week: int = 0  # That of the duel before it in the story, if there is one.
    last: bool = True
    # Each man's last duel before this one in the month, if another story tells that.
    told_elsewhere: dict[str, Affair] = {}


_ALONE = Place()


class Reporter:
    """Takes the month's duels in the order in which they were fought."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._engaged: dict[tuple[int, str], int] = {}  # The last day of a week that a man was out.
        self._skies: dict[tuple[int, int], str] = {}

    def brief(self, affair: Affair) -> Telling:
        self._day(affair)
        views, writer = cues(self._writer, affair), self._writer
        offended = views[affair.ids[0]]
        matter = writer.say(offended, "the matter", jest=False).text
        headline = writer.say(offended.plus(matter=matter), "brief label")
        lines = [writer.say(views[_hero(affair)], "brief")]
        # A defeat would mislead without the wounds that he brought to it. An excuse implies them.
        lines += [
            writer.say(cue, "arrival")
            for cue in views.values()
            if {"A.came_hurt", "B.won"} <= cue.facts
        ]
        return Telling(headline, tuple(lines), " ".join(line.text for line in lines))

    def particulars(self, affair: Affair) -> str:
        """The line under a story: the result, the tallies, the weapons, seconds and vote."""
        views, writer = cues(self._writer, affair), self._writer
        cue, hero = views[affair.ids[0]], views[_hero(affair)]
        attended = next((one for one in views.values() if "A.seconded" in one.facts), cue)
        lines = (
            writer.offer(hero, "hits", jest=False),
            writer.offer(hero, "score", jest=False),
            writer.say(cue, "arms", jest=False) if affair.fought else None,
            writer.offer(attended, "seconds", jest=False),
            writer.offer(cue, "vote", jest=False),
        )
        result = writer.say(hero, "result").text
        return " ".join([f"{result}.", *(line.text for line in lines if line)])

    def story(self, affair: Affair, place: Place = _ALONE) -> Telling:
        day = self._day(affair)
        return _Story(self._writer, affair, place, day, self._weather(affair, day)).tell()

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
    """What they fought over; what each tried; the turning point; the end; what it changes."""

    def __init__(
        self, writer: Writer, affair: Affair, place: Place, day: int, weather: str
    ) -> None:
        self._place = place
        # Among a man's other duels, a routine one is told without tactics or background.
        self._in_passing = bool(place.man) and is_routine(affair)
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
        self._told: set[str] = set()  # What the angles that have been drawn were about.

    def tell(self) -> Telling:
        writer, best = self._writer, self._angles
        before = [*self._opening(), *self._standing()]
        lines = self._fit([*before, *self._fight(), *self._upshot()])
        turn = max(lines.index(line) for _, line in before if line and line in lines) + 1
        in_two = self._affair.fought and lines[turn + 1 :]
        parts = [lines[:turn], lines[turn:]] if in_two else [lines]
        text = "\n\n".join(paragraph(part, writer.word("he")) for part in parts)
        heads = (writer.offer(self._cues[one.who], f"headline {one.name}") for one in best)
        return Telling(
            _first(heads) or writer.say(self._cues[best[0].who], "headline"), lines, text
        )

    def _opening(self) -> Draft:
        """The stake. Whichever way a story opens, it says what the quarrel was."""
        writer, cue = self._writer, self._offended
        grievance = _DETAIL, writer.offer(cue, "grievance", jest=False)
        if self._affair.host:
            return [(_NEEDED, writer.say(self._with_stake(self._affair.host), "host")), grievance]
        if self._place.previous_week:
            his = self._with_stake(self._place.man)
            weeks = self._affair.week - self._place.previous_week
            later = writer.say(his.plus(weeks=weeks), "the interval").text
            return [(_NEEDED, writer.say(his.plus(later=later), "next")), grievance]
        # News would give away the end of a story that has other duels still to tell.
        newsworthy = [] if self._place.man else self._angles[:2]
        if news := _first(self._draw("news", angle) for angle in newsworthy):
            self._angles.sort(key=lambda one: one.about not in self._told)  # For the headline.
            return [(_NEEDED, news), (_NEEDED, writer.say(cue, "occasion")), grievance]
        jest = not self._fatal
        if jest and self._dice.below(2) and (quarrel := writer.quip(cue, "quarrel")):
            scene = writer.quip(cue, "scene") if self._dice.below(3) == 0 else None
            setting = None if scene else writer.say(cue, "setting")
            return [(_NEEDED, scene), (_NEEDED, quarrel), (_NEEDED, setting), grievance]
        return [(_NEEDED, writer.say(cue, "opening", jest)), grievance]

    def _with_stake(self, who: str) -> Cue:
        """The words of the quarrel and the ground, with this man as A."""
        cue = self._cues[who]
        return cue.plus(**{**self._offended.words, **cue.words})

    def _standing(self) -> Draft:
        """What the town knew beforehand: a grudge, the odds or their form, and old wounds."""
        writer, hero, draft = self._writer, self._hero, Draft()
        if not self._in_passing and not self._told:
            loser = next(cue for cue in self._cues.values() if cue is not hero)
            if {"A.won", "B.favourite"} <= hero.facts:
                draft.append((_NEEDED, writer.offer(loser, "favourite")))
            elif "B.won_last" in hero.facts:
                draft.append((_POINT, writer.quip(loser, "history")))
            elif "delayed" in hero.facts:
                draft.append((_DETAIL, writer.quip(hero, "delay")))
            elif not self._fatal and not self._place.man and self._dice.below(3) == 0:
                asides = (writer.quip(cue, "aside") for cue in self._cues.values())
                draft.append((_ORNAMENT, _first(asides)))
            elif self._affair.fought and not self._fatal and not self._place.previous_week:
                draft.append((_DETAIL, writer.quip(self._offended, "form")))
        # The man who declines comes last, so that his wound stands next to his refusal.
        for cue in sorted(self._cues.values(), key=lambda cue: "A.declined" in cue.facts):
            bears_on_it = self._affair.fought or "A.declined" in cue.facts
            if "A.came_hurt" in cue.facts and bears_on_it:
                draft.append((_NEEDED, writer.say(cue, "arrival")))
        return [*self._earlier_affairs(), *draft]

    def _earlier_affairs(self) -> Draft:
        """Stories are printed by their worth, so each must say which duel came first."""
        draft = Draft()
        for who, earlier in self._place.told_elsewhere.items():
            cue = self._cues[who]
            if "A.came_hurt" not in cue.facts:  # The line on his wounds dates this duel already.
                foe, weeks = earlier.facing(who)[1].man, self._affair.week - earlier.week
                cue = cue.plus(foe=foe, weeks=weeks)
                draft.append((_NEEDED, self._writer.say(cue, "earlier affair", jest=False)))
        return draft

    def _fight(self) -> Draft:
        writer, hero, draft = self._writer, self._hero, Draft()
        told = moments(self._affair)
        explained = bool(told) and not self._in_passing
        reason = writer.offer(hero, "reason") if explained else None
        if self._affair.pistols:
            draft.append((_NEEDED, writer.say(self._offended, "pistol terms", not self._fatal)))
        elif explained and not reason and any(one.slot != "stalemate" for one in told):
            draft.append((_POINT, writer.quip(hero, "tactics")))
        draft.append((_POINT, reason))
        for moment in told:
            if moment.needed:
                line = writer.say(self._cue(moment), moment.slot, not self._fatal)
                draft.append((_NEEDED, line))
            else:
                draft.append((_ORNAMENT, writer.quip(self._cue(moment), moment.slot)))
        late = parting_blow(self._affair)
        if late and {"B.dead", "B.spared"} & hero.facts:
            hero, late = hero.plus(**late.words), None
        if told and told[-1].who == hero.who and told[-1].at == self._affair.length - 1:
            hero = hero.plus(frozenset({"straightway"}))
        if explained:
            draft.append((_NEEDED, writer.offer(hero, "lull")))
        draft.append((_NEEDED, writer.say(hero, "end")))
        if late:
            draft.append((_NEEDED, writer.say(self._cue(late), late.slot)))
        return draft

    def _cue(self, moment: Moment) -> Cue:
        return self._cues[moment.who].plus(moment.facts, moment.at, **moment.words)

    def _upshot(self) -> Draft:
        """Why the headline is as it is, and a closing word."""
        draft, best = Draft(), self._angles[0]
        if best.about not in self._told and not self._in_passing:
            draft.append((_POINT, self._draw("upshot", best)))
        for who, cue in self._cues.items():
            if who != self._place.man:
                draft.append((_POINT, self._writer.offer(cue, "sequel")))
        if self._place.last:
            draft.append((_POINT, self._remark()))
        return draft

    def _remark(self) -> Sentence | None:
        """Most tell how the men have fared since, which will not do if one was out again."""
        writer, views = self._writer, self._cues.values()
        if doomed := [cue for cue in views if "A.doomed" in cue.facts]:
            death_is_told = doomed[0].who != self._place.man  # By the sequel, just before.
            return None if death_is_told else writer.quip(doomed[0], "remark doomed")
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
        jokes = sum(line.phrase.joke for line in lines)
        if length() < _SLIGHT and jokes < _JOKES and not self._place.man:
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
