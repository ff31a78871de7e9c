"""Where a draft stands: stale, waiting for the GM, or ready to publish."""

from datetime import datetime

from pbm.common.codec import encode
from pbm.common.schedule import DAY, Span
from pbm.office.batches import draft_batch
from pbm.office.game import Game
from pbm.store.outbox import Kind

FIRST_REMINDER, LATER_REMINDERS = 2 * DAY, 7 * DAY


def rule_changes(game: Game) -> str:
    """The settings that a draft depends on, as text, to tell whether they have changed since.

    The standard rules are left out, since an upgrade must not make a draft stale.
    """
    changes = [_sorted(game.settings.rule_changes), game.settings.game.seed]
    # The paper, the reports and their tips speak only of what will come before the end.
    if last_month := game.settings.game.last_month:
        changes.append(last_month)
    return encode(changes).decode()


def _sorted(table: object) -> object:
    return {key: _sorted(table[key]) for key in sorted(table)} if isinstance(table, dict) else table


def is_stale(game: Game) -> bool:
    draft = game.draft
    return draft is not None and (
        draft.revision != game.month.revision
        or draft.rule_changes != rule_changes(game)
        or was_drafted_early(game)
    )


def was_drafted_early(game: Game) -> bool:
    """Whether there is a draft of a month that is still open, as a clock that was ahead leaves."""
    month = game.store.months.current()
    return game.draft is not None and game.now <= month.deadline and not month.corrections


def needs_review(game: Game) -> bool:
    """Whether the GM reviews the draft before it is published.

    A month that the GM took back always waits for him.
    """
    return game.settings.review != "none" or game.month.corrections > 0


def must_wait_for_gm(game: Game) -> bool:
    """Whether the draft may not be published on the GM's silence.

    That is so if he took the month back, or wrote a letter that was held and may be his objection.
    """
    month, gm = game.month, game.gm_mailbox
    return month.corrections > 0 or game.store.letters.any_held(gm, since=month.deadline)


def publishes_itself(game: Game) -> datetime | None:
    """When the draft is published if the GM stays silent, or None if it waits for him.

    The time runs from when the draft was sent to him.
    """
    draft, review = game.draft, game.settings.review
    if draft is None or draft.answered or must_wait_for_gm(game) or not isinstance(review, Span):
        return None
    mails = game.store.outbox.of_batch(draft_batch(draft))
    sent = next((mail.sent for mail in mails if mail.kind is Kind.DRAFT and mail.sent), None)
    return sent and review.after(sent, game.settings.schedule.zone)


def may_publish(game: Game) -> bool:
    draft = game.draft
    if draft is None or is_stale(game):
        return False
    time = publishes_itself(game)
    return draft.approved or not needs_review(game) or (time is not None and game.now >= time)


def next_reminder(game: Game) -> datetime | None:
    """When the GM is next reminded of the draft, if there is one."""
    draft = game.draft
    if draft is None:
        return None
    return draft.made + FIRST_REMINDER + draft.reminders * LATER_REMINDERS


def reminder_is_due(game: Game) -> bool:
    time = next_reminder(game)
    return time is not None and game.now >= time
