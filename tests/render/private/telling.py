"""What the tests of private pages share."""

from pbm.render.printer import Printer
from pbm.render.private.explain import explain
from pbm.render.private.order_wording import Speller
from pbm.render.private.report import private_reports
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Firing, Until, Weapon
from pbm.rules.world import Cause, Grounds
from tests.paris import SURE, any_of, choice, man, paris, play


def _tests(tests):
    def spelt(test):
        if hasattr(test, "actions"):
            return "-".join(test.actions)
        return getattr(test, "fact", "a comparison")

    return " and ".join(map(spelt, tests))


def _choice(options):
    return "-".join("*-" * step.starred + step.routine for step in options[0].steps)


PRINTER = Printer()
SPELLER = Speller(_tests, _choice, lambda one: f"{_tests(one.when)}: {_choice(one.choice)}")
PISTOLS = o.Terms(pistols=o.PistolTerms(Firing.SIMULTANEOUS, 10, Until.FIRST_BLOOD))


def cause(holder="A", against="B", due="1630-01", **rest):
    return Cause(
        holder=holder, against=against, grounds=Grounds.GRANTED, arose="1629-12", due=due, **rest
    )


def fights(default, surrender="UH", weapon=Weapon.RAPIER, **block):
    return [
        o.Decline(any_of("never")),
        o.Weapons((weapon, Weapon.PISTOLS)),
        o.Block(surrender=any_of(surrender), default=choice(default), **block),
    ]


def duel(a_orders, b_orders, *others, a=None, b=None, terms=None, **rest):
    """A month in which A has cause against B, and every blow lands."""
    world = paris(a or man("A"), b or man("B"), *others, causes=(cause(terms=terms or o.Terms()),))
    return play(world, {"A": a_orders, "B": b_orders}, **rest)


def report(record, who="A", rules=SURE):
    return private_reports(PRINTER, record, rules, SPELLER)[who]


def why(record, who="A", **options):
    return flat(explain(PRINTER, record, SURE, who, SPELLER, **options))


def flat(text):
    return " ".join(text.split())
