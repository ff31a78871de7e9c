"""The mail door: one command of the GM's letter, as a deed or as a look-up."""

from pbm.common.errors import PbmError
from pbm.common.text import did_you_mean
from pbm.office.game import Game
from pbm.office.gm import deadlines, deeds, rulings
from pbm.office.gm.choosing import choice_in
from pbm.office.gm.overview import overview
from pbm.office.letters import held
from pbm.office.month import records
from pbm.office.month.attention import attention, letters_listed
from pbm.office.order_book import order_book_of
from pbm.orders import gm_commands as language
from pbm.orders.gm_commands import COMMANDS, FORMS, PASSAGES, Command
from pbm.render.private.report import sheet_text
from pbm.roster.sheets import sheet_in
from pbm.rules.months import month_name
from pbm.store.mail_texts import AttachedFile
from pbm.store.outbox import Outgoing


def carry_out(game: Game, command: Command, answered: Outgoing) -> deeds.Outcome:
    if command.verb == "results":
        return _results(game, command.terse or None)
    if command.verb == "status":
        return _status(game)
    found = _look_up(game, command)
    return _deed(game, command, answered).do(game) if found is None else deeds.Outcome(found)


def _status(game: Game) -> deeds.Outcome:
    record = records.resolved(game).record if game.draft else None
    facts = {"overview": overview(game, in_run=True), "topics": attention(game, record)}
    text = game.printer.render("gm/status_mail.txt.j2", **facts).strip()
    return deeds.Outcome(text, listed=tuple(letters_listed(game)))


def _results(game: Game, month: str | None) -> deeds.Outcome:
    record = records.resolved(game, month).record
    # Without the byte-order mark, Excel garbles accents.
    text, name = "\ufeff" + records.results_csv(game, record), f"results-{record.month}.csv"
    told = f"The results of {month_name(record.month)} are attached, as {name}."
    return deeds.Outcome(told, file=AttachedFile(name, "text/csv", text))


def _look_up(game: Game, command: Command) -> str | None:
    rest = command.terse
    match command.verb:
        case "help":
            return game.printer.macro("gm/commands.txt.j2", "listing").strip()
        case "explain":
            return records.explanation(game, records.resolved(game).record, rest)
        case "show" if rest and not language.is_numbered(rest):
            who = game.directory.id_of(rest)
            sheet = sheet_text(game.printer, game.world.characters[who], game.world, game.rules)
            return "\n".join([sheet, *order_book_of(game).written(who)])
        case "show":
            return held.letter_shown(game, command.number)
    return None


def _deed(game: Game, command: Command, answered: Outgoing) -> deeds.Deed:
    verb, rest = command.verb, command.terse
    if verb in PASSAGES:
        return _passage(game, command)
    if verb == "rule" or verb in FORMS:
        return _ruling(game, command)
    match verb:
        case "approve":
            raise PbmError("To publish, Approve must be your first line, with nothing else on it.")
        case "reopen":
            return deeds.Reopen(rest or None)
        case "deadline" if rest.lower() == "pause":
            return deeds.Pause()
        case "deadline" if rest.lower() == "resume":
            return deeds.Resume()
        case "deadline":
            return _move(game, rest.removeprefix("set "))
        case "resend":
            return deeds.ResendMail(command.number if rest else None)
        case "undo":
            return deeds.Undo(command.number)
        case "accept" | "reject":
            return _on_letters(command, answered)
    raise PbmError(f'"{verb}" is not a command.{did_you_mean(verb, COMMANDS)}')


def _on_letters(command: Command, answered: Outgoing) -> deeds.Deed:
    text, this_month = language.without_this_month(command.terse)
    letters, rest = choice_in(text, answered)
    if letters.only is None and language.with_reason(rest)[0]:  # It may be "all but 7".
        raise PbmError('After several letters, write nothing but "this month".')
    if command.verb == "reject":
        return deeds.RejectSeveral(letters) if letters.only is None else deeds.Reject(letters.only)
    if letters.only is None:
        return deeds.AcceptSeveral(letters, this_month)
    return deeds.Accept(letters.only, this_month, *language.acceptance(rest))


def _move(game: Game, text: str) -> deeds.Deed:
    """The deed for a command to move the deadline.

    A second letter takes a while, so he is asked to confirm only if the players would lose
    something.
    """
    time, sure = language.without_anyway(text)
    closes = deadlines.plan_move(game, deadlines.read_time(game, time)).closes
    return deeds.MoveDeadline(time, sure or not closes)


def _passage(game: Game, command: Command) -> deeds.Deed:
    if command.swallowed:
        raise PbmError(
            f'Its text runs on into "{command.swallowed[:80]}", which looks like another command, '
            'so neither was carried out. Send both again, with "End" on a line of its own after '
            "each text. If that line is part of your text, begin it with another word."
        )
    if not command.closed:
        raise PbmError(
            'It has no end, so nothing below it was read. Send it again with "End" on a line '
            "of its own after the text."
        )
    text = "\n".join(command.passage)
    whose, this_month = language.without_this_month(command.terse)
    match command.verb:
        case "editorial":
            return deeds.WriteEditorial(f"{command.rest}\n{text}")
        case "notice":
            return deeds.SendNotice(text or command.rest, command.rest if text else "")
        case "tell":
            heading, _, opening = command.rest.partition(":")
            who, in_report = language.without_in_report(heading.strip(" ."))
            if in_report and not (opening + text).strip():
                return deeds.Untell(who)
            return deeds.Tell(who, f"{opening}\n{text}", in_report)
        case "roster":
            sheet = sheet_in(text.encode(), "The roster", game.settings.game.columns)
            return deeds.ImportRoster(sheet, this_month)
        case "orders":
            return deeds.SetOrders(whose.removeprefix("for "), text, this_month)
        case "story":
            men, _, headline = command.rest.partition(":")
            one, other = rulings.two_men(game, men)
            if not (text.strip() or headline.strip()):
                return deeds.RewriteStory(one, other, "", "")
            return deeds.RewriteStory(one, other, text.strip() or None, headline.strip() or None)
    raise AssertionError(f"No deed is written as {command.verb}.")


def _ruling(game: Game, command: Command) -> deeds.Rule:
    gm_plays = any(man.alive for man in game.households.at(game.settings.game.gm))
    if gm_plays and command.line.lower().startswith("vote:"):
        raise PbmError(
            "That could be your own man's vote, which goes in a reply to his ballot. "
            "To overrule the tally, leave out the colon."
        )
    text, why = language.with_reason(command.terse)
    return deeds.Rule((text if command.verb == "rule" else f"{command.verb} {text}",), why)
