"""Undoing what a clock that was ahead has left in the game."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from msgspec.structs import replace

from pbm.common.errors import GameFault
from pbm.common.schedule import CLOCK_JUMP, DAY, REMINDER, Deadlines
from pbm.office.batches import deadline_batch, draft_batch, gazette_batch, reminder_batch
from pbm.office.game import Game
from pbm.office.gm.deadlines import plan_move, set_deadline
from pbm.office.letters.held import late_letters, take_in_late_letters
from pbm.office.month.review import was_drafted_early
from pbm.office.outbox.post import raise_alert
from pbm.office.outbox.sending import expire_old_drafts
from pbm.render.wording import when
from pbm.rules.orders import Entry
from pbm.rules.world import World
from pbm.store.months import Month, Stage
from pbm.store.outbox import MailState

CLOCK_SLACK = timedelta(minutes=5)  # Between this machine and a mail server.


def check_clock(game: Game) -> None:
    """Raises if the game's own history shows that it is today's clock that is behind."""
    facts, now = game.store.facts, game.now
    reading = f"This machine's clock reads {when(game.local(now))}"
    remedy = "Nothing was changed. Set the clock, and let it keep time by NTP."
    if now + CLOCK_SLACK < facts.began:
        raise GameFault(
            f"{reading}, which is before the game began, on {when(game.local(facts.began))}. "
            f"{remedy} If it is right, the game was made under a wrong clock and would read no "
            "letter until then: use `pbm roster export`, and `pbm init` in a new folder."
        )
    # A clock that leapt ahead left a gap in the game's mail. One that has fallen back finds none.
    last_run = facts.last_run or now
    if last_run > now + CLOCK_JUMP and game.store.times.mail_was_made(
        now + CLOCK_SLACK, now + CLOCK_JUMP
    ):
        raise GameFault(
            f"{reading}, but the game was played on from that time until "
            f"{when(game.local(last_run))}. {remedy}"
        )


def recover_clock(game: Game) -> None:
    """Mends what a clock that was far ahead left in the game, and tells the GM.

    A month that was published stays published.
    """
    check_clock(game)
    store, last_run = game.store, game.store.facts.last_run
    wrong = store.times.after(game.now + CLOCK_SLACK)
    readings = [time for time in (*wrong, last_run) if time and _is_ahead(game, time)]
    if not readings:
        return
    with game.transaction():
        last_sure = store.times.latest(game.now + CLOCK_SLACK) or store.facts.began
        # All that is told by a wrong time is found before the times are corrected.
        far_off = _far_off(game, min(readings))
        _alert(game, "found", reading=game.local(max(readings)), now=game.local(game.now))
        if published := [one.month for one in store.months.published() if _was_early(game, one)]:
            _alert(game, "published", months=published)
        _mend_facts(game)
        _mend_draft(game)
        if game.month.reminded and game.now < game.month.deadline - REMINDER:
            _remind_again(game)
        _mend_times(game, wrong, last_sure)
        for month, deadlines in far_off:
            _mend_deadlines(game, month, deadlines)
        if not game.draft:
            take_in_late_letters(game)


def undo_early_steps(game: Game) -> None:
    """After a clock that was up to a month ahead, takes back what it did before its time.

    So small a gap may as well be today's clock running behind. Letters therefore keep their dates,
    and nothing is done here that the next runs would not do again on the right day.
    """
    store, month, now = game.store, game.month, game.now
    reading = store.facts.last_run or now
    found: list[tuple[str, dict[str, object]]] = []
    if published := [
        one.month for one in store.months.published() if now <= one.deadline < reading
    ]:
        found.append(("published", {"months": published}))
    if game.draft and was_drafted_early(game):
        reading = max(reading, game.draft.made)
        store.drafts.remove(month.month)
        expire_old_drafts(game)
        found.append(("dropped", {"month": month.month}))
    if month.balloted is not None and now <= month.announcements:
        store.months.change(month.month, balloted=None)
        if store.announcements.of_month(month.month):
            found.append(("balloted", {"closes": game.local(month.announcements)}))
    reminders = store.outbox.of_batch(reminder_batch(month.month))
    if month.reminded and now < month.deadline - REMINDER:
        _remind_again(game)
        if reminders:
            found.append(("reminded", {}))
    if ahead := [one.number for one in late_letters(game) if _is_ahead(game, one.arrived)]:
        found.append(("dated_ahead", {"numbers": ahead}))
    _date_mail_today(game)
    _mend_facts(game)
    if found:
        _alert(game, "found", reading=game.local(reading), now=game.local(now))
    for macro, details in found:
        _alert(game, macro, **details)


def _remind_again(game: Game) -> None:
    store, month = game.store, game.month
    # The count of moves names the reminder, so the true one is not taken for a repeat.
    store.months.change(month.month, reminded=False, moves=month.moves + 1)
    for mail in store.outbox.of_batch(reminder_batch(month.month)):
        if mail.state is MailState.WAITING:
            store.outbox.close(mail, MailState.EXPIRED)


def _date_mail_today(game: Game) -> None:
    """Gives today's date to mail that was stamped as sent in the future.

    The date decides who was told in time (3.4).
    """
    for mail in game.store.outbox.sent_after(game.now):
        game.store.outbox.change(mail.id, sent=game.now)


def _is_ahead(game: Game, time: datetime | None) -> bool:
    return time is not None and time > game.now + CLOCK_SLACK


def _was_early(game: Game, published: Month) -> bool:
    mails = game.store.outbox.of_batch(gazette_batch(published.month))
    return any(_is_ahead(game, mail.queued) for mail in mails)


def _far_off(game: Game, leap: datetime) -> list[tuple[Month, Deadlines]]:
    """The months whose deadlines were counted from the wrong clock, each with the right ones."""
    found, since = [], game.now
    for month in game.store.months.all():
        due, _ = game.settings.schedule.opening(since, since)
        told = game.store.outbox.of_batch(deadline_batch(month.month, month.moves))
        chosen = any(not _is_ahead(game, mail.queued) for mail in told)  # By the GM, beforehand.
        deadline = month.deadline
        if deadline > due.orders and deadline >= leap and not chosen:
            if month.state is Stage.PUBLISHED or month.corrections:  # It is over, and stays so.
                due = Deadlines(game.now, game.now)
            found.append((month, due))
            deadline = due.orders
        since = max(since, deadline)
    return found


def _mend_facts(game: Game) -> None:
    store, facts = game.store, game.store.facts
    for name in ("last_run", "paused"):
        if _is_ahead(game, getattr(facts, name)):
            store.note(**{name: game.now})
    for name in ("read_to", "outage_since", "outage_told"):
        if _is_ahead(game, getattr(facts, name)):
            store.note(**{name: None})
    if _is_ahead(game, facts.paused):
        _alert(game, "paused")


def _mend_draft(game: Game) -> None:
    store, month, draft = game.store, game.month, game.draft
    if draft is None:
        return
    if not _is_ahead(game, draft.made):
        for mail in store.outbox.of_batch(draft_batch(draft)):
            if _is_ahead(game, mail.sent):  # The GM gets his whole time for review.
                store.outbox.change(mail.id, sent=game.now)
    elif month.corrections:  # Without a draft it might open again, to players who have read it.
        store.drafts.change(month.month, revision=-1)  # It is stale.
        _alert(game, "redrafted", month=month.month)
    else:
        store.drafts.remove(month.month)
        is_open = game.now <= month.deadline
        _alert(game, "dropped" if is_open else "redrafted", month=month.month)


def _mend_times(game: Game, wrong: list[datetime], last_sure: datetime) -> None:
    """Moves the wrong times to just after the last one that is sure.

    They keep their order, and come before any letter that is still to be fetched.
    """
    store = game.store
    right = {time: last_sure + n * timedelta.resolution for n, time in enumerate(wrong, 1)}
    if letters := sum(one.arrived in right for one in store.letters.all()):
        _alert(game, "letters", count=letters, time=game.local(last_sure))
    store.times.correct(right)
    for month in store.months.all()[-2:]:  # No earlier one can be played again.
        _mend_carried(game, month.month, right)
    for mail in store.outbox.waiting():
        if mail.next_try and mail.next_try > game.now + DAY:
            store.outbox.change(mail.id, next_try=game.now)


def _mend_carried(game: Game, month: str, right: Mapping[datetime, datetime]) -> None:
    """Mends the times in the orders, causes and challenges that a month has from the one before."""
    documents = game.store.documents
    entries = documents.load(month, "standing", list[Entry])
    mended = [replace(one, arrived=right.get(one.arrived, one.arrived)) for one in entries]
    documents.save(month, "standing", mended)
    world = documents.load(month, "world", World)
    causes = (
        replace(one, named=one.named and right.get(one.named, one.named)) for one in world.causes
    )
    held = (replace(one, arrived=right.get(one.arrived, one.arrived)) for one in world.challenges)
    documents.save(month, "world", replace(world, causes=tuple(causes), challenges=tuple(held)))


def _mend_deadlines(game: Game, month: Month, due: Deadlines) -> None:
    store, paused = game.store, game.store.facts.paused
    store.months.change(
        month.month, announcements=due.announcements, deadline=due.orders, reminded=False
    )
    if month.state is Stage.PUBLISHED or month.corrections:
        return
    if month.state is Stage.CURRENT:  # One that waits is announced by the corrected gazette.
        set_deadline(game, plan_move(game, due.orders))
        store.note(paused=paused and game.now)
    was, deadline = game.local(month.deadline), game.local(due.orders)
    told = month.state is Stage.CURRENT
    _alert(game, "deadline", month=month.month, was=was, deadline=deadline, told=told)


def _alert(game: Game, macro: str, **details: object) -> None:
    raise_alert(game, game.printer.line("gm/clock.txt.j2", macro, **details))
