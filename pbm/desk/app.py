"""The desk as one application."""

import sqlite3
from datetime import datetime
from pathlib import Path
from wsgiref.types import WSGIApplication

import jinja2
from flask import Flask, g, render_template
from werkzeug.exceptions import HTTPException

from pbm.common.errors import PbmError, in_words
from pbm.common.remedies import Door
from pbm.common.resources import shipped
from pbm.desk import campaign, draft, letters, month, roster
from pbm.desk.answers import Answers
from pbm.desk.guard import behind_secret, guard_forms
from pbm.office.game import Game
from pbm.render.wording import FILTERS

_LARGEST_FORM = 20 * 2**20


def desk_app(folder: Path, now: datetime | None, secret: str) -> WSGIApplication:
    app = Flask(__name__, template_folder=shipped("templates") / "desk", static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=_LARGEST_FORM, MAX_FORM_MEMORY_SIZE=_LARGEST_FORM)
    app.jinja_options = {
        "autoescape": True,
        "undefined": jinja2.StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(FILTERS)
    app.extensions["answers"] = Answers()
    guard_forms(app)
    for pages in (month, draft, letters, roster, campaign):
        app.register_blueprint(pages.pages)

    @app.before_request
    def open_game() -> None:
        g.game = Game(folder, now)

    @app.teardown_request
    def close_game(error: BaseException | None) -> None:
        if "game" in g:
            g.game.store.close()

    for failure in (PbmError, sqlite3.Error, OSError):
        app.register_error_handler(failure, lambda error: _trouble(in_words(error, Door.DESK), 409))
    app.register_error_handler(HTTPException, lambda e: _trouble(e.description, e.code))
    return behind_secret(app, secret)


def _trouble(text: str, status: int) -> tuple[str, int]:
    return render_template("trouble.html.j2", trouble=text), status
