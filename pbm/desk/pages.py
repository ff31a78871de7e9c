"""What every page shares: the game, and how a form is answered."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from flask import current_app, g, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from pbm.common.errors import PbmError, Unconfirmed
from pbm.common.remedies import Door
from pbm.desk.answers import Answer, Answers
from pbm.office.game import Game, keyed_hash
from pbm.office.gm.deeds import Deed, Outcome
from pbm.office.gm.dispatch import Dispatch
from pbm.office.gm.overview import overview
from pbm.office.letters.welcome import welcome
from pbm.office.outbox.sending import send_mail
from pbm.office.upload import upload_changes
from pbm.rules.months import is_month, month_name

P = ParamSpec("P")


def game() -> Game:
    opened: Game = g.game
    return opened


def field(name: str) -> str:
    return request.form.get(name, "")


def typed() -> MultiDict[str, str]:
    """Every field of the form in hand, and where it was sent."""
    fields = MultiDict(request.form)
    fields["action"] = request.path
    return fields


def answers() -> Answers:
    given: Answers = current_app.extensions["answers"]
    return given


def page(name: str, /, **context: object) -> str:
    return render_template(
        f"{name}.html.j2",
        game=game(),
        game_key=keyed_hash(game().store.facts.secret, "desk")[:12],  # For what the browser keeps.
        overview=overview(game()),
        answer=answers().get(request.args.get("answer", "")),
        stamp=secrets.token_urlsafe(9),
        **context,
    )


def spreadsheet(name: str, text: str) -> Response:
    saved = {"Content-Disposition": f"attachment; filename={name}.csv"}
    return Response(text.encode("utf-8-sig"), mimetype="text/csv", headers=saved)


def deed(action: Callable[P, Deed | Outcome | Answer]) -> Callable[P, Response]:
    """Carries out the deed that a form asks for, and goes back to its page with the outcome."""

    @wraps(action)
    def view(*args: P.args, **kwargs: P.kwargs) -> Response:
        key = answers().once(lambda: _carry_out(lambda: action(*args, **kwargs)))
        back = field("back")
        if answers().get(key).refused and field("here"):
            back = field("here")
        return redirect(f"{url_for('month.glance')}{back.lstrip('/')}?answer={key}", 303)

    return view


def _carry_out(ask: Callable[[], Deed | Outcome | Answer]) -> Answer:
    try:
        _check_month()
        dispatch = Dispatch(game())
        asked = ask()
        if isinstance(asked, Answer):
            return asked
        outcome = asked.do(game()) if isinstance(asked, Deed) else asked
        told = outcome.at(Door.DESK) + (_send(dispatch) if outcome.mails else "")
        if fault := upload_changes(game()):
            told += f"\n{fault}"
    except PbmError as error:
        go_on = "Do it anyway" if isinstance(error, Unconfirmed) else ""
        return Answer(text=error.at(Door.DESK), refused=True, typed=typed(), go_on=go_on)
    if outcome.partial:
        return Answer(text=told, refused=True, typed=typed())
    return Answer(text=told, done=field("form_id"))


def _check_month() -> None:
    """Raises if the form was made for another month, as in a tab that was left open."""
    was, now = field("month"), game().month.month
    if is_month(was) and was != now:
        fate = "published" if was < now else f"put off, since {month_name(now)} was taken back"
        raise PbmError(f"Nothing was done. That page was for {month_name(was)}, which is {fate}.")


def _send(dispatch: Dispatch) -> str:
    """Sends what a deed has queued. The deed stands even if the mail cannot go."""
    together = game().rules.society.enabled  # The next run welcomes all the new men at once.
    try:
        if game().store.facts.last_run and not together:  # Before a run, mail may not be set up.
            welcome(game())
        send_mail(game())
    except PbmError as error:
        return f"\nThe mail waits in the outbox. {error.at(Door.DESK)}"
    news = [dispatch.fate(Door.DESK)]
    unwelcomed = game().store.accounts.unwelcomed()
    if together and any(one.who in game().world.characters for one in unwelcomed):
        news.append(
            "The next run sends the welcomes, so that men who come together hear of each other."
        )
    return "".join(f"\n{line}" for line in news if line)
