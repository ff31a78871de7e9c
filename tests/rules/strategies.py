"""Any orders and any world, for Hypothesis."""

from hypothesis import strategies as st

from pbm.rules import orders as o
from pbm.rules import rulings as gm
from pbm.rules.characters import Location
from pbm.rules.duelling import routines as r
from pbm.rules.duelling.arms import SWORDS, Action, Firing, Routine, Target, Until, Weapon
from pbm.rules.world import Grounds
from tests.paris import LADIES, man, papers, paris
from tests.rules.scenes import cause

IDS = "ABCDEF"


def some(items, least=0, most=3, **rest):
    return st.lists(items, min_size=least, max_size=most, **rest).map(tuple)


def maybe(items):
    return st.none() | items


ids, swords, weeks = st.sampled_from(IDS), st.sampled_from(SWORDS), st.integers(1, 4)
two_men = st.sampled_from([(one, other) for one in IDS for other in IDS if one != other])

tests = st.one_of(
    st.builds(r.Is),
    st.builds(r.OfClass, some(st.integers(1, 6), 1)),
    st.builds(r.Holding),
    st.builds(r.Facing, ids),
    st.builds(r.Comparison, number=st.integers(0, 120)),
    st.builds(r.Pattern, some(st.sampled_from(Action), 1, 2)),
)
groups = some(tests, 1, 2)
steps = some(st.builds(r.Step, st.sampled_from(Routine), st.booleans()), 1)
choices = some(st.builds(r.Option, steps, st.booleans(), some(tests, 0, 1)), 1, 2)
headings = st.builds(r.Heading, maybe(swords), maybe(swords))
conditionals = some(st.builds(r.Conditional, groups, choices), 0, 2)
blocks = st.builds(
    o.Block, headings, maybe(some(groups, 1, 2)), maybe(choices), conditionals, maybe(choices)
)
pistols = st.builds(
    o.PistolTerms, st.sampled_from(Firing), st.integers(1, 15), st.sampled_from(Until)
)
terms = st.builds(o.Terms, maybe(weeks), some(swords, 0, 2, unique=True)) | st.builds(
    o.Terms, maybe(weeks), pistols=pistols
)
company = st.sampled_from([o.Visit("the theatre"), o.Visit("the court"), o.Court(LADIES[0])])
activities = company | st.one_of(
    st.builds(o.Practise, swords), st.builds(o.Exercise), st.builds(o.Study), st.builds(o.Teach)
)
orders = st.one_of(
    blocks,
    st.builds(o.Decline, some(groups, 1, 1)),
    st.builds(o.Weapons, some(maybe(st.sampled_from(Weapon)), 1)),
    st.builds(o.Refuse, ids),
    st.builds(o.Choose, ids, st.sampled_from(Weapon)),
    st.builds(o.Appoint, ids, st.integers(1, 2), maybe(ids)),
    st.builds(o.Aim, st.sampled_from(Target)),
    st.builds(o.Shots, st.integers(1, 3)),
    st.builds(o.FallbackWeek, weeks, activities),
)
rulings = st.one_of(
    two_men.map(lambda men: gm.GrantCause(*men)),
    two_men.map(lambda men: gm.OrderDuel(*men)),
    two_men.map(lambda men: gm.VoidPair(*men)),
    st.builds(lambda men, ruled: gm.SetTerms(*men, ruled), two_men, terms),
    st.builds(gm.SettleVote, st.integers(1, 3), st.booleans()),
    st.builds(gm.PickBlock, ids, headings),
    st.builds(gm.PlayFool, ids),
    st.builds(gm.Spare, ids),
)


@st.composite
def men(draw, who, locations=(Location.PARIS,)):
    strength, constitution = draw(st.integers(3, 18)), draw(st.integers(3, 18))
    return man(
        who,
        draw(st.integers(0, 104)) / 4,
        strength=strength,
        constitution=constitution,
        endurance=max(strength * constitution - draw(st.sampled_from([0, 0, 0, 30, 80])), 1),
        sl=draw(st.integers(1, 12)),
        crowns=draw(st.integers(0, 90)),
        regiment=draw(st.sampled_from(["KM", "CG", "RFG", "RM", None])),
        title=draw(st.sampled_from([None, None, "Baron"])),
        location=draw(st.sampled_from(locations)),
        mistress=LADIES[0] if who == "A" else None,
        director=who == "B",
        school=1 if who == "C" else None,
        allowance=5 * (who == "D"),
        strength_weeks=9,
    )


@st.composite
def months(draw):
    """The papers of a quarrelsome month."""
    cast = [draw(men(who, [Location.PARIS] * 9 + list(Location))) for who in IDS]
    causes = [
        cause(*two, due=draw(st.sampled_from(["1630-01", "1629-08"])), grounds=Grounds.GRANTED)
        for two in draw(some(two_men, 1, 4, unique=True))
    ]
    sent = {}
    for who in IDS:
        sent[who] = [
            o.Decline(((r.Is(r.Fact.NEVER),),)),
            o.Offer(tuple(IDS)),
            o.Seconds(tuple(IDS)),
            *(o.Week(week, draw(activities)) for week in draw(some(weeks, 0, 4, unique=True))),
            *draw(some(orders, 0, 2)),
        ]
    for who, whom in draw(some(two_men)):
        sent[who].append(o.Challenge(whom, draw(terms)))
    votes = {who: [o.Vote("for", number) for number in (1, 2)] for who in IDS}
    world = paris(*cast, causes=tuple(causes))
    seed = str(draw(st.integers(0, 999)))
    return papers(world, sent, late=votes, seed=seed, rulings=draw(some(rulings)))
