"""For the GM's own campaign: who was where, a word to one man, and letters by the handful."""

from flask import Blueprint, request

from pbm.common.errors import PbmError
from pbm.desk.pages import deed, field, game, page
from pbm.office.gm import deeds
from pbm.office.gm.choosing import Choice
from pbm.office.month import records
from pbm.office.month.unjudged import unjudged

pages = Blueprint("campaign", __name__)


@pages.get("/weeks")
def weeks() -> str:
    months = records.months_resolved(game())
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


@pages.post("/letters/several")
@deed
def several() -> deeds.Deed:
    if not (ticked := request.form.getlist("letter", type=int)):
        raise PbmError("No letter was ticked. Tick those that you mean.")
    chosen = Choice(tuple((number, number) for number in ticked))
    if field("do") == "reject":
        return deeds.RejectSeveral(chosen)
    return deeds.AcceptSeveral(chosen, this_month=field("do") == "this month")
