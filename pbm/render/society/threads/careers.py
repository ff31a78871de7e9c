"""Threads of the army and the ladder."""

from pbm.render.gazette.town.threads import Thread
from pbm.render.society.threads.life import Life, each_once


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
        tells = [("enlisted", new.within)]
        if old.until == life.month:
            tells.append(("resigned", old.within))
        kind, worth = ("rank given up", 76) if lower else ("new colours", 38)
        return life.thread(kind, worth, words, tells=tells)
    if life.news("promoted") and life.news("bought"):
        return None  # He held a rank between the two.
    if old.seen_to_begin and levels[new.it] > levels.get(old.it, 0):
        facts = {"earned": life.news("promoted")}
        tells = [("commissioned", new.it), ("promoted", new.it)]
        return life.thread("step", 34 + 2 * len(ranks), words, facts=facts, tells=tells)
    return None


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
    if taken:
        facts, tells = {"again": regiments == [last.it]}, [("enlisted", last.it)]
        return life.thread("recruit", min(28 + 8 * count, 65), words, facts=facts, tells=tells)
    return life.thread("unwanted", min(22 + 7 * count, 60), words, stage=count // 3)


def ladder(life: Life) -> Thread | None:
    if not (last := life.news("rose", "fell")):
        return None
    rising = last.kind == "rose"
    months = life.months_running(life.deeds(last.kind))
    if months < (3 if rising else 2):
        return None
    hosts = each_once(deed.other for deed in life.lately("toadied"))
    return life.thread(
        "climber" if rising else "slider",
        min(28 + 6 * months, 68),
        {"months": months, "it": last.it, "patron": life.men[hosts[0]] if hosts else None},
        facts={"patronised": len(hosts) == 1, "loved": life.man.mistress},
        stage=months // 3,
        tells=[(last.kind, last.it)],
    )


FINDERS = (rank, recruit, ladder)
