"""Sets a month's paper from its record."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette import layout
from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS, switched_on
from pbm.render.gazette.digest import (
    Digest,
    meeting,
    months_served,
    row,
)
from pbm.render.gazette.duel_news import Rewrite, duel_news
from pbm.render.gazette.facts import those
from pbm.render.gazette.features import as_news
from pbm.render.gazette.finale import Finale, crowning, looking_back
from pbm.render.gazette.front_page import front_page
from pbm.render.gazette.glance import at_a_glance
from pbm.render.gazette.history import History, Page
from pbm.render.gazette.memory import Annal, careers
from pbm.render.gazette.news import Story
from pbm.render.gazette.notices import NoticeWriter
from pbm.render.gazette.obituaries import write_obituaries
from pbm.render.gazette.paper import Article, Form, Paper, Row, Section
from pbm.render.gazette.people import people
from pbm.render.gazette.public import PublicRecord, public_record
from pbm.render.gazette.recording import next_page
from pbm.render.gazette.selection import Selection, is_too_large, select
from pbm.render.gazette.spectator import affairs, outings
from pbm.render.gazette.standing_news import standing_news
from pbm.render.gazette.town.columns import Town
from pbm.render.gazette.town.year import years_honours
from pbm.render.gazette.writer import Writer
from pbm.render.printer import Printer
from pbm.rules.events import Record
from pbm.rules.honour.events import Died
from pbm.rules.house import Rules
from pbm.rules.months import is_december


class Issue(Struct, frozen=True, kw_only=True):
    """Public, and stored: a field that is added needs a default."""

    game: str
    month: str
    number: int
    corrected: bool
    headline: str
    summary: str
    stories: tuple[Story, ...]  # The lead first.
    phrases: tuple[str, ...]
    digest: Digest
    # The paper itself, without the deadlines, which editions.py adds:
    text: str
    html: str
    mail: str  # Empty if it is too long for any mail.
    abridgements: tuple[str, ...]  # For the mail, the longest first.
    selection: Selection | None = None  # For the mail, if the game is too large to send it all.
    history: Page | None = None
    winner: str | None = None  # Of the game, in its last issue.


def set_issue(
    printer: Printer,
    whole_record: Record,
    rules: Rules,
    *,
    game: str,
    number: int,
    colour_seed: str,
    editorial: str = "",
    rewritten: Mapping[str, Rewrite] = MappingProxyType({}),
    recent: Collection[str] = (),
    annals: Sequence[Annal] = (),
    history: History | None = None,
    corrected: bool = False,
    back_numbers: Sequence[Digest] = (),
    finale: Finale | None = None,
    last_month: str | None = None,
) -> Issue:
    """`recent` holds the `phrases` of earlier issues, the oldest first.

    `back_numbers` end with the last issue. December needs a year of them. `annals` are of every
    earlier issue, the oldest first.
    """
    record = public_record(whole_record, rules)
    writer = Writer(printer, f"{colour_seed} {record.month}", recent)
    known = people(record.before, rules)
    past = careers(annals, known)
    men = people(record.after, rules)
    history = history or History()
    page = next_page(history.latest, record, rules)
    last = back_numbers[-1] if back_numbers else None
    month = Month(
        writer,
        record,
        men,
        rules,
        last,
        history.plus(page),
        ends_the_game=bool(finale),
        next_is_last=record.after.month == last_month,
    )
    duels = affairs(record, known, rules, past, month.history)
    lives = {who: [*past.get(who, ()), *his] for who, his in outings(record, men).items()}
    obituaries = write_obituaries(month, lives)
    for chapter in CHAPTERS:
        obituaries.update(chapter.obituaries(month, lives))
    happenings = [one for chapter in CHAPTERS for one in chapter.news(month)]
    others = as_news(month, [*happenings, *standing_news(month)])
    if finale:
        living = [men[man.id] for man in record.after.living]
        others = [crowning(printer, finale, record.month, living), *others]
    last_angle = last.angle if last else ""
    fights = duel_news(writer, duels, rewritten, must_lead=not others, last_angle=last_angle)
    front = front_page(month, fights, others)
    month = replace(month, told=front.told)
    town = Town(month)
    headlines = {story.key: story.headline for story in front.stories}
    digest = Digest(
        month=record.month,
        number=number,
        headline=front.headline,
        angle=front.angle,
        men=tuple(_standings(month)),
        meetings=tuple(meeting(duel, headlines[duel.key]) for duel in duels),
        obituaries={who: article.text for who, article in obituaries.items()},
        society=rules.society.enabled,
        chapters=tuple(chapter.name for chapter in switched_on(rules)),
        terms=tuple(term for chapter in switched_on(rules) for term in chapter.terms(month)),
        placings=tuple(one for chapter in CHAPTERS for one in chapter.placings(month)),
    )
    notices = NoticeWriter(writer, record, men, rules)
    quarrels = [notices.ended_causes()] if finale else [notices.challenges(), notices.causes()]
    regular = [notices.verdicts(), *quarrels, notices.schools(), notices.press()]
    empty = [section.name for section in regular if section.is_empty]
    if finale and "causes" in empty:
        empty.remove("causes")  # Some may stand, although the last issue does not print them.
    leader = (Article("", editorial.strip(), verbatim=True),) if editorial.strip() else ()
    listed = {man.id for man in record.after.living} | set(obituaries)
    # The one list of the paper's sections. The text, the site and the mail all print it.
    sections = [
        *front.sections,
        Section("obituaries", Form.OBITUARIES, tuple(obituaries.values())),
        town.paris(),
        town.weeks(),
        town.front(),
        *(section for chapter in CHAPTERS for section in chapter.sections(month)),
        _honours(month, [*back_numbers, digest]),
        *(looking_back(printer, finale, digest) if finale else ()),
        *regular,
        Section("nothing", Form.NOTHING, intro=writer.word("empty_sections", names=empty)),
        Section("editorial", Form.EDITORIAL, leader),
    ]
    standings = Section(
        "ladder" if digest.society else "standings",
        Form.STANDINGS,
        tuple(one for one in digest.men if one.id in listed),
    )
    paper = Paper(
        game=game,
        month=record.month,
        number=number,
        corrected=corrected,
        motto=writer.text("motto"),
        summary=_summary(writer, duels, record, len(town.fallen)),
        opening=at_a_glance(month),
        sections=(*(one for one in sections if not one.is_empty), standings),
        society=digest.society,
    )
    text, html = layout.as_text(printer, paper), layout.as_html(printer, paper)
    selection = select(printer, paper, men.values()) if is_too_large(paper, text, html) else None
    mail, abridgements = layout.for_mail(printer, paper, attached=selection is None)
    return Issue(
        game=game,
        month=record.month,
        number=number,
        corrected=corrected,
        headline=digest.headline,
        summary=paper.summary,
        stories=front.stories,
        phrases=writer.used,
        digest=digest,
        text=text,
        html=html,
        selection=selection,
        mail=mail,
        abridgements=abridgements,
        winner=finale.winner if finale else None,
        history=replace(page, threads=tuple(thread.key for thread in town.threads)),
    )


def _standings(month: Month) -> list[Row]:
    """A row for every man, the dead too."""
    served = months_served(month.record, month.last)
    rows = [
        replace(row(man, month.record.points.get(who, 0)), served=served.get(who))
        for who, man in month.men.items()
    ]
    for chapter in CHAPTERS:
        rows = chapter.standings(month, rows)
    return sorted(rows, key=_precedence)


def _honours(month: Month, issues: Sequence[Digest]) -> Section:
    """In December the year's honours join the month's. `issues` end with this one."""
    items = tuple(item for chapter in CHAPTERS for item in chapter.honours(month))
    if is_december(month.record.month):
        of_the_year = years_honours(month.writer, month.men, issues)
        return Section("year", Form.NOTICES, (*items, *of_the_year))
    return Section("honours", Form.NOTICES, items)


def _summary(writer: Writer, duels: list[Affair], record: PublicRecord, fallen: int) -> str:
    deaths = len(record.every(Died))
    fought = sum(duel.fought for duel in duels)
    declined = len(duels) - fought
    facts = those(
        {"quiet": not duels, "fighting": fought, "refusals": declined, "mourning": deaths}
    )
    facts |= those({"fallen": fallen})
    summary = writer.text("summary", "", facts, fought=fought, declined=declined, deaths=deaths)
    return f"{summary} {writer.text('losses', fallen=fallen)}" if fallen else summary


def _precedence(man: Row) -> tuple[bool, int, bool, int, int, str]:
    return not man.living, -man.sl, not man.first, -man.sp, -man.won, man.id
