"""The month at a glance, its clock, and the outbox."""

from flask import Blueprint
from werkzeug import Response

from pbm.desk.pages import deed, field, game, page, sent, spreadsheet, without_links
from pbm.office.book import book_of
from pbm.office.gm import deadlines, editing
from pbm.office.gm import outbox as mail
from pbm.office.month import publishing, records
from pbm.office.outbox.sending import refused_mail
from pbm.office.run import run
from pbm.render.results import results_rows
from pbm.render.wording import counted, when
from pbm.roster.sheets import write_csv
from pbm.rules.months import month_name
from pbm.rules.orders import Block, Vote, Week

pages = Blueprint("month", __name__)
_RECENT_MAILS = 30


@pages.get("/")
def glance() -> str:
    published = game().store.months.published()
    return page("month", book=book_of(game()), sent_kinds=(Week, Block, Vote), published=published)


@pages.get("/results/<month>")
def results(month: str) -> Response:
    record = records.resolved(game(), month).record
    return spreadsheet(f"results-{record.month}", write_csv(results_rows(record)))


@pages.get("/issues/<month>")
def issue(month: str) -> str:
    return without_links(records.gazette(game(), records.resolved(game(), month)).html)


@pages.post("/run")
@deed
def run_now() -> str:
    run(game())
    return "\n".join(game().journal) or "There was nothing to do."


@pages.post("/deadline")
@deed
def move_deadline() -> str:
    match field("do"):
        case "pause":
            deadlines.pause(game())
            return sent("The clock is stopped, and the players are told.")
        case "resume":
            deadlines.resume(game())
        case _:
            deadlines.set_deadline(game(), deadlines.read_time(game(), field("time")))
    return sent(f"Orders close on {when(game().diary.orders)}, and the players are told.")


@pages.post("/notice")
@deed
def notice() -> str:
    count = editing.send_notice(game(), field("notice"), field("subject"))
    return sent(f"The notice goes to {counted(count, 'player')}.")


@pages.post("/reopen")
@deed
def reopen() -> str:
    month = publishing.reopen(game())
    return f"{month_name(month)} is a draft again. Make your rulings, then resolve and approve it."


@pages.get("/outbox")
def outbox() -> str:
    box = game().store.outbox
    refused = refused_mail(game())
    return page("outbox", waiting=box.waiting(), refused=refused, recent=box.latest(_RECENT_MAILS))


@pages.post("/outbox/release")
@deed
def release() -> str:
    return sent(f"Released {counted(mail.release_mail(game()), 'mail')}.")


@pages.post("/outbox/resend")
@pages.post("/outbox/<int(max=999999999):number>/resend")
@deed
def resend(number: int | None = None) -> str:
    return sent(f"Sending {counted(mail.resend_mail(game(), number), 'mail')} again.")


@pages.post("/outbox/drop")
@pages.post("/outbox/<int(max=999999999):number>/drop")
@deed
def drop(number: int | None = None) -> str:
    return f"Dropped {counted(mail.drop_mail(game(), number), 'mail')}."
