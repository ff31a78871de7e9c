"""Threads that follow a man from one lady's door to another."""

from pbm.render.gazette.history import Deed, months_running
from pbm.render.gazette.town.threads import Thread
from pbm.render.society.threads.life import Life, each_once
from pbm.rules.characters import Location
from pbm.rules.months import WEEKS, month_index

_MOST_LADIES = 5  # In one sentence.


def _refusals(life: Life, call: Deed) -> list[Deed]:
    """Hers, up to and with this call, since she last accepted him."""
    refusals: list[Deed] = []
    for deed in life.deeds("refused", "won"):
        if deed.it == call.it and deed.when <= call.when:
            if deed.kind == "refused":
                refusals.append(deed)
            elif deed != call:
                refusals = []
    return refusals


def _last_call(life: Life, lady: str) -> Deed | None:
    calls = [deed for deed in life.deeds("visited", "won") if deed.it == lady]
    return calls[-1] if calls else None


def _conquest(life: Life) -> Deed | None:
    """This month's, if he has her still and no article has told of it."""
    won = life.news("won")
    is_news = ("won", life.man.id) not in life.issue.told
    return won if won and won.it == life.man.mistress and is_news else None


def _whole_news(life: Life, won: Deed) -> list[tuple[str, str]]:
    """The notice of his conquest is still wanted if it also tells that he gave a lady up."""
    gave_up = any(one.when == won.when and not one.other for one in life.deeds("lost"))
    return [] if gave_up else [("won", won.it)]


def _loss_to_a_rival(life: Life, call: Deed) -> Deed | None:
    """The last change in his fortunes before this call, if it was that another man took her."""
    changes = [deed for deed in life.deeds("won", "lost") if deed.when < call.when]
    return changes[-1] if changes and changes[-1].kind == "lost" and changes[-1].other else None


def siege(life: Life) -> Thread | None:
    call = life.news("refused", "won")
    if not call or call.kind == "won" or len(refusals := _refusals(life, call)) < 2:
        return None
    count, months = len(refusals), months_running(refusals, life.month)
    if count == 2 and refusals[0] not in life.lately("refused"):
        return None  # Two calls so far apart are no siege.
    lover, rivals = life.lovers.get(call.it), [one.other for one in refusals if one.other]
    return life.thread(
        "siege",
        min(20 + 8 * count + 4 * months, 80),
        {"lady": call.it, "n": count, "months": months, "first": refusals[0], "last": call},
        other=lover.id if lover else "",
        facts={"monthly": months >= 3, "taken": lover, "free": not lover and not rivals},
        stage=f"{call.it} {count // 3}",
    )


def siege_won(life: Life) -> Thread | None:
    won = _conquest(life)
    if not won or not (refusals := _refusals(life, won)):
        return None
    return life.thread(
        "siege won",
        min(35 + 12 * len(refusals), 85),
        {"lady": won.it, "n": len(refusals), "first": refusals[0], "last": won},
        other=won.other,
        facts={"taken": won.other},
        tells=_whole_news(life, won),
    )


def rover(life: Life) -> Thread | None:
    calls = life.lately("refused", "won")
    if not life.news("refused") or any(deed.kind == "won" for deed in calls):
        return None
    ladies = each_once(deed.it for deed in calls)
    if not 2 <= len(ladies) <= _MOST_LADIES:
        return None
    return life.thread(
        "rover",
        min(18 + 6 * len(ladies) + 3 * len(calls), 70),
        {"ladies": ladies, "n": len(calls), "first": calls[0], "lady": life.man.mistress},
        facts={"loved": life.man.mistress},
        stage=len(ladies),
    )


def neglect(life: Life) -> Thread | None:
    lady = life.man.mistress
    last = _last_call(life, lady)
    if not last or last.month == life.month or life.man.location != Location.PARIS:
        return None
    if any(not one.until or one.until > last.month for one in life.tenures("front")):
        return None  # A soldier has an excuse.
    since = [deed for deed in life.deeds("refused", "crowded") if deed.when > last.when]
    others = each_once(deed.it for deed in since if deed.it != lady)
    months = month_index(life.month) - month_index(last.month)
    if not others and months < 2:
        return None
    lost = max((deed.when for deed in life.deeds("lost") if deed.it == lady), default=("", 0))
    fights = [deed for deed in life.deeds("beat") if deed.it == lady and deed.when > lost]
    return life.thread(
        "neglect",
        (55 if others else 35) + (15 if fights else 0),
        {"lady": lady, "last": last, "ladies": others, "fight": fights[-1] if fights else None},
        facts={"strayed": others, "defended": fights},
        stage=f"{lady} {bool(others)}",
    )


def parting(life: Life) -> Thread | None:
    """It gives no reason, which may be his purse (11.6)."""
    lost = life.news("lost")
    if not lost or lost.other or life.man.mistress or not (last := _last_call(life, lost.it)):
        return None
    wins = [deed for deed in life.deeds("won") if deed.it == lost.it]
    if not wins or lost.week <= max(WEEKS):
        return None
    return life.thread(
        "parting",
        58,
        {"lady": lost.it, "first": wins[-1], "last": last},
        facts={"returned": last != wins[-1], "brief": wins[-1].month == life.month},
        tells=[("parted", lost.it), ("won", lost.it)],
    )


def jilted(life: Life) -> Thread | None:
    """What he did next, after a rival took his mistress."""
    call = _conquest(life) or life.news("refused")
    if not call or not (lost := _loss_to_a_rival(life, call)):
        return None
    words: dict[str, object] = {"lady": lost.it, "first": lost, "last": call, "second": call.it}
    if call.kind == "won":
        kind, worth = ("won back", 85) if call.it == lost.it else ("consoled", 60)
        words["lover"] = life.men.get(call.other)
        facts = {
            "free": not call.other,
            "avenged": call.other == lost.other,
            "taken": call.other not in ("", lost.other),
        }
        tells = _whole_news(life, call)
        return life.thread(kind, worth, words, other=lost.other, facts=facts, tells=tells)
    lover = life.lovers.get(lost.it)
    if call.it == lost.it and lover and lover.id == lost.other:
        return life.thread("pining", 66, words, other=lost.other, stage=f"{lost.it} {lost.month}")
    return None


def fickle(life: Life) -> Thread | None:
    won, lost = _conquest(life), life.news("lost")
    if not (won and lost) or lost.when != won.when or lost.other:
        return None
    wins = [deed for deed in life.deeds("won") if deed.it == lost.it]
    if not wins:
        return None
    count = len(each_once(deed.it for deed in life.deeds("won")))
    words = {"lady": won.it, "former": lost.it, "first": wins[-1], "last": won, "n": count}
    return life.thread(
        "fickle",
        min(40 + 6 * count, 70),
        words | {"start": life.deeds("won")[0]},
        other=won.other,
        facts={"taken": won.other, "again": count > 2},
        tells=[("won", won.it), ("won", lost.it)],
    )


def devotion(life: Life) -> Thread | None:
    lady = life.man.mistress
    visits = [deed for deed in life.deeds("visited") if deed.it == lady]
    if (months := months_running(visits, life.month)) < 3:
        return None
    words = {"lady": lady, "months": months}
    return life.thread("devotion", min(20 + 2 * months, 40), words, stage=f"{lady} {months // 6}")


FINDERS = (siege, siege_won, rover, neglect, parting, jilted, fickle, devotion)
