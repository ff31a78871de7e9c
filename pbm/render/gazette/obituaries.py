"""A dead man's notice, written from his career."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pbm.render.gazette.facts import of_month, those
from pbm.render.gazette.figures import when
from pbm.render.gazette.flow import paragraph
from pbm.render.gazette.outings import Fared, Outing, times_called
from pbm.render.gazette.paper import Article
from pbm.render.gazette.people import Person
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.writer import Cue, Sentence, Writer
from pbm.rules.honour.events import Died


def write_obituaries(
    writer: Writer,
    record: PublicRecord,
    men: Mapping[str, Person],
    careers: Mapping[str, Sequence[Outing]],
) -> dict[str, Article]:
    """Of the men killed in duels. `men` and `careers` are as the month left them."""
    month, notices = record.month, {}
    for death in record.every(Died):
        notices[death.who] = _killed(writer, month, death, men, careers[death.who])
    return notices


def _killed(
    writer: Writer, month: str, death: Died, men: Mapping[str, Person], career: Sequence[Outing]
) -> Article:
    man, before = men[death.who], career[:-1]
    shared = [one for one in before if one.foe.id == death.killer]
    beat, beaten = (sum(one.fared is how for one in shared) for how in (Fared.WON, Fared.LOST))
    cue = life_cue(writer, month, man, career).plus(
        those({"attended": death.seconds, "had_beaten": beat, "had_lost": beaten}),
        B=men[death.killer],
        week=death.week,
        seconds=[men[who] for who in death.seconds],
        beat=beat,
        beaten=beaten,
    )
    lines = [
        writer.say(cue, "obituary death"),
        writer.offer(cue, "obituary feud"),
        *career_lines(writer, cue, [one for one in before if one.foe.id != death.killer]),
        writer.quip(cue, "obituary life") if len(career) < 3 else None,
        writer.offer(cue, "obituary mourners"),
        writer.quip(cue, "obituary farewell"),
    ]
    return obituary(writer, man, lines)


def life_cue(writer: Writer, month: str, man: Person, career: Sequence[Outing]) -> Cue:
    record = man.record
    affairs = times_called(record, career)
    facts = of_month(month) | those({
        "soldier": man.regiment,
        "noble": man.title,
        "eminent": man.sl >= 10,
        "humble": man.sl <= 3,
        "duellist": affairs,
        "victor": record.won,
        "veteran": record.won >= 3,
        "slayer": record.killed,
        "beginner": affairs == 1 and len(career) <= 1,
        "unflinching": not record.declined,
        "loved": man.mistress,
    })  # fmt: skip
    words = {
        "A": man,
        "affairs": affairs,
        "refusals": sum(one.shirked for one in career),
        "when": lambda one: when(writer, one.month, month),
    }
    return Cue(man.id, facts, words)


def career_lines(writer: Writer, cue: Cue, outings: Sequence[Outing]) -> list[Sentence | None]:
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
            enemy = cue.plus(enemy=shared[0].foe, meetings=meetings, won=won)
            lines.append(writer.offer(enemy, "obituary enemy"))
    return lines


def obituary(writer: Writer, man: Person, lines: list[Sentence | None]) -> Article:
    return Article(man.full, paragraph([line for line in lines if line], writer.word("he")))
