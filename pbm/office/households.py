"""Who is at which address."""

from functools import cached_property

from pbm.common.text import mailbox_of
from pbm.rules.characters import Character, players
from pbm.rules.world import World


class Households:
    def __init__(self, world: World) -> None:
        self._men = sorted(world.characters.values(), key=lambda man: (not man.alive, man.id))
        self._writing: dict[str, list[Character]] = {}
        self.reading: dict[str, list[Character]] = {}  # By the mailbox that gets their mail.
        for man in self._men:
            for mailbox in {mailbox_of(address) for address in man.emails}:
                self._writing.setdefault(mailbox, []).append(man)
            if man.emails:
                self.reading.setdefault(mailbox_of(man.emails[0]), []).append(man)

    def at(self, address: str) -> list[Character]:
        """The men for whom this address may write, the living first."""
        return self._writing.get(mailbox_of(address), [])

    def fellows(self, man: Character) -> tuple[Character, ...]:
        """All of his player's men, who share one vote."""
        return self._players.get(man.id, ())

    @cached_property
    def _players(self) -> dict[str, tuple[Character, ...]]:
        return {man.id: men for men in players(self._men) for man in men}
