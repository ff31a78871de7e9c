"""What the GM is shown of the lines that were not read."""

from pbm.store.asides import LEFT_OVER
from tests.table import Table


def test_a_lone_idle_word_is_not_kept_for_the_gm(tmp_path):
    table = Table(tmp_path / "game").begin()
    kept = ["Lovely weather here in Leeds.", "Platform 9.", "Sell my mare."]
    table.ask("AV", "\n\n".join(["OK.", "Week 1: rest", "Bananas.", "Hmm?", "J-P", *kept]))
    with table.game() as game:
        assert [one.text for one in game.store.asides.of_month("1630-01", *LEFT_OVER)] == kept
