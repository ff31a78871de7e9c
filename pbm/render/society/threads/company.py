"""Threads of clubs, hosts, doors and gaming tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.doings import MOST_NAMES
from pbm.render.gazette.town.threads import Thread
from pbm.render.society.threads.life import Life, each_once
from pbm.rules.characters import Location
from pbm.rules.honour.events import Duel

_HABIT = 5  # Weeks that he has lately spent at one place.


def _is_their_only(life: Life, fight: Deed) -> bool:
    """Whether neither man has won another fight with the other in the last year."""
    wins = [*life.deeds("beat"), *life.history.deeds(fight.other, "beat")]
    return sum(one.other in (fight.who, fight.other) for one in wins) == 1


def _fell_out_again(life: Life, fight: Deed) -> bool:
    """Whether the two have had another affair this month, which would spoil any tale of peace."""
    affairs = (one for one in life.issue.record.every(Duel) if fight.other in one.parties)
    return any(fight.who in one.parties and (life.month, one.week) > fight.when for one in affairs)


def sword_and_table(life: Life) -> Thread | None:
    """A man whom he has lately both beaten and dined with, in either order."""
    for fight in reversed(life.lately("beat")):
        dinners = [deed for deed in life.lately("hosted", "toadied") if deed.other == fight.other]
        after = [deed for deed in dinners if deed.when > fight.when]
        before = [deed for deed in dinners if deed.when < fight.when]
        if after and after[0].month == life.month and not _fell_out_again(life, fight):
            kind, worth, dinner = "reconciled", 78, after[0]
        elif before and not after and fight.month == life.month and _is_their_only(life, fight):
            kind, worth, dinner = "fallen out", 62, before[-1]
        else:
            continue
        words = {"fight": fight, "dinner": dinner, "it": dinner.it}
        facts = {"hosting": dinner.kind == "hosted"}
        return life.thread(kind, worth, words, other=fight.other, facts=facts, stage=fight.other)
    return None


def host(life: Life) -> Thread | None:
    if not life.news("hosted"):
        return None
    seats = life.lately("hosted")
    parties = len({deed.when for deed in seats})
    guests = Counter(deed.other for deed in seats).most_common()
    throng = len(guests) > MOST_NAMES
    if parties < 2 and not throng:
        return None
    favourite, visits = guests[0]
    words = {
        "n": parties,
        "first": seats[0],
        "places": each_once(deed.it for deed in seats),
        "guests": [life.men[who] for who, _ in guests],
        "visits": visits,
    }
    facts = {
        "one_guest": len(guests) == 1,
        "throng": throng,
        "one_party": parties == 1,
        "constant": len(guests) > 1 and visits > guests[1][1],
    }
    worth = min(20 + 4 * parties + 3 * len(guests), 60)
    return life.thread("host", worth, words, other=favourite, facts=facts, stage=len(guests) // 2)


def toady(life: Life) -> Thread | None:
    if not life.news("toadied"):
        return None
    dinners = life.lately("toadied")
    hosts = [life.men[who] for who in each_once(deed.other for deed in dinners)]
    if len(dinners) < 3 or not 2 <= len(hosts) <= MOST_NAMES:
        return None
    words = {"n": len(dinners), "first": dinners[0], "hosts": hosts}
    facts = {"risen": life.news("rose"), "ungrateful": not life.lately("hosted")}
    return life.thread("toady", 26 + 5 * len(hosts), words, facts=facts, stage=len(hosts))


def snub(life: Life) -> Thread | None:
    if not (last := life.news("snubbed")):
        return None
    dinners = [deed for deed in life.deeds("toadied") if deed.other == last.other]
    if dinners and dinners[-1].when > last.when:
        return None
    snubs = [deed for deed in life.deeds("snubbed") if deed.other == last.other]
    words = {"last": last, "first": snubs[0], "n": len(snubs), "it": last.it}
    return life.thread(
        "snub",
        min(30 + 6 * len(snubs), 55) + (20 if dinners else 0),
        words | {"dinner": dinners[-1] if dinners else None},
        other=last.other,
        facts={"again": snubs[1:], "dropped": dinners},
        stage=f"{last.other} {len(snubs) // 3}",
    )


def door(life: Life) -> Thread | None:
    """A place that has turned him away, and either did so again or has let him in at last."""
    for place in each_once(deed.it for deed in reversed(life.deeds("turned away"))):
        *earlier, last = (
            deed for deed in life.deeds("turned away", "went", "toadied") if deed.it == place
        )
        rebuffs = list(takewhile(lambda deed: deed.kind == "turned away", reversed(earlier)))
        if rebuffs and last.month == life.month:
            shut = last.kind == "turned away"
            count = len(rebuffs) + 1 if shut else len(rebuffs)
            words = {"it": place, "n": count, "first": rebuffs[-1], "last": last}
            if shut:
                worth, stage = min(18 + 6 * count, 55), f"{place} {count // 3}"
                return life.thread("shut out", worth, words, stage=stage)
            facts = {"guest": last.other}
            return life.thread("let in", 42 + 3 * count, words, other=last.other, facts=facts)
    return None


def tables(life: Life) -> Thread | None:
    if not (last := life.news("lucky", "unlucky")):
        return None
    games = life.deeds("lucky", "unlucky")[::-1]
    run = list(takewhile(lambda deed: deed.kind == last.kind, games))
    ended = list(takewhile(lambda deed: deed.kind != last.kind, games[1:]))
    if len(run) >= 3:
        kind, games = "run", run
    elif len(ended) >= 3:
        kind, games = "run ended", ended
    else:
        return None
    words = {"n": len(games), "first": games[-1], "last": last, "it": last.it}
    facts, stage = {"lucky": games[0].kind == "lucky"}, f"{games[-1].month} {len(games) // 3}"
    return life.thread(kind, min(26 + 6 * len(games), 70), words, facts=facts, stage=stage)


def haunt(life: Life) -> Thread | None:
    outings = life.lately("went")
    if not life.news("went"):
        return None
    place, count = Counter(deed.it for deed in outings).most_common(1)[0]
    visits = [deed for deed in outings if deed.it == place]
    if count < _HABIT or visits[-1].month != life.month:
        return None
    as_guest = [deed for deed in life.lately("toadied") if deed.month >= visits[0].month]
    count += sum(deed.it == place for deed in as_guest)
    society = life.rules.society
    facts = {"low": place == society.low_place, "royal": place == society.royal_court}
    words = {"it": place, "n": count, "first": visits[0]}
    return life.thread("haunt", 10 + count, words, facts=facts, stage=place)


def clubs(month: Month) -> Iterator[Thread]:
    """A club that has gained or lost several men this month, whether or not they lived."""
    now, members = month.record.month, Counter[str]()
    joined, left, died = (defaultdict[str, list[Person]](list) for _ in range(3))
    for man in month.men.values():
        sheet = month.record.after.characters[man.id]
        for tenure in month.history.tenures(man.id, "club"):
            club = tenure.it
            if tenure.since == now and tenure.seen_to_begin:
                joined[club].append(man)
            if not tenure.until:
                members[club] += 1
            elif tenure.until == now:
                died_a_member = sheet.location is Location.DEAD and sheet.club == club
                (died if died_a_member else left)[club].append(man)
    for club in each_once([*joined, *left]):
        came, went, dead = joined[club], left[club], died[club]
        # A man who went to another club has a notice that says which, so he makes no story.
        clubless = [man for man in went if not month.record.after.characters[man.id].club]
        moves = len(came) + len(clubless) + len(dead)
        if moves >= 2 and len(came) + len(went) + len(dead) <= MOST_NAMES:
            words = {"it": club, "came": came, "went": went, "dead": dead, "n": members[club]}
            facts = those({
                "gained": came,
                "deserted": went,
                "mourning": dead,
                "empty": not members[club],
            })  # fmt: skip
            tells = (
                *(("joined", man.id, club) for man in came),
                *(("left", man.id, club) for man in went),
            )
            yield Thread("club", club, 18 + 4 * moves, (), words, facts, now, tells)


FINDERS = (sword_and_table, host, toady, snub, door, tables, haunt)
