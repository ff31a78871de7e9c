"""A new game's settings file, from what its GM has answered."""

import tomllib
from datetime import datetime
from pathlib import Path

import msgspec
import tomlkit
from msgspec import Struct

import pbm
from pbm.common.files import write_file
from pbm.common.schedule import DAY
from pbm.render.printer import Printer
from pbm.settings import FILE

PASSWORD = "password.txt"
USUAL_NAME = "Les Lames de Paris"

Box = dict[str, str | int]


class Provider(Struct, frozen=True):
    inbox: Box
    outbox: Box
    domains: tuple[str, ...] = ()
    secret: str = ""  # What he must know before he is asked for the password.
    token: bool = False


class Mailbox(Struct, frozen=True):
    provider: Provider
    user: str
    secret: str  # The password, or the command that prints a token.


class Answers(Struct, frozen=True, kw_only=True):
    """The GM's answers to `init`.

    The defaults are those of a game that is made with no questions.
    """

    deadline: datetime
    society: bool
    open: bool
    name: str = USUAL_NAME
    address: str = "orders@example.org"
    gm: str = "gm@example.org"
    timezone: str = "UTC"
    every: str = "1 month"
    mailbox: Mailbox | None = None


def providers() -> dict[str, Provider]:
    text = Path(pbm.__file__).with_name("providers.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Provider])


def usual_deadline(now: datetime) -> datetime:
    """About a month off, on a day that every month has."""
    day = now + 30 * DAY
    return day.replace(day=min(day.day, 28), hour=18, minute=0, second=0, microsecond=0)


def write_settings(folder: Path, answers: Answers) -> None:
    boxes = {}
    if mailbox := answers.mailbox:
        provider = mailbox.provider
        login = {"user": mailbox.user}
        if provider.token:
            login["token_command"] = mailbox.secret
        else:
            login["password_file"] = PASSWORD
            write_file(folder / PASSWORD, f"{mailbox.secret}\n")
            (folder / PASSWORD).chmod(0o600)
        boxes["inbox"] = {"kind": "imap", **provider.inbox, **login}
        boxes["outbox"] = {"kind": "smtp", **provider.outbox, **login}
    keys = ("name", "address", "gm", "timezone", "every")
    text = Printer().render(
        "game.toml.j2",
        deadline=f"{answers.deadline:%Y-%m-%dT%H:%M:%S}",
        society=answers.society,
        open=answers.open,
        boxes=tomlkit.dumps(boxes),
        **{key: tomlkit.string(getattr(answers, key)).as_string() for key in keys},
    )
    write_file(folder / FILE, text)
