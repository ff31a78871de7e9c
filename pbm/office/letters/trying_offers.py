"""What a letter likely meant, tried out before it is offered. Changes nothing."""

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbm.office.letters.remarks import in_full, is_replaced, sort_of
from pbm.office.letters.second_character import without_doubtful_joins
from pbm.orders import limits
from pbm.orders.faults import clipped
from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.reading import Offered, Problem, Reading
from pbm.orders.vetting.letter import Situation, vet_letter
from pbm.orders.writer import write_orders
from pbm.render.receipt import Offer
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.orders import Court, Order, VisitMistress, Week
from pbm.rules.society.terms import has_mistress

# The same topic covers "the sample letter", which is not his own last month.
_AS_BEFORE = re.compile(r"\b(same|usual|again|repeat|last|before)\b", re.I)
_SAMPLE = re.compile(r"\b(sample|example|suggested)\b", re.I)


class OfferTester(Struct, frozen=True):
    """Reads offered orders as a Yes would have them read."""

    rules: Rules
    directory: Directory | None
    situation: Situation | None
    mask: Callable[[str], str]
    last_weeks: Callable[[], Sequence[Week]] = tuple  # His orders for the month before.

    def reread(self, texts: Sequence[str]) -> Reading:
        """Offered orders, vetted together. The number of each is given as its line."""
        writer = self.situation.who if self.situation else ""
        parts = [
            (line, read_orders(text, self.rules, self.directory, self.mask, writer))
            for line, text in enumerate(texts, 1)
        ]
        reading = Reading(
            orders=tuple(replace(one, line=n) for n, part in parts for one in part.orders),
            requests=tuple(replace(one, line=n) for n, part in parts for one in part.requests),
            errors=tuple(replace(one, line=n) for n, part in parts for one in part.errors),
            warnings=tuple(replace(one, line=n) for n, part in parts for one in part.warnings),
        )
        (reading,) = vet_letter([reading], self.rules, self.situation)
        reading, joins = without_doubtful_joins(reading, self.situation, self.directory)
        return replace(reading, errors=(*reading.errors, *joins))

    def still_open(self, said: Mapping[str, str], later: Sequence[Order]) -> list[Offer]:
        """The offers made for an earlier letter that a Yes would still apply."""
        reading = self.reread(list(said))
        offers = (
            self._offer(Offered(0, words, text), reading, n, later)
            for n, (text, words) in enumerate(said.items(), 1)
        )
        return list(filter(None, offers))

    def _offer(
        self, offered: Offered, reread: Reading, number: int, later: Sequence[Order]
    ) -> Offer | None:
        orders = [one.order for one in reread.orders if one.line == number]
        is_request = any(one.line == number for one in reread.requests)
        asks = [offered.text] if is_request else []
        if not asks and all(is_replaced(one, later) for one in orders):
            return None
        return Offer(
            line=offered.line,
            said=clipped(offered.said, limits.ECHO),
            text=offered.text,
            doubt=offered.doubt,
            orders=write_orders(orders, self.directory) or asks,
            understood=in_full(orders, self.directory, self.situation) or asks,
            is_request=bool(asks),
        )

    def _with_last_month(self, reading: Reading) -> Reading:
        """Offers "the same again" as last month's weeks, less any that this letter speaks of."""
        asked = next(filter(_asks_the_same, reading.warnings), None)
        if not (asked and self.situation):
            return reading
        own = (*reading.orders, *self.reread([one.text for one in reading.offered]).orders)
        given = {read.order.slot for read in own}
        man = self.situation.man
        weeks = [week for week in self.last_weeks() if week.slot not in given]
        if self.rules.society.enabled:
            weeks = [_as_now(week, man) for week in weeks]
        possible = self.reread(write_orders(weeks, self.directory)).orders
        text = "\n".join(write_orders([read.order for read in possible], self.directory))
        kind = "prose.offered" if text else "office.nothing_to_repeat"
        told = replace(asked, kind=kind, details={"order": text, "why": ""} if text else {})
        offered = list(reading.offered)
        if text:
            offered.append(Offered(asked.line, asked.text, text))
        return replace(
            reading,
            warnings=tuple(told if one is asked else one for one in reading.warnings),
            ignored=tuple(one for one in reading.ignored if not text or one.text != asked.text),
            offered=tuple(sorted(offered, key=lambda one: one.line)),
        )

    def sift(self, reading: Reading, source: str, room: int) -> tuple[Reading, list[Offer]]:
        """The reading, and those of its offers that a Yes would apply.

        The warning for any other says why it is not offered.
        """
        reading = self._with_last_month(reading)
        if not reading.offered:
            return reading, []
        reread = self.reread([one.text for one in reading.offered[:room]])
        offers, warnings = [], list(reading.warnings)
        for n, one in enumerate(reading.offered[:room], 1):
            later = [read.order for read in reading.orders if read.line > one.line]
            if offer := self._offer(one, reread, n, later):
                offers.append(replace(offer, source=source))
                continue
            fault = next((fault for fault in reread.errors if fault.line == n), None)
            warnings = [other for other in warnings if sort_of(other, [one]) != "offer"]
            if fault:
                warnings.append(replace(fault, line=one.line, text=one.said))
            else:
                warnings.append(Problem(one.line, one.said, "office.overtaken"))
        if beyond := reading.offered[room:]:
            lines = {one.line for one in beyond} - {one.line for one in offers}
            warnings = [other for other in warnings if other.line not in lines]
            warnings.append(Problem(beyond[0].line, beyond[0].said, "office.too_many_offers"))
        warnings.sort(key=lambda one: one.line)
        return replace(reading, warnings=tuple(warnings), offered=reading.offered[:room]), offers


def _as_now(week: Week, man: Character) -> Week:
    """Last month's week as he would order it now: courting a lady since won becomes a visit."""
    won = isinstance(week.activity, Court) and has_mistress(man, week.activity.lady)
    return replace(week, activity=VisitMistress()) if won else week


def _asks_the_same(warning: Problem) -> bool:
    topics = warning.details.get("topics")
    return (
        warning.kind == "prose.seems_meant"
        and isinstance(topics, dict)
        and "sample" in topics
        and bool(_AS_BEFORE.search(warning.text))
        and not _SAMPLE.search(warning.text)
    )
