"""The last issue of a game: its winner, and a look back through the earlier issues."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbm.render.gazette.digest import Digest, Meeting
from pbm.render.gazette.news import GRAVE, News
from pbm.render.gazette.paper import Article, Form, Item, Row, Section
from pbm.render.gazette.people import Person
from pbm.render.printer import Printer
from pbm.rules.duelling.bout import End
from pbm.rules.months import year_of

_WORDS = "gazette/finale.txt.j2"
_GREAT_DUELS = 5
_ABOVE_ALL_NEWS = 100 * GRAVE


class Finale(Struct, frozen=True):
    winner: str | None  # None if no man is left alive.
    earlier: Sequence[Digest]  # Every issue before the last, the oldest first.


def crowning(printer: Printer, finale: Finale, month: str, living: Sequence[Person]) -> News:
    """The lead, which names the winner."""
    man = next((one for one in living if one.id == finale.winner), None)
    tied = [one for one in living if man and one is not man and one.sl == man.sl]
    months = len(finale.earlier) + 1
    article = Article(
        printer.line(_WORDS, "headline", man=man),
        printer.line(_WORDS, "lead", man=man, tied=tied, month=month, months=months),
    )
    return News(
        angle=f"the end in {month}",  # So that it leads even if last month was an end too.
        weight=_ABOVE_ALL_NEWS,
        men=(man.id,) if man else (),
        write=lambda: article,
    )


def looking_back(printer: Printer, finale: Finale, last: Digest) -> list[Section]:
    issues = [*finale.earlier, last]
    parts = {
        "leaders": _leaders(printer, issues, finale.winner),
        "duels": _great_duels(printer, issues),
        "dead": _dead(printer, issues),
        "careers": _careers(printer, issues, finale.winner),
    }
    return [
        Section(name, Form.NOTICES, tuple(items), title=printer.line(_WORDS, "title", part=name))
        for name, items in parts.items()
    ]


def _leaders(printer: Printer, issues: Sequence[Digest], winner: str | None) -> Iterator[Item]:
    last_of_year = {year_of(issue.month): issue for issue in issues}
    for year, issue in last_of_year.items():
        living = [man for man in issue.men if man.living]
        top = max((man.sl for man in living), default=0)
        level = [man for man in living if man.sl == top]
        if issue is issues[-1]:
            leaders = [man for man in level if man.id == winner]
        else:
            leaders = [man for man in level if year in man.first_in] or level
        if leaders:
            yield Item(str(year), printer.line(_WORDS, "leaders", men=leaders, month=issue.month))


def _great_duels(printer: Printer, issues: Sequence[Digest]) -> Iterator[Item]:
    """The fatal come first, then those that led their issue, then those of the highest men."""
    fought: list[tuple[tuple[bool, bool, int], str, Meeting, list[Row]]] = []
    for issue in issues:
        rows = {man.id: man for man in issue.men}
        for duel in issue.meetings:
            if End.DECLINED not in duel.ends:
                men = [rows[who] for who in duel.parties]
                led = duel.headline == issue.headline
                greatness = End.DEAD in duel.ends, led, sum(man.sl for man in men)
                fought.append((greatness, issue.month, duel, men))
    greatest = sorted(fought, key=lambda one: one[0], reverse=True)[:_GREAT_DUELS]
    for _, month, duel, men in sorted(greatest, key=lambda one: one[1]):
        dead = [man for man, end in zip(men, duel.ends, strict=True) if end == End.DEAD]
        text = printer.line(_WORDS, "duel", men=men, winner=duel.winner, dead=dead)
        yield Item(printer.line(_WORDS, "date", month=month), text)


def _dead(printer: Printer, issues: Sequence[Digest]) -> Iterator[Item]:
    for man in issues[-1].men:
        if man.location == "dead":
            month = next((one.month for one in issues if man.id in one.obituaries), None)
            yield Item(man.name, printer.line(_WORDS, "death", man=man, month=month))


def _careers(printer: Printer, issues: Sequence[Digest], winner: str | None) -> Iterator[Item]:
    lives: dict[str, list[tuple[str, Row]]] = {}
    for issue in issues:
        for man in issue.men:
            lives.setdefault(man.id, []).append((issue.month, man))
    for man in sorted(issues[-1].men, key=lambda man: (man.id != winner, not man.living)):
        since, first = lives[man.id][0]
        text = printer.line(
            _WORDS,
            "career",
            man=man,
            since=since,
            first_sl=first.sl - first.moved,
            highest_sl=max(row.sl for _, row in lives[man.id]),
        )
        yield Item(man.name, text)
