"""A duel as a spectator saw it. It holds no secret of the fight (1.3)."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from pbm.render.gazette.history import Deed
from pbm.render.gazette.outings import Look, Outing
from pbm.render.gazette.people import Person
from pbm.rules.characters import DuellingRecord, Tie
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.pistols import Result
from pbm.rules.honour.events import Arming
from pbm.rules.orders import PistolTerms
from pbm.rules.world import Grounds, LastDuel, pair


class Stroke(Struct, frozen=True):
    at: int  # The number of the action, from 1.
    by: str
    blow: Action
    met: Action
    fate: Fate
    was: Look  # How the other man looked before it,
    now: Look  # and after.
    weight: Fraction  # What the weapon can do with that stroke, by the table of 7.6.
    force: Fraction  # The same, against what it met. It ranks one man's hits without his strength.

    @property
    def name(self) -> str:
        return self.blow.name.lower()

    @property
    def landed(self) -> bool:
        return self.fate is Fate.LANDED


class Ball(Struct, frozen=True):
    at: int  # The exchange, from 1.
    by: str
    result: Result
    place: str
    was: Look
    now: Look


class Quarrel(Struct, frozen=True):
    holder: str  # The id of the man who had cause.
    grounds: Grounds
    lady: str


class Principal(Struct, frozen=True, kw_only=True):
    man: Person  # As the month began, but in the regiment and rank of that week.
    weapon: Weapon
    seconds: tuple[Person, ...]
    end: End
    yielded: bool  # Even if he was killed in doing so.
    bandaged: bool  # 6.3: the standings show what he gained by it.
    shirked: bool  # 6.2: and what he lost by this.
    doomed: bool  # He was to die in a later duel of the month.
    has_her: bool  # The lady whom they quarrelled over is his mistress on the day.
    took_her: bool  # She is, and he won her away from this very opponent.
    lost_her: bool  # She was, and he has lived to end the month without her.
    loss: Deed | None  # How, if it was to a rival or for another lady.
    rival: str  # The name of that rival.
    streak: int
    came: Look
    ended: Look  # As he surrendered, if he did, and so before any parting blow.
    left: Look
    parries: int
    blocks: int
    record: DuellingRecord  # Before this duel.
    earlier: tuple[Outing, ...]  # The oldest first.
    later: tuple[Outing, ...]  # This month.
    wound: Outing | None  # Where he got the last of the marks that he came with, if that is known.


class Affair(Struct, frozen=True, kw_only=True):
    sides: tuple[Principal, Principal]  # The offended party first.
    month: str
    week: int
    grounds: Grounds
    grievance: str
    mutual: bool  # Each man had challenged the other.
    lady: str  # Whom the quarrel was about.
    besides: Quarrel | None  # One of another kind that the same meeting settled.
    arose: str  # The month in which the cause did.
    due: str  # The month in which it first fell due.
    tally: tuple[int, int] | None  # If it was carried this month by the votes alone.
    on_the_spot: bool
    place: str
    door: str  # The lady at whose door they met.
    host: str  # The one of them who was entertaining the other when they fell out, if either was.
    tie: Tie
    arming: Arming
    last: LastDuel | None
    winner: str | None
    length: int  # In actions, or exchanges of fire.
    strokes: tuple[Stroke, ...]
    pistols: PistolTerms | None
    balls: tuple[Ball, ...]

    @property
    def ids(self) -> tuple[str, str]:
        return self.sides[0].man.id, self.sides[1].man.id

    @property
    def key(self) -> str:
        return " ".join(pair(*self.ids))

    @property
    def fought(self) -> bool:
        return all(side.end is not End.DECLINED for side in self.sides)

    @property
    def fatal(self) -> bool:
        return any(side.end is End.DEAD for side in self.sides)

    def facing(self, who: str) -> tuple[Principal, Principal]:
        """This man, and then his opponent."""
        return self.sides if who == self.ids[0] else self.sides[::-1]

    @property
    def contested(self) -> list[Stroke]:
        """All but a stroke that met a surrender."""
        return [one for one in self.strokes if one.met is not Action.SURRENDER]

    def favourite_stroke(self, who: str) -> str:
        """The stroke that made up most of his attempts, if he tried any one twice."""
        tried = Counter(one.name for one in self.contested if one.by == who)
        for name, times in tried.most_common(1):
            if times >= 2 and 2 * times > tried.total():
                return name
        return ""

    def wounds(self, who: str) -> list[int]:
        """When he was struck."""
        blows = [one.at for one in self.strokes if one.by != who and one.landed]
        return blows + [one.at for one in self.balls if one.by != who and one.place]

    def shared(self, me: Principal) -> list[Outing]:
        """His earlier meetings with this opponent, or none unless the paper has them all."""
        found = [one for one in me.earlier if one.foe.id in self.ids]
        return found if self.last and len(found) == self.last.count else []

    def score(self, me: Principal) -> int:
        return sum(one.won for one in self.shared(me))

    @property
    def low_point(self) -> tuple[int, Look, Look] | None:
        """If the winner came from behind: when he last looked far the worse, and how both looked.

        Two looks below the other man and below his own on arrival, because neighbouring ones may
        differ by a scratch.
        """
        if not self.winner:
            return None
        me, him = self.facing(self.winner)
        low, looks = None, {side.man.id: side.came for side in self.sides}
        for at in sorted({one.at for one in self.contested if one.landed}):
            both = [one for one in self.contested if one.at == at]
            looks |= {self.facing(one.by)[1].man.id: one.now for one in both}
            mine, his = looks[me.man.id], looks[him.man.id]
            if mine - me.came >= 2 and mine - his >= 2:
                low = at, mine, his
        return low if him.ended >= Look.HURT else None
