"""The month's duels as news: which are told in full, in whose words, and in what order."""

from collections.abc import Mapping
from itertools import islice

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import angles, is_routine, newsworthiness
from pbm.render.gazette.figures import cues
from pbm.render.gazette.news import Length, News, Story
from pbm.render.gazette.paper import Article
from pbm.render.gazette.runs import Run, runs
from pbm.render.gazette.stories import Place, Reporter, Telling
from pbm.render.gazette.writer import Sentence, Writer

_ALL_IN_FULL = 12  # With more duels than this,
_LEADS = 10  # this many are told in full, and the rest in brief.
_HEADS_A_RUN = 40  # An angle of this worth is bigger news than the rest of the man's month.


class Rewrite(Struct, frozen=True):
    """The GM's own story of a duel."""

    text: str
    headline: str = ""


_OURS = Rewrite("")


def duel_news(
    writer: Writer, duels: list[Affair], rewritten: Mapping[str, Rewrite], *, must_lead: bool
) -> list[News]:
    """The stories, best first, and then the briefs. If one `must_lead`, there is a story."""
    ranked = sorted(duels, key=newsworthiness, reverse=True)
    room = _LEADS if len(ranked) > _ALL_IN_FULL else len(ranked)
    newsworthy = list(islice((duel for duel in ranked if not is_routine(duel)), room))
    if must_lead and not newsworthy:
        newsworthy = ranked[:1]
    stories = runs(duels, newsworthy)
    places = _places(duels, stories)
    reporter = Reporter(writer)
    # Ours is written even where the GM has his own, so that his changes no other story.
    told = {
        duel.key: reporter.story(duel, places[duel.key])
        if duel.key in places
        else reporter.brief(duel)
        for duel in duels
    }
    articles = [_article(writer, reporter, run, told, rewritten) for run in stories]
    briefs = [
        _brief(reporter, duel, told[duel.key], rewritten.get(duel.key, _OURS))
        for duel in ranked
        if duel.key not in places
    ]
    return [*articles, *briefs]


def _places(duels: list[Affair], stories: list[Run]) -> dict[str, Place]:
    latest: dict[str, Affair] = {}
    previous: dict[str, dict[str, Affair]] = {}
    for duel in duels:
        previous[duel.key] = {who: latest[who] for who in duel.ids if who in latest}
        latest.update(dict.fromkeys(duel.ids, duel))
    places = {}
    for run in stories:
        keys = {duel.key for duel in run.duels}
        for n, duel in enumerate(run.duels):
            elsewhere = {who: one for who, one in previous[duel.key].items() if one.key not in keys}
            previous_week = run.duels[n - 1].week if n else 0
            places[duel.key] = Place(run.man, previous_week, duel is run.duels[-1], elsewhere)
    return places


def _article(
    writer: Writer,
    reporter: Reporter,
    run: Run,
    told: Mapping[str, Telling],
    rewritten: Mapping[str, Rewrite],
) -> News:
    """The GM's text takes the place of that duel's part, and his headline heads the whole."""
    best = max(run.duels, key=newsworthiness)
    ours = _month_headline(writer, run, best) or told[best.key].headline
    his = {duel.key: rewritten.get(duel.key, _OURS) for duel in run.duels}
    his_headline = next((one.headline for one in his.values() if one.headline.strip()), "")
    headline = " ".join(his_headline.split()) or ours.text
    stories = tuple(
        Story(key, headline, one.text.strip() or told[key].text) for key, one in his.items()
    )
    parts = tuple(
        Article(
            _crosshead(writer, duel, told[duel.key].headline, ours, his[duel.key]),
            story.text,
            reporter.particulars(duel),
            verbatim=bool(his[duel.key].text.strip()),
        )
        for duel, story in zip(run.duels, stories, strict=True)
    )
    article = Article(
        headline,
        "\n\n".join(part.text for part in parts),
        " ".join(part.footing for part in parts),
        verbatim=any(part.verbatim for part in parts),
        parts=parts if run.man else (),
    )
    return News(
        angle=ours.phrase.slot.removeprefix("headline "),
        weight=newsworthiness(best),
        men=tuple(dict.fromkeys(who for duel in run.duels for who in duel.ids)),
        write=lambda: article,
        section="affairs",
        stories=stories,
        own_headline=bool(his_headline),
    )


def _crosshead(writer: Writer, duel: Affair, own: Sentence, main: Sentence, his: Rewrite) -> str:
    """Only the two names, if the duel's headline heads the whole or may not suit the GM's text."""
    if own is main or his.text.strip():
        first, second = (side.man.short for side in duel.sides)
        return writer.word("versus", first=first, second=second)
    return own.text


def _month_headline(writer: Writer, run: Run, best: Affair) -> Sentence | None:
    if not run.man or not run.is_his_whole_month or angles(best)[0].worth >= _HEADS_A_RUN:
        return None
    cue = cues(writer, run.duels[-1])[run.man]
    return writer.say(cue.plus(run.fortunes, count=len(run.duels)), "headline month")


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
