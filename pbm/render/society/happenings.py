"""Society's news for the front page. It is made of public events, and gives no reasons (11.6)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from pbm.render.gazette.background import Recollection, in_month, recalled
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed, months_running
from pbm.render.gazette.news import GRAVE
from pbm.render.gazette.town.doings import MOST_NAMES
from pbm.render.gazette.typesetting import printable
from pbm.render.gazette.writer import Cue
from pbm.render.society.war_news import war_happenings
from pbm.render.wording import listed
from pbm.rules.months import months_after
from pbm.rules.society import events as e

_EMINENT = 20  # A man's level adds to the weight of his news, up to this.
_LONG_SLIDE = 3  # Months running in which he fell.
_FAMILIAR = 30  # What a theft loses for each other of the same lady in the last half year.


def happenings(month: Month) -> Iterator[Happening]:
    for find in (_honours, _conquests, _ruins, war_happenings):
        yield from find(month)


def _eminence(month: Month, who: str) -> int:
    return min(month.men[who].sl, _EMINENT)


def _honours(month: Month) -> Iterator[Happening]:
    record = month.record
    for first in record.every(e.FirstGentleman):
        years = len(record.after.characters[first.who].first_in)
        level = record.after.characters[first.who].sl
        equals = [man for man in record.after.living if man.sl == level and man.id != first.who]
        named = listed(month.men[man.id] for man in equals) if len(equals) <= MOST_NAMES else ""
        yield Happening(
            angle="first gentleman",
            weight=360,
            who=first.who,
            facts=those({"again": years > 1, "level": equals}),
            words={"year": first.year, "n": years, "equals": len(equals), "men": named},
        )
    for titled in record.every(e.Titled):
        title = month.rules.society.titles[titled.title]
        pension = title.pension if month.rules.month.pay else 0
        former = printable(record.before.characters[titled.who].title or "")
        yield Happening(
            angle="title",
            weight=300 + _eminence(month, titled.who),
            who=titled.who,
            facts=those({"noble": former}),
            words={"it": titled.title, "former": former, "sp": title.sp, "pension": pension},
            tells=(("new title", titled.who), ("rose", titled.who)),
        )
    for made in record.every(e.MadeDirector):
        yield Happening(
            angle="director", weight=250, who=made.who, tells=(("new director", made.who),)
        )


def _conquests(month: Month) -> Iterator[Happening]:
    wins = [call for call in month.record.every(e.Wooed) if call.suit is e.Suit.WON]
    counts = Counter(call.who for call in wins)
    wins_of: dict[str, list[e.Wooed]] = {}
    for call in wins:
        wins_of.setdefault(call.lady, []).append(call)
    for call in wins:
        thefts = [one for one in wins_of[call.lady] if one.lover]
        if len(thefts) > 1 and call.lover:
            if call is thefts[-1]:
                yield _changes_of_heart(month, thefts, counts)
            continue
        who, lady = call.who, printable(call.lady)
        suit = Deed(month.record.month, call.week, who, "won", lady, call.lover or "")
        words: dict[str, object] = {"lady": lady, "week": call.week}
        if call.lover:
            words["B"] = month.men[call.lover]
        kept = month.men[who].mistress == call.lady and not month.any_gone(who)
        weight = _weight_of_theft(month, suit) if call.lover else 60
        yield Happening(
            angle="theft" if call.lover else "conquest",
            weight=weight if kept else weight - 50,
            who=who,
            facts=those({"kept": kept, "mourning": month.any_gone(who, call.lover or who)}),
            words=words,
            looking_back=partial(_courtship, suit=suit),
            # If he won two ladies, the column must still tell of the other.
            tells=(("won", who),) if counts[who] == 1 else (),
        )


def _weight_of_theft(month: Month, suit: Deed) -> int:
    """A lady who is for ever changing hands ceases to be news."""
    since = months_after(suit.month, -6)
    lately = [one for one in _earlier_wins(month, suit) if one.other and one.month >= since]
    return max(230 + _eminence(month, suit.other) - _FAMILIAR * len(lately), 110)


def _earlier_wins(month: Month, suit: Deed) -> list[Deed]:
    """Each time in the last year that the same lady accepted a man."""
    wins = month.history.of_kind("won")
    return [one for one in wins if one.it == suit.it and one.when < suit.when]


def _changes_of_heart(month: Month, thefts: list[e.Wooed], wins: Counter[str]) -> Happening:
    """A lady who was taken from one lover after another is one story, and a bigger one."""
    last, lady = thefts[-1], printable(thefts[-1].lady)
    suit = Deed(month.record.month, last.week, last.who, "won", lady, "")
    changes, everyone = [], list[str]()
    for one in thefts:
        if one.lover:
            again = one.who in everyone
            changes.append((one.week, month.men[one.lover], month.men[one.who], again))
            everyone += [one.lover, one.who]
    kept = month.men[last.who].mistress == last.lady and not month.any_gone(last.who)
    return Happening(
        angle="inconstancy",
        weight=min(240 + 20 * len(thefts), GRAVE - 1),
        who=last.who,
        facts=those({"kept": kept, "mourning": month.any_gone(*everyone)}),
        words={"lady": lady, "n": len(thefts), "changes": changes, "kept": kept},
        looking_back=partial(_courtship, suit=suit),
        tells=tuple(("won", one.who) for one in thefts if wins[one.who] == 1),
    )


def _courtship(month: Month, who: str, suit: Deed) -> str:
    return recalled(month, who, _before_she_said_yes(month, suit))


def _before_she_said_yes(month: Month, suit: Deed) -> Iterator[Recollection]:
    who, lady = suit.who, suit.it

    def with_her(man: str, *kinds: str) -> list[Deed]:
        deeds = month.history.deeds(man, *kinds)
        return [one for one in deeds if one.it == lady and one.when < suit.when]

    if refusals := with_her(who, "refused"):
        yield "siege", Cue(who, words={"lady": lady, "n": len(refusals)})
    for lost in month.history.deeds(who, "lost"):
        if lost.when == suit.when and not lost.other:
            yield "exchange", Cue(who, words={"lady": lady, "former": lost.it})
    if not (lover := suit.other):
        return
    cue = Cue(who, words={"lady": lady, "B": month.men[lover]})
    reigns = _earlier_wins(month, suit)
    for won in with_her(lover, "won")[-1:]:
        brief = won.month == suit.month
        if len(reigns) < 2 or brief or won.other == who:
            facts = those({"taken": won.other == who, "brief": brief})
            yield "lover", cue.plus(facts, then=in_month(month, won.month), week=won.week)
        else:
            facts = those({"returned": with_her(who, "won")})
            then = in_month(month, reigns[0].month)
            yield "reigns", cue.plus(facts, then=then, n=len(reigns) + 1)
    visits = with_her(lover, "visited", "won")
    if not month.record.before.characters[lover].in_paris:
        yield "lover away", cue
    elif visits and months_after(visits[-1].month) < suit.month:  # He let a whole month go by.
        last_visit = visits[-1].month
        tours = month.history.tenures(lover, "front")
        if not any(tour.until > last_visit for tour in tours):  # A soldier has an excuse.
            yield "neglect", cue.plus(then=in_month(month, last_visit))
    if any({one.holder, one.against} == {who, lover} for one in month.record.after.causes):
        yield "quarrel", cue


def _ruins(month: Month) -> Iterator[Happening]:
    """A fall that took his club or his mistress with it, or that was the third running."""
    record = month.record
    clubs = {one.who: one.club for one in record.every(e.ClubLeft)}
    ladies = {one.who: one.lady for one in record.every(e.MistressLost) if one.week is None}
    for one in record.every(e.Weighed):
        if one.after >= one.before:
            continue
        who = one.who
        falls = month.history.deeds(who, "fell")
        club = "" if record.after.characters[who].club else clubs.get(who, "")
        lady, slide = printable(ladies.get(who, "")), months_running(falls, record.month)
        if club or lady or slide == _LONG_SLIDE:
            blows = len([one for one in (club, lady, slide == _LONG_SLIDE) if one])
            yield Happening(
                angle="ruin",
                weight=120 + 50 * blows + 2 * _eminence(month, who),
                who=who,
                facts=those({"clubless": club, "jilted": lady}),
                words={"club": club, "lady": lady, "n": slide},
                tells=(("fell", who), ("left", who), ("parted", who)),
            )
