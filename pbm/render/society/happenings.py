"""Society's news for the front page. It is made of public events, and gives no reasons (11.6)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from pbm.render.gazette.background import Recollection, begun, in_month, latest, recalled
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.digest import months_served
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.news import GRAVE
from pbm.render.gazette.typesetting import printable
from pbm.render.gazette.writer import Cue
from pbm.rules.months import months_after
from pbm.rules.society import events as e

_EMINENT = 20  # A man's level adds to the weight of his news, up to this.
_LONG_SLIDE = 3  # Months running in which he fell.


def happenings(month: Month) -> Iterator[Happening]:
    for find in (_honours, _conquests, _ruins, _deaths, _returns, _dispatches):
        yield from find(month)


def _eminence(month: Month, who: str) -> int:
    return min(month.men[who].sl, _EMINENT)


def _honours(month: Month) -> Iterator[Happening]:
    record = month.record
    for first in record.every(e.FirstGentleman):
        years = len(record.after.characters[first.who].first_in)
        yield Happening(
            angle="first gentleman",
            weight=360,
            who=first.who,
            facts=those({"again": years > 1}),
            words={"year": first.year, "n": years},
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
        yield Happening(
            angle="theft" if call.lover else "conquest",
            weight=(230 + _eminence(month, call.lover) if call.lover else 60) - (0 if kept else 50),
            who=who,
            facts=those({"kept": kept, "mourning": month.any_gone(who, call.lover or who)}),
            words=words,
            looking_back=partial(_courtship, suit=suit),
            # If he won two ladies, the column must still tell of the other.
            tells=(("won", who),) if counts[who] == 1 else (),
        )


def _changes_of_heart(month: Month, thefts: list[e.Wooed], wins: Counter[str]) -> Happening:
    """A lady who was taken from one lover after another is one story, and a bigger one."""
    last, lady = thefts[-1], printable(thefts[-1].lady)
    suit = Deed(month.record.month, last.week, last.who, "won", lady, "")
    changes = [(one.week, month.men[one.lover], month.men[one.who]) for one in thefts if one.lover]
    everyone = [man.id for _, *men in changes for man in men]
    return Happening(
        angle="inconstancy",
        weight=min(240 + 20 * len(thefts), GRAVE - 1),
        who=last.who,
        facts=those({"mourning": month.any_gone(*everyone)}),
        words={"lady": lady, "n": len(thefts), "changes": changes},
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
    for won in with_her(lover, "won")[-1:]:
        facts = those({"taken": won.other == who})
        yield "lover", cue.plus(facts, then=in_month(month, won.month))
    visits = with_her(lover, "visited", "won")
    if not month.record.before.characters[lover].in_paris:
        yield "lover away", cue
    elif visits and months_after(visits[-1].month) < suit.month:  # He let a whole month go by.
        yield "neglect", cue.plus(then=in_month(month, visits[-1].month))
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
        club = "" if record.after.characters[who].club else clubs.get(who, "")
        lady, slide = printable(ladies.get(who, "")), _months_falling(month, who)
        if club or lady or slide == _LONG_SLIDE:
            yield Happening(
                angle="ruin",
                weight=170 + 30 * bool(club) + 30 * bool(lady) + 2 * _eminence(month, who),
                who=who,
                facts=those({"clubless": club, "jilted": lady}),
                words={"club": club, "lady": lady, "n": slide},
                tells=(("fell", who), ("left", who), ("parted", who)),
            )


def _months_falling(month: Month, who: str) -> int:
    falls, count = {one.month for one in month.history.deeds(who, "fell")}, 0
    while months_after(month.record.month, -count) in falls:
        count += 1
    return count


def _deaths(month: Month) -> Iterator[Happening]:
    served = months_served(month.record, month.last)
    for fell in month.record.every(e.Fell):
        man = month.men[fell.who]
        yield Happening(
            angle="fallen",
            weight=GRAVE + _eminence(month, man.id),
            who=man.id,
            facts=those({"soldier": man.regiment, "counted": served.get(man.id)}),
            words={"n": served.get(man.id, 0)},
            looking_back=_campaign,
            tells=(("killed", man.id),),
            section="war",
        )


def _returns(month: Month) -> Iterator[Happening]:
    for home in month.record.every(e.Returned):
        if laurels := _laurels(month, home.who):
            yield Happening(
                angle="hero",
                weight=min(190 + 25 * len(laurels), 290),
                who=home.who,
                looking_back=_campaign,
                tells=(("returned", home.who),),
                recalls=(("mentioned", home.who), ("promoted", home.who)),
                section="war",
            )


def _dispatches(month: Month) -> Iterator[Happening]:
    for one in month.record.every(e.Campaigned):
        if one.mentioned:
            mentions = month.record.after.characters[one.who].mentions
            yield Happening(
                angle="mention",
                weight=130,
                who=one.who,
                facts=those({"promoted": one.promoted}),
                words={"n": mentions},
                tells=(("mentioned", one.who), ("promoted", one.who)),
                section="war",
            )


def _laurels(month: Month, who: str) -> list[Deed]:
    """His mentions and promotions since he last went to the front."""
    tour = latest(month, who, "front")
    deeds = month.history.deeds(who, "mentioned", "promoted")
    return [one for one in deeds if tour and one.month >= tour.since]


def _campaign(month: Month, who: str) -> str:
    return recalled(month, who, _his_war(month, who))


def _his_war(month: Month, who: str) -> Iterator[Recollection]:
    if then := begun(month, latest(month, who, "front")):
        yield "marched", Cue(who, words={"then": then})
    laurels = _laurels(month, who)
    if mentions := [in_month(month, one.month) for one in laurels if one.kind == "mentioned"]:
        # A rescue can bring a second mention in one month, which is named only once.
        yield "mentions", Cue(who, words={"months": list(dict.fromkeys(mentions))})
    for step in [one for one in laurels if one.kind == "promoted"][-1:]:
        yield "promotion", Cue(who, words={"rank": step.it, "then": in_month(month, step.month)})
    lady = latest(month, who, "mistress")
    if lady and not lady.until:
        yield "awaited", Cue(who, words={"lady": lady.it})
    elif month.any_gone(who) and (left := month.men[who].mistress):
        yield "bereft", Cue(who, words={"lady": printable(left)})
    elif lady and (theft := month.history.deeds(who, "lost")[-1:]):
        tour = latest(month, who, "front")
        if tour and theft[0].other and theft[0].month > tour.since:
            yield "forsaken", Cue(who, words={"lady": theft[0].it, "B": month.men[theft[0].other]})
