"""The desk of a game that has ended."""

from tests.table import Table


def test_the_desk_says_that_the_game_has_ended_and_offers_no_deadline(tmp_path, desk):
    table = Table(tmp_path / "game", game='last_month = "1630-01"').begin()
    table.play()
    with desk(table) as page:
        shown = page.inner_text("body")
    assert "The game has ended" in shown and "Take back January 1630" in shown
    assert "Move the deadline" not in shown
