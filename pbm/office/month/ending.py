"""The game's last month: finding its winner, telling the players of it, and playing on."""

from pbm.office.batches import playing_on_batch
from pbm.office.game import Game
from pbm.office.month.forms import FormMaker, leading_causes
from pbm.office.outbox.post import tell_all
from pbm.render.gazette.digest import Digest
from pbm.render.gazette.finale import Finale
from pbm.rules.court.calendar import occasion_in
from pbm.rules.events import Record
from pbm.rules.months import year_of
from pbm.rules.victory import winner


def finale_of(game: Game, record: Record) -> Finale | None:
    """What the gazette needs to end the game, if this is the record of its last month."""
    if not game.in_last_month:
        return None
    load, year = game.store.documents.load, year_of(record.month)
    months = [one.month for one in game.store.months.published()]
    this_year = (load(month, "record", Record) for month in months if year_of(month) == year)
    return Finale(
        winner(record, this_year, game.rules, lambda who: game.seed("winner", record.month, who)),
        [load(month, "digest", Digest) for month in months],
    )


def announce_last_month(game: Game) -> None:
    """Tells the players that `last_month` has changed. A game that had ended opens again."""
    last_month = game.settings.game.last_month
    with game.transaction():
        if game.store.facts.ended:
            _play_on(game)
        else:
            batch = f"last month {last_month} {game.now.isoformat()}"
            tell_all(game, "mail/last_month", batch, diary=game.diary)
        game.store.note(last_month_told=last_month)
        game.report(f"Told the players that the last month is now {last_month or 'not fixed'}.")


def _play_on(game: Game) -> None:
    """Starts the clock again, and announces all that the last issue did not (3.4, 20.3, 21.1)."""
    store, month, world = game.store, game.month, game.world
    store.months.change(month.month, announcements=month.announcements, deadline=month.deadline)
    store.note(ended=False)
    tell_all(
        game,
        "mail/playing_on",
        playing_on_batch(store.months.published()[-1]),
        edition=game.now.isoformat(),
        diary=game.diary,
        men=world.characters,
        questions=FormMaker(game, with_causes=False).questions,
        causes=leading_causes(game),
        matters=world.matters,
        occasion=occasion_in(month.month, game.rules),
        engagement=world.engagement,
    )
