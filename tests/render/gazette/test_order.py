"""A reader can tell which duel came first."""

from pbm.rules.honour.events import Duel
from pbm.rules.world import pair
from tests.render.gazette.newsroom import issue, year


def test_a_story_names_its_week_and_after_the_lead_a_mans_duels_come_in_turn():
    followed = 0
    for record in year(1)[:6]:
        duels = {" ".join(pair(*duel.parties)): duel for duel in record.every(Duel)}
        stories = [story for story in issue(record).stories if not story.brief]
        for story in stories:
            nth = ("first", "second", "third", "fourth")[duels[story.key].week - 1]
            assert f"{nth} week" in story.text.split("\n\n")[0]
        for who in record.before.characters:
            his = [story.key for story in stories[1:] if who in duels[story.key].parties]
            assert his == [key for key in duels if key in his]
            followed += len(his) > 1
    assert followed
