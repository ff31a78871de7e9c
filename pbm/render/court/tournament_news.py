"""The tournament in the paper: the story of the final, and the bracket."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from pbm.render.gazette.bracket import Bracket, Tie
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.digest import Placing
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.paper import Form, Section
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.writer import Cue
from pbm.rules.court.tournament_events import Crowned, Fenced, HadBye, Stroke
from pbm.rules.duelling.blows import Fate

_ROUNDS_DRAWN = 4  # More columns would not fit a phone.
_FIRST_TOUCHES_TOLD = 4  # Of the final. One sentence covers any others before the last.
_THE_FINAL = "the final"  # Its story, which is set under the bracket if no article has told it.
# Even a field of two is sure of an article, and no field outweighs a death.
_WEIGHT, _A_ROUND, _HEAVIEST = 200, 25, 330


def tournament_deeds(record: PublicRecord) -> Iterator[Deed]:
    """`it` is the tournament's name, and `other` the other man in the final."""
    for won in record.every(Crowned):
        second = record.every(Fenced)[-1].loser
        yield Deed(record.month, won.week, won.who, "champion", won.occasion, second)
        yield Deed(record.month, won.week, second, "finalist", won.occasion, won.who)


def placings(record: PublicRecord) -> Iterator[Placing]:
    for won in record.every(Crowned):
        bouts = record.every(Fenced)
        for bout in bouts:
            yield Placing(bout.loser, won.occasion, bout.round, bout.rounds, False, bout.winner)
        final = bouts[-1]
        yield Placing(won.who, won.occasion, final.round, final.rounds, True, final.loser)


def tournament_happenings(month: Month) -> Iterator[Happening]:
    for won in month.record.every(Crowned):
        *earlier, final = month.record.every(Fenced)
        second = final.loser
        past = month.history.deeds(won.who, "champion", "finalist")
        past = [deed for deed in past if deed.month != month.record.month]
        wreaths = len(month.history.feats(won.who, "champion"))
        yield Happening(
            angle="champion",
            weight=min(_WEIGHT + _A_ROUND * final.rounds, _HEAVIEST),
            who=won.who,
            facts=those({
                "repeated": wreaths > 1,
                "avenged": bool(past) and (past[-1].kind, past[-1].other) == ("finalist", second),
                "pair": not earlier,
                "mourning": month.any_gone(won.who, second),
            }),
            words={
                "B": month.men[second],
                "it": won.occasion,
                "n": won.entrants,
                "prize": won.prize,
                "wreaths": wreaths,
                "beaten": [month.men[one.loser] for one in earlier if one.winner == won.who],
            },
            looking_back=partial(_the_final, final),
            recalls=((_THE_FINAL, won.who),),
        )  # fmt: skip


def _the_final(final: Fenced, month: Month, champion: str) -> str:
    """The first attack if it was foiled, then the touches in order, and then the verdict."""
    second = final.loser
    exchanges = [list(both) for _, both in groupby(final.strokes, lambda stroke: stroke.number)]
    touches = [landed for both in exchanges if (landed := _landed(both))]
    sentences: list[str] = []

    def say(slot: str, by: str, **words: object) -> None:
        men = {"A": month.men[by], "B": month.men[second if by == champion else champion]}
        cue = Cue(f"final {len(sentences)}", words=men | words)
        sentences.append(month.writer.say(cue, f"final {slot}").text)

    def name_of(stroke: Stroke) -> str:
        return stroke.action.name.lower()

    if exchanges and not _landed(exchanges[0]):
        first = exchanges[0][0]
        say(f"opening {_how_it_failed(exchanges[0])}", first.by, blow=name_of(first))
    last_by = ""
    for place, (touch, *answer) in enumerate(touches):
        is_last = place == len(touches) - 1
        if place >= _FIRST_TOUCHES_TOLD and not is_last:
            if place == _FIRST_TOUCHES_TOLD:
                say("untold", champion)
            continue
        if answer:
            slot = "double" if sentences else "opening double"
            say(slot, touch.by, blow=name_of(touch), reply=name_of(answer[0]))
        elif place == 0:
            say("first touch", touch.by, blow=name_of(touch))
        elif is_last:
            say("last touch", touch.by, blow=name_of(touch))
        else:
            say("again" if touch.by == last_by else "answer", touch.by, blow=name_of(touch))
        last_by = "" if answer else touch.by
    given = [touch.by for both in touches for touch in both]
    if final.level:
        say("level" if given else "no touch", champion)
    elif final.tired:
        say("tired", champion)
    elif second not in given:
        say("untouched", champion)
    else:
        say("won", champion, given=given.count(champion), taken=given.count(second))
    return " ".join(sentences)


def _how_it_failed(exchange: Sequence[Stroke]) -> str:
    """For an exchange in which no blow landed."""
    first, *other = exchange
    if other:
        return "together"
    foiled = first.fate in (Fate.PARRIED, Fate.BLOCKED, Fate.DODGED)
    return first.fate.value if foiled else "missed"


def _landed(strokes: Sequence[Stroke]) -> list[Stroke]:
    return [stroke for stroke in strokes if stroke.fate is Fate.LANDED]


def tournament_in_sum(month: Month) -> Iterator[str]:
    for won in month.record.every(Crowned):
        yield month.writer.text("the tournament in sum", A=month.men[won.who], it=won.occasion)


def the_draw(month: Month) -> Iterator[Section]:
    """The last rounds are drawn, and those who went out before them are listed."""
    for won in month.record.every(Crowned):
        bouts, writer = month.record.every(Fenced), month.writer
        first_drawn = max(bouts[-1].rounds - _ROUNDS_DRAWN + 1, 1)
        early = [bout for bout in bouts if bout.round < first_drawn]
        briefs = tuple(
            writer.text("out early", n=number, losers=[month.men[one.loser] for one in lost])
            for number, lost in groupby(early, lambda bout: bout.round)
        )
        if (_THE_FINAL, won.who) not in month.told:
            briefs = (_the_final(bouts[-1], month, won.who), *briefs)
        slot = "the last rounds" if early else "the whole draw"
        yield Section(
            "tournament",
            Form.BRACKET,
            intro=writer.text(slot, it=won.occasion, n=won.entrants, A=month.men[won.who]),
            briefs=briefs,
            title=writer.text("the title of the draw"),
            bracket=_bracket(month, bouts, first_drawn),
        )


def _bracket(month: Month, bouts: Sequence[Fenced], first_round: int) -> Bracket:
    men_in: dict[tuple[int, str], tuple[str, ...]]  # By the round, and the man who went on.
    men_in = {(bout.round, bout.winner): bout.parties for bout in bouts}
    men_in |= {(bye.round, bye.who): (bye.who,) for bye in month.record.every(HadBye)}

    def tie(number: int, winner: str) -> Tie:
        men = men_in[number, winner]
        fed_by = tuple(tie(number - 1, who) for who in men) if number > first_round else ()
        return Tie(number, tuple(month.men[who] for who in men), month.men[winner], fed_by)

    return Bracket(tie(bouts[-1].round, bouts[-1].winner))
