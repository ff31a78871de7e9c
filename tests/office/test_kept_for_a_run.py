"""What a run works out once is worked out again when its grounds change."""

from pbm.office.passwords import MASK, masker, replace_password
from pbm.office.society.prospects import prospects_of
from pbm.rules.orders import Rest, Week
from tests.table import Table


def test_a_new_password_is_masked_at_once(tmp_path):
    with Table(tmp_path / "game").begin().game() as game:
        assert masker(game)("secret-of-av, plum-tart-9") == f"{MASK}, plum-tart-9"
        replace_password(game, game.world.characters["AV"], "plum-tart-9")
        assert masker(game)("secret-of-av, plum-tart-9") == f"secret-of-av, {MASK}"


def test_a_forecast_follows_his_orders(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("hit_min = 1\nhit_max = 1", "[rules.society]\nenabled = true")
    with table.begin().game() as game:
        supposed = [[], [Week(1, Rest())], []]
        free_weeks = [prospects_of(game, "AV", orders).it.free_weeks for orders in supposed]
    assert free_weeks == [4, 3, 4]
