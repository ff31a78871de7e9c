"""How long each player has sent nothing."""

from bisect import bisect_left
from functools import cache

from pbm.office.game import Game
from pbm.rules.events import Record
from pbm.rules.world import World


def months_silent(game: Game, record: Record) -> dict[str, int]:
    """For each player's man, the months running, up to this one, that had no letter of his.

    The count begins when he came to Paris. A man who serves a term has no need to write.
    """
    store = game.store
    players = [
        man.id
        for man in record.after.living
        if man.emails and not record.before.characters[man.id].serves_until
    ]
    past = [one.month for one in store.months.published() if one.month < record.month]
    last_wrote = _last_wrote(game, [*past, record.month], set(players))

    @cache
    def men_in(month: str) -> set[str]:
        return set(store.documents.load(month, "world", World).characters)

    def count(who: str) -> int:
        since = [month for month in past if month > last_wrote.get(who, "")]
        # Nobody is taken off the roster, so few worlds need be read to find his first.
        before_he_came = bisect_left(since, True, key=lambda month: who in men_in(month))
        return len(since) - before_he_came + 1

    return {who: 0 if last_wrote.get(who) == record.month else count(who) for who in players}


def _last_wrote(game: Game, months: list[str], men: set[str]) -> dict[str, str]:
    """The latest of `months` with a letter of each man's, if any has one."""
    found: dict[str, str] = {}
    for month in reversed(months):
        for letter in game.store.letters.applied(month):
            if letter.who in men:
                found.setdefault(letter.who, month)
        if len(found) == len(men):
            break
    return found
