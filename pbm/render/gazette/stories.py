"""A duel told as a story."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import Angle, angles
from pbm.render.gazette.facts import Facts, of_outing, those
from pbm.render.gazette.figures import cues, occasion
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.moments import Moment, moments, parting_blow
from pbm.render.gazette.outings import Outing
from pbm.render.gazette.recollections import recollections
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.render.wording import listed
from pbm.rules.dice import Dice

MOST_WORDS = 120  # Unless what must be told takes more.
_SLIGHT = 40  # A story of fewer words has room for a word on the bystanders.
# The order in which lines are cut for length. The last is never cut.
_ORNAMENT, _DETAIL, _POINT, _NEEDED = range(4)
_WON_WITHOUT_A_HIT = ("tame", "invalid", "fatigue")  # Other remarks would praise his fencing.
_RECORDS = ("streak", "reputation", "shy", "another draw")  # Angles that even a brief notes.
_JOKES = 2  # A story with so many gets no more for padding.

Draft = list[tuple[int, Sentence | None]]


class Telling(Struct, frozen=True):
    headline: Sentence
    lines: tuple[Sentence, ...]
    text: str


class Place(Struct, frozen=True):
    """Where a duel stands in the story of one man's month, or of one evening."""

    man: str = ""
    evening: bool = False
    previous: Affair | None = None  # The duel before it in the story.
    in_full: bool = True  # A lesser duel is told without tactics or background.
    last: bool = True
    fortunes: Facts = frozenset()  # How his month went.
    announced: Angle | None = None  # This duel's news, if the story opened with that.

    @property
    def alone(self) -> bool:
        return not (self.man or self.evening)


class Storyteller:
    """What they fought over; what each tried; the turning point; the end; what it changes."""

    def __init__(
        self, writer: Writer, affair: Affair, place: Place, day: int, weather: str
    ) -> None:
        self._writer, self._affair, self._angles = writer, affair, angles(affair)
        self._place = place
        self._told: set[str] = set()  # What the angles that have been drawn were about.
        introduced = {place.man}
        if place.announced:
            self._told.add(place.announced.about)
        if place.announced or place.evening:
            introduced.update(affair.ids)
        self._cues = cues(writer, affair, introduced)
        self._hero, cue = self._cues[hero_of(affair)], self._cues[affair.ids[0]]
        self._offended = cue.plus(
            matter=writer.say(cue, "the matter", jest=False).text,
            ground=writer.say(cue, "the ground").text,
            hour=writer.say(cue, "the hour").text,
            date=writer.say(cue.plus(day=day, weather=weather), "the date").text,
        )
        self._dice = Dice(writer.seed, "shape", affair.key)
        self._fatal = affair.fatal

    def tell(self, last_angle: str) -> Telling:
        opening = self._opening()
        besides = _NEEDED, other_quarrel(self._writer, self._affair, self._cues)
        before = [*opening, besides, *self._standing()]
        lines = self._fit([*before, *self._fight(), *self._upshot()])
        turn = max(lines.index(line) for _, line in before if line and line in lines) + 1
        in_two = self._place.alone and self._affair.fought and lines[turn + 1 :]
        parts = [lines[:turn], lines[turn:]] if in_two else [lines]
        text = "\n\n".join(paragraph(self._writer, part) for part in parts)
        return Telling(self._headline(last_angle), lines, text)

    def _headline(self, last_angle: str) -> Sentence:
        """That of the news which the story drew. If its kind led last month, the bare result."""
        best = sorted(self._angles, key=lambda one: one.about not in self._told)
        if best[0].name == last_angle and not self._fatal:
            best = [one for one in self._angles if one.name != last_angle][-1:]
        heads = (self._writer.offer(self._cues[one.who], f"headline {one.name}") for one in best)
        return first_of(heads) or self._writer.say(self._hero, "headline")

    def _opening(self) -> Draft:
        """The stake. Whichever way a story opens, it says what the quarrel was."""
        writer, cue = self._writer, self._offended
        grievance = _DETAIL, writer.offer(cue, "grievance", jest=False)
        if self._affair.host:
            return [(_NEEDED, writer.say(self._with_stake(self._affair.host), "host")), grievance]
        if self._place.evening:
            turn = those({"first": not self._place.previous, "last": self._place.last})
            return [(_NEEDED, writer.say(cue.plus(turn), "that evening")), grievance]
        if self._place.man:
            meanwhile = _NEEDED, self._told_elsewhere()
            return [meanwhile, (_NEEDED, self._opening_in_his_month()), grievance]
        if news := first_of(self._draw("news", angle) for angle in self._angles[:2]):
            return [(_NEEDED, news), (_NEEDED, self._occasion()), grievance]
        jest = not self._fatal
        if jest and self._dice.below(2) and (quarrel := writer.quip(cue, "quarrel")):
            scene = writer.quip(cue, "scene") if self._dice.below(3) == 0 else None
            setting = None if scene else writer.say(cue, "setting")
            return [(_NEEDED, scene), (_NEEDED, quarrel), (_NEEDED, setting), grievance]
        return [(_NEEDED, writer.say(cue, "opening", jest)), grievance]

    def _occasion(self) -> Sentence:
        """It follows the news, and gives the stake unless that was the news."""
        slot = "setting" if "lover" in self._told else "occasion"
        return self._writer.say(self._offended, slot, jest=not self._fatal)

    def _skipped(self) -> list[Outing]:
        """His duels since the one just told, which are in other stories."""
        previous, affair = self._place.previous, self._affair
        if previous is None:
            return []
        already = len(previous.facing(self._place.man)[0].earlier) + 1
        return list(affair.facing(self._place.man)[0].earlier[already:])

    def _told_elsewhere(self) -> Sentence | None:
        if not (skipped := self._skipped()):
            return None
        facts = frozenset({"several"}) if skipped[1:] else of_outing(skipped[0])
        cue = self._cues[self._place.man].plus(facts)
        cue = cue.plus(foes=listed(one.foe for one in skipped), n=skipped[-1].week)
        return self._writer.say(cue, "meanwhile")

    def _opening_in_his_month(self) -> Sentence:
        writer, place = self._writer, self._place
        his = self._with_stake(place.man)
        his = his.plus(cause=writer.say(his, "the cause").text)
        if place.previous:
            last = self._affair.facing(place.man)[0].earlier[-1]
            weeks = self._affair.week - last.week
            if last.on_the_spot and not weeks:
                return writer.say(his, "next that evening")
            later = writer.say(his.plus(weeks=weeks), "the interval").text
            follows = those({"follows": not self._skipped()})
            return writer.say(his.plus(follows, later=later), "next")
        if place.announced:
            return self._occasion()
        return writer.say(his, "first")

    def _with_stake(self, who: str) -> Cue:
        """The words of the quarrel and the ground, with this man as A."""
        cue = self._cues[who]
        return cue.plus(**{**self._offended.words, **cue.words})

    def _standing(self) -> Draft:
        """What the town knew beforehand: the odds or an old story, and old wounds."""
        draft: Draft = [(_NEEDED, line) for line in self._earlier_that_evening()]
        draft = draft or [(_POINT, self._background())]
        # The man who declines comes last, so that his wound stands next to his refusal.
        for cue in sorted(self._cues.values(), key=lambda cue: "A.declined" in cue.facts):
            # Even a light wound bears on a death or a refusal.
            bears_on_it = {"A.dead", "A.declined"} & cue.facts and "A.came_fresh" not in cue.facts
            if bears_on_it or ("A.came_hurt" in cue.facts and self._affair.fought):
                draft.append((_NEEDED, self._writer.say(cue, "arrival")))
                draft.append((_DETAIL, self._writer.offer(cue, "pluck")))
        return draft

    def _earlier_that_evening(self) -> Iterator[Sentence]:
        """A duel at the same place that another story tells, or the two would seem unconnected."""
        affair, place = self._affair, self._place
        for side in affair.sides if affair.on_the_spot and not place.evening else ():
            last = side.earlier[-1] if side.earlier else None
            is_told = side.man.id == place.man and place.previous
            if last and last.on_the_spot and last.week == affair.week and not is_told:
                cue = self._cues[side.man.id].plus(of_outing(last))
                yield self._writer.say(cue, "earlier that evening")

    def _background(self) -> Sentence | None:
        """One sentence at most, and none where the story has opened with its own history."""
        writer, hero = self._writer, self._hero
        if self._told or not self._place.in_full:
            return None
        if {"A.won", "B.favourite"} <= hero.facts:
            loser = next(cue for cue in self._cues.values() if cue is not hero)
            return writer.offer(loser, "favourite")
        line = writer.quip(hero, "delay") or first_of(self._recollections())
        if line or self._fatal:
            return line
        return first_of(writer.quip(cue, "aside") for cue in self._cues.values())

    def _recollections(self) -> Iterator[Sentence | None]:
        writer, place = self._writer, self._place
        for one in recollections(self._affair, self._hero.who):
            cue, this_month = self._cues[one.who], one.outing.month == self._affair.month
            # The story has told that duel already, or is about to tell of its wounds.
            if this_month and (place.evening or one.who == place.man) and place.previous:
                continue
            if "A.came_hurt" in cue.facts and one.kind != "meeting":
                continue
            then = occasion(writer, self._affair, one.outing)
            cue = cue.plus(of_outing(one.outing), foe=then.foe, then=then.when, count=one.count)
            # Their last meeting bears on the story, and is told even in words that are not new.
            tell = writer.offer if one.kind == "meeting" else writer.quip
            yield tell(cue, f"recall {one.kind}")

    def _fight(self) -> Draft:
        writer, hero, draft = self._writer, self._hero, Draft()
        told = moments(self._affair)
        explained = bool(told) and self._place.in_full
        had_a_hit = any(one.slot != "stalemate" for one in told)
        # A mistake that both men made explains nothing, and a lesser duel has no room for it.
        has_reason = had_a_hit and (explained or "A.futile" not in hero.facts)
        reason = writer.offer(hero, "reason") if has_reason else None
        if self._affair.pistols:
            draft.append((_NEEDED, writer.say(self._offended, "pistol terms", not self._fatal)))
        elif explained and not reason and had_a_hit:
            draft.append((_POINT, writer.quip(hero, "tactics")))
        draft.append((_POINT, reason))
        for moment in told:
            if moment.needed:
                line = writer.say(self._cue(moment), moment.slot, not self._fatal)
                draft.append((_NEEDED, line))
            elif explained:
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
        if self._place.in_full and best.about not in self._told:
            draft.append((_POINT, self._draw("upshot", best)))
        if not self._told:
            draft.append((_POINT, record_in_a_word(self._writer, self._affair, self._cues)))
        draft.append((_NEEDED, lady_lost(self._writer, self._affair, self._cues)))
        for side in self._affair.sides:
            if len(side.later) == 1:  # His death is recalled once, after his last duel but one.
                draft.append((_POINT, self._writer.offer(self._cues[side.man.id], "sequel")))
        if self._place.last:
            draft.append((_POINT, self._remark()))
        return draft

    def _remark(self) -> Sentence | None:
        """Most tell how the men have fared since, which will not do if one was out again."""
        writer, views = self._writer, self._cues.values()
        if any("A.engaged" in cue.facts for cue in views):
            return None
        if self._place.evening:
            return writer.quip(self._hero, "remark evening")
        if not self._place.in_full:
            his = self._cues[self._place.man].plus(self._place.fortunes)
            return writer.quip(his, "remark month")
        # Nothing lighter may follow a death.
        best = [one for one in self._angles if not self._fatal or one.name.endswith("death")]
        if "B.yielded" in self._hero.facts and "B.touched" not in self._hero.facts:
            best = [one for one in best if one.name in _WON_WITHOUT_A_HIT]
        return first_of(writer.quip(self._cues[one.who], f"remark {one.name}") for one in best)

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
        if length() < _SLIGHT and jokes < _JOKES and self._place.alone:
            if lede := self._writer.quip(self._cues[best.who], f"lede {best.name}"):
                return (lede, *lines)
            if filler := self._writer.quip(self._hero, "afterwards"):
                return (*lines, filler)
        return tuple(lines)


def record_in_a_word(writer: Writer, affair: Affair, views: dict[str, Cue]) -> Sentence | None:
    records = (one for one in angles(affair) if one.name in _RECORDS)
    return first_of(writer.offer(views[one.who], f"upshot {one.name}") for one in records)


def other_quarrel(writer: Writer, affair: Affair, views: dict[str, Cue]) -> Sentence | None:
    """Left out, it would let the first cause pass for the only one."""
    if not (cause := affair.besides):
        return None
    facts = frozenset({f"also_{cause.grounds.name.lower()}"})
    return writer.say(views[cause.holder].plus(facts, lady=cause.lady), "besides")


def lady_lost(writer: Writer, affair: Affair, views: dict[str, Cue]) -> Sentence | None:
    """A story that calls her his mistress must say if he has lost her since, but only once."""
    for side in affair.sides:
        if side.lost_her and not any(one.lady == affair.lady for one in side.later):
            cue = views[side.man.id].plus(rival=side.rival, n=side.loss.week if side.loss else 0)
            return writer.say(cue, "parted")
    return None


def first_of(lines: Iterable[Sentence | None]) -> Sentence | None:
    return next(filter(None, lines), None)


def hero_of(affair: Affair) -> str:
    """The man whom the ending calls A: the winner, or else whoever came off better."""
    worst_last = ("standing", "surrendered", "spared", "declined", "dead")
    return affair.winner or min(affair.sides, key=lambda side: worst_last.index(side.end)).man.id
