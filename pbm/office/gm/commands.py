"""Carrying out one command of a letter from the GM. Each returns what he is told."""

import re

from pbm.errors import PbmError
from pbm.office import roster
from pbm.office.book import book_of
from pbm.office.game import Game
from pbm.office.gm import deadlines, editing, outbox, rulings
from pbm.office.gm.overview import overview
from pbm.office.letters import held
from pbm.office.letters.applying import set_orders
from pbm.office.month import publishing, records
from pbm.office.month.attention import attention
from pbm.orders.gm_commands import COMMANDS, FORMS, PASSAGES, Command
from pbm.render.private.report import sheet_text
from pbm.render.receipt import receipt_mail
from pbm.render.results import results_rows
from pbm.render.wording import counted, when
from pbm.roster.sheets import sheet_in, write_csv
from pbm.rules.months import month_name
from pbm.text import did_you_mean

_NUMBERS = re.compile(r"(?i)(?:(?:letters?|rulings?|no\.?|number) )?#?(\d{1,9})\b[ ,]*(.*)")
_THIS_MONTH = re.compile(r"(?i),? ?\b(?:(?:for|in|into) )?this[ -]month\b")
_CELL = re.compile(r"(?i)(?:^|[ ,]+)(?:(?:with|and) )?(\w+) ?= ?")


def carry_out(game: Game, command: Command) -> str:
    verb, rest = command.verb, command.terse
    if verb in PASSAGES:
        return _passage(game, command)
    if verb == "rule" or verb in FORMS:
        return _rule(game, command)
    match verb:
        case "approve":
            raise PbmError("To publish, Approve must be your first line, with nothing else on it.")
        case "help":
            return game.printer.macro("gm/commands.txt.j2", "listing").strip()
        case "status":
            record = records.resolved(game).record if game.draft else None
            facts = {"overview": overview(game), "topics": attention(game, record)}
            return game.printer.render("gm/status_mail.txt.j2", **facts).strip()
        case "results":
            rows = results_rows(records.resolved(game, rest or None).record)
            return write_csv(rows).replace("\r\n", "\n")
        case "explain":
            return records.explanation(game, records.resolved(game).record, rest)
        case "reopen":
            return f"{month_name(publishing.reopen(game, rest or None))} is taken back."
        case "deadline":
            return _deadline(game, rest)
        case "show" if rest and not _NUMBERS.fullmatch(rest):
            return _man(game, game.directory.id_of(rest))
        case "resend" if not rest:
            return _resend(game, None)
        case "accept" | "reject" | "show" | "undo" | "resend":
            return _numbered(game, verb, rest)
    raise PbmError(f'"{verb}" is not a command.{did_you_mean(verb, COMMANDS)}')


def _rule(game: Game, command: Command) -> str:
    gm_plays = any(man.alive for man in game.households.at(game.settings.game.gm))
    if gm_plays and command.line.lower().startswith("vote:"):
        raise PbmError(
            "That could be your own man's vote, which goes in a reply to his ballot. "
            "To overrule the tally, leave out the colon."
        )
    text, *why = re.split(r"(?i),? +(?:because|--why) +", command.terse, maxsplit=1)
    verb = "" if command.verb == "rule" else command.verb
    ruling = rulings.rule(game, [f"{verb} {text}"], "".join(why))
    return f"That is ruling {ruling.number}, on {month_name(ruling.month)}."


def _man(game: Game, who: str) -> str:
    sheet = sheet_text(game.printer, game.world.characters[who], game.world, game.rules)
    return "\n".join([sheet, *book_of(game).written(who)])


def _numbered(game: Game, verb: str, rest: str) -> str:
    found = _NUMBERS.fullmatch(rest)
    if not found:
        raise PbmError(f'Give its number, as in "{verb.title()} 7".')
    number, more = int(found[1]), found[2]
    if re.match(r"(?i)(and |& )?#?\d", more):
        raise PbmError(f'Give each number a line of its own, as in "{verb.title()} {number}".')
    if verb == "undo":
        return f'The ruling "{rulings.undo(game, number).text}" is undone.'
    if verb == "resend":
        return _resend(game, number)
    if verb == "reject":
        return held.reject(game, number)
    if verb == "show":
        return held.letter_shown(game, number)
    more, this_month = _THIS_MONTH.subn("", more)
    whose, *cells = _CELL.split(more.strip())
    if whose and not whose.lower().startswith("as "):
        raise PbmError('After the number, write only "as WHO", "this month", or cells like sl=3.')
    edits = {column: text.strip('" ') for column, text in zip(cells[::2], cells[1::2], strict=True)}
    who = whose[3:].strip('" ')
    return held.accept(game, number, this_month=bool(this_month), who=who or None, edits=edits)


def _resend(game: Game, number: int | None) -> str:
    return f"Sending {counted(outbox.resend_mail(game, number), 'mail')} again."


def _deadline(game: Game, rest: str) -> str:
    if rest.lower() == "pause":
        deadlines.pause(game)
        return "The clock is stopped, and the players are told."
    if rest.lower() == "resume":
        deadlines.resume(game)
    else:
        deadlines.set_deadline(game, deadlines.read_time(game, rest.removeprefix("set ")))
    return f"Orders close on {when(game.diary.orders)}, and the players are told."


def _passage(game: Game, command: Command) -> str:
    text = "\n".join(command.passage)
    if not command.closed:
        raise PbmError(
            'It has no end, so nothing below it was read. Send it again with "End" on a line '
            "of its own after the text."
        )
    rest, this_month = _THIS_MONTH.subn("", command.terse)
    match command.verb:
        case "editorial":
            editing.write_editorial(game, f"{command.rest}\n{text}")
            return "The editorial is set." if game.month.editorial else "There is no editorial."
        case "notice":
            count = editing.send_notice(game, text or command.rest, command.rest if text else "")
            return f"It goes to {counted(count, 'player')}."
        case "roster":
            month = roster.month_of_effect(game, bool(this_month))
            plan = roster.import_roster(game, sheet_in(text.encode(), "The roster"), month)
            return "\n".join([*plan.warnings, roster.outcome(plan, month)])
        case "orders":
            who = game.directory.id_of(rest.removeprefix("for "))
            receipt = set_orders(game, who, text, bool(this_month))
            if receipt.errors:
                faults = [f'"{one.text}": {one.message}' for one in receipt.errors]
                raise PbmError("\n".join(["Nothing was applied.", *faults]))
            return receipt_mail(game.printer, receipt).text
    return _story(game, command.rest, text)


def _story(game: Game, heading: str, text: str) -> str:
    men, _, headline = heading.partition(":")
    one, other = rulings.two_men(game, men)
    if headline.strip() and not text.strip():
        text = editing.story_of(game, one, other).text
    editing.rewrite_story(game, one, other, text, headline.strip() or None)
    return "The story is yours." if text.strip() else "The story is the paper's again."
