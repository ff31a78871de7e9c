"""Threads of the army and the ladder."""

from pbm.render.gazette.history import Deed, months_running
from pbm.render.gazette.town.threads import Thread
from pbm.render.society.rejoining import rejoining
from pbm.render.society.threads.life import Life, each_once
from pbm.rules.months import months_after

_LONG_RUN = 3  # Months running on the ladder, from which a rise or a fall is a story.


def rank(life: Life) -> Thread | None:
    """A rank that is new this month, set beside the one before it."""
    ranks = life.tenures("rank")
    if len(ranks) < 2 or ranks[-1].until or ranks[-1].since != life.month:
        return None
    old, new = ranks[-2:]
    levels = {one.name: one.level for one in life.rules.ranks.values()}
    words = {"old": old, "new": new}
    if new.within != old.within:
        lower = levels.get(old.it, 0) > levels[new.it]
        tells = [("enlisted", new.within), ("rejoined", new.within)]
        if old.until == life.month:
            tells.append(("resigned", old.within))
        kind, worth = ("rank given up", 76) if lower else ("new colours", 38)
        facts = {"straight": old.until == life.month}
        return life.thread(kind, worth, words, facts=facts, tells=tells)
    if life.news("promoted"):
        return None  # That is news from the front.
    if old.seen_to_begin and levels[new.it] > levels.get(old.it, 0):
        return life.thread("step", 34 + 2 * len(ranks), words, tells=[("commissioned", new.it)])
    return None


def prodigal(life: Life) -> Thread | None:
    """He is back in a regiment that he had left."""
    taken = life.news("enlisted")
    if not taken or not (back := rejoining(life.issue, life.man.id, taken.it)):
        return None
    left = Deed(back.left, 0, taken.who, "resigned", taken.it)

    def elsewhere(kind: str) -> list[str]:
        since = [deed for deed in life.deeds(kind) if deed.when > left.when]
        return each_once(deed.it for deed in since if deed.it != taken.it)

    served, asked = elsewhere("enlisted"), elsewhere("rejected")
    others = served or asked
    return life.thread(
        "prodigal",
        80 if back.rank else 64,
        {"it": taken.it, "first": left, "last": taken, "rank": back.rank, "regiments": others},
        facts={
            "brief": back.left == life.month,
            "officer": back.rank,
            "strayed": served,
            "spurned": asked and not served,
        },
        tells=[("rejoined", taken.it)],
    )


def recruit(life: Life) -> Thread | None:
    if not (last := life.news("enlisted", "rejected")):
        return None
    rebuffs = []
    for deed in life.deeds("enlisted", "rejected"):
        if deed.kind == "rejected":
            rebuffs.append(deed)
        elif deed != last:
            rebuffs = []
    taken, count = last.kind == "enlisted", len(rebuffs)
    if count < (1 if taken else 2):
        return None
    regiments = each_once(deed.it for deed in rebuffs)
    words = {"it": last.it, "n": count, "first": rebuffs[0], "last": last, "regiments": regiments}
    if taken and rejoining(life.issue, life.man.id, last.it):
        return None
    if taken:
        veteran = life.tenures("regiment")[1:] or life.tenures("front")
        facts = {"again": regiments == [last.it], "veteran": veteran}
        tells = [("enlisted", last.it)]
        return life.thread("recruit", min(28 + 8 * count, 65), words, facts=facts, tells=tells)
    return life.thread("unwanted", min(22 + 7 * count, 60), words, stage=count // 3)


def ladder(life: Life) -> Thread | None:
    if not (last := life.news("rose", "fell")):
        return None
    months = months_running(life.deeds(last.kind), life.month)
    if months < _LONG_RUN:
        return None
    if last.kind == "fell" and months > _LONG_RUN:
        return None  # The third month had its article, or this thread.
    hosts = each_once(deed.other for deed in life.lately("toadied"))
    return life.thread(
        "climber" if last.kind == "rose" else "slider",
        min(28 + 6 * months, 68),
        {"months": months, "it": last.it, "patron": life.men[hosts[0]] if hosts else None},
        facts={"patronised": len(hosts) == 1, "loved": life.man.mistress},
        stage=months_after(life.month, -months),  # One run is told once, however long it is.
        tells=[(last.kind, last.it)],
    )


def landing(life: Life) -> Thread | None:
    """The end of a long fall. At the front nobody falls, so there it proves nothing."""
    months = months_running(life.deeds("fell"), months_after(life.month, -1))
    in_paris = life.issue.record.before.characters[life.man.id].in_paris
    if months < _LONG_RUN or life.news("fell") or not in_paris:
        return None
    facts = {"risen": life.news("rose"), "lowest": life.man.sl == 1}
    tells = [("rose", str(life.man.sl))]
    return life.thread("landing", 45, {"months": months}, facts=facts, tells=tells)


FINDERS = (rank, prodigal, recruit, ladder, landing)
