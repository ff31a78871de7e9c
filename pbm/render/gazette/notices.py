"""The columns that are not duels: votes, challenges, causes, posts, honours and press."""

from collections.abc import Mapping

from pbm.render.gazette.facts import those
from pbm.render.gazette.paper import Article, Item, Notices
from pbm.render.gazette.people import Person
from pbm.render.gazette.typesetting import printable, quotable
from pbm.render.gazette.writer import Cue, Writer
from pbm.rules.core_events import Printed
from pbm.rules.events import Record
from pbm.rules.honour.events import CauseEnded, CauseHeld, ChallengeVoided, Counted, Ending, Verdict
from pbm.rules.house import Rules
from pbm.rules.schools.events import Appointed, PostLost
from pbm.rules.society.events import FirstGentleman, MadeDirector, Titled
from pbm.rules.world import Cause, OpenChallenge, Pair


class NoticeWriter:
    def __init__(
        self, writer: Writer, record: Record, men: Mapping[str, Person], rules: Rules
    ) -> None:
        self._writer, self._record, self._men, self._rules = writer, record, men, rules

    def verdicts(self) -> Notices:
        items = {}
        for one in self._record.every(Counted):
            if one.verdict is not Verdict.HELD_OVER:
                facts = those({
                    "upheld": one.verdict is Verdict.UPHELD,
                    "ruled": one.ruled,
                    "tied": one.yes == one.no > 0,
                    "ignored": one.yes == one.no == 0,
                    "unopposed": one.yes > 1 and not one.no,
                    "friendless": one.no > 1 and not one.yes,
                })  # fmt: skip
                cue = self._challenge(one.challenge).plus(facts, yes=one.yes, no=one.no)
                items[one.challenge.number] = self._verdict(cue)
        for void in self._record.every(ChallengeVoided):
            cue = self._challenge(void.challenge).plus(frozenset({"void"}))
            items[void.challenge.number] = self._verdict(cue)
        intro = "" if items else self._writer.text("no verdicts")
        return Notices(intro, tuple(items[number] for number in sorted(items)), not items)

    def challenges(self) -> Notices:
        still_open = sorted(self._record.after.challenges, key=lambda one: one.number)
        items = tuple(self._item(self._challenge(one), "challenge") for one in still_open)
        if not items:
            return Notices(self._writer.text("no challenges"), (), empty=True)
        return Notices(self._writer.text("how to vote", month=self._record.after.month), items)

    def causes(self) -> Notices:
        away = {held.cause.pair: held.at_front for held in self._record.every(CauseHeld)}
        cues: dict[tuple[Pair, str], Cue] = {}
        for cause in self._record.after.causes:
            absent = [self._men[who] for who in away.get(cause.pair, ())]
            cue = self._cause(cause).plus(those({"held": absent}), absent=absent)
            cues.setdefault((cause.pair, ""), cue)
        for ended in self._record.every(CauseEnded):
            ending = "buried" if ended.ending is Ending.DEATH else ended.ending.value
            cue = self._cause(ended.cause).plus(frozenset({"ended", ending}))
            cues.setdefault((ended.cause.pair, ending), cue)
        intro = "" if cues else self._writer.text("no causes")
        return Notices(intro, tuple(self._item(cue, "cause") for cue in cues.values()), not cues)

    def schools(self) -> Notices:
        living = [self._men[man.id] for man in self._record.after.living]
        director = next((man for man in living if man.director), None)
        news = [self._writer.text("director", "", those({"vacant": not director}), A=director)]
        for made in self._record.every(Appointed):
            if made.bar is None:
                man, school = self._men[made.order.whom], made.order.school
                news.append(self._writer.text("appointed", man.id, A=man, school=school))
        for lost in self._record.every(PostLost):
            facts = those({lost.leaving.name.lower(): True, "director": lost.school is None})
            man = self._men[lost.who]
            news.append(self._writer.text("post lost", man.id, facts, A=man, school=lost.school))
        staff = {n: [man for man in living if man.school == n] for n in self._rules.schools}
        cues = [Cue(str(n), words={"school": n, "staff": men}) for n, men in staff.items() if men]
        empty = not (director or cues or news[1:])
        if not cues:
            news.append(self._writer.text("no instructors"))
        return Notices(" ".join(news), tuple(self._item(cue, "school") for cue in cues), empty)

    def honours(self) -> Notices:
        def item(slot: str, who: str, **words: object) -> Item:
            return self._item(Cue(who, words={"A": self._men[who], **words}), slot)

        every = self._record.every
        items = (
            *(item("first gentleman", one.who, year=one.year) for one in every(FirstGentleman)),
            *(item("new director", one.who) for one in every(MadeDirector)),
            *(item("new title", one.who, title=one.title) for one in every(Titled)),
        )
        return Notices("", items)

    def press(self) -> tuple[Article, ...]:
        """In an order that depends on nothing but what is printed."""
        articles = []
        for item in self._record.every(Printed):
            if not item.spiked:
                alias = item.press.alias
                name = self._men[item.who].full if alias is None else alias
                facts = those({"anonymous": not name, "alias": alias})
                signature = self._writer.text("the signature", "", facts, name=name)
                headline, text = printable(item.press.headline), printable(item.press.text)
                articles.append(Article(headline, text, printable(signature), verbatim=True))
        return tuple(sorted(articles, key=lambda one: (one.headline, one.text, one.footing)))

    def _item(self, cue: Cue, slot: str) -> Item:
        return Item(self._writer.say(cue, f"{slot} label").text, self._writer.say(cue, slot).text)

    def _verdict(self, cue: Cue) -> Item:
        slots = ("challenge label", "verdict", "the tally")
        return Item(*(self._writer.say(cue, slot).text for slot in slots))

    def _challenge(self, challenge: OpenChallenge) -> Cue:
        week = challenge.terms.week or self._rules.cause.default_week
        words = {
            "A": self._men[challenge.challenger],
            "B": self._men[challenge.challenged],
            "number": challenge.number,
            "grievance": quotable(challenge.grievance),
            "terms": self._writer.word("terms", named=challenge.terms, week=week),
        }
        return Cue(str(challenge.number), words=words)

    def _cause(self, cause: Cause) -> Cue:
        facts = frozenset({cause.grounds.name.lower()})
        words = {"A": self._men[cause.holder], "B": self._men[cause.against], "lady": cause.lady}
        cue = Cue(" ".join(cause.pair), facts, words)
        return cue.plus(
            matter=self._writer.say(cue, "the matter").text,
            due=self._record.after.month,
            lapses=cause.lapses(self._rules),
        )
