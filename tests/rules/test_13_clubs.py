import pytest

from pbm.rules import orders as o
from pbm.rules.society.events import Gambled, WentOut
from tests.paris import man
from tests.rules.salon import (
    FROG,
    GABLES,
    PHILLIPS,
    QUIET,
    accounts,
    crowd,
    earned,
    idled,
    month,
    society,
    soldier,
    weeks,
)
from tests.rules.scenes import duels, held, sheet

AT_HOME, TOADY = weeks(o.MyClub()), weeks(o.Toady("H"))


def host(sl=5, **rest):
    return man("H", sl=sl, club=FROG, **rest)


def outings(record, who="A"):
    return [event.place for event in record.every(WentOut) if event.who == who]


@pytest.mark.parametrize(
    ("club", "sl", "dues", "sp"),
    [(PHILLIPS, 3, 5, 2), (FROG, 5, 10, 3), (GABLES, 7, 15, 4), ("Hunter's", 9, 20, 6),
     ("Bothwell's", 12, 30, 8)],
)  # fmt: skip
def test_13_1_terms_dues_and_sp(club, sl, dues, sp):
    men = man("A", sl=sl), man("B", sl=sl - 1), man("C", sl=sl, crowns=dues - 1)
    record = month(*men, **{who: [o.JoinClub(club)] for who in "ABC"})
    assert [sheet(record, who).club for who in "ABC"] == [club, None, None]
    assert (accounts(record)["dues"], earned(record)) == (-dues, {"club": sp})


@pytest.mark.parametrize(("regiment", "taken"), [("DG", 1), ("QOC", 1), ("KM", 0), (None, 0)])
def test_13_1_the_horse_guards_go_by_regiment(regiment, taken):
    record = month(man("A", sl=1, regiment=regiment), A=[o.JoinClub("the Horse Guards")])
    assert (accounts(record).get("dues", 0), earned(record).get("club", 0)) == (
        -15 * taken,
        4 * taken,
    )


@pytest.mark.parametrize(
    ("crowns", "order", "club", "dues"),
    [
        (100, o.JoinClub(FROG), FROG, -10), (10, o.JoinClub(FROG), FROG, -10),
        (9, o.JoinClub(FROG), PHILLIPS, -5), (100, o.JoinClub(GABLES), PHILLIPS, -5),
        (100, o.JoinClub(PHILLIPS), PHILLIPS, -5), (100, o.Resign("club"), None, None),
        (4, o.Live(False), None, None),
    ],
)  # fmt: skip
def test_13_1_changing_and_leaving(crowns, order, club, dues):
    record = month(man("A", club=PHILLIPS, crowns=crowns), A=[order])
    assert (sheet(record).club, accounts(record).get("dues")) == (club, dues)
    assert earned(record).get("club") == {FROG: 3, PHILLIPS: 2}.get(club)


@pytest.mark.parametrize(("club", "sp"), [("Bothwell's", 8), ("the Horse Guards", 4)])
def test_13_1_he_stays_a_member_and_at_the_front_neither_pays_nor_earns(club, sp):
    record = month(man("A", club=club), soldier("B", club=club, crowns=0), rules=QUIET)
    assert (sheet(record).club, sheet(record, "B").club) == (club, club)
    assert (earned(record), earned(record, "B")) == ({"club": sp}, {})


@pytest.mark.parametrize(
    ("his", "activity", "place", "cost", "sp"),
    [
        ({}, o.Visit("the theatre"), "the theatre", 5, 1),
        ({}, o.Carouse(), "the bawdyhouse", 5, 1),
        ({"club": FROG}, o.Carouse(), FROG, 5, 1),
        ({"club": FROG}, o.MyClub(), FROG, 5, 1),
        ({"club": FROG}, o.Visit(FROG), FROG, 5, 1),
        ({"club": FROG}, o.Visit(PHILLIPS), None, 0, 0),
        ({}, o.MyClub(), None, 0, 0),
        ({"sl": 9}, o.Visit("the court"), None, 0, 0),
        ({"sl": 10}, o.Visit("the court"), "the court", 20, 2),
        ({"title": "Vidame"}, o.Visit("the court"), "the court", 10, 2),
        ({"crowns": 4}, o.Visit("the theatre"), "the theatre", 0, 0),
        ({"crowns": 19, "sl": 10}, o.Visit("the court"), "the court", 0, 0),
    ],
)
def test_13_2_getting_in_and_drinking(his, activity, place, cost, sp):
    record = month(man("A", **his), A=weeks(activity))
    assert (outings(record), len(idled(record))) == (([place], 0) if place else ([], 1))
    assert (accounts(record).get("drink", 0), earned(record).get("drank", 0)) == (-cost, sp)


@pytest.mark.parametrize("activity", [o.Visit(FROG), o.Pastime("sing", FROG)])
@pytest.mark.parametrize("club", [FROG, None])
def test_13_2_a_man_turned_away_meets_nobody(club, activity):
    record = month(
        host(regiment="KM"), man("A", regiment="CG", club=club), H=AT_HOME, A=weeks(activity)
    )
    assert bool(duels(record) or held(record)) == bool(club)


@pytest.mark.parametrize(
    ("gap", "guest", "his"),
    [(-2, 0, 1), (0, 0, 1), (1, 1, 1), (2, 1, 1), (3, 2, 1), (4, 2, 0), (6, 3, 0), (7, 4, -1),
     (12, 4, -1)],
)  # fmt: skip
def test_13_3_what_guest_and_host_gain(gap, guest, his):
    record = month(host(5 + gap), man("A"), H=[*AT_HOME, o.Guests(from_sl=1)], A=TOADY)
    assert record.status_points() == {"A": 1 + guest, "H": 3 + 1 + his}
    assert (outings(record), accounts(record)["drink"]) == ([FROG], -5)


@pytest.mark.parametrize(("changes", "most"), [({}, 3), ({"host_most": 4}, 4)])
def test_13_3_the_host_gains_three_at_most_and_then_loses(changes, most):
    guests = [*crowd(5, sl=9), man("X", sl=1), man("Y", sl=2)]
    sent = {one.id: TOADY for one in guests}
    record = month(
        host(9), *guests, H=[*AT_HOME, o.Guests(from_sl=1)], rules=society(**changes), **sent
    )
    assert record.status_points()["H"] == 3 + 1 + most - 2


@pytest.mark.parametrize(
    ("his", "guests", "received"),
    [
        ({"sl": 4}, None, True), ({"sl": 3}, None, False), ({"regiment": "CG"}, None, False),
        ({"regiment": "CG", "sl": 1}, o.Guests(("A",)), True), ({}, o.Guests(("B",)), False),
        ({}, o.Guests(), False), ({}, o.Guests(from_sl=5), True), ({}, o.Guests(from_sl=6), False),
    ],
)  # fmt: skip
def test_13_3_whom_he_is_willing_to_receive(his, guests, received):
    sent = [*AT_HOME, guests] if guests else AT_HOME
    record = month(host(10, regiment="KM"), man("A", **his), man("B"), H=sent, A=TOADY)
    assert (bool(outings(record)), bool(idled(record))) == (received, not received)


@pytest.mark.parametrize(
    ("order", "received"),
    [
        (o.Week(1, o.Carouse()), True), (o.Week(1, o.Visit(FROG)), True),
        (o.FallbackWeek(1, o.MyClub()), True), (o.Week(1, o.VisitMistress(), o.MyClub()), True),
        (o.Week(2, o.MyClub()), False), (o.Week(1, o.Visit("the theatre")), False),
        (o.Week(1, o.Toady("B")), False), (o.Week(1, o.Toady("A"), o.MyClub()), False),
    ],
)  # fmt: skip
def test_13_3_he_receives_at_his_own_club_unless_he_toadies(order, received):
    record = month(host(), man("A"), man("B", club=FROG), H=[order], A=TOADY, B=AT_HOME)
    assert bool(outings(record)) == received


@pytest.mark.parametrize(("club", "went"), [(FROG, [FROG]), (GABLES, ["the bawdyhouse"])])
def test_13_3_a_club_named_must_be_the_hosts_or_he_does_otherwise(club, went):
    record = month(host(), man("A"), H=AT_HOME, A=[o.Week(1, o.Toady("H", club), o.Carouse())])
    assert outings(record) == went


def test_13_3_fellow_members_gain_nothing_by_each_other():
    record = month(host(8), man("A", club=FROG), H=AT_HOME, A=AT_HOME)
    assert record.status_points() == {"A": 4, "H": 4}


@pytest.mark.parametrize(
    ("chance", "crowns", "activity", "stake", "sp"),
    [
        (1, 65, o.MyClub(True), 50, 2), (0, 65, o.MyClub(True), -50, -1),
        (1, 64, o.MyClub(True), None, None), (1, 65, o.Toady("H", gamble=True), 50, 2),
        (1, 65, o.Visit("the theatre", True), None, None), (1, 65, o.MyClub(), None, None),
    ],
)  # fmt: skip
def test_13_4_gambling_is_at_a_club_after_drinking(chance, crowns, activity, stake, sp):
    men, rules = (host(), man("A", club=FROG, crowns=crowns)), society(stake_chance=chance)
    record = month(*men, rules=rules, H=AT_HOME, A=weeks(activity))
    assert (accounts(record).get("stake"), earned(record).get("gambled")) == (stake, sp)


def test_13_4_he_wins_45_times_in_100_and_each_week_has_its_own_dice():
    men = crowd(300, club=FROG, crowns=999)
    games = month(*men, **{one.id: weeks(*[o.MyClub(True)] * 4) for one in men}).every(Gambled)
    assert sum(game.won for game in games) == pytest.approx(540, abs=50)
    assert len({(game.who, game.won) for game in games}) > 500
