"""The month at a glance, its clock, and the outbox."""

from flask import Blueprint, send_from_directory
from werkzeug import Response

from pbm.desk.pages import deed, field, game, page, spreadsheet
from pbm.office.gm import deeds
from pbm.office.month import records
from pbm.office.month.archive import GAZETTES, write_archive
from pbm.office.order_book import order_book_of
from pbm.office.outbox.sending import refused_mail
from pbm.office.run import run
from pbm.rules.orders import Block, Vote, Week

pages = Blueprint("month", __name__)
_MAILS_A_PAGE = 100
_SENT = {"Weeks": Week, "Routines": Block, "Votes": Vote}


@pages.get("/")
def glance() -> str:
    published = game().store.months.published()
    return page("month", book=order_book_of(game()), sent_kinds=_SENT, published=published)


@pages.get("/results/<month>")
def results(month: str) -> Response:
    record = records.resolved(game(), month).record
    return spreadsheet(f"results-{record.month}", records.results_csv(game(), record))


@pages.get("/issues/<path:name>")
def issue(name: str) -> Response:
    """Serves a page of the players' site, so that each of its links works."""
    with game().changing():
        write_archive(game())
    return send_from_directory(game().folder / GAZETTES, name)


@pages.post("/run")
@deed
def run_now() -> deeds.Outcome:
    run(game())
    return deeds.Outcome("\n".join(game().journal) or "There was nothing to do.")


@pages.post("/deadline")
@deed
def move_deadline() -> deeds.Deed:
    match field("do"):
        case "pause":
            return deeds.Pause()
        case "resume":
            return deeds.Resume()
    return deeds.MoveDeadline(field("time"), bool(field("sure")))


@pages.post("/notice")
@deed
def notice() -> deeds.Deed:
    return deeds.SendNotice(field("notice"), field("subject"))


@pages.post("/reopen")
@deed
def reopen() -> deeds.Deed:
    return deeds.Reopen()


@pages.get("/outbox")
@pages.get("/outbox/older/<int(max=999999):back>")
def outbox(back: int = 0) -> str:
    """Shows the outbox. `back` is how many pages back."""
    box = game().store.outbox
    recent = box.latest(_MAILS_A_PAGE + 1, back * _MAILS_A_PAGE)
    return page(
        "outbox",
        waiting=box.waiting(),
        refused=refused_mail(game()),
        recent=recent[:_MAILS_A_PAGE],
        back=back,
        has_older=len(recent) > _MAILS_A_PAGE,
    )


@pages.post("/outbox/release")
@deed
def release() -> deeds.Deed:
    return deeds.ReleaseMail()


@pages.post("/outbox/resend")
@pages.post("/outbox/<int(max=999999999):number>/resend")
@deed
def resend(number: int | None = None) -> deeds.Deed:
    return deeds.ResendMail(number)


@pages.post("/outbox/drop")
@pages.post("/outbox/<int(max=999999999):number>/drop")
@deed
def drop(number: int | None = None) -> deeds.Deed:
    return deeds.DropMail(number, sure=bool(field("sure")))
