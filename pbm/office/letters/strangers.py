"""Letters from strangers who show no sign of playing. Most are spam, and cost the GM one line."""

from datetime import timedelta

from pbm.common.schedule import DAY
from pbm.office.game import Game
from pbm.store.letters import LetterState

LISTED_FOR = timedelta(days=31)


def sort_out_strangers(game: Game) -> None:
    """Tells the GM of new letters from strangers once a day, and takes old ones off his lists."""
    store, facts, letters = game.store, game.store.facts, game.store.letters.unsolicited()
    told = facts.strangers_told and game.now - DAY < facts.strangers_told <= game.now
    new = [] if told else [one for one in letters if (one.number or 0) > facts.strangers_told_to]
    old = [one for one in letters if game.now - one.arrived > LISTED_FOR]
    if not (new or old):
        return
    from pbm.office.outbox.post import alert  # Late: an idle run needs no templates.

    with game.transaction():
        if new:
            alert(game, "strangers", naming=new, letters=new)
            store.note(strangers_told=game.now, strangers_told_to=max(n.number or 0 for n in new))
        for one in old:
            store.letters.change(one.id, state=LetterState.IGNORED, detail="a stranger's, and old")
