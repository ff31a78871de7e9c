"""Switching the court on and off in a running game."""

import tomllib

from tests.store.test_formats import opened
from tests.table import GM, Table, command, day

SOCIETY, COURT = "[rules.society]\nenabled = true\n", "[rules.court]\nenabled = true\n"
DIRECTOR = "Director of the Fencing Schools"


def test_init_writes_both_switches_and_tells_of_neither(tmp_path):
    command("init", tmp_path / "new", "--society")
    rules = tomllib.loads((tmp_path / "new/game.toml").read_text())["rules"]
    assert rules == {"society": {"enabled": True}, "court": {"enabled": True}}
    table = Table(tmp_path / "game")
    table.pbm("init", table.folder, "--society")
    assert table.run() == table.run() == []


def test_a_game_of_the_last_release_gains_the_court_in_its_second_year(tmp_path):
    """Version 0.1.0 played this game for 13 months, with society and a GM's column "Office".

    AV is Director, and BM's "Office" is Taster.
    """
    table = opened(tmp_path, "second-year.zip")
    table.now, table.month = day(1, month=14), 14
    assert table.run() == []
    before = table.play()["characters"]["AV"]
    assert (before["post"], before["office"], before["favours"]) == ("director", None, 0)
    assert "Taster" in table.pbm("roster", "export")

    table.change_settings(SOCIETY, SOCIETY + COURT)
    assert "rename yours" in table.pbm("status", status=1)
    table.change_settings('["Office"]', "[]")
    said = table.pbm("doctor")
    assert sorted(mail.to[:2] for mail in table.run()) == ["av", "bm", "gm"]
    for text in (said, table.last("notice", GM).text):
        words = " ".join(text.split())
        assert "The court is switched on. March 1631 is the first month with it." in words
        assert "AV holds the Director's post as an office, to the end of February 1632" in words
    assert "Petition: OFFICE" in table.last("notice", "BM").text
    assert table.run() == []

    after = table.play()["characters"]["AV"]
    assert (after["office"], after["favours"]) == (DIRECTOR, 1)
    # His allowance and his office's pay, less support.
    assert after["crowns"] - before["crowns"] == 200 + 40 - 2 * before["sl"]
    assert "switched" not in table.pbm("doctor")


def test_switched_off_it_is_told_once_and_keeps_what_each_man_had(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("[rules.swords]", f"{SOCIETY}{COURT}[rules.swords]")
    table.begin()
    table.pbm("roster", "import", table.file("id,office,favours,allowance\nDL,Revels,3,0"))
    table.change_settings(COURT, "")
    table.run()
    assert table.run() == []
    assert "DL will have no pay or SP from office" in table.last("notice", GM).words
    (notice,) = table.mails("notice", "DL")
    assert "the rules of the court no longer apply" in notice.subject
    man = table.play()["characters"]["DL"]
    assert (man["crowns"], man["favours"]) == (190, 3)  # Support at SL 5, and no salary.
