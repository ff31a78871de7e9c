"""One reminder to players before the deadline, and reminders to a GM who has not answered."""

from msgspec.structs import replace

from pbm.office.batches import draft_batch, reminder_batch
from pbm.office.game import Game
from pbm.office.letters.offers import awaiting_yes
from pbm.office.month.forms import FormMaker
from pbm.office.month.review import FIRST_REMINDER, LATER_REMINDERS, publishes_itself
from pbm.office.outbox.post import post, readers
from pbm.render.ballot import Ballots
from pbm.render.mails import write_mail
from pbm.store.outbox import Kind


def remind_players(game: Game) -> None:
    """Reminds each player who has not written, is not ready for a duel, or owes a Yes."""
    month, edition = game.month.month, str(game.month.moves or "")
    with game.transaction():
        game.store.months.change(month, reminded=True)
        wrote = {letter.who for letter in game.store.letters.applied(month)}
        form_maker, reminded = FormMaker(game), 0
        ballots = Ballots(game.printer, form_maker.questions, game.diary)
        for men in readers(game, living=True):
            # At the front he has nothing to write but his votes.
            awaited = [man for man in men if man.in_paris or form_maker.votes(man)]
            silent = [man for man in awaited if man.id not in wrote]
            unprepared = [
                duel for duel in form_maker.duels(men) if duel.uncovered and not duel.away
            ]
            unanswered = awaiting_yes(game, men)
            if silent or unprepared or unanswered:
                forms = form_maker.forms(men)
                living = [man for man in men if man.alive]
                forms = [
                    replace(form, suggested=form_maker.suggested(man))
                    for form, man in zip(forms, living, strict=True)
                ]
                mail = ballots.reminder(silent, unprepared, forms, unanswered)
                post(game, mail, Kind.REMINDER, reminder_batch(month), men, edition=edition)
                reminded += 1
        game.report(f"Reminded {reminded} players of the deadline.")


def remind_gm(game: Game) -> None:
    draft, time = game.draft, publishes_itself(game)
    assert draft
    # After an outage he gets one reminder, and not each that he missed.
    count = (game.now - draft.made - FIRST_REMINDER) // LATER_REMINDERS + 1
    with game.transaction():
        game.store.drafts.change(draft.month, reminders=count)
        mail = write_mail(
            game.printer,
            "gm/reminder",
            month=draft.month,
            made=game.local(draft.made),
            publishes=time and game.local(time),
        )
        post(game, mail, Kind.REMINDER, draft_batch(draft), edition=str(count))
        game.report("Reminded the GM of the draft.")
