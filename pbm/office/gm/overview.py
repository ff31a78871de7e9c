"""The month at a glance, and what the GM has to do about it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from pbm.common.schedule import DAY
from pbm.office.catching_up import is_behind
from pbm.office.game import Game, State
from pbm.office.letters.held import held_letters, is_join, late_letters
from pbm.office.letters.questions import Question, questions
from pbm.office.month.review import is_stale, publishes_itself
from pbm.office.outbox.bounced import by_fault
from pbm.office.outbox.sending import refused_mail
from pbm.office.roster.next_month import waiting_changes
from pbm.office.society import switching
from pbm.render.pages import Diary
from pbm.rules.characters import Character
from pbm.store.letters import LetterState, StoredLetter
from pbm.store.outbox import Outgoing


class Chore(Struct, frozen=True):
    """One line of the GM's to-do list."""

    kind: str  # A macro of gm/chores.txt.j2.
    text: str
    command: str


class Overview(Struct, frozen=True, kw_only=True):
    """What `pbm status`, the Status mail and each page of the desk say of the month."""

    diary: Diary
    state: State
    paused: bool
    stale: bool
    chores: list[Chore]
    questions: list[Question]
    players: list[Character]
    letters: Counter[str | None]  # How many count for each man this month.
    held_letters: int
    awaiting_word: int  # The held letters that have to do with the game.
    late_letters: int
    unsent: int
    last_run: datetime | None

    @property
    def written(self) -> list[Character]:
        return [man for man in self.players if self.letters[man.id]]

    @property
    def silent(self) -> list[Character]:
        return [man for man in self.players if not self.letters[man.id]]

    def json(self) -> dict[str, object]:
        running = self.state is not State.ENDED
        return {
            "month": self.diary.month,
            "state": self.state,
            "held_letters": self.held_letters,
            "unsent": self.unsent,
            "late_letters": self.late_letters,
            "announcements_deadline": self.diary.announcements.isoformat() if running else None,
            "orders_deadline": self.diary.orders.isoformat() if running else None,
            "paused": self.paused,
            "stale": self.stale,
            "written": [man.id for man in self.written],
            "silent": [man.id for man in self.silent],
            "to_do": [chore.text for chore in self.chores],
        }


def overview(game: Game, *, in_run: bool = False) -> Overview:
    """The state of the month, and the GM's chores.

    With `in_run`, the mail that this run has queued is no chore, since it is about to be sent.
    """
    store, facts = game.store, game.store.facts
    held, late, waiting = held_letters(game), late_letters(game), store.outbox.waiting()
    left_waiting = [mail for mail in waiting if not (in_run and mail.queued == game.now)]
    asked = questions(game)
    chores = [*_chores(game, held, late, left_waiting), *_unanswered(asked)]
    return Overview(
        diary=game.diary,
        state=game.state,
        paused=facts.paused is not None,
        stale=is_stale(game),
        chores=[_chore(game, kind, details) for kind, details in chores],
        questions=asked,
        players=[man for man in game.world.living if man.emails],
        letters=Counter(letter.who for letter in store.letters.applied(game.month.month)),
        held_letters=len(held),
        awaiting_word=sum(not one.unsolicited for one in held),
        late_letters=len(late),
        unsent=len(waiting),
        last_run=facts.last_run and game.local(facts.last_run),
    )


def _chore(game: Game, kind: str, details: dict[str, object]) -> Chore:
    line = game.printer.line("gm/chores.txt.j2", kind, **details)
    text, _, command = line.rpartition(" | ")
    return Chore(kind, text, command)


def _beginnings(game: Game) -> Iterator[tuple[str, dict[str, object]]]:
    if not game.world.characters:
        awaited = game.rules.society.enabled and game.settings.game.open
        yield "no_joiners" if awaited else "no_roster", {}
    for chapter in switching.recent(game):
        if chapter in game.untold_switches:
            yield "switch", {"points": switching.what_changes(game, chapter)}
        else:
            yield "switch", {"points": [switching.headline(game, chapter)]}


def _unanswered(asked: list[Question]) -> Iterator[tuple[str, dict[str, object]]]:
    if men := {one.man.id: one.man for one in asked if not one.answered}:
        yield "questions", {"men": list(men.values())}


def _mail(game: Game, waiting: list[Outgoing]) -> Iterator[tuple[str, dict[str, object]]]:
    if game.store.facts.mail_held:
        yield "mail_held", {"count": len(waiting)}
    elif stuck := [mail for mail in waiting if mail.attempts]:
        yield "stuck", {"count": len(stuck)}
    elif waiting:
        yield "unsent", {"count": len(waiting)}
    refused = refused_mail(game)
    for mails in by_fault(mail for mail in refused if mail.never_left):
        yield "bounced", {"mails": mails}
    if count := sum(not mail.never_left for mail in refused):
        yield "refused", {"count": count}


def _chores(
    game: Game, held: list[StoredLetter], late: list[StoredLetter], waiting: list[Outgoing]
) -> Iterator[tuple[str, dict[str, object]]]:
    facts = game.store.facts
    yield from _beginnings(game)
    if is_behind(game):
        unread = game.store.letters.in_state(LetterState.UNREAD)
        yield "behind", {"month": game.month.month, "unread": len(unread)}
    yield from _mail(game, waiting)
    if facts.last_run is None:
        yield "never_run", {}
    elif facts.outage_since:
        yield "outage", {"since": game.local(facts.outage_since)}
    elif game.now - facts.last_run > DAY:
        yield "not_running", {"since": game.local(facts.last_run)}
    if facts.paused:
        yield "paused", {}
    if letters := [one for one in held if not one.unsolicited]:
        yield "held", {"count": len(letters), "joins": sum(is_join(game, one) for one in letters)}
    if late:
        yield "late", {"letters": late}
    if not game.draft and (changes := waiting_changes(game)):  # A draft lists them itself.
        yield "waiting_changes", {"changes": changes}
    if game.state is State.CLOSED:
        yield "closed", {}
    elif is_stale(game):
        yield "stale", {}
    elif game.draft:
        time = publishes_itself(game)
        yield "draft", {"number": game.draft.number, "publishes": time and game.local(time)}
