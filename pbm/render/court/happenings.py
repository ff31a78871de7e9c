"""The court's news for the front page, and its threads. They say who won, and never why (19.4)."""

from collections.abc import Iterator
from functools import partial

from pbm.render.court.history import Contest, contests
from pbm.render.court.own_facts import own_facts
from pbm.render.gazette.background import Recollection, background, in_month, recalled
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.town.threads import Thread
from pbm.render.gazette.typesetting import quotable
from pbm.render.gazette.writer import Cue
from pbm.rules.characters import Location
from pbm.rules.court.events import DenunciationDecided, Judgement
from pbm.rules.court.offices import office_of, places, term_end
from pbm.rules.months import months_after

# Each weight grows with the office's level, up to the Chancellor's. So a post of level 5 is sure
# of an article, and nothing at court outweighs a death.
_HIGHEST_LEVEL = 12
_A_LEVEL = 12
_WEIGHTS = {"office": 150, "upset": 200, "cleared": 180, "disgraced": 240}


def happenings(month: Month) -> Iterator[Happening]:
    for contest in contests(month.record, month.rules):
        if isinstance(contest.post, str):
            yield from (_appointment(month, who, contest) for who in contest.winners)
    for one in month.record.every(DenunciationDecided):
        if one.judgement is not Judgement.DROPPED:
            yield _judgement(month, one)


def _weight(month: Month, angle: str, office: str) -> int:
    level = month.rules.court.offices[office].level
    return _WEIGHTS[angle] + _A_LEVEL * min(level, _HIGHEST_LEVEL)


def _appointment(month: Month, who: str, contest: Contest) -> Happening:
    office = str(contest.post)
    renewed = _is_renewal(month, who, office)
    expectant = [loser for loser in contest.losers if loser not in contest.unannounced]
    # A holder who asks again has not come from nowhere, however late he asks.
    angle = "upset" if expectant and who in contest.unannounced and not renewed else "office"
    losers = expectant if angle == "upset" else contest.losers
    terms = month.rules.court.offices[office]
    return Happening(
        angle=angle,
        weight=_weight(month, angle, office),
        who=who,
        facts=those({
            "contested": losers,
            "renewed": renewed,
            "mourning": month.any_gone(who),
        }),
        words={
            "it": office,
            "until": contest.until,
            "losers": [month.men[loser] for loser in losers],
            "pay": terms.pay if month.rules.month.pay else 0,
        },
        looking_back=partial(_the_office, office, renewed),
        tells=tuple(("petition decided", man) for man in (who, *losers)),
    )  # fmt: skip


def _is_renewal(month: Month, who: str, office: str) -> bool:
    """A holder petitions in his last month, so his term has ended when he is answered (20.3)."""
    if office_of(month.record.before.characters[who], month.rules) == office:
        return True
    last_month = months_after(month.record.month, -1)
    if any(one.month == last_month for one in month.history.deeds(who, "disgraced")):
        return False
    kind, name = (
        ("post", "director") if office == month.rules.court.director else ("office", office)
    )
    return any(
        one.it == name and one.until == last_month for one in month.history.tenures(who, kind)
    )


def _the_office(office: str, renewed: bool, month: Month, who: str) -> str:
    """What the office is, who had it last, and how he came to it."""
    lines: list[Recollection] = []
    facts = own_facts("as", office)
    if not renewed and not month.any_gone(who):
        if "customary" in facts:
            lines.append(("duties", Cue(who, facts, {"it": office})))
        lines += _predecessor(month, who, office)
    return recalled(month, who, [*lines, *_his_past_at_court(month, who)]) or background(month, who)


def _predecessor(month: Month, who: str, office: str) -> Iterator[Recollection]:
    """Only of an office with one place, where it is plain whom he follows."""
    record = month.record
    if places(office, len(record.before.living), month.rules) != 1:
        return
    terms = [
        (one.until, man)
        for man in month.men
        for one in month.history.tenures(man, "office")
        if one.it == office and one.until
    ]
    ended, last = max(terms, default=("", who))
    if last != who:
        falls = [one for one in month.history.deeds(last, "disgraced") if one.it == office]
        facts = those({
            "disgraced": falls and falls[-1].month == ended,
            "mourned": month.men[last].location == Location.DEAD,
        })  # fmt: skip
        yield "predecessor", Cue(who, facts, {"B": month.men[last]})


def _judgement(month: Month, decided: DenunciationDecided) -> Happening:
    accused, angle = decided.accused, decided.judgement.value
    charges = month.record.before.matters.denunciations
    grievance = next((quotable(one.grievance) for one in charges if one.accused == accused), "")
    his_office = office_of(month.record.after.characters[accused], month.rules)
    facts = those({
        "mourning": month.any_gone(accused, decided.accuser),
        "kept": his_office == decided.office,
    })  # fmt: skip
    return Happening(
        angle=angle,
        weight=_weight(month, angle, decided.office),
        who=accused,
        facts=facts,
        words={"it": decided.office, "B": month.men[decided.accuser], "grievance": grievance},
        looking_back=_looking_back,
        tells=(("denunciation decided", accused),),
    )


def _looking_back(month: Month, who: str) -> str:
    at_court = recalled(month, who, _his_past_at_court(month, who))
    return at_court or background(month, who)


def _his_past_at_court(month: Month, who: str) -> Iterator[Recollection]:
    """The latest deed of each kind before this month, in the order in which they happened."""
    deeds = month.history.deeds(who, "took office", "passed over", "disgraced", "cleared")
    latest = {one.kind: one for one in deeds if one.month != month.record.month}
    for deed in sorted(latest.values(), key=deeds.index):
        words: dict[str, object] = {"it": deed.it, "then": in_month(month, deed.month)}
        if deed.other:
            words["B"] = month.men[deed.other]
        yield deed.kind, Cue(who, words=words)


def threads(month: Month) -> Iterator[Thread]:
    after, rules = month.record.after, month.rules
    asking = {one.who: one.post for one in after.matters.petitions if isinstance(one.post, str)}
    for man in after.living:
        who, men, office = man.id, (month.men[man.id],), office_of(man, rules)
        if office in rules.court.offices and term_end(man, after.month, rules) == after.month:
            worth = 35 + 3 * min(rules.court.offices[office].level, _HIGHEST_LEVEL)
            words: dict[str, object] = {"it": office, "until": after.month}
            yield Thread("last month", who, worth, men, words, stage=after.month)
        if who not in asking:
            continue
        if falls := month.history.deeds(who, "disgraced"):
            yield Thread("comeback", who, 70, men, {"it": asking[who], "fall": falls[-1]})
        elif not office and (refusals := len(month.history.deeds(who, "passed over"))) > 1:
            words = {"it": asking[who], "n": refusals}
            yield Thread("antechamber", who, 50, men, words, stage=refusals)
