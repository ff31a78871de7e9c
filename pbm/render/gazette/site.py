"""The pages that make a folder of issues into a site."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from types import MappingProxyType

from markupsafe import Markup
from msgspec import Struct

from pbm.common.text import fold
from pbm.render.gazette.chapters import switched_on
from pbm.render.gazette.chart import Chart, chart
from pbm.render.gazette.digest import Digest, Placing, Term, row
from pbm.render.gazette.paper import Row
from pbm.render.gazette.people import career_path, people
from pbm.render.gazette.typesetting import curled
from pbm.render.printer import Printer
from pbm.rules.house import Rules
from pbm.rules.world import World

_TURN = "<!--turn-->"  # Where an issue takes its links. Those printed without it have none.


class Outing(Struct, frozen=True):
    """A duel, from one man's side."""

    month: str
    headline: str
    opponent: Row
    weapon: str
    end: str
    his_end: str
    won: bool
    lost: bool

    @property
    def drawn(self) -> bool:
        return not (self.won or self.lost)


class Spell(Struct):
    """A term of office, as the issues saw it."""

    term: Term
    since: str  # The month of the first issue that has it.
    ended: str = ""  # The month of the first issue that has it no longer.


class Tournament(Struct, frozen=True):
    """One that a man entered."""

    month: str
    placing: Placing
    opponent: Row  # In his last bout.


class Career(Struct):
    man: Row
    since: str | None  # The month of the first issue that names him.
    sp: int = 0
    sp_withheld: bool = False  # He has had a month in society, where SP are not public.
    outings: list[Outing] = []
    obituary: str = ""
    levels: list[tuple[str, int]] = []  # His SL at the end of each month of his life in Paris.
    spells: list[Spell] = []
    tournaments: list[Tournament] = []

    @property
    def chart(self) -> Chart:
        return chart(self.levels)


ChapterPages = Mapping[str, Mapping[str, object]]  # By chapter, the view for each of its pages.


def chapter_pages(world: World, rules: Rules, ladies: Sequence[str] = ()) -> ChapterPages:
    """They are made from the world, since the latest issue may be older than a chapter."""
    return {chapter.name: chapter.pages(world, rules, ladies) for chapter in switched_on(rules)}


def present_men(world: World, rules: Rules) -> list[Row]:
    """What all Paris knows of each man today."""
    return [row(man, sp=0) for man in people(world, rules).values()]


def site_pages(
    printer: Printer,
    *,
    game: str,
    issues: Sequence[Digest],
    rules_md: str,
    guide_md: str,
    only: Collection[str] | None = None,
    present: Sequence[Row] = (),
    chapters: ChapterPages = MappingProxyType({}),
    ended: bool = False,
) -> dict[str, str]:
    """Each page by its path. `only` limits the career pages to those of these ids.

    Of the men who are `present`, those whom no issue has yet named always get a page.
    `ended` says that the game is over, so that no page looks ahead to a month that will not come.
    """
    issues = _in_order(issues)
    men = {man.id: man for issue in issues for man in issue.men}
    newcomers = {man.id: man for man in present if man.id not in men}
    careers = _careers(issues, men, men if only is None else set(only))
    careers |= {who: Career(man, since=None) for who, man in newcomers.items()}
    men |= newcomers
    roll = sorted(men.values(), key=lambda man: fold(man.name))
    shared = {"game": game, "career": career_path, "chapters": list(chapters)}
    pages = {"index.html": printer.render("site/index.html.j2", issues=issues, men=roll, **shared)}
    for name, markdown in (("rules", rules_md), ("guide", guide_md)):
        body, contents = _from_markdown(markdown)
        title, closes, rest = body.partition(Markup("</h1>"))
        parts = {"title": title + closes, "contents": contents, "rest": rest}
        pages[f"{name}.html"] = printer.render(
            "site/document.html.j2", name=name, **parts, **shared
        )
    for chapter, views in chapters.items():
        for name, view in views.items():
            pages[f"{name}.html"] = printer.render(
                f"{chapter}/{name}.html.j2", view=view, known=men.keys(), ended=ended, **shared
            )
    for who, life in careers.items():
        forebear = men.get(life.man.heir_of)
        pages[career_path(who)] = printer.render(
            "site/career.html.j2", life=life, forebear=forebear, **shared
        )
    return {path: curled(html) for path, html in pages.items()}


def with_neighbours(printer: Printer, html: str, month: str, months: Sequence[str]) -> str:
    """An issue's page as it was printed, with links to those before and after it among `months`."""
    place = months.index(month)
    before, after = "".join(months[:place][-1:]), "".join(months[place + 1 :][:1])
    return html.replace(
        _TURN, printer.macro("site/parts.html.j2", "turn", before=before, after=after)
    )


def changed_careers(issues: Sequence[Digest]) -> set[str]:
    """The ids of the men whose pages the latest issue changes, if it is not a correction."""
    if not issues:
        return set()
    *earlier, latest = _in_order(issues)
    if earlier and earlier[-1].chapters_on != latest.chapters_on:
        return {man.id for man in latest.men}
    were = {man.id: man for man in earlier[-1].men} if earlier else {}
    changed = {man.id for man in latest.men if man.sp or were.get(man.id) != man}
    if latest.society:  # Each chart is a month longer.
        changed |= {man.id for man in latest.men if man.living}
    changed |= {who for meeting in latest.meetings for who in meeting.parties}
    # A new name is printed on the page of everyone whom he has met.
    renamed = {man.id for man in latest.men if man.id in were and were[man.id].name != man.name}
    if not renamed:
        return changed
    met = [meeting.parties for issue in earlier for meeting in issue.meetings]
    met += [(one.who, one.other) for issue in earlier for one in issue.placings]
    return changed | {who for parties in met if renamed.intersection(parties) for who in parties}


def _in_order(issues: Sequence[Digest]) -> list[Digest]:
    by_month = {issue.month: issue for issue in issues}
    return [by_month[month] for month in sorted(by_month)]


def _careers(
    issues: list[Digest], men: dict[str, Row], wanted: Collection[str]
) -> dict[str, Career]:
    careers: dict[str, Career] = {}
    for issue in issues:
        for man in issue.men:
            if man.id in wanted:
                if man.id not in careers:
                    careers[man.id] = Career(men[man.id], issue.month)
                life = careers[man.id]
                if issue.society:
                    life.sp_withheld = True
                else:
                    life.sp += man.sp
                if man.living or man.id in issue.obituaries or not life.levels:
                    life.levels.append((issue.month, man.sl))
        for duel in issue.meetings:
            for me, him in ((0, 1), (1, 0)):
                who, other = duel.parties[me], duel.parties[him]
                if who in careers:
                    outing = Outing(
                        issue.month, duel.headline, men[other], duel.weapons[me], duel.ends[me],
                        duel.ends[him], won=duel.winner == who, lost=duel.winner == other,
                    )  # fmt: skip
                    careers[who].outings.append(outing)
        for who in issue.obituaries.keys() & careers.keys():
            careers[who].obituary = issue.obituaries[who]
    _add_the_court(careers, issues, men)
    return careers


def _add_the_court(careers: dict[str, Career], issues: list[Digest], men: dict[str, Row]) -> None:
    for spell in _spells(issues):
        if spell.term.who in careers:
            careers[spell.term.who].spells.append(spell)
    for issue in issues:
        for placing in issue.placings:
            if placing.who in careers:
                entered = Tournament(issue.month, placing, men[placing.other])
                careers[placing.who].tournaments.append(entered)


def _spells(issues: list[Digest]) -> list[Spell]:
    spells: list[Spell] = []
    running: dict[Term, Spell] = {}
    for issue in issues:
        for term in running.keys() - issue.terms:
            running.pop(term).ended = issue.month
        for term in issue.terms:
            if term not in running:
                running[term] = Spell(term, issue.month)
                spells.append(running[term])
    return spells


@lru_cache(maxsize=4)  # The guide and the rules seldom change between issues.
def _from_markdown(markdown: str) -> tuple[Markup, dict[str, str]]:
    """The HTML, and the title of each of its sections by anchor."""
    from markdown_it import MarkdownIt  # Late: only publishing needs it.

    reader = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens, contents = reader.parse(markdown), dict[str, str]()
    for token, words in pairwise(tokens):
        for child in words.children or ():
            if child.type == "text":  # As in "the players' guide", which `curled` leaves.
                child.content = re.sub(r"(?<=s)'(?!\w)", "’", child.content)
        if token.type == "heading_open" and token.tag == "h2":
            title = "".join(child.content for child in words.children or ())
            anchor = "-".join(re.findall(r"[^\W_]+", fold(title)))
            if anchor in contents:
                anchor += f"-{len(contents)}"
            token.attrSet("id", anchor)
            contents[anchor] = title
    return Markup(reader.renderer.render(tokens, reader.options, {})), contents
