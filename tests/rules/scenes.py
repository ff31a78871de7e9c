"""Short ways to stage a quarrel.

Unless told otherwise a man has 100 endurance, and his lunge at a resting man does 10 x 2 = 20.
"""

from pbm.rules import orders as o
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.bout import Bout, Duellist
from pbm.rules.duelling.routines import CATCH_ALL, Comparison
from pbm.rules.honour.events import Duel
from pbm.rules.months import months_after
from pbm.rules.standing import Standing
from pbm.rules.world import Cause, Grounds
from tests.paris import SURE, any_of, choice, man, paris, play

JANUARY = "1630-01"
RAPIER, DAGGER, FOIL, SABRE, CUTLASS, ZWEIHANDER, PISTOLS = Weapon
NEVER, FIRST_BLOOD = any_of("never"), any_of("FB")
WILLING = o.Decline(NEVER)
AYE = {"V": [o.Vote("for", 1)]}


def block(initial=None, default="X", surrender=NEVER, conditionals=(), heading=CATCH_ALL):
    initial, default = (choice(one) if isinstance(one, str) else one for one in (initial, default))
    return o.Block(heading, surrender, initial, tuple(conditionals), default)


def after(action):
    """A `Surrender:` for the action that follows this one."""
    return ((Comparison("action", ">", action),),)


# LUNGER beats YIELDER with one lunge on action 2, and YIELDER surrenders on action 3.
LUNGER = [WILLING, block(default="L")]
YIELDER = [WILLING, block(surrender=FIRST_BLOOD)]


def weapons(*preferred):
    return o.Weapons(preferred)


def visit(*weeks, place="the theatre"):
    return [o.Week(week, o.Visit(place)) for week in weeks]


def court(*weeks, lady="Célimène"):
    return [o.Week(week, o.Court(lady)) for week in weeks]


def cause(holder="A", against="B", due=JANUARY, **rest):
    """An automatic cause from the month before it is due."""
    rest = {"grounds": Grounds.MISTRESS, "arose": months_after(due, -1), "week": 1} | rest
    return Cause(holder=holder, against=against, due=due, **rest)


def cast(*men, **rest):
    """A, B and a voter V, but for those given."""
    return paris(
        *({who: man(who) for who in "ABV"} | {one.id: one for one in men}).values(), **rest
    )


def quarrel(*men, causes=None, rules=SURE, late=None, orders=None, **rest):
    """A month in which A has cause against B, and beats him unless `orders` say otherwise."""
    sent = {"A": LUNGER, "B": YIELDER}
    for who, his in (orders or {}).items():
        sent[who] = [*sent.get(who, ()), *his]
    world = cast(*men, causes=tuple(causes or [cause()]))
    return play(world, sent, late=late, rules=rules, **rest)


def only(record, kind=Duel):
    (event,) = record.every(kind)
    return event


def duels(record):
    return [("".join(duel.parties), duel.week) for duel in record.every(Duel)]


def armed(record):
    return {side.who: side.weapon for side in only(record).outcome.sides}


def points(record):
    return {who: total for who, total in record.status_points().items() if total}


def held(record):
    return [(one.holder + one.against, one.grounds) for one in record.after.causes]


def sheet(record, who="A"):
    return record.after.characters[who]


def bout(his, theirs, *, a=None, b=None, swords=(RAPIER, RAPIER), rules=SURE):
    """A against B, each by a block or a list of orders, and willing unless they say otherwise."""
    men = zip((a or man("A"), b or man("B")), swords, (his, theirs), strict=True)
    return Bout(
        *(
            Duellist(one, sword, Standing([WILLING, *(sent if isinstance(sent, list) else [sent])]))
            for one, sword, sent in men
        ),
        rules,
    )


def fight(his, theirs, seed="seed", **rest):
    return bout(his, theirs, **rest).fight(Dice(seed))


def actions(outcome, side=0):
    return " ".join(move.action for move in outcome.sides[side].fencing.moves)


def left(outcome):
    return tuple(side.after for side in outcome.sides)
