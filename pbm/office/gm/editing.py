"""The GM's own words: the editorial, a story retold, a notice to all."""

from msgspec.structs import replace

from pbm.errors import PbmError
from pbm.office.game import Game, derived
from pbm.office.outbox.post import tell_all
from pbm.render.gazette.issue import Issue, Story
from pbm.rules.world import pair
from pbm.store.log import StoredRewrite


def write_editorial(game: Game, text: str) -> None:
    """No text means no editorial."""
    with game.transaction():
        month = game.month
        if _tidied(text) != month.editorial:
            game.store.months.change(month.month, editorial=_tidied(text))
            game.report(f"The GM wrote the editorial for {month.month}.")


def story_of(game: Game, one: str, other: str) -> Story:
    men = pair(game.directory.id_of(one), game.directory.id_of(other))
    if game.draft is None:
        raise PbmError(
            "There is no draft yet, so there is no story to rewrite. Wait for the deadline."
        )
    stories = game.store.documents.load(game.month.month, "issue", Issue).stories
    for story in stories:
        if story.key == " ".join(men):
            his = _rewrite(game, story.key)  # It may be newer than the draft.
            return replace(
                story, headline=his.headline or story.headline, text=his.text or story.text
            )
    keys = ", ".join(story.key.replace(" ", " v ") for story in stories) or "none"
    raise PbmError(f"The draft has no duel between {men[0]} and {men[1]}. Its duels are: {keys}.")


def _rewrite(game: Game, key: str) -> StoredRewrite:
    month = game.month.month
    found = (one for one in game.store.rewrites.of_month(month) if one.key == key)
    return next(found, StoredRewrite(month, key, "", ""))


def rewrite_story(game: Game, one: str, other: str, text: str, headline: str | None = None) -> None:
    """No text gives the story back to the paper. With no headline, any that he gave is kept."""
    with game.transaction():
        month, key = game.month.month, story_of(game, one, other).key
        headline = _rewrite(game, key).headline if headline is None else headline
        game.store.rewrites.put(
            StoredRewrite(month, key, " ".join(headline.split()), _tidied(text))
        )
        game.report(f"The GM rewrote the story of {key}.")


def send_notice(game: Game, text: str, subject: str = "") -> int:
    """Queues it, and returns how many players will get it."""
    if not text.strip():
        raise PbmError("The notice is empty. Write what the players are to be told.")
    with game.transaction():
        batch = f"notice {derived(game.now.isoformat(), subject, text)[:12]}"
        count = tell_all(
            game, "mail/notice", batch, text=_tidied(text), subject=" ".join(subject.split())
        )
        game.report(f"The GM sent a notice to {count} players.")
    return count


def _tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())
