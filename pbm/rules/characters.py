"""Characters, and what follows from a man's sheet (section 1)."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from pbm.common.text import mailbox_of
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules


class Location(StrEnum):
    PARIS = "Paris"
    FRONT = "front"
    RETIRED = "retired"
    DEAD = "dead"


class DuellingRecord(Struct, frozen=True):
    won: int = 0
    lost: int = 0
    drawn: int = 0
    declined: int = 0
    killed: int = 0
    streak: int = 0  # Wins in a row; losses in a row if negative.


_AMONG_THE_LIVING = (Location.PARIS, Location.FRONT)


class Character(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    emails: tuple[str, ...] = ()  # The first gets the mail. With none he is the GM's own.
    sl: int
    strength: int
    constitution: int
    endurance: int
    extra_endurance: int = 0  # 1.2: how far the roster's full endurance is from the product.
    expertise: dict[Weapon, Fraction]  # With each of the six swords.
    agility: int
    firearms: int
    crowns: int = 0
    allowance: int = 0
    title: str | None = None
    regiment: str | None = None  # Its code.
    rank: str | None = None  # Its code. Never None for a man with a regiment.
    mistress: str | None = None
    location: Location = Location.PARIS
    director: bool = False
    school: int | None = None  # Where he is an instructor.
    strength_weeks: int = 0  # 9.2: practice towards the next point.
    constitution_weeks: int = 0
    record: DuellingRecord = DuellingRecord()
    own: dict[str, str] = {}  # The GM's own columns, by heading in lower case. No rule reads them.
    # The rest is for society.
    father: str | None = None
    joined: str | None = None  # His first month, if the game was already running.
    club: str | None = None
    neglect: int = 0  # 14.3: months running in Paris with no week for his mistress.
    debt: int = 0
    debt_due: str | None = None
    mentions: int = 0
    serves_until: str | None = None  # 16.1: None at the front means that the GM sent him.
    year_sp: int = 0  # 11.7: so far this year,
    first_in: tuple[int, ...] = ()  # and the years in which he was First Gentleman.
    # And these are for the court.
    office: str | None = None  # Read it with `office_of`, which knows that a Director has one.
    office_until: str | None = None  # The last month of his term.
    favours: int = 0
    renown: int = 0
    heir_of: str | None = None  # 23.1: the id of the dead man whom he follows.
    killed_by: str | None = None  # If he died in a duel.
    succeeded: bool = False  # He is dead, and his player's next man has come.

    @property
    def full_endurance(self) -> int:
        return self.strength * self.constitution + self.extra_endurance

    @property
    def under_half(self) -> bool:
        return 2 * self.endurance < self.full_endurance

    @property
    def alive(self) -> bool:
        return self.location in _AMONG_THE_LIVING

    @property
    def in_paris(self) -> bool:
        return self.location is Location.PARIS

    @property
    def mailboxes(self) -> set[str]:
        """His player's addresses, with the different spellings of one taken as the same."""
        return set(map(mailbox_of, self.emails))

    @property
    def post(self) -> str | None:
        return post_text(self.director, self.school) or None

    def is_overdue(self, month: str) -> bool:
        """Whether he has a debt that is due by the end of that month (17.2)."""
        return bool(self.debt and self.debt_due and self.debt_due <= month)


def post_text(director: bool, school: int | None) -> str:
    """A man's posts at the fencing schools, as the roster and the results spell them."""
    posts = ["director"] if director else []
    if school is not None:
        posts.append(f"school {school}")
    return ", ".join(posts)


class Tie(StrEnum):
    """What two men's regiments are to each other."""

    SAME = "same"
    FRIEND = "friend"
    ENEMY = "enemy"
    NONE = "none"

    @property
    def friendly(self) -> bool:
        return self in (Tie.SAME, Tie.FRIEND)


def tie(one: Character, other: Character, rules: Rules) -> Tie:
    if one.regiment is None or other.regiment is None:
        return Tie.NONE
    if one.regiment == other.regiment:
        return Tie.SAME
    ours, theirs = rules.regiments[one.regiment], rules.regiments[other.regiment]
    if ours.friend == other.regiment or theirs.friend == one.regiment:
        return Tie.FRIEND
    if ours.enemy == other.regiment or theirs.enemy == one.regiment:
        return Tie.ENEMY
    return Tie.NONE


def is_upstart(man: Character, other: Character, rules: Rules) -> bool:
    """3.2: whether he is a commoner so far above the other, a noble, as to give him cause."""
    return bool(other.title) and not man.title and man.sl - other.sl >= rules.cause.upstart_levels


def duelling_class(man: Character, rules: Rules) -> int:
    return bisect_left(rules.characters.class_limits, man.full_endurance) + 1


def seniority(man: Character, rules: Rules) -> int:
    return rules.ranks[man.rank].level if man.rank else 0


def regimental_weapon(man: Character, rules: Rules) -> Weapon | None:
    return rules.regiments[man.regiment].weapon if man.regiment else None


def monthly_pay(man: Character, rules: Rules) -> int:
    if man.rank is None:
        return 0
    rank = rules.ranks[man.rank]
    if rank.pay is not None:
        return rank.pay
    if man.regiment is None:
        return 0
    regiment = rules.regiments[man.regiment]
    return regiment.pay + regiment.bonus.get(man.rank, rank.bonus)


def players(men: Iterable[Character]) -> list[tuple[Character, ...]]:
    """The men grouped by who plays them: those who share any address have one player."""
    groups: dict[str, list[Character]] = {}  # By mailbox.
    for man in men:
        # He joins the group of each of his mailboxes, and so may make one group of several.
        fellows = {one.id: one for box in man.mailboxes for one in groups.get(box, ())}
        fellows[man.id] = man
        joined = sorted(fellows.values(), key=lambda one: one.id)
        groups.update({box: joined for one in joined for box in one.mailboxes})
    distinct = {group[0].id: tuple(group) for group in groups.values()}
    return [distinct[first] for first in sorted(distinct)]
