"""Starting a society game, and switching society on or off in a running one."""

import re
import tomllib

import pytest
from werkzeug.test import Client

from pbm.common.errors import PbmError
from pbm.desk.app import desk_app
from pbm.house_rules import house_rules
from tests.table import GM, MEN, Table, command, day

FRIENDS = "name,email\nJean Valcourt,jv@example.org\nJules Vidal,vidal@example.org\n"
ON = "[rules.society]\nenabled = true\n"
MISFITS = """\
id,sl,crowns,title,mistress,regiment,rank
AV,5,200,Vidame,Margot,KM,Colonel
CF,5,200,,Margot,KM,Colonel
DL,5,9,,,,
FP,1,200,,,,
"""


def switch_on(table):
    table.change_settings("[rules.swords]", f"{ON}[rules.swords]")


def society(tmp_path, **options):
    table = Table(tmp_path / "game", **options)
    table.pbm("init", table.folder, "--society", "--roster", table.file(FRIENDS, "friends.csv"))
    assert [mail.kind for mail in table.run()] == ["welcome", "welcome"]
    return table


def test_with_no_roster_it_is_open(tmp_path):
    assert "Join: " in command("init", tmp_path / "new", "--society").stdout
    settings = tomllib.loads((tmp_path / "new/game.toml").read_text())
    assert settings["game"]["open"] is settings["rules"]["society"]["enabled"] is True


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "ending",
    [
        "# the last word",
        "[rules.society]\nenabled = false # for now\nrise = 4\n",
        "[rules.society.ladies]\nNinon = { sl = 8 }\n",
        "[rules]\nsociety.rise = 4\n",
        "[rules]\nsociety = { rise = 4 }\n",
    ],
)
def test_settings_that_are_there_gain_only_the_switch(tmp_path, ending, newline):
    table = Table(tmp_path / "game")
    path = table.folder / "game.toml"
    before = path.read_text() + ending
    path.write_text(before, newline=newline)
    table.pbm("init", table.folder, "--society")
    wanted, text = tomllib.loads(before), path.read_bytes().decode()
    wanted["rules"].setdefault("society", {})["enabled"] = True
    wanted["rules"]["court"] = {"enabled": True}
    assert tomllib.loads(text) == wanted
    assert text.startswith(before.partition("hit_max")[0].replace("\n", newline))
    assert text.count("#") == before.count("#")


def test_settings_from_a_word_processor_are_switched_too(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings('seed = "table"', "seed\u00a0= “table”")
    table.change_settings("[inbox]", "[rules.society.ladies]\nZélie = { sl = 6 }\n[inbox]")
    table.pbm("init", table.folder, "--society")
    with table.game() as game:
        assert (game.rules.society.enabled, game.settings.game.seed) == (True, "table")


def test_a_failed_start_leaves_his_settings_as_they_were(tmp_path):
    table = Table(tmp_path / "game")
    before = (table.folder / "game.toml").read_bytes()
    roster = table.file("name,email\nJean,nowhere")
    table.pbm("init", table.folder, "--society", "--roster", roster, status=1)
    assert (table.folder / "game.toml").read_bytes() == before


def test_men_accepted_together_are_welcomed_together(tmp_path):
    table = society(tmp_path, game="open = true\nnewcomer = { crowns = 77 }")
    names = {"a@example.org": "Aubin Tessier", "b@example.org": "Ulric Hamel"}
    for address, name in names.items():
        table.write(address, f"Join: {name}")
    (notice,) = table.run()
    assert "new: AT" in table.pbm("letters", "accept", 1)
    table.write(GM, "Accept 2 sl=6", reply=notice)
    table.run()
    assert "Ulric Hamel" in table.last("welcome", "a@example.org").words
    assert "Aubin Tessier" in table.last("welcome", "b@example.org").words
    with table.game() as game:
        he = game.world.characters["UHA"]
    assert (he.sl, he.crowns, he.joined) == (6, 77, None)


def test_men_added_at_the_desk_are_welcomed_by_the_next_run(tmp_path):
    table = society(tmp_path)
    client = Client(desk_app(table.folder, table.now, "key"))
    token = re.search(r'name="token" value="(.+?)"', client.get("/key/roster").text)[1]

    def add(name, email):
        form = {"token": token, "cell name": name, "cell email": email, "cell id": ""}
        return client.post("/key/roster/men", data=form, follow_redirects=True).text

    assert "The next run sends the welcomes" in add("Aubin Tessier", "a@example.org")
    assert "new: ORE" in add("Odon Rey", "b@example.org")
    assert "Jean Valcourt already" in add("Jean Valcourt", "jv@example.org")
    assert len(table.run()) == 2
    assert "Odon Rey" in table.last("welcome", "a@example.org").words


def test_a_dry_run_shows_the_man_who_joins_a_running_game(tmp_path):
    table = society(tmp_path)
    table.draft()
    longer = table.file(FRIENDS + "Jacques Vernet,vernet@example.org")
    shown = table.pbm("roster", "import", longer, "--dry-run").splitlines()[0]
    assert shown.startswith("new: JV3, Jacques Vernet")
    assert table.pbm("roster", "import", longer).splitlines()[0] == shown
    assert "changes nothing" in table.pbm("roster", "import", longer)
    assert "already" in table.pbm("roster", "import", longer, "--this-month", status=1)
    table.pbm("approve")
    with table.game() as game:
        assert [one.joined for one in game.world.living] == [None, None, "1630-02"]


def test_switching_on_says_once_what_it_will_change(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.pbm("roster", "import", table.file(MISFITS))
    switch_on(table)
    said = [table.pbm("status"), table.pbm("doctor")]
    mails = table.run()
    assert sorted(mail.to[:2] for mail in mails) == sorted(["gm", *map(str.lower, MEN)])
    for text in (*said, table.last("notice", GM).text):
        words = " ".join(text.split())
        assert "January 1630 is the first month with it" in words
        assert "DL cannot pay support" in words  # 9 crowns, and SL 5 costs 10.
        assert "With no orders, DL and ER would fall" in words  # Regiments keep up the rest.
        assert "Vidame (AV)" in words
        assert "Margot is the mistress of AV and CF" in words
        assert "lacks Agathe." in words
        assert "room for 1 at the rank of Colonel, and has AV and CF" in words
        assert "Clubs turn away" in words
    assert "toady to" in table.last("notice", "AV").text
    assert table.run() == []
    assert "Society is switched on" in table.pbm("status")
    table.play()
    assert "Society" not in table.pbm("status") + table.pbm("doctor")


def test_a_draft_is_made_again_and_each_switch_is_told(tmp_path):
    table = Table(tmp_path / "game").begin()
    assert table.draft()["characters"]["DL"]["crowns"] == 200
    switch_on(table)
    table.run(day(27))
    assert "Its draft is made again" in table.last("notice", GM).words
    assert table.json("results")["characters"]["DL"]["crowns"] == 190  # Support, at SL 5.
    table.change_settings(ON, "")
    table.run()
    assert "first month without it" in table.last("notice", GM).words
    assert len(table.mails("notice", "DL")) == 2
    assert table.json("results")["characters"]["DL"]["crowns"] == 200


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"enabled": "yes"}, "enabled"),
        ({"stake_chance": 45}, "stake_chance"),
        ({"interest": -0.1}, "interest"),
        ({"court_min": 0.95}, "court_min"),
        ({"court_cost": 0}, "court_cost"),
        ({"stay": 3}, "stay"),
        ({"grand_support": 1}, "grand_support"),
        ({"host_within": 7}, "host_within"),
        ({"loan": 10**12}, "loan"),
        ({"loan_months": 0}, "loan_months"),
        ({"birth_dice": 100, "birth_sides": 100}, "birth_dice"),
        ({"low_place": "Hunter's"}, "low_place"),
        ({"low_place": "the court"}, "low_place"),
        ({"royal_court": "Versailles"}, "royal_court"),
        ({"fathers": {"1": {"name": " "}}}, "fathers.1"),
        ({"fathers": {"1": {"sl": 1000}}}, "fathers.1.sl"),
        ({"titles": {"Vidame": {"sl": 13, "sp": 1, "pension": 1}}}, "Vidame"),
        ({"ladies": {"Zoé": {"sl": 3}, "Zoe": {"sl": 4}}}, "Zo"),
        ({"ladies": {"None": {"sl": 3}}}, "None"),
        ({"ladies": {"A: B": {"sl": 3}}}, "A: B"),
        ({"ladies": {"Ninon": {"sl": 0}}}, "Ninon"),
        ({"ladies": {"Ninon": {"rich": True}}}, "Ninon"),
        ({"clubs": {"White's": {"dues": 1, "sp": 1}}}, "White's"),
        ({"clubs": {"Hunter's": {"regiments": ["XX"]}}}, "XX"),
        ({"commissions": {"Pte": {"sl": 1, "price": 1}}}, "Pte"),
        ({"conduct": {"steady": {"death": 2}}}, "death"),
        ({"conduct": {"rash": {"death": 0.5}}}, "rash"),
    ],
)
def test_nonsense_is_refused_by_its_key(changes, key):
    with pytest.raises(PbmError, match=key):
        house_rules({"society": {"enabled": True} | changes})
