"""The names of the batches in which mail is queued."""

from pbm.store.months import Draft, Month

TROUBLE = "trouble"  # It tells the GM of a lasting fault, and no hold keeps it back.
ALERTS = "alerts"


def gazette_batch(month: str) -> str:
    return f"gazette {month}"


def playing_on_batch(last: Month) -> str:
    """For the notice that announces whatever this month's issue left out as the game's last."""
    return f"playing on {last.month} {last.corrections}"


def whole_paper_batch(month: str) -> str:
    return f"whole paper {month}"


def ballot_batch(month: str, number: int) -> str:
    return f"ballot {month} {number}"


def reminder_batch(month: str) -> str:
    return f"reminder {month}"


def draft_batch(draft: Draft) -> str:
    return f"draft {draft.month} {draft.number}"


def is_of_draft(batch: str) -> bool:
    return batch.startswith("draft ")


def deadline_batch(month: str, move: int) -> str:
    return f"deadline {month} {move}"


def welcome_batch(who: str) -> str:
    return f"welcome {who}"


def word_batch(who: str) -> str:
    return f"word {who}"


def question_batch(who: str, letter: int) -> str:
    return f"question {who} {letter}"


def question_of_batch(batch: str) -> tuple[str, int] | None:
    """The man and the letter that a question's batch is about, or None for any other batch."""
    match batch.split():
        case ["question", who, letter]:
            return who, int(letter)
    return None


def post_batch(name: str) -> str:
    """For a letter from one player to another, or the news that one was carried."""
    return f"post {name}"


def is_of_post(batch: str) -> bool:
    return batch.startswith(post_batch(""))
