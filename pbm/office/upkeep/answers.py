"""A new game's settings file, from what its GM has answered."""

import tomllib
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
import tomlkit
from msgspec import Struct

import pbm
from pbm.common.files import replacing, write_file
from pbm.common.schedule import DAY
from pbm.common.tomlfile import parse_toml
from pbm.render.printer import Printer
from pbm.settings import FILE, SECRET_KEYS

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
        provider, login = mailbox.provider, sign_in(folder, mailbox)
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


def sign_in(folder: Path, mailbox: Mailbox) -> Box:
    """The settings that sign in to the mailbox. A password is written to a file of its own."""
    if mailbox.provider.token:
        return {"user": mailbox.user, "token_command": mailbox.secret}
    return {"user": mailbox.user, "password_file": keep_password(folder, mailbox.secret)}


def keep_password(folder: Path, password: str) -> str:
    """Writes the password where only its owner can read it, and returns the file's name."""
    with replacing(folder / PASSWORD) as scratch:
        scratch.touch(0o600)
        scratch.write_bytes(f"{password}\n".encode())
    return PASSWORD


@contextmanager
def editing_settings(folder: Path) -> Iterator[tomlkit.TOMLDocument]:
    """Yields game.toml to be changed, and writes it back with the GM's comments and layout."""
    text, _ = parse_toml(folder / FILE)
    document = tomlkit.parse(text)
    yield document
    newline = "\r\n" if b"\r\n" in (folder / FILE).read_bytes() else "\n"
    write_file(folder / FILE, document.as_string().replace("\n", newline).encode())


def revise_mailbox(folder: Path, address: str, changes: dict[str, Box]) -> None:
    """Lays the changes over [inbox] and [outbox], and leaves the rest as the GM has it."""
    with editing_settings(folder) as document:
        document.setdefault("game", {})["address"] = address
        for end, changed in changes.items():
            table = document.setdefault(end, {})
            if changed["host"] != table.get("host"):
                _forget_provider(table, end)
                known_hosts = {getattr(one, end)["host"] for one in providers().values()}
                if changed["host"] in known_hosts:
                    table.pop("ca_file", None)  # A private authority would not vouch for it.
            if changed.keys() & SECRET_KEYS:  # A table may name only one secret.
                for key in SECRET_KEYS - changed.keys():
                    table.pop(key, None)
            table.update(changed)


def _forget_provider(table: MutableMapping[str, object], end: str) -> None:
    """Takes out what was set for the provider that he is leaving, such as its daily cap."""
    host = table.get("host")
    for provider in providers().values():
        preset: Box = getattr(provider, end)
        if preset["host"] == host:
            for key, value in preset.items():
                if table.get(key) == value:
                    del table[key]
