"""An import's changes to one man, in a form that can wait for the month's publication."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypedDict, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import fold
from pbm.roster.causes import Causes
from pbm.rules.characters import Character, Location
from pbm.rules.court.heirs import Entitlement, awaiting_heirs, inherit, predecessor
from pbm.rules.duelling.arms import Weapon
from pbm.rules.society.terms import has_mistress
from pbm.rules.world import Cause, Grounds, World, cause_due

if TYPE_CHECKING:
    Fields = dict[str, Any]
else:  # Any of a Character's fields, so that each is stored and read back with its own type.
    Fields = TypedDict("Fields", get_type_hints(Character), total=False)


class Patch(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an import changes in one man. It is stored, and may meet him a month older."""

    id: str
    new: Character | None = None
    entitled: Entitlement | None = None  # What the new man inherits, if he proves to be an heir.
    fields: Fields = {}  # Those that are simply replaced.
    expertise: dict[Weapon, Fraction] = {}
    record: dict[str, int] = {}
    own: dict[str, str] = {}  # An empty one is cleared.
    crowns_added: int = 0
    endurance: int | None = None
    full_endurance: int | None = None
    location: Location | None = None
    revives: bool = False  # Without it, a man who has died since the import stays dead.
    lowest_rank: str | None = None  # His, should he be left with a regiment and no rank.
    sole_lover: bool = False  # His new mistress leaves any man who has won her since the import.
    causes_gained: Causes = {}
    causes_lost: tuple[str, ...] = ()


def without(patch: Patch, paths: Iterable[str]) -> Patch:
    """This patch less what it does to the given fields, which are named as a Column names them."""
    gone = {*paths}
    if "regiment" in gone:
        gone.add("rank")
    if "office" in gone and "office" in patch.fields:  # These two were set along with it.
        gone |= {"office_until", "director"}

    def kept(part: Mapping[Any, Any], prefix: str = "") -> Any:
        return {name: value for name, value in part.items() if prefix + name not in gone}

    return replace(
        patch,
        fields=kept(patch.fields),
        expertise=kept(patch.expertise, "expertise."),
        record=kept(patch.record, "record."),
        own=kept(patch.own, "own."),
        crowns_added=0 if "crowns" in gone else patch.crowns_added,
        revives=patch.revives and "location" not in gone,
        sole_lover=patch.sole_lover and "mistress" not in gone,
        **dict.fromkeys(gone & {"endurance", "full_endurance", "location"}),
    )


def apply_patches(patches: Iterable[Patch], world: World) -> World:
    """The world with the patches applied.

    This never fails, though the world may have moved on: what no longer applies is left out.
    """
    men, causes = dict(world.characters), list(world.causes)
    ids = {fold(who): who for who in men}
    touched, arrivals = set(), {}
    for patch in patches:
        if patch.new:
            who = ids.setdefault(fold(patch.id), patch.id)
            men[who] = replace(patch.new, id=who)
            if who not in world.characters:
                arrivals[who] = patch.entitled
        elif (who := patch.id) not in men:
            continue
        touched.add(who)
        men[who] = patched(men[who], patch)
        _displace_rivals(men, men[who], patch)
        if patch.causes_lost or patch.causes_gained:
            causes = _with_causes(causes, who, patch, world.month)
    living = {who for who, man in men.items() if man.alive}
    gone = touched - living  # 2.4: their causes are void.
    standing = tuple(
        cause
        for cause in causes
        if gone.isdisjoint(cause.pair) and (living.issuperset(cause.pair) or cause in world.causes)
    )
    return _with_successors(replace(world, characters=men, causes=standing), arrivals)


def _displace_rivals(men: dict[str, Character], man: Character, patch: Patch) -> None:
    """Takes from the other men the Director's post, or the lady, that the patch has given him."""
    if man.director and (patch.new or patch.fields.get("director")):
        for rival in [one for one in men.values() if one.director and one.id != man.id]:
            men[rival.id] = replace(rival, director=False, office=None, office_until=None)
    if patch.sole_lover and man.alive and (lady := man.mistress):
        for rival in [one for one in men.values() if one.id != man.id and has_mistress(one, lady)]:
            men[rival.id] = replace(rival, mistress=None, neglect=0)


def _with_successors(world: World, arrivals: Mapping[str, Entitlement | None]) -> World:
    """Each new man follows a dead man of his player's, if there is one whom nobody has followed.

    This waits until he arrives, since a later draft may change who died, or what he left. Without
    the court he inherits nothing, but he is the next man all the same. So is one who comes in the
    same sheet as the dead man, when a running game is moved in.
    """
    if not arrivals:
        return world
    awaiting = awaiting_heirs(world.characters.values())
    for who, entitled in sorted(arrivals.items()):
        man = world.characters[who]
        if man.alive and (dead := predecessor(man, awaiting)):
            awaiting.remove(dead)
            if entitled and dead.id not in arrivals:
                world = inherit(world, who, dead.id, entitled)
            else:
                followed = {dead.id: replace(dead, succeeded=True)}
                world = replace(world, characters=world.characters | followed)
    return world


def patched(man: Character, patch: Patch) -> Character:
    record = replace(man.record, **patch.record)
    after = replace(man, expertise=man.expertise | patch.expertise, record=record, **patch.fields)
    own = {heading: text for heading, text in (man.own | patch.own).items() if text}
    after = replace(after, own=own, crowns=after.crowns + patch.crowns_added)
    if after.regiment and not after.rank:
        after = replace(after, rank=patch.lowest_rank or man.rank)
    full = max(1, patch.full_endurance or after.full_endurance)
    location, endurance = _health(man, patch, full)
    extra = full - after.strength * after.constitution
    after = replace(after, extra_endurance=extra, location=location, endurance=endurance)
    if fold(after.mistress or "") != fold(man.mistress or ""):
        after = replace(after, neglect=0)
    if after.location is not man.location:  # 16.1: one whom the GM sends has no term.
        after = replace(after, serves_until=None)
    if after.location is not Location.DEAD:  # If he was, that death is undone.
        after = replace(after, killed_by=None, succeeded=False)
    if not after.debt:
        after = replace(after, debt_due=None)
    return after if after.alive else replace(after, director=False, school=None)


def _health(man: Character, patch: Patch, full: int) -> tuple[Location, int]:
    was_dead = man.location is Location.DEAD
    if patch.location is Location.DEAD or patch.endurance == 0 or (was_dead and not patch.revives):
        return Location.DEAD, 0
    moved = full if was_dead else man.endurance + full - man.full_endurance
    location = patch.location or (Location.PARIS if was_dead else man.location)
    return location, max(1, min(full, patch.endurance or moved))


def _with_causes(causes: list[Cause], who: str, patch: Patch, month: str) -> list[Cause]:
    kept = [one for one in causes if one.holder != who or one.against not in patch.causes_lost]
    held = {one.against for one in kept if one.holder == who}
    return kept + [
        cause_due(since or month, who, whom, Grounds.GRANTED)
        for whom, since in patch.causes_gained.items()
        if whom not in held
    ]
