"""Mailing the last issue whole to a player who asks for it."""

from pbm.office.batches import whole_paper_batch
from pbm.office.game import Game
from pbm.office.outbox.post import post
from pbm.render.gazette.editions import whole_paper
from pbm.render.gazette.issue import Issue
from pbm.rules.characters import Character
from pbm.store.letters import StoredLetter
from pbm.store.outbox import Kind


def send_whole_paper(game: Game, stored: StoredLetter, man: Character) -> str | None:
    """Returns the issue's month, or None if there has been no issue.

    The mail is large, so he gets one copy a day however often he asks.
    """
    published = game.store.months.published()
    if not published:
        return None
    last = published[-1]
    issue = game.store.documents.load(last.month, "issue", Issue)
    mail = whole_paper(game.printer, issue, game.diary, address=game.settings.game.address)
    edition = f"{last.corrections} {game.local(stored.arrived).date()}"
    post(game, mail, Kind.NOTICE, whole_paper_batch(last.month), [man], edition=edition)
    return last.month
