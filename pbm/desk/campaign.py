"""For the GM's own campaign: who was where, and a word to one man."""

from flask import Blueprint, request

from pbm.desk.pages import deed, field, game, page
from pbm.office.gm import deeds
from pbm.office.month import records
from pbm.office.month.unjudged import unjudged

pages = Blueprint("campaign", __name__)


@pages.get("/weeks")
def weeks() -> str:
    months = [one.month for one in game().store.months.published()]
    months += [game().month.month] if game().draft else []
    if not months:
        return page("weeks", shown=None)
    shown = records.resolved(game(), request.args.get("month"))
    return page(
        "weeks",
        shown=shown,
        months=months,
        doings=records.doings_in(game(), shown.record),
        left=unjudged(game(), shown.record),
    )


@pages.post("/men/<who>/tell")
@deed
def tell(who: str) -> deeds.Deed:
    if field("do") == "clear":
        return deeds.Untell(who)
    return deeds.Tell(who, field("words"), field("do") == "report")
