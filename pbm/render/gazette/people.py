"""What all Paris knows of a man, and what the paper calls him."""

import hashlib
import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import fold
from pbm.render.gazette.typesetting import printable
from pbm.rules.characters import Character, DuellingRecord, duelling_class
from pbm.rules.honour.events import Station
from pbm.rules.house import Rules
from pbm.rules.world import World

_PARTICLE = re.compile(r"(de|du|des|del|della|di|da|la|le|van|von|of|saint|st\.?)$|[dl]'.*")
_SUFFIX = re.compile(r"(jr|sr|fils|pere|cadet|[ivx]+)\.?$")


class Person(Struct, frozen=True, kw_only=True):
    """It prints as his short name."""

    id: str
    name: str
    short: str  # His surname, if no other man has it.
    full: str  # With his title or rank.
    style: str = ""  # The title or rank that stands before his name.
    title: str
    rank: str = ""
    regiment: str = ""
    code: str = ""  # His regiment's.
    mistress: str
    sl: int
    duelling_class: int
    record: DuellingRecord
    location: str
    director: bool
    school: int | None
    heir_of: str = ""  # The id of the dead man whose heir he is,
    forebear: str = ""  # and that man's name.

    def __str__(self) -> str:
        return self.short


def people(world: World, rules: Rules) -> dict[str, Person]:
    men = [man for _, man in sorted(world.characters.items())]
    surnames = Counter(fold(surname(man.name)) for man in men)
    namesakes = Counter(fold(man.name) for man in men if man.alive)
    known = {}
    for man in men:
        name = " ".join(printable(man.name).split())
        if namesakes[fold(name)] > man.alive:
            name = f"{name} ({man.id})"
        alone = surnames[fold(surname(man.name))] == 1
        known[man.id] = _person(man, name, surname(name) if alone else name, rules)
    for man in men:
        if dead := known.get(man.heir_of or ""):
            known[man.id] = replace(known[man.id], heir_of=dead.id, forebear=dead.name)
    return known


def stationed(man: Person, station: Station, rules: Rules) -> Person:
    """The same man, as he is styled in this regiment and rank."""
    rank = rules.ranks[station.rank].name if station.rank else ""
    # "Comte de Valsec" cannot stand before a name, as "Comte" can.
    style = man.title if len(man.title.split()) == 1 else rank
    styled = not style or fold(style) in fold(man.name).split()
    return replace(
        man,
        full=man.name if styled else f"{style} {man.name}",
        style=style,
        rank=rank,
        regiment=rules.regiments[station.regiment].name if station.regiment else "",
        code=station.regiment or "",
    )


def surname(name: str) -> str:
    """From the first particle on, or else the last word."""
    words = name.split()
    for index, word in enumerate(words):
        if _PARTICLE.match(fold(word)):
            return " ".join(words[index:])
    suffixed = len(words) > 1 and (_SUFFIX.match(fold(words[-1])) or fold(words[-2]) == "the")
    return " ".join(words if suffixed else words[-1:])


def career_path(who: str) -> str:
    """The mark keeps apart ids that differ only in case or accents, on any file system."""
    slug = re.sub(r"[^a-z0-9]", "", fold(who))[:24] or "man"
    return f"careers/{slug}-{hashlib.sha256(who.encode()).hexdigest()[:8]}.html"


def _person(man: Character, name: str, short: str, rules: Rules) -> Person:
    civilian = Person(
        id=man.id,
        name=name,
        short=short,
        full=name,
        title=man.title or "",
        mistress=man.mistress or "",
        sl=man.sl,
        duelling_class=duelling_class(man, rules),
        record=man.record,
        location=man.location.value,
        director=man.director,
        school=man.school,
    )
    return stationed(civilian, Station(man.regiment, man.rank), rules)
