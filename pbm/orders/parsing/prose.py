"""Notes the few facts about prose that deciding needs. The words are in grammar/doubts.peg."""

from pbm.orders.parsing.account import Prose
from pbm.orders.peg.parser import Sentence, Tree, holds
from pbm.orders.peg.words import vocabulary, words

_BRIEF = 5  # Words. So short a sentence need not say what it retracts.
_HEADING = 10  # Words, in a line that may be the title of those below it.


def kinds_named(sentence: Sentence) -> frozenset[str]:
    return frozenset(one.which.rpartition("_")[0] for one in sentence.everywhere("keyword"))


def weeks_named(sentence: Sentence) -> frozenset[str]:
    return frozenset(one.text.lower() for one in sentence.everywhere("duel_week"))


def prose_in(sentence: Sentence, paragraph: int, month: str, *, may_head: bool) -> Prose:
    """`month` is the name of the month that the letter is for, or empty if that is not known.

    Unless it `may_head` the lines below, a man's name by itself is a signature or part of a list.
    """
    text = sentence.text
    said = [word for word in words(text) if word[0].isalnum()]
    # In "Last month went badly, so here are my orders:", only the end is about the orders.
    start = max((one.start for one in sentence.everywhere("turning_to_orders")), default=0)
    supposes = sentence.opening("supposing") is not None

    def found(rule: str) -> list[Tree]:
        return [one for one in sentence.everywhere(rule) if supposes or one.start >= start]

    def other_month(one: Tree) -> bool:
        return bool(month) and not words(one["month_named"].text)[0].startswith(month)

    dates = found("dated")
    elsewhen = [one for one in dates if other_month(one)]
    for_another_month = any(one.find("meant_for") for one in elsewhen)
    supersedes = sentence.holds("superseding")
    names_another = may_head and sentence.whole("anothers_name") is not None
    distant = [one for one in found("distancing") if not one.find("no_distance")]
    distances = bool(elsewhen or distant or names_another or holds("of_old", text))
    distances = distances and not supersedes
    retracts = bool(found("retracting")) and not supersedes
    pointers = [one for one in found("pointer") if not one.find("no_pointer")]
    ways = {one.which for one in pointers}
    pleasant = sentence.opening("pleasant") is not None
    unfinished = text[-1].isalnum() and not pleasant
    is_title = (
        unfinished
        and len(said) <= _HEADING
        and bool(
            retracts
            or supposes
            or names_another
            or sentence.opening("title_of_others")
            or for_another_month
            or (len(said) <= 2 and elsewhen)
        )
    )
    has_no_stop = (text[-1].isalnum() or text.endswith(")")) and not set(text) & set(":,")
    may_be_title = (
        has_no_stop and 1 < len(said) <= _HEADING and not sentence.opening("small_talk_heading")
    )
    breaks_off = unfinished and sentence.holds("breaking_off")
    about_lines = [one for one in found("talk_of_orders") if not one.find("other_orders")]
    return Prose(
        text=text,
        paragraph=paragraph,
        leads=text.rstrip("-*_ ").endswith(":") or breaks_off or is_title,
        points_up=bool(ways & {"pointing_up", "pointing_either_way"}),
        points_down=bool(ways & {"pointing_down", "pointing_either_way"}),
        sweeping=sentence.holds("sweeping"),
        may_be_title=may_be_title,
        of_writing=bool(found("talk_of_writing")) and not supersedes,
        of_own_life=sentence.holds("own_life_first"),
        unsettles=bool(found("unsettling")) and not supersedes,
        of_orders=bool(about_lines or found("talk_of_play"))
        or (for_another_month and not pleasant)
        or (retracts and (len(said) <= _BRIEF or sentence.opening("bidding") is not None)),
        kinds=kinds_named(sentence),
        weeks=weeks_named(sentence),
        hedges=any(not one.find("no_hedge") for one in found("hedging")),
        supposes=supposes,
        distances=distances,
        retracts=retracts,
        earnest=supersedes or len(dates) > len(elsewhen) or sentence.holds("earnest"),
        pleasant=pleasant,
        familiar=len(said) <= _BRIEF
        and (vocabulary().issuperset(said) or sentence.holds("rubric_word")),
    )
