"""Ranks all the month's news together, and decides what leads and what else gets an article."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import of_month, those
from pbm.render.gazette.news import GRAVE, GREAT, Length, News, Story, Told
from pbm.render.gazette.paper import Article, Form, Item, Section
from pbm.render.wording import listed

_MOST_FEATURES = 3  # Articles that are neither the lead nor duels.


class FrontPage(Struct, frozen=True):
    headline: str
    angle: str
    sections: tuple[Section, ...]  # The lead, the other articles, and the briefs.
    stories: tuple[Story, ...]
    told: frozenset[Told]


def front_page(month: Month, duels: Sequence[News], others: Sequence[News]) -> FrontPage:
    """`duels` come in the order in which they are to be printed."""
    ranked = sorted([*duels, *others], key=lambda one: -one.weight)
    articles = [one for one in ranked if one.length is Length.ARTICLE]
    last_angle = month.last.angle if month.last else ""
    lead = _lead(articles, last_angle) if articles else _quiet(month)
    article, angle = lead.write(), lead.angle
    if angle == last_angle and lead.men and not lead.own_headline:
        article, angle = replace(article, headline=_other_headline(month, lead)), f"{angle} again"
    features = _features(articles, lead)
    rest = [one for one in duels if one is not lead]
    in_full = [one.write() for one in rest if one.length is Length.ARTICLE]
    briefs = [one.write() for one in rest if one.length is Length.BRIEF]

    def title(name: str) -> str:
        return f"more {name}" if name == lead.section else name

    sections = (
        Section(lead.section, Form.LEAD, (article,)),
        Section(title("month"), Form.FEATURES, tuple(one.write() for one in features)),
        Section(title("affairs"), Form.STORIES, tuple(in_full)),
        Section("briefs", Form.BRIEFS, tuple(Item(one.headline, one.text) for one in briefs)),
    )
    stories = (
        *(replace(story, headline=article.headline) for story in lead.stories),
        *(story for one in rest for story in one.stories),
    )
    told = lead.tells.union(*(one.tells for one in features))
    return FrontPage(article.headline, angle, sections, stories, told)


def _lead(ranked: Sequence[News], last_angle: str) -> News:
    """The biggest, unless its kind led last month and there is other news fit to lead."""
    biggest = ranked[0]
    least = GRAVE if biggest.weight >= GRAVE else biggest.weight // 2
    fresh = (one for one in ranked if one.angle != last_angle and one.weight >= least)
    return next(fresh, biggest)


def _features(ranked: Sequence[News], lead: News) -> list[News]:
    """One of each kind, so that a month of ten titles is not ten articles alike."""
    chosen = {lead.angle: lead}
    for one in ranked:
        if not one.stories and one.weight >= GREAT:
            chosen.setdefault(one.angle, one)
    return list(chosen.values())[1 : 1 + _MOST_FEATURES]


def _other_headline(month: Month, lead: News) -> str:
    """For news that must lead although its kind led last month."""
    men = [month.men[who] for who in lead.men]
    dead = [man for man in men if man.location == "dead" and lead.weight >= GRAVE]
    facts = those({"mourning": dead})
    return month.writer.text("front headline again", "", facts, men=listed(dead or men[:2]))


def _quiet(month: Month) -> News:
    writer, after = month.writer, month.record.after
    facts = of_month(month.record.month) | those({"brewing": after.causes or after.challenges})

    def write() -> Article:
        parts = ("opening", "trade", "town", "prospect")
        text = " ".join(writer.text(f"quiet {part}", "", facts) for part in parts)
        return Article(writer.text("quiet headline", "", facts), text)

    return News(angle="quiet", weight=0, men=(), write=write, section="affairs")
