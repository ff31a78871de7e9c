"""Whatever a man is told of a month after the game's last, he is told that the game ends first."""

from tests.table import Table

ENDS = "The game ends before then, with"


def begin(folder, last_month, more=""):
    society = "[rules.society]\nenabled = true\n" + more
    return Table(folder / "game", game=f'last_month = "{last_month}"', limits=society).begin()


def test_a_loan_that_falls_due_after_the_end(tmp_path):
    table = begin(tmp_path, "1630-05")
    due = f"June 1630. {ENDS} May 1630."  # The sixth month, counting January (17.2).
    assert f"falls due in {due}" in table.ask("AV", "Borrow: 100").words
    table.play()
    report = table.last("gazette", "AV").words
    assert f"pay back 110 by the end of {due}" in report
    assert f"110 crowns, due in {due}" in report and f"falls due in {due}" in report
    assert f"110 crowns, due in {due}" in table.ask("AV", "Status").words


def test_a_loan_that_falls_due_in_the_last_month_is_owed_like_any_other(tmp_path):
    table = begin(tmp_path, "1630-06")
    receipt = table.ask("AV", "Borrow: 100").words
    assert "falls due in June 1630." in receipt and ENDS not in receipt


def test_a_duel_or_a_term_at_the_front_that_the_game_will_not_reach(tmp_path):
    table = begin(tmp_path, "1630-01")
    table.pbm("rule", "cause", "AV", "BM")
    table.play({"CF": "Volunteer: 2 months"})
    report = table.last("gazette", "AV").words
    assert f"would be due in February 1630. {ENDS} January 1630." in report
    assert "you may name its terms" not in report and "It lapses" not in report
    assert f"until the end of March 1630. {ENDS}" in table.last("gazette", "CF").words


def test_a_petition_that_the_king_will_never_decide(tmp_path):
    table = begin(tmp_path, "1630-01", "[rules.court]\nenabled = true\n")
    table.play({"AV": "Petition: Master of the Revels"})
    assert "but the game ends before the King can decide it" in table.last("gazette", "AV").words
