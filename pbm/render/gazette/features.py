"""Articles about what befell a man, other than a duel. Their phrases are in front.txt.j2."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct

from pbm.render.gazette.background import background
from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import Facts
from pbm.render.gazette.news import GREAT, News, Told
from pbm.render.gazette.paper import Article
from pbm.render.gazette.writer import Cue


class Happening(Struct, frozen=True, kw_only=True):
    """Its phrases are under [front ANGLE headline], [front ANGLE] and [front ANGLE close].

    One of GREAT weight also needs [front ANGLE too], for when the same man has greater news.
    """

    angle: str
    weight: int
    who: str  # The man whom the phrases call A.
    facts: Facts = frozenset()
    words: Mapping[str, object] = {}
    # Writes the paragraph that looks back over the history.
    looking_back: Callable[[Month, str], str] = background
    tells: tuple[Told, ...] = ()
    section: str = "month"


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
        tells=frozenset(told for one in his for told in one.tells),
    )


def _article(month: Month, main: Happening, others: Sequence[Happening]) -> Article:
    writer = month.writer

    def cue(one: Happening) -> Cue:
        return Cue(one.who, one.facts, {"A": month.men[one.who], **one.words})

    slot = f"front {main.angle}"
    news = [writer.say(cue(main), slot)]
    news += [writer.say(cue(one), f"front {one.angle} too") for one in others]
    close = writer.quip(cue(main), f"{slot} close")
    paragraphs = (
        " ".join(line.text for line in news),
        main.looking_back(month, main.who),
        close.text if close else "",
    )
    headline = writer.say(cue(main), f"{slot} headline").text
    return Article(headline, "\n\n".join(filter(None, paragraphs)))
