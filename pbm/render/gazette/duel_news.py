"""The month's duels as news: which are told in full, in whose words, and in what order."""

from collections.abc import Mapping

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import angles, newsworthiness
from pbm.render.gazette.news import Length, News
from pbm.render.gazette.paper import Article
from pbm.render.gazette.stories import Reporter
from pbm.render.gazette.writer import Writer

_ALL_IN_FULL = 12  # With more duels than this,
_LEADS = 10  # this many are told in full, and the rest in brief.
_ALWAYS_WINS = 4  # Wins, and at least so many for each defeat.
_SURPRISING = 36  # The least worth of an angle that makes such a man's win a story.


class Rewrite(Struct, frozen=True):
    """The GM's own story of a duel."""

    text: str
    headline: str = ""


def duel_news(
    writer: Writer, duels: list[Affair], rewritten: Mapping[str, Rewrite], *, must_lead: bool
) -> list[News]:
    """The best first, but a man's duels in turn. If one `must_lead`, they are not all briefs."""
    ranked = sorted(duels, key=newsworthiness, reverse=True)
    in_full = [duel.key for duel in ranked if not _is_routine(duel)]
    if len(ranked) > _ALL_IN_FULL:
        in_full = in_full[:_LEADS]
    if must_lead and not in_full:
        in_full = [duel.key for duel in ranked[:1]]
    reporter = Reporter(writer)
    news = {
        duel.key: _report(reporter, duel, rewritten.get(duel.key, Rewrite("")), duel.key in in_full)
        for duel in duels
    }
    order = _in_turn(duels, in_full) + [duel.key for duel in ranked if duel.key not in in_full]
    return [news[key] for key in order]


def _is_routine(duel: Affair) -> bool:
    """A man who always wins has won again, and nothing else is to be said of it."""
    if not duel.winner:
        return False
    record = duel.facing(duel.winner)[0].record
    always_wins = record.won >= _ALWAYS_WINS * max(record.lost, 1)
    return always_wins and angles(duel)[0].worth < _SURPRISING


def _report(reporter: Reporter, duel: Affair, his: Rewrite, in_full: bool) -> News:
    # Ours is written even where the GM has his own, so that his changes no other story.
    told = reporter.story(duel) if in_full else reporter.brief(duel)
    his_headline, his_text = " ".join(his.headline.split()), his.text.strip()
    brief = not in_full and not his_text
    article = Article(
        his_headline or told.headline.text,
        his_text or told.text,
        "" if brief else reporter.particulars(duel),
        verbatim=bool(his_text),
    )
    return News(
        angle=told.headline.phrase.slot.removeprefix("headline "),
        weight=newsworthiness(duel) if in_full else 0,
        men=duel.ids,
        write=lambda: article,
        section="affairs",
        length=Length.BRIEF if brief else Length.ARTICLE,
        key=duel.key,
        own_headline=bool(his_headline),
    )


def _in_turn(duels: list[Affair], ranked: list[str]) -> list[str]:
    """A man's duels are told as he fought them, since each refers to the last."""
    order: list[str] = []
    fought = [duel for duel in duels if duel.key in ranked]

    def place(n: int) -> None:
        if fought[n].key not in order:
            for earlier in range(n):
                if {*fought[earlier].ids} & {*fought[n].ids}:
                    place(earlier)
            order.append(fought[n].key)

    for key in ranked:
        place([duel.key for duel in fought].index(key))
    return order
