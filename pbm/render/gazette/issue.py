"""Sets a month's paper from its record."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette import layout
from pbm.render.gazette.affairs import Affair, affairs, outings
from pbm.render.gazette.angles import newsworthiness
from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS, switched_on
from pbm.render.gazette.digest import (
    Digest,
    meeting,
    months_served,
    row,
)
from pbm.render.gazette.facts import of_month, those
from pbm.render.gazette.history import History, Page
from pbm.render.gazette.memory import Annal, careers
from pbm.render.gazette.notices import NoticeWriter
from pbm.render.gazette.obituaries import write_obituaries
from pbm.render.gazette.paper import Article, Form, Item, Paper, Row, Section
from pbm.render.gazette.people import people
from pbm.render.gazette.public import PublicRecord, public_record
from pbm.render.gazette.recording import next_page
from pbm.render.gazette.stories import Reporter
from pbm.render.gazette.town.columns import MOST_TIED, Town
from pbm.render.gazette.town.year import years_honours
from pbm.render.gazette.writer import Writer
from pbm.render.printer import Printer
from pbm.rules.events import Record
from pbm.rules.honour.events import Died
from pbm.rules.house import Rules

_ALL_IN_FULL = 12  # With more duels than this,
_LEADS = 10  # this many are told in full, and the rest in brief.


class Rewrite(Struct, frozen=True):
    """The GM's own story of a duel."""

    text: str
    headline: str = ""


class Story(Struct, frozen=True):
    key: str  # The two ids, sorted and joined by a space.
    headline: str
    text: str
    brief: bool = False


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
    history: Page | None = None


class _FrontPage(Struct, frozen=True):
    summary: str
    opening: str
    lead_section: str  # "affairs", or "month" where the town has better news than any duel.
    lead: Article
    stories: tuple[Article, ...]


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
) -> Issue:
    """`recent` holds the `phrases` of earlier issues, the oldest first.

    `back_numbers` end with the last issue. December needs a year of them. `annals` are of every
    earlier issue, the oldest first.
    """
    record = public_record(whole_record, rules)
    writer = Writer(printer, f"{colour_seed} {record.month}", recent)
    known = people(record.before, rules)
    past = careers(annals, known)
    duels = affairs(record, known, rules, past)
    stories, results = _report(writer, duels, rewritten)
    men = people(record.after, rules)
    history = history or History()
    page = next_page(history.latest, record, rules)
    last = back_numbers[-1] if back_numbers else None
    month = Month(writer, record, men, rules, last, history.plus(page))
    lives = {who: [*past.get(who, ()), *his] for who, his in outings(record, men).items()}
    obituaries = write_obituaries(writer, record, men, lives)
    for chapter in CHAPTERS:
        obituaries.update(chapter.obituaries(month, lives))
    retold = {key for key, his in rewritten.items() if his.text.strip()}
    articles = [
        Article(one.headline, one.text, results[one.key], verbatim=one.key in retold)
        for one in stories
        if not one.brief
    ]
    town = Town(month)
    front_page = _front_page(month, town, duels, articles)
    headlines = {story.key: story.headline for story in stories}
    digest = Digest(
        month=record.month,
        number=number,
        headline=front_page.lead.headline,
        men=tuple(_standings(month)),
        meetings=tuple(meeting(duel, headlines[duel.key]) for duel in duels),
        obituaries={who: article.text for who, article in obituaries.items()},
        society=rules.society.enabled,
        chapters=tuple(chapter.name for chapter in switched_on(rules)),
    )
    briefs = [one for one in stories if one.brief]
    notices = NoticeWriter(writer, record, men, rules)
    regular = [
        notices.verdicts(),
        notices.challenges(),
        notices.causes(),
        notices.schools(),
        notices.press(),
    ]
    empty = [section.name for section in regular if section.is_empty]
    leader = (Article("", editorial.strip(), verbatim=True),) if editorial.strip() else ()
    listed = {man.id for man in record.after.living} | set(obituaries)
    # The one list of the paper's sections. The text, the site and the mail all print it.
    sections = [
        Section(front_page.lead_section, Form.LEAD, (front_page.lead,)),
        Section("affairs", Form.STORIES, front_page.stories),
        Section("briefs", Form.BRIEFS, tuple(Item(one.headline, one.text) for one in briefs)),
        Section("obituaries", Form.OBITUARIES, tuple(obituaries.values())),
        town.paris({one.key for one in briefs}),
        town.front(),
        *(section for chapter in CHAPTERS for section in chapter.sections(month)),
        _honours(month, [*back_numbers, digest]),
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
        summary=front_page.summary,
        opening=front_page.opening,
        sections=(*(one for one in sections if not one.is_empty), standings),
        society=digest.society,
    )
    mail, abridgements = layout.for_mail(printer, paper)
    return Issue(
        game=game,
        month=record.month,
        number=number,
        corrected=corrected,
        headline=digest.headline,
        summary=paper.summary,
        stories=tuple(stories),
        phrases=writer.used,
        digest=digest,
        text=layout.as_text(printer, paper),
        html=layout.as_html(printer, paper),
        mail=mail,
        abridgements=abridgements,
        history=page,
    )


def _report(
    writer: Writer, duels: list[Affair], rewritten: Mapping[str, Rewrite]
) -> tuple[list[Story], dict[str, str]]:
    """The stories, best first, and a line for each that gives its bare particulars."""
    ranked = [duel.key for duel in sorted(duels, key=newsworthiness, reverse=True)]
    leads = ranked if len(ranked) <= _ALL_IN_FULL else ranked[:_LEADS]
    reporter, stories, results = Reporter(writer), {}, {}
    for duel in duels:
        # Ours is written even where the GM has his own, so that his changes no other story.
        told = reporter.story(duel) if duel.key in leads else reporter.brief(duel)
        his = rewritten.get(duel.key, Rewrite(""))
        headline = " ".join(his.headline.split()) or told.headline.text
        brief = duel.key not in leads and not his.text.strip()
        stories[duel.key] = Story(duel.key, headline, his.text.strip() or told.text, brief)
        results[duel.key] = "" if brief else reporter.particulars(duel)
    order = _in_turn(duels, leads) + ranked[len(leads) :]
    return [stories[key] for key in order], results


def _in_turn(duels: list[Affair], ranked: list[str]) -> list[str]:
    """After the lead, a man's duels are told as he fought them, since each refers to the last."""
    order, fought = ranked[:1], [duel for duel in duels if duel.key in ranked]

    def place(n: int) -> None:
        if fought[n].key not in order:
            for earlier in range(n):
                if {*fought[earlier].ids} & {*fought[n].ids}:
                    place(earlier)
            order.append(fought[n].key)

    for key in ranked:
        place([duel.key for duel in fought].index(key))
    return order


def _front_page(
    month: Month, town: Town, duels: list[Affair], articles: list[Article]
) -> _FrontPage:
    writer, record, fallen = month.writer, month.record, len(town.fallen)
    summary = _summary(writer, duels, record, fallen)
    lead = articles[0] if articles else _quiet(writer, record, fallen)
    opening = town.opening()
    if not duels and (headline := town.headline()):
        summary = writer.text("month without duels")
        summary += f" {writer.text('losses', fallen=fallen)}" if fallen else ""
        return _FrontPage(summary, "", "month", Article(headline, opening), ())
    if 0 < fallen <= MOST_TIED and not record.every(Died):
        # A death at the front outweighs any duel that both men survived.
        return _FrontPage(summary, "", "month", Article(town.headline(), opening), tuple(articles))
    return _FrontPage(summary, opening, "affairs", lead, tuple(articles[1:]))


def _standings(month: Month) -> list[Row]:
    """A row for every man, the dead too."""
    served = months_served(month.record, month.last)
    rows = [
        replace(row(man, month.record.points.get(who, 0)), served=served.get(who))
        for who, man in month.men.items()
    ]
    rows.sort(key=_precedence)
    for chapter in CHAPTERS:
        rows = chapter.standings(month, rows)
    return rows


def _honours(month: Month, issues: Sequence[Digest]) -> Section:
    """In December the year's honours join the month's. `issues` end with this one."""
    items = tuple(item for chapter in CHAPTERS for item in chapter.honours(month))
    if month.record.month.endswith("-12"):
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


def _quiet(writer: Writer, record: PublicRecord, fallen: int) -> Article:
    brewing = record.after.causes or record.after.challenges
    facts = of_month(record.month) | those({"brewing": brewing, "fallen": fallen})
    parts = ("opening", "trade", "town", "prospect")
    text = " ".join(writer.text(f"quiet {part}", "", facts) for part in parts)
    return Article(writer.text("quiet headline", "", facts), text)


def _precedence(man: Row) -> tuple[int, int, int, str]:
    return -man.sl, -man.sp, -man.won, man.id
