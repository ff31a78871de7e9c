"""A dead man's notice. It announces the death, tells the life in order, and ends at the grave."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from pbm.render.gazette.career import ladies_lines, mistress_at_death, station_lines, wreath_lines
from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import of_month, those
from pbm.render.gazette.figures import when
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.outings import Fared, Outing, times_called
from pbm.render.gazette.paper import Article
from pbm.render.gazette.people import Person
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.rules.honour.events import Died

_UNFOUGHT = (Fared.EXCUSED, Fared.WAITED, Fared.BOTH_DECLINED)  # And won by nobody.


def write_obituaries(month: Month, careers: Mapping[str, Sequence[Outing]]) -> dict[str, Article]:
    """Of the men killed in duels. `careers` are as the month left them."""
    deaths = month.record.every(Died)
    return {death.who: _killed(month, death, careers[death.who]) for death in deaths}


def epitaph(month: Month, who: str, career: Sequence[Outing]) -> Article:
    """Of a man killed at the front. Why he went, and his conduct there, were his secrets."""
    writer, man = month.writer, _as_he_died(month, who)
    cue = _life_cue(writer, month.record.month, man, career)
    last_hour = list(_last_hour(month, cue, who))
    lines = [
        writer.say(cue, "epitaph death", jest=not last_hour),
        *station_lines(month, cue, who),
        *ladies_lines(month, cue, who),
        *wreath_lines(month, cue, who),
        *_duelling_lines(writer, cue, career),
        *last_hour,
        writer.quip(cue, "epitaph life"),
        writer.quip(cue, "epitaph farewell"),
    ]
    return _article(writer, man, lines)


def _killed(month: Month, death: Died, career: Sequence[Outing]) -> Article:
    writer, men = month.writer, month.men
    man, before = _as_he_died(month, death.who), career[:-1]
    shared = [one for one in before if one.foe.id == death.killer]
    beat, beaten = (sum(one.fared is how for one in shared) for how in (Fared.WON, Fared.LOST))
    cue = _life_cue(writer, month.record.month, man, career).plus(
        those({"attended": death.seconds, "had_beaten": beat, "had_lost": beaten}),
        B=men[death.killer],
        week=death.week,
        seconds=[men[who] for who in death.seconds],
        beat=beat,
        beaten=beaten,
    )
    station = station_lines(month, cue, man.id)
    little_to_tell = len(career) < 3 and len(station) < 3
    lines = [
        writer.say(cue, "obituary death"),
        *station,
        *ladies_lines(month, cue, man.id),
        *wreath_lines(month, cue, man.id),
        *_duelling_lines(writer, cue, [one for one in before if one.foe.id != death.killer]),
        writer.offer(cue, "obituary feud"),
        writer.quip(cue, "obituary life") if little_to_tell else None,
        writer.quip(cue, "obituary mourners"),
        writer.quip(cue, "obituary farewell"),
    ]
    return _article(writer, man, lines)


def _as_he_died(month: Month, who: str) -> Person:
    return replace(month.men[who], mistress=mistress_at_death(month, who))


def _life_cue(writer: Writer, month: str, man: Person, career: Sequence[Outing]) -> Cue:
    record = man.record
    affairs = times_called(record, career)
    walkovers = sum(one.fared is Fared.WALKOVER for one in career)
    fights_won = record.won - walkovers
    facts = of_month(month) | those({
        "soldier": man.regiment,
        "noble": man.title,
        "eminent": man.sl >= 10,
        "humble": man.sl <= 3,
        "duellist": affairs,
        "victor": fights_won > record.lost,
        "veteran": fights_won >= 3,
        "slayer": record.killed,
        "beginner": affairs == 1 and len(career) <= 1,
        "unflinching": not record.declined,
        "loved": man.mistress,
    })  # fmt: skip
    words = {
        "A": man,
        "affairs": affairs,
        "walkovers": walkovers,
        "excused": sum(one.fared in _UNFOUGHT and not one.shirked for one in career),
        "refusals": sum(one.shirked for one in career),
        "when": lambda one: when(writer, one.month, month),
        "granted": lambda tenure: when(writer, tenure.since, month),
    }
    return Cue(man.id, facts, words)


def _last_hour(month: Month, cue: Cue, who: str) -> Iterator[Sentence]:
    """The comrade for whom he was killed, or the one who went back for him."""
    for deed in month.history.deeds(who, "rescued", "came too late", "was past saving"):
        if deed.month == month.record.month:
            comrade = cue.plus(B=month.men[deed.other])
            yield month.writer.say(comrade, f"epitaph {deed.kind}")


def _duelling_lines(writer: Writer, cue: Cue, outings: Sequence[Outing]) -> list[Sentence | None]:
    """His record, the victory that he will be remembered by, and the man he met most."""
    lines = [writer.offer(cue, "obituary record")]
    if wins := [one for one in outings if one.fared is Fared.WON]:
        best = max(wins, key=lambda one: (one.killed, one.foe.record.won, one.foe.sl))
        lines.append(
            writer.offer(cue.plus(those({"fatal": best.killed}), best=best), "obituary victory")
        )
    for who, meetings in Counter(one.foe.id for one in outings).most_common(1):
        if meetings >= 3:
            shared = [one for one in outings if one.foe.id == who]
            won = sum(one.won for one in shared)
            fights = sum(one.fared in (Fared.WON, Fared.LOST, Fared.DREW) for one in shared)
            enemy = cue.plus(enemy=shared[0].foe, meetings=meetings, won=won, fights=fights)
            lines.append(writer.offer(enemy, "obituary enemy"))
    return lines


def _article(writer: Writer, man: Person, lines: list[Sentence | None]) -> Article:
    return Article(man.full, paragraph(writer, [line for line in lines if line]))
