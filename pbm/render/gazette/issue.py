"""Sets a month's paper from its record."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette import layout
from pbm.render.gazette.affairs import Affair, affairs, outings
from pbm.render.gazette.angles import newsworthiness
from pbm.render.gazette.digest import (
    Digest,
    meeting,
    months_served,
    on_the_ladder,
    public_points,
    row,
)
from pbm.render.gazette.facts import of_month, those
from pbm.render.gazette.memory import Annal, careers
from pbm.render.gazette.notices import NoticeWriter
from pbm.render.gazette.obituaries import write_obituaries
from pbm.render.gazette.paper import Article, Item, Notices, Paper, Row
from pbm.render.gazette.people import people
from pbm.render.gazette.stories import Reporter
from pbm.render.gazette.town.columns import MOST_TIED, Town
from pbm.render.gazette.town.year import years_honours
from pbm.render.gazette.writer import Writer
from pbm.render.printer import Printer
from pbm.rules.events import Record
from pbm.rules.honour.events import Died
from pbm.rules.house import Rules
from pbm.rules.society.events import Fell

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


def set_issue(
    printer: Printer,
    record: Record,
    rules: Rules,
    *,
    game: str,
    number: int,
    colour_seed: str,
    editorial: str = "",
    rewritten: Mapping[str, Rewrite] = MappingProxyType({}),
    recent: Collection[str] = (),
    annals: Sequence[Annal] = (),
    corrected: bool = False,
    back_numbers: Sequence[Digest] = (),
) -> Issue:
    """`recent` holds the `phrases` of earlier issues, the oldest first.

    `back_numbers` end with the last issue. December needs a year of them. `annals` are of every
    earlier issue, the oldest first.
    """
    writer = Writer(printer, f"{colour_seed} {record.month}", recent)
    known = people(record.before, rules)
    past = careers(annals, known)
    duels = affairs(record, known, rules, past)
    stories, results = _report(writer, duels, rewritten)
    men, points = people(record.after, rules), public_points(record, rules)
    notice_writer = NoticeWriter(writer, record, men, rules)
    lives = {who: [*past.get(who, ()), *his] for who, his in outings(record, men).items()}
    obituaries = write_obituaries(writer, record, men, lives)
    rows = sorted((row(man, points.get(who, 0)) for who, man in men.items()), key=_precedence)
    last = back_numbers[-1] if back_numbers else None
    served = months_served(record, last)
    rows = [replace(one, served=served.get(one.id)) for one in rows]
    if society := rules.society.enabled:
        rows = on_the_ladder(rows, record)
    listed = {man.id for man in record.after.living} | set(obituaries)
    retold = {key for key, his in rewritten.items() if his.text.strip()}
    full = [
        Article(one.headline, one.text, results[one.key], verbatim=one.key in retold)
        for one in stories
        if not one.brief
    ]
    press = notice_writer.press()
    town = Town(writer, record, men, rules, last)
    paper = Paper(
        game=game,
        month=record.month,
        number=number,
        corrected=corrected,
        motto=writer.text("motto"),
        summary=_summary(writer, duels, record),
        lead=full[0] if full else _quiet(writer, record),
        stories=tuple(full[1:]),
        briefs=tuple(Item(one.headline, one.text) for one in stories if one.brief),
        obituaries=tuple(obituaries.values()),
        verdicts=notice_writer.verdicts(),
        challenges=notice_writer.challenges(),
        causes=notice_writer.causes(),
        schools=notice_writer.schools(),
        press=press,
        no_press="" if press else writer.text("no press"),
        editorial=editorial.strip(),
        standings=tuple(one for one in rows if one.id in listed),
        society=society,
        honours=notice_writer.honours(),
        opening=town.opening(),
        town=town.paris({one.key for one in stories if one.brief}),
        front=town.front(),
    )
    fallen = len(record.every(Fell))
    if not duels and (headline := town.headline()):
        paper = _led_by_the_town(writer, paper, headline, fallen)
    elif 0 < fallen <= MOST_TIED and not record.every(Died):
        # A death at the front outweighs any duel that both men survived.
        lead = Article(town.headline(), paper.opening)
        paper = replace(paper, lead=lead, stories=tuple(full), opening="", lead_section="month")
    headlines = {story.key: story.headline for story in stories}
    digest = Digest(
        month=record.month,
        number=number,
        headline=paper.lead.headline,
        men=tuple(rows),
        meetings=tuple(meeting(duel, headlines[duel.key]) for duel in duels),
        obituaries={who: article.text for who, article in obituaries.items()},
        society=society,
    )
    if record.month.endswith("-12"):
        honours = (*paper.honours.items, *years_honours(writer, men, [*back_numbers, digest]))
        paper = replace(paper, honours=Notices("", ()), year=Notices("", honours))
    mail, abridgements = layout.for_mail(printer, paper)
    return Issue(
        game=game,
        month=record.month,
        number=number,
        corrected=corrected,
        headline=paper.lead.headline,
        summary=paper.summary,
        stories=tuple(stories),
        phrases=writer.used,
        digest=digest,
        text=layout.as_text(printer, paper),
        html=layout.as_html(printer, paper),
        mail=mail,
        abridgements=abridgements,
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


def _summary(writer: Writer, duels: list[Affair], record: Record) -> str:
    deaths, fallen = len(record.every(Died)), len(record.every(Fell))
    fought = sum(duel.fought for duel in duels)
    declined = len(duels) - fought
    facts = those(
        {"quiet": not duels, "fighting": fought, "refusals": declined, "mourning": deaths}
    )
    facts |= those({"fallen": fallen})
    summary = writer.text("summary", "", facts, fought=fought, declined=declined, deaths=deaths)
    return f"{summary} {writer.text('losses', fallen=fallen)}" if fallen else summary


def _quiet(writer: Writer, record: Record) -> Article:
    brewing = record.after.causes or record.after.challenges
    facts = of_month(record.month) | those({"brewing": brewing, "fallen": record.every(Fell)})
    parts = ("opening", "trade", "town", "prospect")
    text = " ".join(writer.text(f"quiet {part}", "", facts) for part in parts)
    return Article(writer.text("quiet headline", "", facts), text)


def _led_by_the_town(writer: Writer, paper: Paper, headline: str, fallen: int) -> Paper:
    lead, summary = Article(headline, paper.opening), writer.text("month without duels")
    summary += f" {writer.text('losses', fallen=fallen)}" if fallen else ""
    return replace(paper, lead=lead, summary=summary, opening="", lead_section="month")


def _precedence(man: Row) -> tuple[int, int, int, str]:
    return -man.sl, -man.sp, -man.won, man.id
