"""What stands, and what is carried into the next month."""

from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.rules import orders as o
from pbm.rules.duelling.arms import Target
from pbm.rules.duelling.routines import Heading
from pbm.rules.month import carried_over, resolve
from pbm.rules.standing import Standing, lasting, standings
from tests.paris import EARLY, SURE, choice, man, papers
from tests.rules.scenes import (
    DAGGER,
    FIRST_BLOOD,
    FOIL,
    LUNGER,
    NEVER,
    SABRE,
    YIELDER,
    block,
    cast,
    cause,
    weapons,
)

MONTHLY = [
    o.Challenge("B"), o.Withdraw("V"), o.Refuse("B"), o.Appoint("B", 1), o.Vote("for", 1),
    o.Week(1, o.Rest()), o.Press("Hats", "Too wide."), o.Note("A horse."),
]  # fmt: skip
LASTING = [
    o.Choose("B", SABRE), o.Seconds(("B",)), o.Seconds(("V",), "B"), o.Offer(("B",)),
    o.FallbackWeek(1, o.Rest()), o.Decline(NEVER), weapons(FOIL), block(), o.Shots(1),
    o.Aim(Target.HEAD),
]  # fmt: skip
OVERLAPPING = [
    block("L"), block("S", heading=Heading(SABRE)), o.Block(),
    o.Amendment("initial", block("K")), o.Amendment("initial", o.Block()),
    o.Amendment("surrender", block(surrender=FIRST_BLOOD)), o.Amendment("surrender", o.Block()),
    o.Clear("Block"), o.Clear("Block", "anything"), o.Clear("Block", "sabre v anything"),
    o.Seconds(("B",)), o.Seconds(("V",), "B"), o.Clear("Seconds"), o.Clear("Seconds", ""),
    o.Week(1, o.Rest()), o.Clear("Week"),
]  # fmt: skip

entries = st.builds(
    o.Entry,
    st.sampled_from("AAAB"),
    st.integers(0, 5).map(lambda days: EARLY + timedelta(days)),
    st.sampled_from(OVERLAPPING),
)


def folded(log):
    stands = standings(log)
    return [[order for order in stands[who].orders if order.lasting] for who in "AB"]


def test_an_order_replaces_only_its_own_kind():
    stands = Standing([*MONTHLY, *LASTING, weapons(DAGGER), o.Week(2, o.Teach())])
    assert set(stands.orders) == {*MONTHLY, *LASTING, weapons(DAGGER), o.Week(2, o.Teach())} - {
        weapons(FOIL)
    }


def test_none_clears_one_slot_or_the_whole_kind():
    lists = Standing([o.Seconds(("B",)), o.Seconds(("V",), "B"), o.Shots(1)])
    assert lists.then([o.Clear("Seconds", "B")]).orders == [o.Seconds(("B",)), o.Shots(1)]
    assert lists.then([o.Clear("Seconds")]).orders == [o.Shots(1)]


def test_a_line_outside_any_block_amends_only_that_line_of_the_catch_all():
    amendment = o.Amendment("initial", o.Block(initial=choice("K")))
    assert Standing([block("L", "S"), amendment]).orders == [block("K", "S")]
    assert Standing([amendment]).orders == [amendment.block]
    assert Standing([amendment, o.Amendment("initial", o.Block())]).orders == []


def test_duelling_orders_seconds_offers_and_fallback_weeks_last():
    log = [o.Entry("A", EARLY, order) for order in MONTHLY + LASTING]
    assert [entry.order for entry in lasting(log)] == LASTING


def test_a_duel_uses_up_the_choice_made_for_it_and_a_dead_man_carries_nothing():
    orders = {"A": [*LUNGER, o.Choose("B", FOIL), o.Choose("V", SABRE)], "B": YIELDER}
    made = papers(cast(man("B", endurance=9), causes=(cause(),)), orders)
    stands = standings(carried_over(made.entries, resolve(made, SURE)))
    assert (list(stands), stands["A"].orders) == (["A"], [o.Choose("V", SABRE), *LUNGER])


@settings(max_examples=200)
@given(st.lists(entries, min_size=3, max_size=12), st.lists(entries, max_size=3))
def test_what_lasts_folds_like_the_whole_log_even_with_an_old_letter_accepted_later(log, later):
    assert folded(lasting(log) + later) == folded(log + later)
    assert lasting(lasting(log)) == lasting(log)
