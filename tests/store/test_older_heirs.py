"""Who is still owed an heir in a world that was stored before there were heirs."""

from pbm.common.codec import decode, encode
from pbm.rules.characters import Location
from pbm.rules.court.heirs import awaiting_heirs
from pbm.rules.world import World
from pbm.store.older_documents import updated
from tests.paris import man, paris


def test_only_the_last_of_a_players_dead_men_awaits_an_heir():
    his = ("player@example.org",)
    first = man("A", emails=his, location=Location.DEAD)
    second = man("B", emails=his, location=Location.DEAD, joined="1629-05")
    stored = decode(encode(paris(first, second, man("C", location=Location.DEAD))), dict)
    for one in stored["characters"].values():
        del one["succeeded"]
    world = decode(updated("world", encode(stored)), World)
    assert [one.id for one in awaiting_heirs(world.characters.values())] == ["B", "C"]
