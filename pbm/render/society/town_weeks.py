"""What Paris saw of the four weeks (11.6). No purse, and no order that nobody saw fail."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing, merged
from pbm.render.gazette.typesetting import printable
from pbm.render.society.rejoining import rejoining
from pbm.rules.core_events import Spent
from pbm.rules.honour.events import Duel
from pbm.rules.months import WEEKS
from pbm.rules.schools.events import Studied, Taught
from pbm.rules.society import terms
from pbm.rules.society.events import Applied, Gambled, MistressLost, Suit, Thwarted, WentOut, Wooed

_FAR_ABOVE = 3  # Levels.
_CALLS = {Suit.HIS_OWN: "faithful", Suit.REFUSED: "refused", Suit.CROWDED: "crowded"}

_Company = dict[str, list[str]]


def weeks(month: Month) -> dict[int, list[Doing]]:
    """A game without society has this news too, if its GM has made the weeks public."""
    if not (month.rules.society.enabled or month.rules.month.public_weeks):
        return {}
    watch = _Watch(month)
    return {week: watch.week(month.record.of_week(week)) for week in WEEKS}


class _Watch:
    """Goes through the weeks in order, and remembers them."""

    def __init__(self, month: Month) -> None:
        self._month, self._men, self._rules = month, month.record.before.characters, month.rules
        self._week = month.record  # Its events, once `week` has been called.
        self._tries: Counter[tuple[str, str]] = Counter()  # Each man's, at each lady or regiment.

    def week(self, events: PublicRecord) -> list[Doing]:
        self._week = events
        places, doors = self._company()
        doings = [
            *self._places(places),
            *self._turned_away(),
            *self._doors(doors),
            *self._army(),
            *self._schools(),
        ]
        return [*merged(doings), *self._duels()]

    def _company(self) -> tuple[_Company, _Company]:
        """Who was at each place, and who at each lady's door."""
        places, doors = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for event in self._week.every(Spent):
            # Not every public week is spent in company.
            place, lady = getattr(event, "company", None) or (None, None)
            if place:
                places[printable(place)].append(event.who)
            if lady:
                doors[printable(lady)].append(event.who)
        return places, doors

    def _places(self, places: _Company) -> Iterator[Doing]:
        outings = {out.who: out for out in self._week.every(WentOut)}
        for place, men in places.items():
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

    def _doors(self, doors: _Company) -> Iterator[Doing]:
        calls = {call.who: call for call in self._week.every(Wooed)}
        for lady, men in doors.items():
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
            "fleeting": self._month.men[call.who].mistress != call.lady,
            "mourning": self._month.any_gone(call.who),
            "beauty": she.beauty,
            "rich": she.rich,
            "below": she.sl - self._men[call.who].sl >= _FAR_ABOVE,
        })  # fmt: skip
        moved_on = any(
            one.it == lady and not one.other and one.week in WEEKS
            for one in self._month.history.deeds(call.who, "lost")
            if one.when > (self._month.record.month, call.week)
        )
        former = printable("".join(left))
        words = ("n", tries), ("week", call.week), ("former", former), ("moved_on", moved_on)
        lover = (call.lover,) if call.lover else ()
        return Doing("won", (call.who,), lady, facts, lover, words)

    def _army(self) -> Iterator[Doing]:
        for one in self._week.every(Applied):
            regiment = self._rules.regiments[one.activity.regiment].name
            if one.taken and (back := rejoining(self._month, one.who, regiment)):
                facts = those(
                    {"brief": back.left == self._month.record.month, "officer": back.rank}
                )
                yield Doing("rejoined", (one.who,), regiment, facts, words=(("rank", back.rank),))
                continue
            self._tries[one.who, regiment] += 1
            tries = self._tries[one.who, regiment]
            kind, facts = "enlisted" if one.taken else "rejected", those({"again": tries > 1})
            yield Doing(kind, (one.who,), regiment, facts, words=(("n", tries),))

    def _schools(self) -> Iterator[Doing]:
        if self._rules.society.enabled:
            yield from (Doing("taught", (one.who,)) for one in self._week.every(Taught))
            yield from (Doing("studied", (one.who,)) for one in self._week.every(Studied))
