"""The draft: reading it, overruling it, and approving it."""

import re

from flask import Blueprint, abort, request

from pbm.common.errors import Unconfirmed
from pbm.desk.pages import deed, field, game, page
from pbm.office.gm import deeds, editing
from pbm.office.month import publishing, records
from pbm.office.month.attention import attention
from pbm.office.order_book import order_book_of
from pbm.office.order_wording import speller
from pbm.office.run import resolve_month
from pbm.orders.gm_commands import FORMS
from pbm.render.private.table import blow_by_blow
from pbm.rules.core_events import Printed
from pbm.rules.court.events import Denounced
from pbm.rules.honour.events import Counted, Duel
from pbm.rules.orders import Block
from pbm.rules.society.events import Fell

pages = Blueprint("draft", __name__, url_prefix="/draft")


def _draft() -> records.Resolved:
    if not game().draft:
        abort(404, "There is no draft now. One is made after the deadline.")
    return records.resolved(game())


@pages.get("")
def review() -> str:
    made = game().store.rulings.of_month(game().month.month)
    if not game().draft:
        return page("no_draft", rulings=made, forms=FORMS)
    record = _draft().record
    return page(
        "draft",
        rulings=made,
        forms=FORMS,
        topics=attention(game(), record),
        duels=record.every(Duel),
        fallen=record.every(Fell),
        votes=record.every(Counted),
        press=record.every(Printed),
        grievances=[one for one in record.every(Denounced) if one.grievance],
    )


@pages.get("/paper")
def paper() -> str:
    return page("paper", reader=request.args.get("as", ""), record=_draft().record)


@pages.get("/copy")
def copy() -> str:
    """The public page, or the very mail that one player will get."""
    draft, who = _draft(), request.args.get("as")
    if who in draft.record.before.characters:
        return publishing.preview(game(), who).html or ""
    return _without_links(records.gazette(game(), draft).html)


def _without_links(paper: str) -> str:
    """The paper without its menu and its links to other pages.

    A draft is not yet on the site that its menu and its links lead to.
    """
    paper = re.sub(r"(?s)<nav>.*?</nav>", "", paper)
    return re.sub(r'(<a\b[^>]*?) href="(?!#)[^"]*"', r"\1", paper)


@pages.get("/duels/<one>/<other>")
def duel(one: str, other: str) -> str:
    record = _draft().record
    found = next((d for d in record.every(Duel) if set(d.parties) == {one, other}), None)
    if found is None:
        abort(404, "The draft has no duel between those two now.")
    names = {who: game().name(who) for who in found.parties}
    told = editing.story_of(game(), one, other)
    return page(
        "duel",
        duel=found,
        story=told,
        his=editing.rewrite_of(game(), told.key),
        table=blow_by_blow(found.outcome, names, speller(game().directory)),
        blocks={who: order_book_of(game()).orders(who).every(Block) for who in found.parties},
    )


@pages.post("/duels/<one>/<other>/story")
@deed
def story(one: str, other: str) -> deeds.Deed:
    return deeds.RewriteStory(one, other, text=_own_words("story"))


@pages.post("/duels/<one>/<other>/headline")
@deed
def headline(one: str, other: str) -> deeds.Deed:
    return deeds.RewriteStory(one, other, headline=_own_words("headline"))


def _own_words(name: str) -> str:
    return "" if field("do") == "clear" else field(name)


@pages.post("/editorial")
@deed
def editorial() -> deeds.Deed:
    return deeds.WriteEditorial(field("editorial"))


@pages.post("/rulings")
@deed
def rule() -> deeds.Deed:
    return deeds.Rule((field("ruling"),), field("why"))


@pages.post("/rulings/<int(max=999999999):number>/undo")
@deed
def undo(number: int) -> deeds.Deed:
    return deeds.Undo(number)


@pages.post("/resolve")
@deed
def resolve() -> deeds.Outcome:
    resolve_month(game())
    return deeds.Outcome("Here is the new draft.")


@pages.post("/<month>/<int:number>/approve")
@deed
def approve(month: str, number: int) -> deeds.Deed:
    if field("unsaved") and not field("sure"):
        raise Unconfirmed(
            f"Nothing was published. You have not saved your {field('unsaved')}. Save it and "
            "resolve again, or the paper goes out without it."
        )
    return deeds.Approve((month, number))
