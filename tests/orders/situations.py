"""Letters from AB, read in a small Paris and answered in the receipt's words."""

import re
from datetime import timedelta
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.resources import shipped
from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.vetting.advice import advise
from pbm.orders.vetting.letter import Situation, vet_letter
from pbm.render.printer import Printer
from pbm.render.problems import template_of, word_problem
from pbm.rules.characters import Location
from pbm.rules.honour.docket import docket
from pbm.rules.orders import Challenge, Entry
from pbm.rules.society.openings import Paris
from pbm.rules.standing import standings
from pbm.rules.world import Cause, Grounds
from tests.paris import CLOSE, EARLY, RULES, man, paris

PRINTER = Printer()
MONTH = "1630-01"
READY = "Routine: anything\nDefault: K\n"  # It suits every sword, so no duel finds him unready.
MEN = {
    "AB": {"name": "Anselme Bellerive", "regiment": "KM"},
    "CD": {"name": "Cyprien Daubenoir"},
    "EF": {"name": "Eustache Fortclair"},
    "GH": {"name": "Gontran Hautval"},
    "KK": {"name": "Médard Kerloup", "regiment": "KM"},  # His comrade,
    "RF": {"name": "Rémi Finvent", "regiment": "RFG"},  # his friend
    "NM": {"name": "Narcisse Montsec", "regiment": "CG"},  # and his enemy.
    "ZZ": {"name": "Zacharie Zéphyr", "location": Location.DEAD},
}


class Answer(Struct):
    orders: list
    errors: dict  # The wording of each, by its macro.
    warnings: dict
    lines: list  # Of the errors, and then of the warnings.


def cause(holder, against, grounds=Grounds.MISTRESS, due=MONTH, **rest):
    return Cause(holder=holder, against=against, grounds=grounds, arose="1629-06", due=due, **rest)


def read(text, world=None, rules=RULES):
    reading = read_orders(text, rules, world and Directory(world, (), rules))
    assert (reading.errors, reading.ignored) == ((), ()), "the test's own letter is faulty"
    return reading


def situation(sent=None, *, men=None, causes=(), held_over=(), plays=("AB",), rules=RULES, **rest):
    """`sent` is each man's earlier letter. Once it is `late`, their challenges are announced."""
    cast = [man(who, **sheet | (men or {}).get(who, {})) for who, sheet in MEN.items()]
    world = paris(*cast, month=MONTH, causes=tuple(causes), challenges=tuple(held_over))
    entries, numbers = [], count(1 + len(held_over))
    holders = {(one.holder, one.against) for one in causes}
    for who, text in (sent or {}).items():
        for order in (one.order for one in read(text, world, rules).orders):
            if isinstance(order, Challenge) and (who, order.whom) not in holders:
                order = replace(order, number=next(numbers))
            entries.append(Entry(who, EARLY + timedelta(seconds=len(entries)), order))
    quarrels = docket(world, entries, CLOSE)
    printed = quarrels.challenges if rest.get("late") else held_over
    return Situation(
        who="AB",
        world=world,
        rules=rules,
        paris=lambda: Paris(world, rules),
        his_men=tuple(world.characters[who] for who in plays),
        docket=quarrels,
        his_entries=[one for one in entries if one.who == "AB"],
        announcements_close=CLOSE,
        orders_of=standings(entries).__getitem__,
        **{"announced": frozenset(one.number for one in printed)} | rest,
    )


def worded(reading):
    def words(problems):
        said = {}
        for one in problems:
            macro, message = one.kind.split(".")[1], word_problem(PRINTER, one.kind, one.details)
            assert re.fullmatch(r'[A-Z"][^{}\[\]]*[.?]"?', message), message
            assert not re.search(r"\bNone\b(?! )| [.,]", message), message
            said[macro] = f"{said[macro]} {message}" if macro in said else message
        return said

    return Answer(
        [one.order for one in reading.orders],
        words(reading.errors),
        words(reading.warnings),
        [one.line for one in (*reading.errors, *reading.warnings)],
    )


def vetted(reading, known):
    return worded(vet_letter([reading], known.rules, known)[0])


def answer(text, **state):
    known = situation(**state)
    return vetted(read(text, known.world, known.rules), known)


def checked(text):
    """As `pbm check` answers with no game."""
    return worded(advise(read(text), RULES))


def macros(file):
    source = (shipped("templates") / template_of(file)).read_text(encoding="utf-8")
    return set(re.findall(r"{% macro ([a-z]\w*)\(", source))
