"""The GM's own words: the editorial, a story retold, a notice to all."""

from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.office.game import Game, keyed_hash
from pbm.office.month.drafting import issue_of
from pbm.office.month.review import is_stale
from pbm.office.outbox.post import tell_all
from pbm.render.gazette.issue import Issue
from pbm.render.gazette.news import Story
from pbm.rules.events import Record
from pbm.rules.world import pair
from pbm.store.log import StoredRewrite


def write_editorial(game: Game, text: str) -> None:
    """Sets this month's editorial. An empty text removes it."""
    with game.transaction():
        month = game.month
        if tidied(text) != month.editorial:
            game.store.months.change(month.month, editorial=tidied(text))
            game.report(f"The GM wrote the editorial for {month.month}.")


def story_of(game: Game, one: str, other: str) -> Story:
    """A duel's story, with whatever the GM has rewritten, even since the draft."""
    story = _papers_own(game, one, other)
    his = rewrite_of(game, story.key)
    return replace(story, headline=his.headline or story.headline, text=his.text or story.text)


def _papers_own(game: Game, one: str, other: str) -> Story:
    men, month = pair(game.directory.id_of(one), game.directory.id_of(other)), game.month.month
    if game.draft is None:
        raise PbmError(
            "There is no draft yet, so there is no story to rewrite. Wait for the deadline."
        )
    key, load = " ".join(men), game.store.documents.load
    his = rewrite_of(game, key)
    if is_stale(game) or his.text or his.headline:  # The stored issue may hold his words instead.
        stories = issue_of(game, load(month, "record", Record), {}).stories
    else:
        stories = load(month, "issue", Issue).stories
    if found := next((story for story in stories if story.key == key), None):
        return found
    keys = ", ".join(story.key.replace(" ", " v ") for story in stories) or "none"
    raise PbmError(f"The draft has no duel between {men[0]} and {men[1]}. Its duels are: {keys}.")


def rewrite_of(game: Game, key: str) -> StoredRewrite:
    """The GM's own headline and text for a story. A part that is empty is the paper's."""
    month = game.month.month
    found = (one for one in game.store.rewrites.of_month(month) if one.key == key)
    return next(found, StoredRewrite(month, key, "", ""))


def rewrite_story(
    game: Game, one: str, other: str, text: str | None, headline: str | None
) -> StoredRewrite:
    """Stores the GM's own text or headline for a duel.

    None leaves a part as it is. An empty text, or the paper's own, gives it back to the paper.
    """
    with game.transaction():
        own = _papers_own(game, one, other)
        was = his = rewrite_of(game, own.key)
        if text is not None:
            his = replace(his, text="" if text.split() == own.text.split() else tidied(text))
        if headline is not None:
            words = headline.split()
            his = replace(his, headline="" if words == own.headline.split() else " ".join(words))
        if his != was:
            game.store.rewrites.put(his)
            game.report(f"The GM rewrote the story of {own.key}.")
    return his


def send_notice(game: Game, text: str, subject: str = "") -> int:
    """Queues a notice to the players, and returns how many will get it."""
    if not text.strip():
        raise PbmError("The notice is empty. Write what the players are to be told.")
    with game.transaction():
        batch = f"notice {keyed_hash(game.now.isoformat(), subject, text)[:12]}"
        count = tell_all(
            game, "mail/notice", batch, text=tidied(text), subject=" ".join(subject.split())
        )
        game.report(f"The GM sent a notice to {count} players.")
    return count


def tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())
