"""The month's duels as news: which are told in full, in whose words, and in what order."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import is_routine, newsworthiness
from pbm.render.gazette.ledes import Lede, write_lede
from pbm.render.gazette.news import GRAVE, Length, News, Story
from pbm.render.gazette.paper import Article
from pbm.render.gazette.reporter import Reporter
from pbm.render.gazette.runs import Run, runs
from pbm.render.gazette.stories import Place, Telling
from pbm.render.gazette.writer import Sentence, Writer

_ALL_IN_FULL = 12  # With more duels than this,
_LEADS = 10  # this many are told in full, and the rest in brief.
_MANY_WINS = 3  # In a month, they are a story even for a man who always wins.
_ANOTHER_ALIKE = 40  # What each further win, or defeat, adds to the weight of such a month.


class Rewrite(Struct, frozen=True):
    """The GM's own story of a duel."""

    text: str
    headline: str = ""


_OURS = Rewrite("")


def duel_news(
    writer: Writer,
    duels: list[Affair],
    rewritten: Mapping[str, Rewrite],
    *,
    must_lead: bool,
    last_angle: str,
) -> list[News]:
    """The stories, and then the briefs. If one `must_lead`, there is a story."""
    wins = Counter(duel.winner for duel in duels if duel.fought and duel.winner)

    def is_worth_a_story(duel: Affair) -> bool:
        return not is_routine(duel) or (duel.fought and wins[duel.winner or ""] >= _MANY_WINS)

    ranked = sorted(duels, key=newsworthiness, reverse=True)
    room = _LEADS if len(ranked) > _ALL_IN_FULL else len(ranked)
    newsworthy = list(islice((duel for duel in ranked if is_worth_a_story(duel)), room))
    if must_lead and not newsworthy:
        newsworthy = ranked[:1]
    stories = runs(duels, newsworthy)
    if len(ranked) <= _ALL_IN_FULL:  # They speak of each other, and read best as they happened.
        stories.sort(key=lambda run: duels.index(run.duels[0]))
    ledes = [write_lede(writer, run, last_angle) if run.duels[1:] else None for run in stories]
    places: dict[str, Place] = {}
    for run, lede in zip(stories, ledes, strict=True):
        places.update(_places(run, lede))
    reporter = Reporter(writer, last_angle)
    # Ours is written even where the GM has his own, so that his changes no other story.
    told = {
        duel.key: reporter.story(duel, places[duel.key])
        if duel.key in places
        else reporter.brief(duel)
        for duel in duels
    }
    articles = [
        _article(reporter, run, lede, told, rewritten)
        for run, lede in zip(stories, ledes, strict=True)
    ]
    briefs = [
        _brief(reporter, duel, told[duel.key], rewritten.get(duel.key, _OURS))
        for duel in (duels if len(duels) <= _ALL_IN_FULL else ranked)
        if duel.key not in places
    ]
    return [*articles, *briefs]


def _places(run: Run, lede: Lede | None) -> dict[str, Place]:
    if lede is None:
        return {run.main.key: Place()}
    return {
        duel.key: Place(
            man=run.man,
            previous=previous,
            in_full=duel is run.main or duel in run.headline_news,
            last=duel is run.duels[-1],
            fortunes=run.fortunes,
            announced=lede.news if duel is run.main else None,
            evening=run.is_an_evening,
        )
        for previous, duel in zip((None, *run.duels), run.duels, strict=False)
    }


def _article(
    reporter: Reporter,
    run: Run,
    lede: Lede | None,
    told: Mapping[str, Telling],
    rewritten: Mapping[str, Rewrite],
) -> News:
    """The GM's text takes the place of that duel's part, and his headline heads the whole."""
    ours = lede.headline if lede and lede.headline else told[run.main.key].headline
    his = {duel.key: rewritten.get(duel.key, _OURS) for duel in run.duels}
    his_headline = next((one.headline for one in his.values() if one.headline.strip()), "")
    headline = " ".join(his_headline.split()) or ours.text
    stories = [Story(key, headline, one.text.strip() or told[key].text) for key, one in his.items()]
    crossheads = _crossheads(run, told, ours)  # They may not suit a text of his.
    parts = [
        Article(
            "" if his[duel.key].text.strip() else crossheads.get(duel.key, ""),
            story.text,
            reporter.particulars(duel),
            verbatim=bool(his[duel.key].text.strip()),
        )
        for duel, story in zip(run.duels, stories, strict=True)
    ]
    article = replace(parts[0], headline=headline)
    if lede:
        stories[0] = replace(stories[0], lede=lede.text)
        parts.insert(0, Article("", lede.text))
        article = Article(
            headline,
            "\n\n".join(part.text for part in parts),
            " ".join(part.footing for part in parts[1:]),
            verbatim=any(part.verbatim for part in parts),
            parts=tuple(parts),
        )
    return News(
        angle=ours.phrase.slot.removeprefix("headline "),
        weight=_weight(run),
        men=tuple(dict.fromkeys(who for duel in (run.main, *run.duels) for who in duel.ids)),
        write=lambda: article,
        section="affairs",
        stories=tuple(stories),
        own_headline=bool(his_headline),
    )


def _weight(run: Run) -> int:
    """That of its chief duel. A month of nothing but wins, or of defeats, is news in itself."""
    weight = newsworthiness(run.main)
    if {"won_all", "lost_all"} & run.fortunes:
        return min(weight + _ANOTHER_ALIKE * (len(run.duels) - 1), GRAVE - 1)
    return weight


def _crossheads(run: Run, told: Mapping[str, Telling], headline: Sentence) -> dict[str, str]:
    """A duel's own headline, where it is news that the story's does not give."""
    headed = [duel for duel in run.duels if duel in run.headline_news]
    if told[run.main.key].headline is headline:  # No other heading may seem to cover that duel.
        headed = [duel for duel in headed if run.duels.index(duel) > run.duels.index(run.main)]
    return {duel.key: told[duel.key].headline.text for duel in headed}


def _brief(reporter: Reporter, duel: Affair, ours: Telling, his: Rewrite) -> News:
    """It becomes an article if the GM tells it himself."""
    his_headline, his_text = " ".join(his.headline.split()), his.text.strip()
    article = Article(
        his_headline or ours.headline.text,
        his_text or ours.text,
        reporter.particulars(duel) if his_text else "",
        verbatim=bool(his_text),
    )
    return News(
        angle="brief",
        weight=0,
        men=duel.ids,
        write=lambda: article,
        section="affairs",
        length=Length.ARTICLE if his_text else Length.BRIEF,
        stories=(Story(duel.key, article.headline, article.text, brief=not his_text),),
        own_headline=bool(his_headline),
    )
