"""What a letter asks for besides orders. Each is answered by a passage in the receipt."""

from pbm.common.errors import PbmError
from pbm.common.schedule import DAY
from pbm.common.text import mailbox_of
from pbm.office.game import Game
from pbm.office.letters.retiring import retire
from pbm.office.letters.sparring_budget import SPARRING_BOUTS, SPARS_A_DAY, BudgetedSpar
from pbm.office.letters.whole_paper import send_whole_paper
from pbm.office.order_book import order_book_of
from pbm.office.order_wording import speller
from pbm.office.outbox.post import alert
from pbm.office.roster.changing import amend
from pbm.office.society.prospects import where_he_stands
from pbm.orders.kinds import summaries
from pbm.render.private.report import sheet_text
from pbm.render.problems import word_problem
from pbm.rules.characters import Character
from pbm.rules.requests import Help, Join, NewAddress, Request, Retire, Status, TakeMail, WholePaper
from pbm.store.letters import SparRequest, StoredLetter
from pbm.store.post import EVERYONE


def grant(
    game: Game,
    request: Request | BudgetedSpar,
    stored: StoredLetter,
    man: Character,
    answered: bool,
) -> str:
    """Does what the request asks, and returns the receipt's passage about it.

    `answered` is false once he has had his answers for the day, and will not see this one.
    """
    match request:
        case Help():
            guide = game.printer.render(
                "guide/orders.md.j2", rules=game.rules, more=summaries(game.rules)
            )
            return f"{guide}\n{his}" if (his := _say(game, "gms_own_orders")) else guide
        case Status():
            status = _status(game, man, stored.month)
            ahead = where_he_stands(game, man.id, stored.month or game.world.month, whole=True)
            return f"{status}\n\n{ahead}".strip()
        case WholePaper() if answered and man.emails:
            month = send_whole_paper(game, stored, man)
            return _say(game, "whole_paper", month=month) if month else _say(game, "no_paper_yet")
        case Join() if man.alive and not game.settings.game.open:
            return _say(game, "closed")
        case Join(name):
            return _say(game, "joining" if name else "joining_nameless")
        case NewAddress(address):
            return _move(game, man, address)
        case TakeMail(wanted):
            if man.emails:
                for fellow in game.households.reading.get(mailbox_of(man.emails[0]), ()):
                    game.store.accounts.change(fellow.id, muted=not wanted)
            return _say(game, "mail_on" if wanted else "mail_off")
        case Retire() | BudgetedSpar() if not man.alive:
            return _say(game, "needs_a_man")
        case Retire():
            retire(game, man.id, stored.month or game.world.month)
            alert(game, "retired", name=man.name)
            return _say(game, "retired", name=man.name, month=stored.month)
        case BudgetedSpar() if answered:
            return _spar(game, request, stored, man)
    return ""


def _say(game: Game, macro: str, **details: object) -> str:
    return game.printer.macro("mail/answers.txt.j2", macro, **details).strip()


def _status(game: Game, man: Character, month: str | None) -> str:
    book = order_book_of(game, month)
    standing = book.orders(man.id)
    return _say(
        game,
        "status",
        sheet=sheet_text(game.printer, man, game.world, game.rules),
        orders=book.written(man.id) if man.alive else [],
        ignored=_ignored_by(game, man),
        defaults=standing.defaults if man.alive else [],
        sword=standing.default_weapon(man, game.rules),
    )


def _ignored_by(game: Game, man: Character) -> list[str]:
    """His `Ignore:` list, as he would write it. It is kept apart from his orders."""
    kept = game.store.ignore_lists.get(man.id)
    if not (kept and man.alive and game.settings.game.post):
        return []
    men = kept.men.splitlines()
    return ["everyone"] if EVERYONE in men else men


def _move(game: Game, man: Character, address: str) -> str:
    """Changes the address of all of a player's men, and returns the receipt's passage.

    Another player's address is refused, since they would share a vote and a private report.
    """
    his_men, settings = game.households.fellows(man) or (man,), game.settings.game
    taken = any(other not in his_men for other in game.households.at(address))
    if taken or mailbox_of(address) in (mailbox_of(settings.address), game.gm_mailbox):
        return _say(game, "address_taken", new=address)
    rows = [{"id": one.id, "email": address} for one in his_men]
    try:
        amend(game, rows, game.world.month, revise=False)
    except PbmError:
        return _say(game, "address_taken", new=address)
    alert(game, "moved", name=man.name, new=address)
    return _say(game, "moved", new=address)


def _spar(game: Game, request: BudgetedSpar, stored: StoredLetter, man: Character) -> str:
    from pbm.render.sparring import trial_text
    from pbm.rules.duelling.sparring import partner, trial

    if game.store.spars.since(man.id, stored.arrived - DAY) >= SPARS_A_DAY:
        return _say(game, "sparred_enough", limit=SPARS_A_DAY)
    if request.budget.share <= 0:
        return word_problem(game.printer, "limits.no_bouts", {})
    game.store.spars.put(SparRequest(who=man.id, arrived=stored.arrived))
    bout = partner(request.spar, man, order_book_of(game, stored.month).orders(man.id), game.rules)
    seed = game.seed("sparring", str(stored.number))
    result = trial(bout, SPARRING_BOUTS, seed, budget=request.budget.share)
    request.budget.spend(bout.work)
    names = {one.man.id: one.man.name for one in bout.men}
    text = trial_text(game.printer, result, names, speller(game.directory), for_player=True)
    if result.runs < SPARRING_BOUTS:
        counts = {"runs": result.runs, "usual": SPARRING_BOUTS}
        text += f"\n{word_problem(game.printer, 'limits.fewer_bouts', counts)}\n"
    return text
