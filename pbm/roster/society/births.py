"""In society a row needs no id, and the dice give a new man what his row does not (12.1)."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.text import fold, mailbox_of
from pbm.roster.cells import tidy
from pbm.roster.columns import COLUMNS, Values
from pbm.roster.edits import BadCell
from pbm.roster.ids import id_for
from pbm.roster.sheets import SheetRow
from pbm.rules.characters import Character
from pbm.rules.dice import Dice
from pbm.rules.house import Rules
from pbm.rules.society.birth import born
from pbm.rules.world import World

_INHERITED = {"sl", "crowns", "allowance"}


class NewcomerDefaults(Struct, frozen=True, kw_only=True):
    """What the game gives every new man."""

    seed: str = ""
    cells: dict[str, str] = {}  # The GM's, by column. In society they come before the dice.
    joined: str | None = None
    reserved: tuple[str, ...] = ()  # The ids of men who are yet to come.


class Register:
    """Tells whom a row with no id is about, and rolls for those who are new."""

    def __init__(
        self, rows: Iterable[SheetRow], world: World, rules: Rules, defaults: NewcomerDefaults
    ):
        self._rules, self._defaults = rules, defaults
        self._namesakes: defaultdict[str, list[Character]] = defaultdict(list)
        for man in world.characters.values():
            self._namesakes[fold(man.name)].append(man)
        given = [row.cells for row in rows]
        ids = (*world.characters, *defaults.reserved, *(one["id"] for one in given if "id" in one))
        taken, self.ids = set(map(fold, ids)), dict[str, str]()  # By folded name.
        names = {fold(one["name"]) for one in given if "name" in one and "id" not in one}
        for name in sorted(filter(None, names)):  # So that the order of the rows changes nothing.
            if not any(man.alive for man in self._namesakes[name]):
                self.ids[name] = id_for(name, taken, rules)
                taken.add(fold(self.ids[name]))

    def id_of(self, row: SheetRow) -> str:
        """The id of the man whom a row with no id is about.

        A dead man's row is still his, or each import of an old list would replace him.
        """
        if not (name := fold(row.cells.get("name", ""))):
            raise BadCell("name", "It is empty. Give his name or his id, or delete the row.")
        mailboxes = self._mailboxes(row)
        for man in sorted(self._namesakes[name], key=lambda one: not one.alive):
            his = man.mailboxes
            if mailboxes is None or mailboxes == his or mailboxes & his:
                return man.id
            if man.alive:
                raise BadCell(
                    "name",
                    f'{man.id} is called "{tidy(row.cells["name"])}", and has another address. '
                    "To change it, give his id. For a new man, give another name.",
                )
        return self.ids[name]

    def _mailboxes(self, row: SheetRow) -> set[str] | None:
        with suppress(KeyError, PbmError):  # A bad cell is reported when the row is read.
            return set(map(mailbox_of, COLUMNS["email"].read(row.cells["email"], self._rules)))
        return None

    def birthright(self, values: Values) -> tuple[Values, str | None]:
        """A new man's values with the gaps rolled, and the father who was rolled for him.

        He has no such father if the GM has filled in all that a father would give.
        """
        name = fold(values["name"])
        dice = Dice(self._defaults.seed, name, str(len(self._namesakes[name])))
        rolled: Values = born(dice, self._rules)
        father = rolled.pop("father")
        rolled["expertise"] = Fraction(rolled["expertise"])
        return rolled | values, None if values.keys() >= _INHERITED else father
