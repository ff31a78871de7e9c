"""What makes a duel news."""

from functools import cache

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.facts import of_affair
from pbm.render.gazette.outings import Look


class Angle(Struct, frozen=True):
    name: str  # Its phrases are under [headline NAME], [news NAME], [upshot NAME] and so on.
    worth: int
    who: str  # The man whom they call A.
    about: str  # Of the angles about one thing, a story draws the moral of only the best.


# Name, worth, and the facts that it needs; a minus marks one that must not hold.
_ANGLES = (
    ("double death", 120, "A.dead B.dead"),
    ("vengeance", 115, "A.won B.dead B.leads"),
    ("death", 100, "B.dead -A.dead"),
    ("spared", 60, "B.spared"),
    ("first refusal", 58, "A.won B.declined B.unbeaten"),
    ("tables turned", 56, "A.won B.master"),
    ("first defeat", 50, "fought A.won B.undefeated"),
    ("broken streak", 42, "A.won B.streak"),
    ("first win", 41, "A.won A.winless"),
    ("comeback", 40, "A.won A.behind"),
    ("revenge", 39, "fought A.won B.beat_last"),
    ("upset", 38, "swords A.won B.giant B.came_fresh B.ended_hurt"),
    ("surprise", 37, "swords A.won B.favourite"),
    ("second killing", 36, "A.won B.dead A.killer"),
    ("mastery", 12, "fought A.won A.master"),
    ("decider", 34, "fought A.won level"),
    ("throw", 30, "A.threw"),
    ("another draw", 30, "drawn A.indecisive -A.dead -B.dead -A.engaged"),
    ("double surrender", 29, "A.yielded B.yielded"),
    ("jam", 28, "A.jammed"),
    ("invalid", 27, "A.won B.yielded B.came_hurt -B.touched"),
    ("bandaged", 26, "fought A.won A.bandaged"),
    ("tame", 25, "A.won B.yielded -B.tried -B.hurt -B.came_hurt -long"),
    ("riposte", 24, "A.won A.riposted"),
    ("fatigue", 23, "A.won long B.yielded -B.stung"),
    ("broken slump", 22, "fought A.won A.slump"),
    ("streak", 8, "fought A.won A.streak -A.engaged"),
    ("reputation", 9, "fought A.won A.milestone -A.engaged"),
    ("misarmed", 20, "B.misarmed A.won -A.futile"),
    ("butchery", 19, "A.won A.battered B.battered"),
    ("regiments", 18, "fought A.won enemies"),
    ("pistols", 17, "fought pistols"),
    ("rematch", 16, "fought A.won A.beat_last"),
    ("comrades", 15, "fought A.won comrades"),
    ("shy", 14, "A.won B.declined B.shy -B.engaged"),
    ("feud", 13, "feud"),
    ("grandee", 12, "fought A.won B.grander"),
    ("lover", 33, "fought A.won mistress"),
    ("rivals", 19, "fought A.won rivals"),
    ("debut", 9, "fought A.won A.novice"),
    ("losing run", 8, "fought A.won B.slump -B.engaged"),
    ("boot", 8, "A.won A.booted -B.booted"),
    ("untouched", 7, "A.won B.worn A.came_fresh -A.touched"),
    ("victory", 6, "fought A.won"),
    ("draw", 5, "drawn"),
    ("double refusal", 4, "A.declined B.declined"),
    ("refusal", 3, "A.won B.declined"),
    ("excused", 1, "B.declined -A.won -A.declined"),
)
_REMARKABLE = 28  # An angle of this worth makes a story of any meeting.
_HARD_WON = 3  # So do this many hits on the winner.
_ABOUT = {
    **dict.fromkeys(("vengeance", "tables turned", "mastery", "decider"), "feud"),
    **dict.fromkeys(
        ("first win", "broken slump", "streak", "reputation", "second killing", "debut"), "winner"
    ),
    **dict.fromkeys(
        ("first refusal", "first defeat", "broken streak", "shy", "losing run"), "loser"
    ),
}


def angles(affair: Affair) -> list[Angle]:
    """The best first. Every duel has at least one."""
    views = {who: of_affair(affair, who) for who in affair.ids}
    found = []
    for name, worth, claims in _ANGLES:
        needed, barred = _needed_and_barred(claims)
        for who, facts in views.items():
            if needed <= facts and barred.isdisjoint(facts):
                found.append(Angle(name, worth, who, _ABOUT.get(name, name)))
                break
    return sorted(found, key=lambda angle: angle.worth, reverse=True)


@cache
def _needed_and_barred(claims: str) -> tuple[frozenset[str], frozenset[str]]:
    needed = frozenset(claim for claim in claims.split() if not claim.startswith("-"))
    barred = frozenset(claim[1:] for claim in claims.split() if claim.startswith("-"))
    return needed, barred


def is_routine(affair: Affair) -> bool:
    """Whether a line will do: an ordinary refusal, or an easy win by a man who always wins."""
    best = angles(affair)[0]
    if not affair.fought:
        return best.worth < _REMARKABLE
    if not affair.winner or any(side.left >= Look.SPENT for side in affair.sides):
        return False
    if len(affair.wounds(affair.winner)) >= _HARD_WON:
        return False
    expected = {"A.unbeaten", "A.master", "A.streak"} & of_affair(affair, affair.winner)
    return bool(expected) and best.worth < _REMARKABLE


def newsworthiness(affair: Affair) -> int:
    best, *others = angles(affair)
    eminence = sum(side.man.sl for side in affair.sides)
    feud = min(affair.last.count, 6) if affair.last else 0
    besides = sum(angle.worth for angle in others[:2]) // 2 + 4 * feud + min(eminence, 30) // 2
    return 4 * best.worth + besides
