"""Notes the few facts about prose that deciding needs. The words are in grammar/doubts.peg."""

from pbm.orders.parsing.account import Prose
from pbm.orders.peg.parser import Sentence, holds
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.vocabulary import vocabulary
from pbm.orders.peg.words import words
from pbm.rules.months import NAMES

_BRIEF = 5  # Words. So short a sentence need not say what it retracts.
_DATE = 2  # Words, as in "June 1625".
_NAME = 2  # Words, in what may be no more than a signature.
_HEADING = 10  # Words, in a line that may be the title of those below it.


def kinds_named(sentence: Sentence) -> frozenset[str]:
    return frozenset(one.which.rpartition("_")[0] for one in sentence.everywhere("keyword"))


def weeks_named(sentence: Sentence) -> frozenset[str]:
    return frozenset(one.text.lower() for one in sentence.everywhere("duel_week"))


def prose_in(sentence: Sentence, paragraph: int, month: str, *, may_head: bool) -> Prose:
    """`month` is the name of the month that the letter is for, or empty if that is not known.

    Unless it `may_head` the lines below, a man's name by itself is a signature or part of a list.
    """
    facts = _Facts(sentence, month, may_head)
    ways = {one.which for one in facts.found("pointer", unless="no_pointer")}
    return Prose(
        text=sentence.text,
        paragraph=paragraph,
        leads=facts.leads(),
        points_up=bool(ways & {"pointing_up", "pointing_either_way"}),
        points_down=bool(ways & {"pointing_down", "pointing_either_way"}),
        sweeping=sentence.holds("sweeping"),
        plural=holds("several_lines", sentence.text),
        may_be_title=facts.may_be_title(),
        of_orders=facts.talks_of_orders(),
        of_writing=facts.warns_by("talk_of_writing"),
        alludes=facts.alludes(),
        of_own_life=sentence.holds("in_real_life"),
        kinds=kinds_named(sentence),
        weeks=weeks_named(sentence),
        hedges=bool(facts.found("hedging", unless="no_hedge")),
        supposes=facts.supposes,
        distances=facts.distances(),
        retracts=facts.retracts,
        unsettles=facts.unsettles(),
        reserves=facts.warns_by("reserving"),
        leans_back=sentence.opening("leaning_back") is not None,
        leans_forward=sentence.holds("leaning_forward"),
        slight=facts.is_slight(),
        chats=facts.chats_of_life or sentence.holds("chat_of_men"),
        earnest=facts.is_earnest(),
        pleasant=facts.pleasant,
        familiar=facts.is_familiar(),
    )


class _Facts:
    """Works out those facts about one sentence that take more than one rule."""

    def __init__(self, sentence: Sentence, month: str, may_head: bool) -> None:
        self._sentence, self._text, self._month = sentence, sentence.text, month
        self._words = [word for word in words(self._text) if word[0].isalnum()]
        self.supposes = sentence.opening("supposing") is not None
        self.pleasant = sentence.opening("pleasant") is not None and not _turns_sour(sentence)
        # Mending would turn everyday words into the game's, so these are sought as he typed them.
        self.chats_of_life = holds("chat_subject", self._text)
        # In "Last month went badly, so here are my orders:", only the end is about the orders.
        turns = [one.start for one in sentence.everywhere("turning_to_orders")]
        self._start = 0 if self.supposes else max(turns, default=0)
        # "Ignore my last letter" is against other orders than these.
        self._supersedes = sentence.holds("superseding")
        self.retracts = self.warns_by("retracting", unless="no_retraction")
        self._names_another = may_head and sentence.whole("anothers_name") is not None
        self._dates = self.found("dated", unless="looking_back")
        self._other_dates = [one for one in self._dates if month and _month_in(one) != month]
        self._for_another_month = any(one.find("meant_for") for one in self._other_dates)

    def found(self, rule: str, unless: str = "") -> list[Tree]:
        """The rule's matches, less those that are its exception `unless`."""
        matches = self._sentence.everywhere(rule)
        return [one for one in matches if one.start >= self._start and not one.find(unless)]

    def warns_by(self, rule: str, unless: str = "") -> bool:
        return not self._supersedes and bool(self.found(rule, unless))

    def unsettles(self) -> bool:
        if self.warns_by("unsettling") or holds("belittling", self._text):
            return True
        # That another month's orders are still to come says nothing against these.
        return any(
            not one.find("month_named") or _month_in(one) == self._month
            for one in self.found("awaiting")
        )

    def distances(self) -> bool:
        if self._supersedes:
            return False
        if self._other_dates or self._names_another or holds("of_old", self._text):
            return True
        return bool(self.found("distancing", unless="no_distance"))

    def leads(self) -> bool:
        if self._text.rstrip("-*_ ").endswith(":"):
            return True
        if self.pleasant or not self._text[-1:].isalnum():
            return False
        return self._sentence.holds("breaking_off") or self._is_warning_title()

    def _is_warning_title(self) -> bool:
        """Such as "DRAFT", "If he comes", "June" or another man's name."""
        if len(self._words) > _HEADING:
            return False
        if self.retracts or self.supposes or self._names_another or self._for_another_month:
            return True
        is_a_date = bool(self._other_dates) and len(self._words) <= _DATE
        return is_a_date or self._sentence.opening("title_of_others") is not None

    def may_be_title(self) -> bool:
        if self._other_dates and not self.chats_of_life:
            return True
        has_no_stop = self._text[-1:].isalnum() or self._text.endswith(")")
        if not has_no_stop or ":" in self._text or self._sentence.opening("small_talk_heading"):
            return False
        if len(self._words) > _HEADING:
            return not self.chats_of_life
        return len(self._words) > 1 and "," not in self._text

    def alludes(self) -> bool:
        if self._other_dates or holds("alluding", self._text):
            return True
        return self._sentence.opening("bare_opening") is not None

    def talks_of_orders(self) -> bool:
        if self.found("talk_of_orders", unless="other_orders") or self.found("talk_of_play"):
            return True
        if self._for_another_month and not self.pleasant:
            return True
        is_brief = len(self._words) <= _BRIEF
        return self.retracts and (is_brief or self._sentence.opening("bidding") is not None)

    def is_earnest(self) -> bool:
        names_this_month = len(self._dates) > len(self._other_dates)
        return self._supersedes or names_this_month or self._sentence.holds("earnest")

    def is_slight(self) -> bool:
        if len(self._words) <= _NAME or self._sentence.holds("duel_week"):
            return True
        if len(self._words) > _BRIEF:
            return False
        has_no_stop = self._text[-1:].isalnum()  # As in a signature, or a mail program's footer.
        return has_no_stop or self._sentence.opening("small_talk_heading") is not None

    def is_familiar(self) -> bool:
        if len(self._words) > _BRIEF:
            return False
        return vocabulary().issuperset(self._words) or self._sentence.holds("rubric_word")


def _turns_sour(sentence: Sentence) -> bool:
    """Whether a later clause points at the orders and hedges: "Thanks, but none of it is mine"."""
    joint = next(iter(sentence.everywhere("next_clause")), None)
    if joint is None:
        return False

    def follows(rule: str, unless: str) -> bool:
        matches = sentence.everywhere(rule)
        return any(one.start >= joint.end and not one.find(unless) for one in matches)

    return follows("pointer", unless="no_pointer") and follows("hedging", unless="no_hedge")


def _month_in(date: Tree) -> str:
    named = words(date["month_named"].text)[0].removesuffix("'s")
    # A slip was mended for the grammar, but the text is as he typed it.
    return next((name.lower() for name in NAMES if name.lower()[:3] == named[:3]), named)
