"""A small Paris to write to, and ways to look at how a letter was read."""

from msgspec.structs import replace

from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.writer import write_orders
from pbm.render.printer import Printer
from pbm.render.problems import word_problem
from pbm.rules.characters import Location
from tests.paris import RULES, man, paris

NAMES = {
    "AM": "Anselme Montfort",
    "AdV": "Anselme de Valclair",
    "BR": "Barnabé Rochegris",
    "JB": "Joachim Bellerive",  # His id is also an action,
    "FB": "Firmin Bellemare",  # and his a test.
    "PF": "Pacôme Foil",
    "QdO": "Quentin d'Or",
    "HSJ": "Hilaire Saint-Jacques",
}
WORLD = paris(
    *(man(who, name=name) for who, name in NAMES.items()),
    man("OR", name="Onésime Rochegris", location=Location.DEAD),
    man("LC", name="Léandre Champsec", location=Location.DEAD, mistress="Arsinoé"),
)
DIRECTORY = Directory(WORLD, ["Célimène", "Philaminte de Prés"])
PRINTER = Printer()
SOCIETY = replace(RULES, society=replace(RULES.society, enabled=True))
COURT = replace(SOCIETY, court=replace(RULES.court, enabled=True))


def read(text, directory=DIRECTORY, rules=RULES, **rest):
    return read_orders(text, rules, directory, **rest)


def orders_in(reading):
    return [one.order for one in reading.orders]


def spelt(text, directory=DIRECTORY):
    """The letter's orders in the canonical spelling. It must have no error."""
    reading = read(text, directory)
    assert reading.errors == ()
    return "\n".join(write_orders(orders_in(reading), directory))


def message(problem):
    return word_problem(PRINTER, problem.kind, problem.details)


def kinds(problems):
    return [(one.line, one.kind.partition(".")[2]) for one in problems]
