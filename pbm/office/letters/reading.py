"""A letter's text as orders, and the receipt that says how it was understood. Changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import fold
from pbm.mail.letter import Letter
from pbm.mail.pgp_and_banners import untagged
from pbm.mail.quotes import split_text
from pbm.mail.verbatim import left_out_of
from pbm.office.game import Game
from pbm.office.letters.keywords import OF_ANY_GAME
from pbm.office.letters.remarks import in_full, not_read, own_words, sort_of
from pbm.office.letters.second_character import without_doubtful_joins, without_joins
from pbm.office.letters.sparring_budget import BudgetedSpar, with_sparring_budget
from pbm.office.letters.trying_offers import OfferTester
from pbm.office.order_book import order_book_of, weeks_before
from pbm.office.passwords import masker
from pbm.office.society.prospects import paris_of
from pbm.orders import limits
from pbm.orders.context import Suggestions
from pbm.orders.faults import clipped
from pbm.orders.names.directory import Directory
from pbm.orders.parsing.own_keywords import with_keywords
from pbm.orders.reader import holds_orders, read_orders
from pbm.orders.reading import Asked, Offered, Problem, Reading
from pbm.orders.vetting.letter import Situation, vet_letter
from pbm.orders.writer import write_orders
from pbm.render.printer import Printer
from pbm.render.problems import word_problem
from pbm.render.receipt import Offer, Receipt, Remark
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.orders import Note, Order, Week, tag_of
from pbm.rules.requests import Help, Request, Status, WholePaper

_SUBJECTS: dict[str, Request] = {"help": Help(), "status": Status()}
_CAUTIONS = "mail/cautions.txt.j2"
_DROPPED = {"office.not_a_name", "prose.framed", "prose.seems_meant"}
_QUOTED_SHOWN = 5
_OFFERS = 40  # In one receipt.


class Understanding(Struct, frozen=True):
    orders: list[Order]
    requests: list[Request | BudgetedSpar]
    receipt: Receipt


class Reader(Struct, frozen=True):
    """Reads a letter by what is known of the game and the writer.

    With neither, names go unchecked.
    """

    printer: Printer
    rules: Rules
    directory: Directory | None = None
    situation: Situation | None = None
    mask: Callable[[str], str] = str
    keywords: tuple[str, ...] = ()  # The GM's own.
    last_weeks: Callable[[], Sequence[Week]] = tuple
    joined: bool = False  # The writer is the new man whom this very letter asked for.

    def understand(self, letter: Letter, cut: bool = False) -> Understanding:
        with with_keywords(self.keywords):
            return self._understand(letter, cut)

    def _understand(self, letter: Letter, cut: bool) -> Understanding:
        orders: list[Order] = []
        requests = [request for word, request in _SUBJECTS.items() if _is_subject(word, letter)]
        kinds: Counter[type] = Counter(map(type, requests))
        errors: list[Remark] = []
        warnings: list[Remark] = []
        ignored: list[Remark] = []
        offered: list[Offer] = []
        readings = list(self._readings(letter))
        for source, whole in readings:
            reading = without_joins(whole) if self.joined else whole
            reading, joins = without_doubtful_joins(reading, self.situation, self.directory)
            reading = replace(reading, warnings=(*reading.warnings, *joins))
            reading, offers = self.offer_tester.sift(reading, source, _OFFERS - len(offered))
            offered += offers
            orders += [read.order for read in reading.orders]
            passed_over = _admit(reading.requests, requests, kinds)
            errors += self._remarks([*reading.errors, *passed_over], source, errors)
            warnings += self._remarks(reading.warnings, source, warnings, reading.offered)
            ignored += not_read(reading.ignored, source)
        assent = any(reading.assent for _, reading in readings)
        empty = not (orders or requests or errors or offered or assent)
        warnings += self._in_quote(letter, orders, empty)
        warnings += self._left_out_of_press(letter)
        warnings += self._cautions(letter, cut)
        receipt = Receipt(
            orders=write_orders(orders, self.directory),
            understood=in_full(orders, self.directory, self.situation),
            errors=errors,
            warnings=warnings,
            ignored=ignored,
            unread=[self._name(name) for name in letter.unread],
            said=own_words(
                [one for _, part in readings for one in part.orders], self.directory, self.situation
            ),
            asked={
                tag_of(type(one.request)): clipped(one.said, limits.ECHO)
                for _, part in readings
                for one in part.requests
                if one.said and one.request in requests
            },
            offered=offered,
            keywords=sorted({o.keyword for o in orders if isinstance(o, Note) and o.keyword}),
            assent=assent,
            doubted=any(_is_doubt(one) for _, part in readings for one in part.warnings),
        )
        characters = len(letter.body.own) + sum(len(one.text) for one in letter.attached)
        return Understanding(orders, with_sparring_budget(requests, characters), receipt)

    @property
    def offer_tester(self) -> OfferTester:
        return OfferTester(self.rules, self.directory, self.situation, self.mask, self.last_weeks)

    def _name(self, attachment: str) -> str:
        return clipped(self.mask(attachment[: 2 * limits.ECHO]))

    def _readings(self, letter: Letter) -> Iterator[tuple[str, Reading]]:
        """A reading of the body, and one of each attachment less the orders already given."""
        attached = [
            (self._name(one.name), split_text(one.text, OF_ANY_GAME).own) for one in letter.attached
        ]
        texts, parts = [("", letter.body.own), *attached], []
        given: set[Order] = set()
        writer = self.situation.who if self.situation else ""
        suggestions = Suggestions()
        for place, (_, text) in enumerate(texts, 1):
            cut = letter.cut and place == len(texts)
            reading = read_orders(
                text,
                self.rules,
                self.directory,
                self.mask,
                writer,
                suggestions=suggestions,
                cut=cut,
                quoted=letter.body.quoted if place == 1 else "",
            )
            reading = replace(
                reading, orders=tuple(r for r in reading.orders if r.order not in given)
            )
            given.update(read.order for read in reading.orders)
            parts.append(reading)
        vetted = vet_letter(parts, self.rules, self.situation)
        return zip((source for source, _ in texts), vetted, strict=True)

    def _remarks(
        self,
        problems: Sequence[Problem],
        source: str,
        made: list[Remark],
        offered: Sequence[Offered] = (),
    ) -> list[Remark]:
        said = {(remark.text, remark.message) for remark in made}
        remarks = (
            Remark(
                one.line,
                one.text,
                word_problem(self.printer, one.kind, one.details),
                source,
                sort_of(one, offered),
                one.kind in _DROPPED,
            )
            for one in problems
        )
        return [remark for remark in remarks if (remark.text, remark.message) not in said]

    def _in_quote(self, letter: Letter, orders: Sequence[Order], empty: bool) -> list[Remark]:
        """The orders in the quote that the game did not write, and that he has not also given."""
        body, writer = letter.body, self.situation.who if self.situation else ""
        if not body.foreign or (body.unsure and not empty):
            return []
        reading = read_orders(
            body.foreign, self.rules, self.directory, self.mask, writer, suggestions=Suggestions(0)
        )
        standing = self.situation.orders_of(writer).orders if self.situation else ()
        given = {line for some in (standing, orders) for line in write_orders(some, self.directory)}
        lines = {
            one.line: one.text
            for one in reading.orders
            if empty or not given.issuperset(write_orders([one.order], self.directory))
        }
        asked = (
            one
            for one in reading.requests
            if not isinstance(one.request, Help | Status | WholePaper)
        )
        remarks = sorted(lines.items())[:_QUOTED_SHOWN]
        if not remarks and any(asked):
            remarks = [(0, "")]  # The caution alone, with no line to show.
        return [Remark(*one, self.printer.line(_CAUTIONS, "only_quoted")) for one in remarks]

    def _left_out_of_press(self, letter: Letter) -> list[Remark]:
        places = [(line, "") for line in letter.body.left_out]
        for one in letter.attached:
            places += [(line, self._name(one.name)) for line in left_out_of(one.text, OF_ANY_GAME)]
        return [
            Remark(line, "", self.printer.line(_CAUTIONS, "left_out"), source)
            for line, source in places[:_QUOTED_SHOWN]
        ]

    def _cautions(self, letter: Letter, cut: bool) -> list[Remark]:
        cautions = {
            "in_signature": holds_orders(letter.body.signature, self.rules),
            "too_long": cut or letter.clipped,
        }
        said = [self.printer.line(_CAUTIONS, name) for name, holds in cautions.items() if holds]
        if letter.unreached:
            names = [self._name(name) for name in letter.unreached]
            said.append(word_problem(self.printer, "limits.unreached", {"names": names}))
        return [Remark(0, "", message) for message in said]


def _admit(asked: Sequence[Asked], requests: list[Request], kinds: Counter[type]) -> list[Problem]:
    """Adds the new ones to `requests`, and reports the first of each kind that is one too many."""
    problems = []
    for one in asked:
        if one.request not in requests:
            kinds[type(one.request)] += 1
            if (count := kinds[type(one.request)]) <= limits.REQUESTS:
                requests.append(one.request)
            elif count == limits.REQUESTS + 1:
                problems.append(Problem(one.line, "", "limits.requests", {"most": limits.REQUESTS}))
    return problems


def _is_doubt(warning: Problem) -> bool:
    """Whether the warning says that a sentence was not surely understood.

    The warning on a grave step does not: that is offered though every word is understood.
    """
    return warning.kind.startswith("prose.") and warning.details.get("why") != "grave"


def _is_subject(word: str, letter: Letter) -> bool:
    return fold(untagged(letter.subject)).strip(" .!?") == word


def reader_for(game: Game, man: Character, month: str, arrived: datetime) -> Reader:
    """A reader that vets this man's letter against the month as it stands."""
    book, fellows = order_book_of(game, month), game.households.fellows(man)
    situation = Situation(
        who=man.id,
        world=game.world,
        rules=game.rules,
        paris=partial(paris_of, game),
        his_men=fellows,
        docket=book.docket,
        announced=book.announced,
        embargoed=book.announced - order_book_of(game).announced,
        swords=book.swords,
        orders_of=book.orders,
        his_entries=book.entries_of(man.id),
        announcements_close=book.announcements_close,
        in_review=book.ahead,
        late=arrived > book.announcements_close,
    )
    mask, keywords = masker(game, fellows), game.settings.game.keywords
    last_weeks = partial(weeks_before, game, man.id, month)
    return Reader(game.printer, game.rules, game.directory, situation, mask, keywords, last_weeks)


def addressed(game: Game, receipt: Receipt, man: Character, month: str) -> Receipt:
    """The receipt, with whom the letter speaks for and when it counts."""
    return replace(
        receipt,
        name=man.name,
        month=month,
        diary=game.diary,
        now=game.local(game.now),
        paused=bool(game.store.facts.paused),
    )
