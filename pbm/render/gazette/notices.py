"""The columns that are not duels: votes, challenges, causes, posts and press."""

from collections.abc import Mapping

from pbm.render.gazette.facts import Facts, those
from pbm.render.gazette.paper import Article, Form, Item, Section
from pbm.render.gazette.people import Person
from pbm.render.gazette.public import PublicRecord, public_grounds
from pbm.render.gazette.spectator import is_his
from pbm.render.gazette.typesetting import printable, quotable
from pbm.render.gazette.writer import Cue, Writer
from pbm.rules.characters import Location
from pbm.rules.core_events import Printed
from pbm.rules.honour.events import (
    CauseEnded,
    CauseHeld,
    ChallengeVoided,
    Counted,
    Duel,
    Ending,
    Verdict,
)
from pbm.rules.house import Rules
from pbm.rules.schools.events import Appointed, PostLost
from pbm.rules.world import Cause, OpenChallenge, Pair


def item(writer: Writer, cue: Cue, slot: str) -> Item:
    """A phrase from under [SLOT], labelled by one from under [SLOT label]."""
    return Item(writer.say(cue, f"{slot} label").text, writer.say(cue, slot).text)


def _what_came_of(challenge: OpenChallenge, duel: Duel) -> Facts:
    fought, winner = duel.outcome.fought, duel.outcome.winner
    return those({
        "met": True,
        "needless": duel.causes[0].number != challenge.number,
        "killing": duel.outcome.dead,
        "prospered": fought and winner == challenge.challenger,
        "rued": fought and winner == challenge.challenged,
        "drew": fought and winner is None,
        "forfeited": not fought and winner == challenge.challenged,
        "walkover": not fought and winner == challenge.challenger,
    })  # fmt: skip


class NoticeWriter:
    def __init__(
        self, writer: Writer, record: PublicRecord, men: Mapping[str, Person], rules: Rules
    ) -> None:
        self._writer, self._record, self._men, self._rules = writer, record, men, rules

    def verdicts(self) -> Section:
        meetings = self._record.every(Duel)
        duels = {cause.number: duel for duel in meetings for cause in duel.causes}
        met = {frozenset(duel.parties) for duel in meetings}
        items = {}
        for one in self._record.every(Counted):
            if one.verdict is not Verdict.HELD_OVER:
                parties = one.challenge.challenger, one.challenge.challenged
                facts = those({
                    "buried": not all(self._record.after.characters[who].alive for who in parties),
                    "upheld": one.verdict is Verdict.UPHELD,
                    "anyway": one.verdict is not Verdict.UPHELD and frozenset(parties) in met,
                    "ruled": one.ruled,
                    "tied": one.yes == one.no > 0,
                    "ignored": one.yes == one.no == 0,
                    "unopposed": one.yes > 1 and not one.no,
                    "friendless": one.no > 1 and not one.yes,
                })  # fmt: skip
                cue = self._challenge(one.challenge).plus(facts, yes=one.yes, no=one.no)
                if duel := duels.get(one.challenge.number):
                    cue = cue.plus(_what_came_of(one.challenge, duel), week=duel.week)
                items[one.challenge.number] = self._verdict(cue)
        for void in self._record.every(ChallengeVoided):
            cue = self._challenge(void.challenge).plus(frozenset({"void"}))
            items[void.challenge.number] = self._verdict(cue)
        return Section("verdicts", Form.NOTICES, tuple(items[number] for number in sorted(items)))

    def challenges(self) -> Section:
        still_open = sorted(self._record.after.challenges, key=lambda one: one.number)
        items = tuple(item(self._writer, self._challenge(one), "challenge") for one in still_open)
        if not items:
            return Section("challenges", Form.NOTICES)
        how_to_vote = self._writer.text("how to vote", month=self._record.after.month)
        return Section("challenges", Form.NOTICES, items, how_to_vote)

    def causes(self) -> Section:
        """Those that stand for next month, and then those that ended in this one."""
        away = {held.cause.pair: held.at_front for held in self._record.every(CauseHeld)}
        cues: dict[Pair, Cue] = {}
        for cause in self._record.after.causes:
            absent = [self._men[who] for who in away.get(cause.pair, ())]
            cue = self._cause(cause).plus(those({"held": absent}), absent=absent, counter="")
            first = cues.setdefault(cause.pair, cue)
            if first.words["A"] != cue.words["A"] and first.words["matter"] != cue.words["matter"]:
                cues[cause.pair] = first.plus(counter=cue.words["matter"])
        standing = [item(self._writer, cue, "cause") for cue in cues.values()]
        return Section("causes", Form.NOTICES, (*standing, *self.ended_causes().pieces))

    def ended_causes(self) -> Section:
        cues: dict[tuple[Pair, str], Cue] = {}
        for ended in self._record.every(CauseEnded):
            ending = "buried" if ended.ending is Ending.DEATH else ended.ending.value
            cue = self._cause(ended.cause).plus(frozenset({"ended", ending}))
            cues.setdefault((ended.cause.pair, ending), cue)
        items = tuple(item(self._writer, cue, "cause") for cue in cues.values())
        return Section("causes", Form.NOTICES, items)

    def schools(self) -> Section:
        living = [self._men[man.id] for man in self._record.after.living]
        director = next((man for man in living if man.director), None)
        news = [self._writer.text("director", "", those({"vacant": not director}), A=director)]
        for made in self._record.every(Appointed):
            man, school = self._men[made.order.whom], made.order.school
            news.append(self._writer.text("appointed", man.id, A=man, school=school))
        for lost in self._record.every(PostLost):
            facts = those({lost.leaving.name.lower(): True, "director": lost.school is None})
            man = self._men[lost.who]
            news.append(self._writer.text("post lost", man.id, facts, A=man, school=lost.school))
        staff = {n: [man for man in living if man.school == n] for n in self._rules.schools}
        cues = [Cue(str(n), words={"school": n, "staff": men}) for n, men in staff.items() if men]
        if not (director or cues or news[1:]):
            return Section("schools", Form.NOTICES)
        if not cues:
            news.append(self._writer.text("no instructors"))
        items = tuple(item(self._writer, cue, "school") for cue in cues)
        return Section("schools", Form.NOTICES, items, " ".join(news))

    def press(self) -> Section:
        """In an order that depends on nothing but what is printed."""
        articles = []
        for letter in self._record.every(Printed):
            alias = letter.press.alias
            name = self._men[letter.who].full if alias is None else alias
            facts = those({"anonymous": not name, "alias": alias})
            signature = self._writer.text("the signature", "", facts, name=name)
            headline, text = printable(letter.press.headline), printable(letter.press.text)
            articles.append(Article(headline, text, printable(signature), verbatim=True))
        articles.sort(key=lambda one: (one.headline, one.text, one.footing))
        return Section("press", Form.PRESS, tuple(articles))

    def _verdict(self, cue: Cue) -> Item:
        slots = ("challenge label", "verdict", "the tally")
        jest = cue.facts.isdisjoint({"buried", "needless", "anyway"})
        return Item(*(self._writer.say(cue, slot, jest).text for slot in slots))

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
        men = self._record.after.characters
        facts = those({
            public_grounds(cause).name.lower(): True,
            "A.has_her": is_his(cause.lady, men[cause.holder].mistress),
            "B.has_her": is_his(cause.lady, men[cause.against].mistress),
            "away": any(men[who].location is Location.FRONT for who in cause.pair),
            "mourning": any(men[who].location is Location.DEAD for who in cause.pair),
        })  # fmt: skip
        words = {"A": self._men[cause.holder], "B": self._men[cause.against], "lady": cause.lady}
        cue = Cue(" ".join(cause.pair), facts, words)
        return cue.plus(
            matter=self._writer.say(cue, "the matter").text,
            due=self._record.after.month,
            lapses=cause.lapses(self._rules),
        )
