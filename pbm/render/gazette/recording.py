"""Writes a month's page of the public history."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.history import Deed, Page, Tenure
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.typesetting import printable
from pbm.rules.characters import Character, Location
from pbm.rules.honour.events import Duel
from pbm.rules.house import Rules

Holding = tuple[str, str, str]  # A tenure's kind, name, and what it is within.


def next_page(last: Page | None, record: PublicRecord, rules: Rules) -> Page:
    tenures = dict(last.tenures) if last else {}
    for who, man in record.after.characters.items():
        was = record.before.characters.get(who, man)
        # The GM may have changed the roster since the last issue.
        opening = _holdings(was, rules) if was.alive else []
        his = _brought_up(tenures.get(who, ()), opening, record.month, seen=who in tenures)
        if was.alive:
            his = _brought_up(his, _holdings(man, rules), record.month, seen=True)
        tenures[who] = his if man.alive else _brought_up(his, [], record.month, seen=True)
    deeds = [*(one for chapter in CHAPTERS for one in chapter.deeds(record, rules)), *_wins(record)]
    deeds.sort(key=lambda deed: deed.week)
    lasting = {kind for chapter in CHAPTERS for kind in chapter.lasting_deeds}
    feats = (*(last.feats if last else ()), *(one for one in deeds if one.kind in lasting))
    return Page(record.month, tenures, tuple(deeds), feats=feats)


def _holdings(man: Character, rules: Rules) -> list[Holding]:
    regiment = rules.regiments[man.regiment].name if man.regiment else ""
    held = [
        ("title", printable(man.title or ""), ""),
        ("regiment", regiment, ""),
        ("rank", rules.ranks[man.rank].name if man.rank else "", regiment),
        ("post", "director" if man.director else "", ""),
        ("post", "instructor" if man.school is not None else "", ""),
        ("mistress", printable(man.mistress or ""), ""),
        ("front", "front" if man.location is Location.FRONT else "", ""),
        *((kind, it, "") for chapter in CHAPTERS for kind, it in chapter.holdings(man, rules)),
    ]
    return [(kind, it, within) for kind, it, within in held if it]


def _brought_up(
    tenures: Sequence[Tenure], held: Sequence[Holding], month: str, seen: bool
) -> tuple[Tenure, ...]:
    """Ends what he no longer holds, and begins what is new."""
    running = {(one.kind, one.it, one.within) for one in tenures if not one.until}
    old = (
        one if one.until or (one.kind, one.it, one.within) in held else replace(one, until=month)
        for one in tenures
    )
    new = (Tenure(*one, month, seen_to_begin=seen) for one in held if one not in running)
    return (*old, *new)


def _wins(record: PublicRecord) -> Iterator[Deed]:
    for duel in record.every(Duel):
        winner = duel.outcome.winner
        if winner and duel.outcome.fought:
            (loser,) = set(duel.parties) - {winner}
            yield Deed(record.month, duel.week, winner, "beat", printable(duel.lady or ""), loser)
