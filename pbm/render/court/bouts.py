"""A tournament bout as one of the two men saw it. He learns no more than in a duel (1.3)."""

from pbm.render.private.order_wording import Speller
from pbm.render.private.seen import SeenFight, swordplay_of
from pbm.rules.court.tournament_events import Fenced


class SeenBout(SeenFight, frozen=True, kw_only=True):
    round: int
    rounds: int
    level: bool
    tired: bool


def seen_bout(bout: Fenced, who: str, speller: Speller) -> SeenBout:
    me, him = sorted(bout.outcome.sides, key=lambda side: side.who != who)
    assert me.fencing
    assert him.fencing
    return SeenBout(
        week=bout.week,
        other=him.who,
        fought=True,
        won=bout.winner == who,
        end=me.end,
        his_end=him.end,
        strength=me.strength,
        his_strength=him.strength,
        full=me.full,
        before=me.before,
        after=me.after,
        swordplay=swordplay_of(me, me.fencing, him.fencing, speller),
        shooting=None,
        round=bout.round,
        rounds=bout.rounds,
        level=bout.level,
        tired=bout.tired,
    )
