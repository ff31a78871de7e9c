"""The private report that follows the gazette in each player's mail."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.pages import Page
from pbm.render.printer import Printer
from pbm.render.private.chart import ChartBar, chart
from pbm.render.private.dossier import Happening, concerned, happening
from pbm.render.private.narrator import Narrator
from pbm.render.private.order_wording import Speller
from pbm.render.private.recurrence import recurrence
from pbm.render.private.seen import SeenFight
from pbm.render.private.sheet import CharacterSheet, awaiting, sheet
from pbm.render.private.telling import Reader
from pbm.render.prospects import ToldProspects
from pbm.rules.characters import Character
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.telling import Part
from pbm.rules.world import World

HTML_BYTES = 24_000
# The kinds of happening that are told blow by blow, and the template that has their words.
_FIGHTS = {"duel": "private/duel.txt.j2", "bout": "court/tournament.txt.j2"}


class Room(Struct, frozen=True):
    """How much of a report the HTML shows. The text shows it all."""

    passes: int  # Of each duel, counting from its end.
    duels: int
    lines: int  # Of any other list.


_ROOMS = (
    Room(passes=120, duels=99, lines=99),
    Room(passes=30, duels=99, lines=99),
    Room(passes=10, duels=4, lines=20),
    Room(passes=6, duels=2, lines=10),
    Room(passes=4, duels=1, lines=4),
    Room(passes=0, duels=0, lines=1),
)


class Sum(Struct, frozen=True):
    """A line of his purse or of his status points."""

    text: str
    amount: int


class Spell(Struct, frozen=True):
    """One week, or several running at the front that are told alike."""

    first: int
    last: int
    sentences: list[str]


class ToldDuel(Struct, frozen=True):
    seen: SeenFight
    title: str
    ground: str
    orders: str
    ending: str
    chart: list[ChartBar]


class Report(Struct, frozen=True, kw_only=True):
    month: str
    sheet: CharacterSheet
    death: str
    spells: list[Spell]
    quarrels: list[str]
    awaiting: list[str]
    affairs: list[str]
    opening: int  # Crowns.
    purse: list[Sum]
    closing: int
    points: list[Sum]
    ladder: list[str]
    duels: list[ToldDuel]
    prospects: ToldProspects | None = None  # For the next month.
    from_gm: Page | None = None  # His words to this man, and his changes to the sheet.


class FromGM(Struct, frozen=True):
    words: list[str] = []
    changes: list[str] = []  # To his sheet, before the month was resolved again,
    later: list[str] = []  # and as it ended.


def private_reports(
    printer: Printer,
    record: Record,
    rules: Rules,
    speller: Speller,
    prospects: Mapping[str, ToldProspects] = {},
    from_gm: Mapping[str, FromGM] = {},
    only: Collection[str] | None = None,
    served: Mapping[str, int] = {},
) -> dict[str, Page]:
    """For every man with an address who was alive when the month began.

    `served` holds each man's months running at the front, where they are known.
    """
    narrator = Narrator(printer, record.after, rules)
    events, ahead = concerned(record), awaiting(narrator, record.after)
    pages = {}
    for man in record.before.living:
        if man.emails and (only is None or man.id in only):
            reader = Reader(man, record.before, rules, speller)
            items = [happening(event, reader) for event in events[man.id]]
            report = _report(narrator, record, man, items, ahead[man.id], served.get(man.id, 0))
            report = replace(report, prospects=prospects.get(man.id))
            if said := from_gm.get(man.id):
                report = replace(report, from_gm=_gms_page(printer, said))
                if said.later:
                    report = _balanced(narrator, report)
            text = printer.render("private/report.txt.j2", report=report)
            pages[man.id] = Page(text, _html(printer, report))
    return pages


def _balanced(narrator: Narrator, report: Report) -> Report:
    """Adds a line to his purse for any crowns that the GM added or took on the roster."""
    gap = report.closing - report.opening - sum(line.amount for line in report.purse)
    line = Sum(narrator.say("by_the_gms_hand", gap), gap)
    return replace(report, purse=[*report.purse, line]) if gap else report


def _gms_page(printer: Printer, said: FromGM) -> Page:
    return Page(
        text=printer.render("private/from_gm.txt.j2", it=said),
        html=printer.render("private/from_gm.html.j2", it=said),
    )


def sheet_text(printer: Printer, man: Character, world: World, rules: Rules) -> str:
    narrator = Narrator(printer, world, rules)
    return printer.render(
        "private/sheet.txt.j2",
        sheet=sheet(narrator, man, man),
        awaiting=awaiting(narrator, world, only=man.id)[man.id],
    )


def _report(
    narrator: Narrator,
    record: Record,
    man: Character,
    items: list[Happening],
    ahead: list[str],
    served: int,
) -> Report:
    items = _without_lapsed_holds(items)

    def told(part: Part) -> list[str]:
        return [narrator.say("tell", item) for item in items if item.part is part]

    def sums(part: Part) -> list[Sum]:
        lines = (item for item in items if item.part is part)
        return [Sum(narrator.say("tell", line), line.it.amount) for line in lines]

    now, quarrels = record.after.characters[man.id], told(Part.QUARRELS)
    duels = [item.it for item in items if item.kind == "duel"]
    if now.alive and (again := recurrence(duels, record, narrator.rules)):
        quarrels.append(narrator.say("may_recur", again))
    return Report(
        month=record.month,
        sheet=sheet(narrator, now, man),
        death=" ".join(told(Part.DEATH)),
        spells=_spells(narrator, man, items, served),
        quarrels=[paragraph for paragraph in quarrels if paragraph],
        awaiting=ahead,
        affairs=told(Part.AFFAIRS),
        opening=man.crowns,
        purse=sums(Part.PURSE),
        closing=now.crowns,
        points=sums(Part.POINTS),
        ladder=told(Part.LADDER),
        duels=[_told_duel(narrator, item) for item in items if item.kind in _FIGHTS],
    )


def _without_lapsed_holds(items: list[Happening]) -> list[Happening]:
    """A cause that lapsed while he was at the front is not also said to be held over."""
    ended = [replace(item.it, ending=None) for item in items if item.kind == "cause_ended"]
    return [
        item
        for item in items
        if not (item.kind == "cause_held" and replace(item.it, at_front=()) in ended)
    ]


def _spells(narrator: Narrator, man: Character, items: list[Happening], served: int) -> list[Spell]:
    weeks: dict[int, list[str]] = {}
    for item in items:
        if item.part is Part.WEEKS:
            weeks.setdefault(item.it.week, []).append(narrator.say("tell", item))
    spells: list[Spell] = []
    for week, sentences in weeks.items():
        if spells and not man.in_paris and spells[-1].sentences == sentences:
            spells[-1] = replace(spells[-1], last=week)
        else:
            spells.append(Spell(week, week, sentences))
    if served and spells:
        spells[-1].sentences.append(narrator.say("months_served", served))
    return spells


def _told_duel(narrator: Narrator, item: Happening) -> ToldDuel:
    duel, template = item.it, _FIGHTS[item.kind]
    title, ground, orders, ending = (
        narrator.say(part, duel, template) for part in ("title", "ground", "orders", "ending")
    )
    return ToldDuel(duel, title, ground, orders, ending, chart(duel))


def _html(printer: Printer, report: Report) -> str:
    """As much as fits, so that Gmail does not clip the mail."""
    for room in _ROOMS:
        html = printer.render("private/report.html.j2", report=report, room=room)
        if len(html.encode()) <= HTML_BYTES:
            break
    return html
