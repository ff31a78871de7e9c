"""Announcing the month's challenges, and giving notice of its duels (3.4, 4.6)."""

from collections.abc import Iterator

from pbm.common.codec import encode
from pbm.common.progress import counting
from pbm.office.batches import ballot_batch
from pbm.office.game import Game
from pbm.office.letters.offers import awaiting_yes
from pbm.office.month.forms import FormMaker, leading_causes
from pbm.office.order_book import order_book_of
from pbm.office.outbox.post import post, readers
from pbm.render.ballot import Ballots
from pbm.rules.duelling.arms import Weapon
from pbm.rules.orders import Terms
from pbm.store.log import Announcement
from pbm.store.outbox import Kind, MailState


def send_ballot(game: Game) -> None:
    """Queues the month's ballot for the players.

    A second goes if the GM lets in a challenge after the first, and there is still time.
    """
    month, store = game.month, game.store
    with game.transaction():
        store.months.change(month.month, balloted=month.revision)
        earlier = store.announcements.of_month(month.month)
        batch = ballot_batch(month.month, len({one.batch for one in earlier}) + 1)
        news = list(_unannounced(game, earlier, batch))
        if not news:
            return
        for announcement in news:
            store.announcements.put(announcement)
        form_maker, to_all = FormMaker(game), any(one.number for one in news)
        parties = {who for one in news for who in (one.challenger, one.challenged)}
        ballots = Ballots(game.printer, form_maker.questions, game.diary)
        for men in counting(list(readers(game, living=True)), "Writing ballots"):
            if to_all or any(man.id in parties for man in men):
                mail = ballots.ballot(
                    form_maker.duels(men),
                    form_maker.forms(men),
                    awaiting_yes(game, men),
                    again=bool(earlier),
                )
                post(game, mail, Kind.BALLOT, batch, men)
        game.report(f"The ballot for {month.month} announces {len(news)} quarrels.")


def recall_ballot(game: Game) -> None:
    """Records again a ballot that went in time, but whose record was lost with the database."""
    outbox, month = game.store.outbox, game.month
    with game.transaction():
        send_ballot(game)
        for mail in outbox.of_batch(ballot_batch(month.month, 1)):
            outbox.change(mail.id, queued=month.announcements)
            outbox.close(mail, MailState.DROPPED)


def _unannounced(game: Game, earlier: list[Announcement], batch: str) -> Iterator[Announcement]:
    book, men = order_book_of(game), game.world.characters
    quarrels: list[tuple[str, str, int | None, Terms, Weapon | None]] = [
        (one.challenger, one.challenged, one.number, one.terms, one.sword)
        for one in book.docket.challenges
        if not one.late and men[one.challenger].alive and men[one.challenged].alive
    ]
    quarrels += [
        (one.holder, one.against, None, one.terms, one.sword) for one in leading_causes(game)
    ]
    for who, whom, number, terms, sword in quarrels:
        if not any(one.prints(who, whom, number, terms) for one in earlier):
            yield Announcement(
                month=book.month,
                batch=batch,
                challenger=who,
                challenged=whom,
                number=number,
                sword=sword or book.orders(who).default_weapon(men[who], game.rules),
                terms=encode(terms).decode(),
            )
