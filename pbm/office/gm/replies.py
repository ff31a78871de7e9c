"""Answering the GM's replies: approving the draft, and the rest of his desk by mail."""

import re

from msgspec import Struct

from pbm.common.errors import GameFault, PbmError
from pbm.common.remedies import Door
from pbm.mail.letter import Letter
from pbm.office.batches import draft_batch, is_of_draft, question_of_batch
from pbm.office.game import Game
from pbm.office.gm.choosing import NoneCovered
from pbm.office.letters.questions import say_not_sent, send_back
from pbm.office.month.review import is_stale
from pbm.office.outbox.post import answers_left, post
from pbm.orders.gm_commands import FORMS, Command, commands_in, ends, is_approval, without_in_report
from pbm.render.mails import write_mail
from pbm.rules.months import month_name
from pbm.store.letters import StoredLetter
from pbm.store.mail_texts import AttachedFile
from pbm.store.outbox import Kind, Outgoing

_ON_THE_MONTH = ("rule", "editorial", "story", *FORMS)
_PHONE_SIGNATURE = re.compile(r"(?i)sent from |get outlook ")
_LEFT_OUT = (
    "The lines that begin there were left out of your text, because they look like a quoted mail. "
    'To include them, send the text again without the ">" marks.'
)
_MOST_LEFT_OUT = 5  # Places that one answer names.


class Reply(Struct, frozen=True):
    """What the GM is told of one of his commands."""

    line: str
    answer: str
    done: bool
    verb: str
    partial: bool = False
    file: AttachedFile | None = None
    listed: tuple[int, ...] = ()  # The numbers of the waiting letters that the answer lists.


class _TellHeading(Struct, frozen=True):
    """What stands before the colon in "Tell Fabre in report: ..."."""

    who: str
    in_report: bool


def obey_gm(game: Game, stored: StoredLetter, letter: Letter, answered: Outgoing) -> None:
    # References may run on past the mail that he answers, and he may approve only what he saw.
    if letter.in_reply_to:
        answered = game.store.outbox.with_id(letter.in_reply_to[0]) or answered
    lines = letter.body.own.strip().splitlines()
    if question := question_of_batch(answered.batch):
        if stray := _words_for_another(game, lines, question[0]):
            why = write_mail(game.printer, "gm/mixed_answer", line=stray)
            say_not_sent(game, stored, letter, answered, why)
        else:
            send_back(game, stored, letter, answered)
        return
    approves = bool(lines) and is_approval(lines[0])
    found = list(commands_in(lines[1:] if approves else lines, game.is_man))
    replies = [_obey(game, command, answered) for command in found if command.verb]
    replies += [
        Reply(f"Line {line} of your letter", _LEFT_OUT, done=False, verb="", partial=True)
        for line in letter.body.left_out[:_MOST_LEFT_OUT]
    ]
    if letter.cut:
        rest = "Your letter is too long, and the rest was not read. Send that in another."
        replies.append(Reply(lines[-1][:80] if lines else "", rest, done=False, verb=""))
    draft = game.draft
    verdict = _verdict(game, answered, replies) if approves else ""
    to_draft = draft is not None and answered.batch == draft_batch(draft)
    if draft and to_draft:
        game.store.drafts.change(draft.month, approved=verdict == "approved", answered=True)
    approval = " He approves." if verdict == "approved" else ""
    game.report(f"Letter {stored.number} was the GM's.{approval}")
    if answers_left(game, game.settings.game.gm) <= 0:
        return
    # An answer about a draft stands for that draft, so that he can approve by replying to it.
    stands_for_draft = to_draft and not is_stale(game) and verdict != "approved"
    mail = write_mail(
        game.printer,
        "gm/answer",
        verdict=verdict,
        replies=replies,
        unread=_unread(game, letter, found),
        month=game.month.month,
        stale=is_stale(game),
        draft=draft,
        stands_for_draft=stands_for_draft,
    )
    batch = answered.batch if stands_for_draft else "gm"
    files = list(dict.fromkeys(one.file for one in replies if one.file))
    listed = [number for one in replies for number in one.listed]
    post(
        game,
        mail,
        Kind.NOTICE,
        batch,
        edition=stored.digest,
        answering=letter,
        files=files,
        letters=listed,
    )


def _unread(game: Game, letter: Letter, found: list[Command]) -> list[str]:
    """The lines that were not read as commands, and any command that he typed in his signature."""
    prose = [one.line for one in found if not one.verb and not _PHONE_SIGNATURE.match(one.line)]
    signature = commands_in(letter.body.signature.splitlines(), game.is_man)
    return prose + [one.line for one in signature if one.verb]


def _words_for_another(game: Game, lines: list[str], asker: str) -> str | None:
    """The line that opens a whole `Tell` to some other man, in his answer to a question."""
    last_end = max((at for at, line in enumerate(lines) if ends("tell", line)), default=0)
    for line in lines[:last_end]:
        command = next(commands_in([line], game.is_man), None)
        if command and command.verb == "tell":
            men = game.directory.fitting(_heading_of_tell(command).who)
            if men and asker not in men:
                return command.line
    return None


def _heading_of_tell(command: Command) -> _TellHeading:
    heading, _, _ = command.terse.partition(":")
    return _TellHeading(*without_in_report(heading))


def _verdict(game: Game, answered: Outgoing, replies: list[Reply]) -> str:
    """What comes of the GM's approval: "approved", or the name of the reason why not.

    The game publishes the draft that he saw, and no other.
    """
    draft = game.draft
    if draft is None:
        return "no_draft"
    if is_stale(game):
        return "stale"
    if answered.batch != draft_batch(draft):
        return "other_draft"
    # A notice is no part of the draft, and an office's mail may end with "Notice: confidential".
    return "approved" if all(one.done or one.verb == "notice" for one in replies) else "failed"


def _obey(game: Game, command: Command, answered: Outgoing) -> Reply:
    from pbm.office.gm.commands import carry_out  # Late: it needs the whole office.

    try:
        _check_month(game, command, answered)
        with game.transaction():
            outcome = carry_out(game, command, answered)
    except GameFault:
        raise
    except NoneCovered as error:
        refusal = error.at(Door.MAIL)
        return Reply(command.line, refusal, done=False, verb=command.verb, listed=error.listed)
    except PbmError as error:
        # A failed notice does not stop Approve, but a ruling that it has swallowed must.
        verb = "" if command.swallowed else command.verb
        return Reply(command.line, error.at(Door.MAIL), done=False, verb=verb)
    return Reply(
        command.line,
        outcome.at(Door.MAIL),
        done=not outcome.partial,
        verb=command.verb,
        partial=outcome.partial,
        file=outcome.file,
        listed=outcome.listed,
    )


def _check_month(game: Game, command: Command, answered: Outgoing) -> None:
    """Raises if the command was meant for a month that has since been published."""
    month = game.month.month
    in_report = command.verb == "tell" and _heading_of_tell(command).in_report
    if (
        (command.verb in _ON_THE_MONTH or in_report)
        and is_of_draft(answered.batch)
        and answered.month < month
    ):
        raise PbmError(
            f"You replied to a draft of {month_name(answered.month)}, which is published. To "
            f'change that month, write "Reopen" above this line. If you meant {month_name(month)}, '
            "send it again in reply to this mail."
        )
