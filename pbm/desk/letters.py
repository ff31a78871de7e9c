"""The letters, and each man's orders."""

import re

from flask import Blueprint, abort, request

from pbm.desk.pages import deed, field, game, page
from pbm.office.gm import deeds, telling
from pbm.office.letters import held
from pbm.office.month import records
from pbm.office.order_book import order_book_of
from pbm.render.private.report import sheet_text
from pbm.rules.characters import Character
from pbm.rules.months import months_after

pages = Blueprint("letters", __name__)
_RECENT_LETTERS = 100
_LETTER = "/letters/<int(max=999999999):number>"


@pages.get("/letters")
def tray() -> str:
    every = game().store.letters.all()[::-1]
    return page(
        "letters",
        held=held.awaiting_word(game()),
        strangers=game().store.letters.unsolicited(),
        late=held.late_letters(game()),
        recent=every if "all" in request.args else every[:_RECENT_LETTERS],
        total=len(every),
        fate=held.fate,
    )


@pages.get(_LETTER)
def letter(number: int) -> str:
    stored = held.letter_numbered(game(), number)
    men = [(man.id, man.name) for man in game().world.living]
    return page(
        "letter",
        letter=stored,
        subject=held.subjects(game())(stored),
        text=held.letter_text(game(), stored),
        fate=held.fate(game(), stored),
        late=stored in held.late_letters(game()),
        writers=[("", "As the letter says"), *men],
        offers=held.offers_to_settle(game(), stored),
        joins=held.is_join(game(), stored),
    )


@pages.post(f"{_LETTER}/accept")
@deed
def accept(number: int) -> deeds.Deed:
    cells = {"name": field("name")} if field("name").strip() else {}
    return deeds.Accept(number, bool(field("this_month")), field("who") or None, cells)


@pages.post(f"{_LETTER}/reject")
@deed
def reject(number: int) -> deeds.Deed:
    return deeds.Reject(number)


def _man(who: str) -> Character:
    return game().world.characters.get(who) or abort(404, f"Nobody has the id {who}.")


@pages.get("/men/<who>")
def man(who: str) -> str:
    him, month = _man(who), game().month.month
    wrote_late = any(one.who == who for one in held.late_letters(game()))
    return page(
        "man",
        man=him,
        sheet=sheet_text(game().printer, him, game().world, game().rules),
        orders=order_book_of(game()).written(who),
        next_orders=order_book_of(game(), months_after(month)).written(who) if wrote_late else [],
        letters=[one for one in game().store.letters.applied(month) if one.who == who],
        fate=held.fate,
        explained=_explained(who),
        told=telling.told_in_report(game(), who),
    )


def _explained(who: str) -> tuple[str, str] | None:
    """The latest month resolved, and why each thing happened to him in it."""
    if not records.months_resolved(game()):
        return None
    record = records.resolved(game()).record
    if who not in record.before.characters:
        return None
    wrapped = records.explanation(game(), record, who)
    return record.month, re.sub(r"\n {6}(?=\S)", " ", wrapped)  # The browser wraps it again.


@pages.post("/men/<who>/orders")
@deed
def orders(who: str) -> deeds.Deed:
    return deeds.SetOrders(_man(who).id, field("orders"), bool(field("this_month")))


@pages.post("/men/<who>/password")
@deed
def password(who: str) -> deeds.Deed:
    return deeds.RenewPassword(_man(who).id)
