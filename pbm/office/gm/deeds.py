"""All that the GM can do to the game. A door builds a deed, and shows its outcome."""

from abc import abstractmethod
from collections.abc import Callable

from msgspec import Struct

from pbm.common.errors import GameFault, PbmError, Unconfirmed
from pbm.common.remedies import Door, Remedy
from pbm.office.game import Game
from pbm.office.gm import deadlines, editing, outbox, rulings, telling
from pbm.office.gm.choosing import Choice
from pbm.office.letters import held
from pbm.office.letters.applying import set_orders
from pbm.office.letters.welcome import renew_password, welcome
from pbm.office.month import publishing
from pbm.office.month.review import is_stale
from pbm.office.roster import changing as roster
from pbm.office.roster.next_month import month_of_effect
from pbm.render.receipt import Receipt, receipt_mail
from pbm.render.wording import counted, when
from pbm.roster.sheets import Sheet
from pbm.rules.months import month_name
from pbm.store.letters import StoredLetter
from pbm.store.log import StoredRuling
from pbm.store.mail_texts import AttachedFile


class Outcome(Struct, frozen=True):
    """What the GM is told of a deed that was carried out."""

    text: str
    then: Remedy | None = None
    mails: bool = False  # It may have queued some.
    warnings: tuple[str, ...] = ()
    receipt: Receipt | None = None
    failures: dict[int, PbmError] = {}  # Of a deed on several letters, by number.
    file: AttachedFile | None = None  # For the answer to his letter.
    listed: tuple[int, ...] = ()  # The numbers of the waiting letters that its text lists.

    @property
    def partial(self) -> bool:
        return bool(self.failures or (self.receipt and self.receipt.errors))

    def at(self, door: Door) -> str:
        told = f"{self.text} {self.then.at(door)}".rstrip() if self.then else self.text
        failed = (f"Not done for letter {n}: {why.at(door)}" for n, why in self.failures.items())
        return "\n".join(filter(None, [*self.warnings, told, *failed]))


class Deed(Struct, frozen=True):
    """One act of the GM's. Men are named as he typed them."""

    @abstractmethod
    def do(self, game: Game) -> Outcome:
        """Carries out the deed, or raises PbmError if it is refused."""


def _redrafted(game: Game, text: str) -> Outcome:
    return Outcome(text, Remedy.RESOLVE if is_stale(game) else None)


def _ruled(game: Game, made: StoredRuling, text: str) -> Outcome:
    if rulings.is_told(game, made):
        return Outcome(f"{text} A notice to both men is queued.", mails=True)
    return _redrafted(game, text)


def _closing(game: Game) -> str:
    diary = game.diary
    if diary.ended:
        return "The game has ended. A later last_month in game.toml, or none, plays on."
    if diary.paused:
        return "The clock is still stopped, and the gazette says so."
    orders, challenges = (
        f"{'close' if time > game.now else 'closed'} on {when(time)}"
        for time in (diary.orders, diary.announcements)
    )
    return f"Orders for {month_name(diary.month)} {orders}.\nChallenges {challenges}."


class Rule(Deed, frozen=True):
    words: tuple[str, ...]
    why: str = ""

    def do(self, game: Game) -> Outcome:
        made = rulings.rule(game, self.words, self.why)
        return _ruled(
            game, made, f"Ruling {made.number}: {made.text}, in {month_name(made.month)}."
        )


class Undo(Deed, frozen=True):
    ruling: int

    def do(self, game: Game) -> Outcome:
        made = rulings.undo(game, self.ruling)
        return _ruled(game, made, f'The ruling "{made.text}" is undone.')


class Approve(Deed, frozen=True):
    seen: tuple[str, int] | None = None  # The month and number of the draft that he read.

    def do(self, game: Game) -> Outcome:
        month = month_name(publishing.approve(game, self.seen))
        then = Remedy.RESUME if game.diary.paused else None
        return Outcome(f"{month} is published.\n{_closing(game)}", then, mails=True)


class Reopen(Deed, frozen=True):
    month: str | None = None

    def do(self, game: Game) -> Outcome:
        month = month_name(publishing.reopen(game, self.month))
        return Outcome(f"{month} is a draft again, to rule on and approve.", Remedy.RESOLVE)


class MoveDeadline(Deed, frozen=True):
    time: str
    sure: bool = False  # Otherwise a move that closes or throws away anything is only described.

    def do(self, game: Game) -> Outcome:
        with game.changing():
            move = deadlines.plan_move(game, deadlines.read_time(game, self.time))
            if move.warnings and not self.sure:
                raise Unconfirmed(move.described(game), Remedy.MOVE_ANYWAY, time=self.time)
            if move.deadline == game.month.deadline and not game.diary.paused:
                return Outcome(f"The deadline is there already.\n{_closing(game)}")
            deadlines.set_deadline(game, move)
        told = f"{_closing(game)}\nA notice to the players is queued."
        return Outcome(told, mails=True, warnings=move.warnings)


class Pause(Deed, frozen=True):
    def do(self, game: Game) -> Outcome:
        deadlines.pause(game)
        return Outcome(
            "The clock is stopped, and a notice to the players is queued.",
            Remedy.RESUME,
            mails=True,
        )


class Resume(Deed, frozen=True):
    def do(self, game: Game) -> Outcome:
        deadlines.resume(game)
        return Outcome(f"{_closing(game)}\nA notice to the players is queued.", mails=True)


class WriteEditorial(Deed, frozen=True):
    text: str

    def do(self, game: Game) -> Outcome:
        editing.write_editorial(game, self.text)
        told = "The editorial is set." if self.text.strip() else "There is no editorial."
        return _redrafted(game, told)


class RewriteStory(Deed, frozen=True):
    """Replaces a duel's story or headline with the GM's own.

    None leaves a part as it is, and an empty text gives it back to the paper.
    """

    one: str
    other: str
    text: str | None = None
    headline: str | None = None

    def do(self, game: Game) -> Outcome:
        his = editing.rewrite_story(game, self.one, self.other, self.text, self.headline)
        story, headline = ("yours" if part else "the paper's" for part in (his.text, his.headline))
        return _redrafted(game, f"The story is {story}, and its headline is {headline}.")


class SendNotice(Deed, frozen=True):
    text: str
    subject: str = ""

    def do(self, game: Game) -> Outcome:
        count = editing.send_notice(game, self.text, self.subject)
        missed = ", ".join(map(game.name, telling.with_mail_off(game)))
        warning = f'"Mail: off" keeps the notice from {missed}. "Tell" reaches a man all the same.'
        return Outcome(
            f"The notice is queued for {counted(count, 'player')}.",
            mails=True,
            warnings=(warning,) if missed else (),
        )


class Tell(Deed, frozen=True):
    who: str
    text: str
    in_report: bool = False

    def do(self, game: Game) -> Outcome:
        who, month = game.directory.id_of(self.who), month_name(game.month.month)
        if not self.in_report:
            telling.tell(game, who, self.text)
            return Outcome(f"Your words are queued for the player of {game.name(who)}.", mails=True)
        telling.tell_in_report(game, who, self.text)
        told = f"Your words are in the report of {game.name(who)} for {month}."
        if who in telling.with_mail_off(game):
            told += ' He has "Mail: off", so they are mailed by themselves when it is published.'
        return _redrafted(game, told)


class Untell(Deed, frozen=True):
    who: str

    def do(self, game: Game) -> Outcome:
        who = game.directory.id_of(self.who)
        telling.clear_report(game, who)
        return _redrafted(game, f"The report of {game.name(who)} has no words of yours.")


class Accept(Deed, frozen=True):
    letter: int
    this_month: bool = False
    who: str | None = None
    cells: dict[str, str] = {}

    def do(self, game: Game) -> Outcome:
        told = held.accept(
            game, self.letter, this_month=self.this_month, who=self.who, edits=self.cells
        )
        return Outcome(told, mails=True)


class Reject(Deed, frozen=True):
    letter: int

    def do(self, game: Game) -> Outcome:
        late = any(one.number == self.letter for one in held.late_letters(game))
        return Outcome(held.reject(game, self.letter), mails=late)


class AcceptSeveral(Deed, frozen=True):
    letters: Choice
    this_month: bool = False

    def do(self, game: Game) -> Outcome:
        waiting = held.awaiting_word(game) + (held.late_letters(game) if self.this_month else [])
        return _each(game, self.letters, waiting, lambda number: Accept(number, self.this_month))


class RejectSeveral(Deed, frozen=True):
    letters: Choice

    def do(self, game: Game) -> Outcome:
        return _each(game, self.letters, held.held_letters(game), Reject)


def _each(
    game: Game, choice: Choice, waiting: list[StoredLetter], deed: Callable[[int], Deed]
) -> Outcome:
    """Does a deed for each chosen letter. One that is refused does not stop the others."""
    numbers, left = choice.among(game, waiting)
    told, failures, mails = [], {}, False
    with game.changing():
        for number in numbers:
            try:
                outcome = deed(number).do(game)
            except GameFault:
                raise
            except PbmError as error:
                failures[number] = error
            else:
                told.append(outcome.text)
                mails |= outcome.mails
    return Outcome(
        "\n".join([*told, *left.lines]), mails=mails, failures=failures, listed=left.listed
    )


class SetOrders(Deed, frozen=True):
    """Gives orders on a man's behalf.

    As in the man's own letter, a good order stands though its neighbour is bad.
    """

    who: str
    text: str
    this_month: bool = False

    def do(self, game: Game) -> Outcome:
        receipt = set_orders(game, game.directory.id_of(self.who), self.text, self.this_month)
        mail = receipt_mail(game.printer, receipt)
        return Outcome(f"{mail.subject}\n\n{mail.text}", mails=True, receipt=receipt)


class ImportRoster(Deed, frozen=True):
    sheet: Sheet
    this_month: bool = False
    dry_run: bool = False

    def do(self, game: Game) -> Outcome:
        with game.changing():
            month = month_of_effect(game, self.this_month)
            plan = roster.import_roster(game, self.sheet, month, dry_run=self.dry_run)
        told = roster.outcome(plan, month, self.dry_run)
        return Outcome(told, mails=not self.dry_run, warnings=tuple(plan.warnings))


class RenewPassword(Deed, frozen=True):
    who: str | None  # None for every player.

    def do(self, game: Game) -> Outcome:
        with game.transaction():
            players = [man.id for man in game.world.living if man.emails]
            men = [game.directory.id_of(self.who)] if self.who else players
            for who in men:
                renew_password(game, who)
            welcome(game)
        told = (f"A new password is queued for {game.name(who)}." for who in men)
        return Outcome("\n".join(told), mails=True)


class ReleaseMail(Deed, frozen=True):
    def do(self, game: Game) -> Outcome:
        return Outcome(f"Released {counted(outbox.release_mail(game), 'mail')}.", mails=True)


class ResendMail(Deed, frozen=True):
    mail: int | None = None  # None for all that was refused.

    def do(self, game: Game) -> Outcome:
        count = outbox.resend_mail(game, self.mail)
        return Outcome(f"Sending {counted(count, 'mail')} again.", mails=True)


class DropMail(Deed, frozen=True):
    mail: int | None = None  # None for all that waits, or after a restore for its duplicates.
    sure: bool = True  # Otherwise dropping them all is only described.

    def do(self, game: Game) -> Outcome:
        restored = game.store.facts.mail_held
        if self.mail is None and not self.sure:
            raise Unconfirmed(_what_dropping_does(game))
        told = f"Dropped {counted(outbox.drop_mail(game, self.mail), 'mail')}."
        if self.mail is None and restored and (kept := game.store.outbox.waiting()):
            told += f"\nThe next run sends {counted(len(kept), 'mail')}, which may be new."
        return Outcome(told)


def _what_dropping_does(game: Game) -> str:
    dropped, waiting = len(outbox.droppable(game)), len(game.store.outbox.waiting())
    if game.store.facts.mail_held:
        return (
            f"Nothing is dropped yet. This drops {counted(dropped, 'duplicate')} of mail that has "
            f"gone, and lets the next run send {counted(waiting - dropped, 'other mail')}."
        )
    return f"Nothing is dropped yet. This drops {counted(dropped, 'mail')} that nobody has had."
