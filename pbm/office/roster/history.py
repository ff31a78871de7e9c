"""What the roster has been, so that an import can tell the GM's edits from an old export."""

from collections import defaultdict
from collections.abc import Iterator

from pbm.office.game import Game
from pbm.roster.patches import Patch, apply_patches
from pbm.roster.versions import Likeness, Origin, likenesses, version_of
from pbm.rules.events import Record
from pbm.rules.months import months_after
from pbm.rules.world import World


def remember_export(game: Game, world: World) -> None:
    """Stores the men as an export shows them.

    Each version of a man is kept once, however often he is exported.
    """
    shown = {version_of(one, world.month): one for one in likenesses(world).values()}
    if shown.keys() <= _exported(game, world.month).keys():
        return
    with game.transaction():
        game.store.documents.save(world.month, "versions", _exported(game, world.month) | shown)


def _exported(game: Game, month: str) -> dict[str, Likeness]:
    return game.store.documents.find(month, "versions", dict[str, Likeness]) or {}


class History:
    """Looks up men as earlier exports showed them. It serves one import, and reads a month once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._versions: dict[str, dict[str, Likeness]] = {}
        self._unversioned: dict[Origin, dict[str, list[Likeness]]] = {}

    def shown(self, who: str, origin: Origin) -> list[Likeness]:
        """The man as that export showed him, or with no version every way that it may have."""
        if origin.version is None:
            if origin not in self._unversioned:
                self._unversioned[origin] = self._all_likenesses(origin)
            return self._unversioned[origin].get(who, [])
        if origin.month not in self._versions:
            self._versions[origin.month] = _exported(self._game, origin.month)
        found = self._versions[origin.month].get(origin.version)
        return [found] if found and found.man.id == who else []

    def _all_likenesses(self, origin: Origin) -> dict[str, list[Likeness]]:
        found: defaultdict[str, list[Likeness]] = defaultdict(list)
        for world in self._worlds(origin):
            for who, likeness in likenesses(world).items():
                if likeness not in found[who]:
                    found[who].append(likeness)
        return found

    def _worlds(self, origin: Origin) -> Iterator[World]:
        """The month as it opened, and after each of its imports."""
        store, last = self._game.store, months_after(origin.month, -1)
        record = store.documents.find(last, "record", Record)
        world = record.after if record else World(month=origin.month, characters={})
        yield world
        for one in store.imports.of_month(origin.month):
            yield (world := apply_patches(one.read(tuple[Patch, ...]), world))
        if origin.draft:
            by_draft = store.documents.find(last, "exported", dict[int, World]) or {}
            stored = by_draft.get(origin.draft)
        else:
            stored = store.documents.find(origin.month, "world", World)
        if stored:
            yield stored
