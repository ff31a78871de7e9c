"""Articles about what befell a man, other than a duel. Their phrases are in front.txt.j2."""

from collections.abc import Iterable, Sequence
from functools import partial

from pbm.render.gazette.background import background, was_at_the_front
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.news import GREAT, News
from pbm.render.gazette.paper import Article
from pbm.render.gazette.people import Person
from pbm.render.gazette.writer import Cue


def as_news(month: Month, happenings: Iterable[Happening]) -> list[News]:
    """One piece for each man, which joins all the great things that befell him."""
    by_man: dict[str, list[Happening]] = {}
    for one in sorted(happenings, key=lambda one: -one.weight):
        his = by_man.setdefault(one.who, [])
        if not his or (one.weight >= GREAT and all(one.angle != told.angle for told in his)):
            his.append(one)
    return [_piece(month, his) for his in by_man.values()]


def _piece(month: Month, his: Sequence[Happening]) -> News:
    last_angle = month.last.angle if month.last else ""
    main, *others = sorted(his, key=lambda one: one.angle == last_angle)
    return News(
        angle=main.angle,
        weight=his[0].weight + len(others),
        men=(main.who,),
        write=partial(_article, month, main, others),
        section=main.section,
        tells=frozenset(told for one in his for told in one.tells).union(main.recalls),
    )


def _article(month: Month, main: Happening, others: Sequence[Happening]) -> Article:
    writer = month.writer

    def cue(one: Happening) -> Cue:
        words = {"A": month.men[one.who], **one.words}
        men = [man.id for man in (words["A"], words.get("B")) if isinstance(man, Person)]
        away = any(was_at_the_front(month, who) for who in men)
        return Cue(one.who, one.facts | those({"away": away}), words)

    slot = f"front {main.angle}"
    news = writer.say(cue(main), slot)
    besides = [writer.say(cue(one), f"front {one.angle} too") for one in others]
    close = None if besides else writer.quip(cue(main), f"{slot} close")
    paragraphs = (
        news.text,
        (main.looking_back or background)(month, main.who),
        " ".join(line.text for line in besides),
        close.text if close else "",
    )
    headline = writer.say(cue(main), f"{slot} headline").text
    return Article(headline, "\n\n".join(filter(None, paragraphs)))
