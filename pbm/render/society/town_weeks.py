"""What Paris saw of the four weeks (11.6). No purse, and no order that nobody saw fail."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pbm.render.gazette.facts import those
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing, merged
from pbm.render.gazette.typesetting import printable
from pbm.rules.core_events import Spent
from pbm.rules.honour.events import Duel
from pbm.rules.house import WEEKS, Rules
from pbm.rules.schools.events import Studied, Taught
from pbm.rules.society import terms
from pbm.rules.society.events import Applied, Gambled, MistressLost, Suit, Thwarted, WentOut, Wooed

_FAR_ABOVE = 3  # Levels.
_CALLS = {Suit.HIS_OWN: "faithful", Suit.REFUSED: "refused", Suit.CROWDED: "crowded"}


def weeks(record: PublicRecord, rules: Rules) -> dict[int, list[Doing]]:
    """A game without society has this news too, if its GM has made the weeks public."""
    if not (rules.society.enabled or rules.month.public_weeks):
        return {}
    watch = _Watch(record, rules)
    return {week: watch.week(record.of_week(week)) for week in WEEKS}


class _Watch:
    """Goes through the weeks in order, and remembers them."""

    def __init__(self, record: PublicRecord, rules: Rules) -> None:
        self._men, self._rules = record.before.characters, rules
        self._week = record  # Its events, once `week` has been called.
        self._tries: Counter[tuple[str, str]] = Counter()  # Each man's, at each lady or regiment.

    def week(self, events: PublicRecord) -> list[Doing]:
        self._week = events
        doings = (self._places(), self._turned_away(), self._doors(), self._army(), self._schools())
        return [*merged(one for some in doings for one in some), *self._duels()]

    def _company(self, which: int) -> dict[str, list[str]]:
        """Who was at each place (0), or each lady's door (1)."""
        company = defaultdict[str, list[str]](list)
        for event in self._week.every(Spent):
            where = getattr(event, "company", None)  # Not every public week is spent in company.
            if where and (it := where[which]):
                company[printable(it)].append(event.who)
        return company

    def _places(self) -> Iterator[Doing]:
        outings = {out.who: out for out in self._week.every(WentOut)}
        for place, men in self._company(0).items():
            for who in men:
                out = outings.get(who)
                if out and out.host:
                    yield Doing("guest", (who,), place, others=(out.host,))
                else:
                    yield Doing("party" if out and out.guests else "seen", (who,), place)
        for game in self._week.every(Gambled):
            yield Doing("lucky" if game.won else "unlucky", (game.who,), game.place)

    def _turned_away(self) -> Iterator[Doing]:
        clubs = {out.who: out.place for out in self._week.every(WentOut)}
        for one in self._week.every(Thwarted):
            if one.place:
                yield Doing("turned away", (one.who,), one.place)
            elif host := one.snubbed_by:
                yield Doing("snubbed", (one.who,), clubs[host], others=(host,))

    def _duels(self) -> Iterator[Doing]:
        if self._rules.society.enabled:
            for duel in self._week.every(Duel):
                if duel.outcome.fought:
                    yield Doing("duelled", duel.parties)

    def _doors(self) -> Iterator[Doing]:
        calls = {call.who: call for call in self._week.every(Wooed)}
        for lady, men in self._company(1).items():
            for who in men:
                if who not in calls:
                    yield Doing("called", (who,), lady)
                elif calls[who].suit is Suit.WON:
                    yield self._suit(calls[who], lady)
                else:
                    yield Doing(_CALLS[calls[who].suit], (who,), lady)
                    if calls[who].suit is not Suit.HIS_OWN:
                        self._tries[who, lady] += 1

    def _suit(self, call: Wooed, lady: str) -> Doing:
        she, tries = terms.lady_named(call.lady, self._rules), self._tries[call.who, lady] + 1
        lost = self._week.every(MistressLost)
        left = [one.lady for one in lost if one.who == call.who and not one.rival]
        facts = those({
            "taken": call.lover,
            "fickle": left,
            "again": tries > 1,
            "beauty": she.beauty,
            "rich": she.rich,
            "below": she.sl - self._men[call.who].sl >= _FAR_ABOVE,
        })  # fmt: skip
        words = ("n", tries), ("former", printable("".join(left)))
        lover = (call.lover,) if call.lover else ()
        return Doing("won", (call.who,), lady, facts, lover, words)

    def _army(self) -> Iterator[Doing]:
        for one in self._week.every(Applied):
            regiment = self._rules.regiments[one.activity.regiment].name
            self._tries[one.who, regiment] += 1
            tries = self._tries[one.who, regiment]
            kind, facts = "enlisted" if one.taken else "rejected", those({"again": tries > 1})
            yield Doing(kind, (one.who,), regiment, facts, words=(("n", tries),))

    def _schools(self) -> Iterator[Doing]:
        if self._rules.society.enabled:
            yield from (Doing("taught", (one.who,)) for one in self._week.every(Taught))
            yield from (Doing("studied", (one.who,)) for one in self._week.every(Studied))
