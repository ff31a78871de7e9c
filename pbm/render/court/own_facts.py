"""Gives each standard office and occasion phrases of its own."""

import re

from pbm.common.text import fold
from pbm.render.gazette.facts import Facts, those
from pbm.render.gazette.phrasebook import known_facts


def own_facts(prefix: str, name: str) -> Facts:
    """A fact made of the name, such as `at_kings_ballet`, and `customary` if it has phrases."""
    words = re.findall(r"[a-z]+", re.sub("['’]", "", fold(name)))
    fact = "_".join([prefix, *(word for word in words if word != "the")])
    return those({fact: True, "customary": fact in known_facts()})
