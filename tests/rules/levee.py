"""Short ways to stage a month at court. The month is January 1630, unless told otherwise."""

from pbm.house_rules import house_rules
from pbm.rules.court.events import CourtOrderFailed, PetitionDecided
from pbm.rules.court.matters import Matters, OpenDenunciation, OpenPetition
from pbm.rules.rulings import AwardPoints
from tests.paris import man, paris, play

CHANCELLOR, WAR, GOVERNOR = "Chancellor", "Minister of War", "Governor of Paris"
DIRECTOR = "Director of the Fencing Schools"
WATCH, REVELS, AIDE = "Captain of the Watch", "Master of the Revels", "Aide to the Minister"


def court(**changes):
    """The court is on, and every blow lands."""
    sure = {"hit_min": 1, "hit_max": 1}
    on = {"enabled": True}
    return house_rules({"swords": sure, "society": on, "court": on | changes})


COURT, DISCREET, INDISCREET = court(), court(found_out=0), court(found_out=1)


def courtier(id, office=None, until="1630-06", **sheet):
    """He has 6 favours, and crowns enough."""
    held = {"office": office, "office_until": until, "director": office == DIRECTOR}
    return man(id, **{"favours": 6, "crowns": 500} | (held if office else {}) | sheet)


def printed(*denunciations, **petitions):
    """What last month's gazette printed. A denunciation is (accuser, accused, office)."""
    return Matters(
        tuple(OpenPetition(who, post) for who, post in petitions.items()),
        tuple(OpenDenunciation(*one) for one in denunciations),
    )


def month(*men, due=None, rules=DISCREET, sp=None, seed="seed", **sent):
    """Orders are given by id. `sp` is what the GM awards, by id."""
    awards = tuple(AwardPoints(who, points) for who, points in (sp or {}).items())
    world = paris(*men, matters=due or Matters())
    return play(world, sent, rules=rules, rulings=awards, seed=seed)


def then(record, rules=DISCREET, **sent):
    return play(record.after, sent, rules=rules)


def answers(record):
    return {one.who: one.answer.value for one in record.every(PetitionDecided)}


def rebuffs(record):
    return [(one.who, one.snag.hitch.value) for one in record.every(CourtOrderFailed)]
