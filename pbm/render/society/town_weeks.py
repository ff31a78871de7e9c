"""What Paris saw of the four weeks (11.6). No purse, and no order that nobody saw fail."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from pbm.render.gazette.facts import those
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import MOST_NAMES, Doing, merged
from pbm.render.gazette.typesetting import printable
from pbm.rules.core_events import Spent
from pbm.rules.honour.events import Duel
from pbm.rules.house import WEEKS, Rules
from pbm.rules.schools.events import Studied, Taught
from pbm.rules.society import terms
from pbm.rules.society.events import Applied, Gambled, MistressLost, Suit, Thwarted, WentOut, Wooed

_FAR_ABOVE = 3  # Levels.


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
        self._last: set[tuple[str, str]] = set()  # Who was where, the week before.
        self._now: set[tuple[str, str]] = set()
        self._tries: Counter[tuple[str, str]] = Counter()  # Each man's, at each lady or regiment.
        self._luck: dict[str, bool] = {}  # At his last game.

    def week(self, events: PublicRecord) -> list[Doing]:
        self._week, self._last, self._now = events, self._now, set()
        doings = [*self._places(), *self._doors(), *merged(self._army()), *merged(self._schools())]
        # The best news first, and with it all else that happened in the same place.
        scenes = [list(scene) for _, scene in groupby(doings, lambda one: one.it)]
        scenes.sort(key=lambda scene: -max(one.weight for one in scene))
        return [one for scene in scenes for one in scene]

    def _company(self, which: int) -> dict[str, list[str]]:
        """Who was at each place (0), or each lady's door (1)."""
        company = defaultdict[str, list[str]](list)
        for event in self._week.every(Spent):
            where = getattr(event, "company", None)  # Not every public week is spent in company.
            if where and (it := where[which]):
                company[printable(it)].append(event.who)
                self._now.add((event.who, printable(it)))
        return company

    def _again(self, men: Sequence[str], it: str) -> bool:
        return all((who, it) in self._last for who in men)

    def _places(self) -> Iterator[Doing]:
        society, company = self._rules.society, self._company(0)
        turned = merged(self._turned_away())
        for place in dict.fromkeys([*self._rules.cause.places, *company, *(t.it for t in turned)]):
            here = company.get(place, [])
            tone = those({"royal": place == society.royal_court, "low": place == society.low_place})
            parties, games = list(self._parties(place)), merged(self._games(place))
            told = {who for one in parties + games for who in (*one.men, *one.others)}
            yield from parties
            if rest := tuple(who for who in here if who not in told):
                facts = those({"again": self._again(rest, place), "alone": len(here) == 1})
                yield Doing("seen", rest, place, tone | facts)
            yield from games
            yield from (one for one in turned if one.it == place)
            for duel in self._week.every(Duel):
                if duel.on_the_spot and duel.place == place:
                    yield Doing("quarrel", duel.parties, place)

    def _parties(self, place: str) -> Iterator[Doing]:
        for out in self._week.every(WentOut):
            if out.place == place and out.guests:
                gaps = [self._men[out.who].sl - self._men[who].sl for who in out.guests]
                throng = len(out.guests) > MOST_NAMES
                facts = those({
                    "throng": throng,
                    "one_guest": len(out.guests) == 1,
                    "above": min(gaps) >= _FAR_ABOVE,
                    "below": max(gaps) < 0,
                })  # fmt: skip
                guests, words = () if throng else out.guests, (("n", len(out.guests)),)
                yield Doing("party", (out.who,), place, facts, guests, words)

    def _games(self, place: str) -> Iterator[Doing]:
        for game in self._week.every(Gambled):
            if game.place == place:
                last = self._luck.get(game.who)
                facts = those({"again": last is game.won, "turned": last is (not game.won)})
                self._luck[game.who] = game.won
                yield Doing("lucky" if game.won else "unlucky", (game.who,), place, facts)

    def _turned_away(self) -> Iterator[Doing]:
        clubs = {out.who: out.place for out in self._week.every(WentOut)}
        for one in self._week.every(Thwarted):
            if one.place:
                facts = those({"royal": one.place == self._rules.society.royal_court})
                yield Doing("turned away", (one.who,), one.place, facts)
            elif host := one.snubbed_by:
                yield Doing("snubbed", (one.who,), clubs[host], others=(host,))

    def _doors(self) -> Iterator[Doing]:
        calls = {call.who: call for call in self._week.every(Wooed)}
        for lady, men in self._company(1).items():
            own = tuple(who for who in men if who in calls and calls[who].suit is Suit.HIS_OWN)
            suitors = tuple(who for who in men if who not in own)
            again = those({"again": self._again(men, lady)})
            if men[0] not in calls:
                yield Doing("called", suitors, lady, again)
            elif not suitors:
                yield Doing("faithful", own, lady, again)
            elif len(men) > 1:
                yield Doing("crowded", suitors, lady, those({"taken": own}), own)
            else:
                yield self._suit(calls[men[0]], lady)
            self._tries.update((who, lady) for who in suitors)

    def _suit(self, call: Wooed, lady: str) -> Doing:
        she, tries = terms.lady_named(call.lady, self._rules), self._tries[call.who, lady] + 1
        won = call.suit is Suit.WON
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
        return Doing("won" if won else "refused", (call.who,), lady, facts, lover, words)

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
