"""The public history, and the threads that the town column draws from it."""

import re

import pytest

from pbm.render.gazette.history import MONTHS_OF_DEEDS, History, Page
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.phrasebook import standard
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.rulings import AwardPoints, SettleVote
from tests.paris import play
from tests.render.gazette.newsroom import IDLER, LUNGER, PRINTER, SHIRKER, STOIC
from tests.render.gazette.test_town import HOPELESS, RED, SURE, cast, section
from tests.rules.salon import SOCIETY, weeks
from tests.rules.test_society_properties import months


class Run:
    """A game that is played month by month, with its paper."""

    def __init__(self, world=None):
        self.world, self.history, self.issues = world, History(), []

    def month(self, orders=None, rules=SURE, **rest):
        return self.publish(play(self.world, orders or {}, rules=rules, **rest), rules)

    def publish(self, record, rules):
        issue = set_issue(
            PRINTER,
            record,
            rules,
            game="G",
            number=1,
            colour_seed="c",
            history=self.history,
            back_numbers=[one.digest for one in self.issues],
        )
        self.world, self.history = record.after, self.history.plus(issue.history)
        self.issues.append(issue)
        return section(issue)

    @property
    def kinds(self):
        return [key.split("|")[0] for key in self.issues[-1].history.threads]


SUIT = weeks(o.Court("Margot"))


def test_a_suit_is_followed_for_months_and_rests_until_it_moves_on():
    run, told = Run(cast(A={"sl": 1}, B={})), []
    for _ in range(4):
        told.append((run.month({"A": SUIT}, HOPELESS), "siege" in run.kinds))
    assert [printed for _, printed in told] == [False, True, True, False]
    assert re.search("three months (running|together)", told[2][0])
    column = run.month({"A": SUIT})
    assert "siege won" in run.kinds
    assert re.search("four times since January|four refusals|Margot in January", column)


def test_a_neglected_mistress_is_joined_to_the_ladies_whom_he_tried_instead():
    run = Run(cast(A={}, B={}))
    run.month({"A": SUIT})
    column = run.month({"A": weeks(o.Court("Babette"))}, HOPELESS)
    assert "neglect" in run.kinds and re.search("January.*Babette", column)


@pytest.mark.parametrize(("duel", "dinner", "kind"), [(1, 2, "reconciled"), (2, 1, "fallen out")])
def test_a_duel_and_a_dinner_are_told_in_their_order(duel, dinner, kind):
    rest = [o.Rest()] * (dinner - 1)
    orders = {
        "A": [o.Challenge("B", o.Terms(duel)), *LUNGER, *weeks(*rest, o.MyClub())],
        "B": [*IDLER, *weeks(*rest, o.Toady("A"))],
    }
    run = Run(cast(A={"club": RED}, B={}))
    column = run.month(orders, rulings=(SettleVote(1, True),))
    assert kind in run.kinds and re.search("first week.*second week", column)


def test_a_dinner_that_ends_in_another_duel_is_no_reconciliation():
    run = Run(cast(A={"club": RED, "regiment": "KM"}, B={"regiment": "CG"}))
    challenge = o.Challenge("B", o.Terms(1))
    run.month({"A": [challenge, *LUNGER], "B": IDLER}, rulings=(SettleVote(1, True),))
    host = [o.Guests(("B",)), *weeks(o.MyClub())]
    run.month({"A": [*host, *LUNGER], "B": [*SHIRKER, *weeks(o.Toady("A"))]})
    assert run.issues[-1].stories and "reconciled" not in run.kinds


def test_a_rank_given_up_is_one_story_and_has_no_notices():
    run = Run(cast(A={"regiment": "GAS", "rank": "Maj", "sl": 9}, B={}))
    column = run.month({"A": [o.Resign("regiment"), *weeks(o.Enlist("KM"))]})
    assert re.search("Major in the Gascon.*Private", column)
    assert column.count("Gascon") == column.count("Musketeers") == 1
    ranks = [(one.it, one.until) for one in run.history.tenures("A", "rank")]
    assert ranks == [("Major", "1630-01"), ("Private", "")]


def test_leaving_and_rejoining_in_one_month_is_told_once_for_each_man():
    private = {"regiment": "GAS", "sl": 9}
    run, orders = Run(cast(A=private, B=private)), [o.Resign("regiment"), *weeks(o.Enlist("GAS"))]
    thread, notices = run.month({"A": orders, "B": orders}).split("IN BRIEF")
    assert "prodigal" in run.kinds and "Aubert" in thread
    assert notices.count("Gascon") == 1
    assert re.search("Brissac left the Gascon.*again|lost Brissac and got him back", notices)


def test_an_officer_who_comes_back_to_the_ranks_is_remembered():
    run = Run(cast(A={"regiment": "GAS", "rank": "Maj", "sl": 9}, B={"sl": 15}))
    assert re.search("Major", run.month({"A": [o.Resign("regiment")]}))
    column = run.month({"A": weeks(o.Enlist("GAS"))})
    assert "prodigal" in run.kinds and re.search("January.*Major.*February.*Private", column)


def test_a_long_fall_is_one_story_and_its_end_another():
    run, told = Run(cast(A={"sl": 12}, B={"sl": 20})), []
    for points in (0, 0, 0, 0, 0, 0, 6):
        column = run.month(rulings=(AwardPoints("A", points), AwardPoints("B", 20)))
        told.append({run.issues[-1].digest.angle, *run.kinds} & {"ruin", "slider", "landing"})
        assert "again" not in column
    assert told == [set(), set(), {"ruin"}, set(), set(), set(), {"landing"}]


def test_a_ladys_queue_is_told_once_however_it_grows():
    run, queues = Run(cast(A={}, B={}, C={}, D={})), []
    for suitors in ("ABC", "ABCD", "ABCD", "ABCD", "ABCD", "ABCD"):
        orders = {who: [o.Week(n, o.Court("Margot"))] for n, who in enumerate(suitors, 1)}
        run.month(orders, HOPELESS)
        queues.append("sought" in run.kinds)
    assert queues == [True, False, False, False, False, False]


def test_a_lady_won_back_from_a_third_man_is_not_said_to_leave_the_second():
    run = Run(cast(A={"mistress": "Margot"}, B={}, C={}, D={"sl": 9}))
    run.month({"B": SUIT})
    run.month({"C": SUIT})
    column = run.month({"A": SUIT}, rulings=(AwardPoints("D", 99),))
    assert "won back" in run.kinds and re.search(
        "Brissac.*who lost her this time was Cornet", column
    )


@pytest.mark.parametrize(
    ("last_order", "words"),
    [([], "death of Brissac"), ([o.Resign("club")], "Brissac and Cornet have come off")],
)
def test_a_clubs_thread_counts_a_man_who_died(last_order, words):
    run = Run(cast(A={}, B={"club": RED}, C={"club": RED}))
    orders = {"A": [o.Challenge("B"), *LUNGER], "B": [*STOIC, *last_order], "C": [o.Resign("club")]}
    column = run.month(orders, rulings=(SettleVote(1, True), AwardPoints("C", 5)))
    assert run.world.characters["B"].location is Location.DEAD and words in column


def test_a_climber_needs_three_months_running():
    run, climbs = Run(cast(A={"sl": 2}, B={"sl": 15})), []
    for _ in range(3):
        column = run.month(rulings=(AwardPoints("A", 30),))
        climbs.append("climber" in run.kinds)
    assert climbs == [False, False, True] and re.search("[Ll]evel 5", column)


def test_a_run_at_the_tables_is_counted_across_months():
    run, game = Run(cast(A={"club": RED}, B={})), o.MyClub(gamble=True)
    run.month({"A": weeks(game, game)})
    assert re.search("three times in a row|third win", run.month({"A": weeks(game)}))


@pytest.mark.parametrize("seed", range(2))
def test_no_issue_has_more_than_four_threads_or_repeats_the_last(seed):
    run, last = Run(), set()
    for _, record in months(seed):
        run.publish(record, SOCIETY)
        keys = set(run.issues[-1].history.threads)
        assert len(set(run.kinds)) == len(keys) <= 4 and not keys & last
        last = keys
    assert last


def test_every_thread_has_a_label():
    slots = {slot for slot in standard() if slot.startswith("thread ")}
    stories = {slot for slot in slots if not slot.endswith((" label", " now", " remark"))}
    assert {f"{slot} label" for slot in stories} <= slots


def test_only_a_year_of_pages_is_carried():
    history = History()
    for year in range(1600, 1720):
        history = history.plus(Page(f"{year}-01"))
    assert len(history.pages) == MONTHS_OF_DEEDS + 1


def test_months_published_without_a_history_get_the_same_one_from_their_records(table):
    def pages():
        with table.game() as game:
            load = game.store.documents.load
            return [load(month, "history", Page) for month in ("1630-01", "1630-02")]

    table.play()
    table.play()
    kept = pages()
    with table.game() as game, game.transaction():
        for page in kept:
            game.store.documents.drop(page.month, "history")
    table.play()
    assert pages() == kept and any(kept[-1].tenures.values())
