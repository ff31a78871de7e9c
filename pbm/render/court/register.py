"""The site's page of offices: who holds what until when, and what may be asked for."""

from msgspec import Struct

from pbm.render.gazette.people import Person, people
from pbm.rules.court import offices
from pbm.rules.court.denunciations import still_stands
from pbm.rules.court.house import Office
from pbm.rules.court.petitions import least_sl, open_posts, standing_petitions
from pbm.rules.house import Rules
from pbm.rules.world import World


class Holder(Struct, frozen=True):
    man: Person
    until: str  # The last month of his term.
    accuser: Person | None  # Whose denunciation of him is to be decided this month.


class Entry(Struct, frozen=True):
    name: str
    terms: Office
    least_sl: int
    places: int
    holders: list[Holder]
    is_open: bool
    petitioners: list[Person]  # Only those whom the gazette has printed.


class Register(Struct, frozen=True):
    month: str
    offices: list[Entry]
    director: str  # The office that asks more of a man than his level (9.6).
    term_months: int
    salaried: bool  # False in a game whose GM keeps the purses.


def register(world: World, rules: Rules) -> Register:
    men, living, open_now = people(world, rules), world.living, open_posts(world, rules)
    petitions = standing_petitions(world, rules)
    accusers = {
        (one.accused, one.office): men[one.accuser]
        for one in world.matters.denunciations
        if still_stands(one, world, rules)
    }

    def entry(name: str, terms: Office) -> Entry:
        holders = [
            Holder(
                men[man.id], offices.term_end(man, world.month, rules), accusers.get((man.id, name))
            )
            for man in offices.holders(name, living, rules)
        ]
        petitioners = [men[one.who] for one in petitions if one.post == name]
        places = offices.places(name, len(living), rules)
        return Entry(
            name, terms, least_sl(name, rules), places, holders, name in open_now, petitioners
        )

    court = rules.court
    entries = [entry(name, terms) for name, terms in court.offices.items()]
    return Register(
        month=world.month,
        offices=entries,
        director=court.director,
        term_months=court.term_months,
        salaried=rules.month.pay,
    )
