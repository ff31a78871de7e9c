import json

from pbm.render import results as shown
from pbm.render.doings import doings
from pbm.render.results import outcome_json
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.honour.events import Duel
from tests.paris import man, paris, play, season
from tests.render.private.telling import PISTOLS, PRINTER, cause, duel, fights, flat
from tests.rules import salon


def results_json(record, state):
    return shown.results_json(record, state, doings(PRINTER, record))


def results_rows(record):
    return shown.results_rows(record, doings(PRINTER, record))


def results_text(printer, record, state):
    return shown.results_text(printer, record, state, doings(printer, record))


def month():
    """A lunges for 20 at action 2, and B gives up at first blood."""
    a, c = man("A", regiment="KM"), man("C", regiment="KM")
    return duel([*fights("L"), o.Seconds(("C",))], fights("X", "FB"), c, a=a)


def test_a_month_as_json():
    results = json.loads(json.dumps(results_json(month(), "draft")))
    assert (results["month"], results["state"]) == ("1630-01", "draft")
    assert results["duels"] == [
        {
            "parties": ["A", "B"], "week": 1, "kind": "arranged",
            "weapons": {"A": "rapier", "B": "rapier"}, "seconds": {"A": ["C"], "B": []},
            "declined": [], "winner": "A", "dead": [], "endurance": {"A": 100, "B": 80},
            "actions": {"A": ["X", "L", "X"], "B": ["X", "X", "Sur"]},
        }
    ]  # fmt: skip
    assert results["characters"]["A"] == {
        "sp": 2, "crowns": 110, "endurance": 100, "strength": 10, "constitution": 10,
        "expertise": dict.fromkeys(SWORDS, 10) | {"rapier": 10.5}, "alive": True, "post": None,
        "sl": 5, "location": "Paris", "title": None, "regiment": "KM", "rank": "Pte",
        "mistress": None, "club": None, "debt": 0, "mentions": 0,
        "office": None, "favours": 0, "renown": 0,
        "weeks": [{"did": "no order", "place": None}] * 4, "opponents": ["B"], "for_gm": [],
    }  # fmt: skip


def test_a_declined_duel_has_no_actions_or_no_shots():
    refuses = [*fights("X"), o.Refuse("A")]
    swords, pistols = (
        outcome_json(duel(fights("L"), refuses, terms=terms).every(Duel)[0].outcome)
        for terms in (None, PISTOLS)
    )
    assert (swords["declined"], swords["actions"]) == (["B"], {"A": [], "B": []})
    assert pistols["shots"] == []
    assert "actions" not in pistols


def test_a_void_challenge_is_left_out():
    world = paris(man("A"), man("B"), man("C", location=Location.DEAD))
    record = play(world, {"A": [o.Challenge("C"), o.Challenge("B")]})
    assert results_json(record, "draft")["challenges"] == [
        {
            "number": 2,
            "challenger": "A",
            "challenged": "B",
            "yes": 0,
            "no": 0,
            "result": "voted down",
        }
    ]


def test_each_pair_is_held_over_or_lapses_once():
    old, new = cause("B", "A", due="1629-08"), cause()
    world = paris(man("A"), man("B", location=Location.FRONT), causes=(old, old, new, new))
    results = results_json(play(world), "published")
    assert (results["held_over"], results["lapsed"]) == ([["A", "B"]], [["B", "A"]])


def test_rows_keep_a_name_as_text_and_a_loss_as_a_number():
    record = duel([o.Refuse("B")], [], a=man("A", name="=1+1"))
    header, *rows = results_rows(record)
    a = dict(zip(header, rows[0], strict=True))
    assert (len(rows), a["name"], a["sp"], a["declined"]) == (2, "=1+1", -3, 1)


def test_the_text():
    text = flat(results_text(PRINTER, month(), "draft"))
    assert "Results of January 1630 (draft)" in text
    assert "A (rapier) v B (rapier), arranged. 3 actions. A won." in text
    assert "A Monsieur A +2 110 100/100" in text


def test_a_season_lists_every_duel():
    for _, record in season("results", months=6):
        results, text = results_json(record, "draft"), results_text(PRINTER, record, "draft")
        assert json.loads(json.dumps(results)) == results
        assert text.count("  Week ") == len(results["duels"]) == len(record.every(Duel))


def test_a_mans_station_as_the_month_ends():
    """2 for his club, 5 as a Musketeer, 1 for an old mention and 7 from the GM make 3 × SL 5."""
    his = man("A", regiment="KM", mistress="Margot", mentions=1, title="Vidame")
    sent = [o.JoinClub(salon.PHILLIPS), o.Borrow(100)]
    record = salon.month(his, salon.soldier("B"), rules=salon.QUIET, sp={"A": 7}, A=sent)
    wanted = {
        "sl": 6, "title": "Vidame", "regiment": "KM", "rank": "Pte", "mistress": "Margot",
        "location": "Paris", "club": "Red Phillips", "debt": 110, "mentions": 1,
    }  # fmt: skip
    header, *rows = results_rows(record)
    a, b = (dict(zip(header, row, strict=True)) for row in rows)
    assert wanted.items() <= results_json(record, "draft")["characters"]["A"].items()
    assert wanted.items() <= a.items()
    assert (b["location"], b["club"], b["debt"]) == ("front", "", 0)
    text = flat(results_text(PRINTER, record, "draft"))
    assert "A 6 5 110 1 Pte KM, Red Phillips, Margot B 5 5 0 0" in text
