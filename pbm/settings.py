"""game.toml, checked and typed."""

import ipaddress
import re
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.schedule import DAY, Schedule, Span, is_real_date
from pbm.common.text import ascii_address, did_you_mean, is_address, why_no_address
from pbm.common.tomlfile import Table, convert, read_toml
from pbm.house_rules import house_rules
from pbm.mail.endpoints import Maildir, Server
from pbm.rules.bounds import Positive
from pbm.rules.house import Rules
from pbm.rules.months import is_month

FILE = "game.toml"
SECRET_KEYS = ("password_file", "password_env", "password_command", "token_command")
_KEYWORD = re.compile(r"[^\W\d_]{1,20}([ '-][^\W\d_]{1,20}){0,2}")
_SITE_URL = re.compile(r"https?://[^\s/?#@<>\"\\]+(/[^\s?#<>\"\\]*)?")
_PORTS = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
}


class GameTable(Struct, frozen=True):
    name: str
    address: str
    gm: str
    first_month: str
    last_month: str | None = None
    keywords: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    ladies: tuple[str, ...] = ()
    seed: str | int | None = None
    open: bool = False
    post: bool = False
    newcomer: dict[str, Any] = {}


class ScheduleTable(Struct, frozen=True):
    first_deadline: datetime
    timezone: str = "UTC"
    every: str = "1 month"
    announcements: str = "5 days"
    review: str = "required"


class _BoxTable(Struct, frozen=True):
    path: str | None = None
    host: str | None = None
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls", "none"] = "tls"
    user: str | None = None
    password_env: str | None = None
    password_file: str | None = None
    password_command: str | None = None
    token_command: str | None = None
    ca_file: str | None = None


class InboxTable(_BoxTable, frozen=True):
    kind: Literal["maildir", "imap"] = "maildir"
    folder: str = "INBOX"
    provider: str | None = None


class OutboxTable(_BoxTable, frozen=True):
    kind: Literal["maildir", "smtp"] = "maildir"
    per_minute: Positive | None = None
    per_day: Positive | None = None


class SiteTable(Struct, frozen=True):
    url: str = ""
    publish_command: str = ""

    def url_of(self, page: str = "") -> str:
        """Where a page of gazettes/ can be read, or "" if the site is not on the web."""
        return f"{self.url.rstrip('/')}/{page}" if self.url else ""


class SettingsFile(Struct, frozen=True):
    game: GameTable
    schedule: ScheduleTable
    inbox: InboxTable = InboxTable()
    outbox: OutboxTable = OutboxTable()
    site: SiteTable = SiteTable()
    rules: dict[str, Any] = {}


class Settings(Struct, frozen=True, kw_only=True):
    game: GameTable
    schedule: Schedule
    review: Literal["required", "none"] | Span
    inbox: Maildir | Server
    outbox: Maildir | Server
    provider: str | None
    per_minute: int | None
    per_day: int | None
    site: SiteTable
    rules: Rules
    rule_changes: Table

    @property
    def notice(self) -> timedelta:
        return timedelta(hours=self.rules.cause.notice_hours)


class BadSettings(PbmError):
    """The settings cannot be read, or make no sense."""


def read_settings(folder: Path, file: str = FILE) -> Settings:
    try:
        table = read_toml(folder / file)
    except PbmError as error:
        raise BadSettings(str(error)) from None
    try:
        return _checked(convert(table, SettingsFile), folder)
    except PbmError as error:
        raise BadSettings(f"In {file}, {error}") from None


def _checked(file: SettingsFile, folder: Path) -> Settings:
    game = replace(
        file.game, address=ascii_address(file.game.address), gm=ascii_address(file.game.gm)
    )
    _check_game(game)
    settings = Settings(
        game=game,
        schedule=_schedule(file.schedule),
        review=_review(file.schedule.review),
        inbox=_box(file.inbox, "inbox", folder),
        outbox=_box(file.outbox, "outbox", folder),
        provider=file.inbox.provider,
        per_minute=file.outbox.per_minute,
        per_day=file.outbox.per_day,
        site=_site(file.site),
        rules=house_rules(file.rules),
        rule_changes=file.rules,
    )
    _check_time_enough(settings)
    if file.game.keywords:
        _check_keywords(file.game.keywords, settings.rules)
    if file.game.columns:
        _check_columns(file.game.columns, settings.rules)
    return settings


def _check_game(game: GameTable) -> None:
    for key, address in (("address", game.address), ("gm", game.gm)):
        if not is_address(address):
            raise PbmError(
                f'game.{key} is "{address}".{why_no_address(address)} '
                "Give one bare address, like gm@example.org."
            )
    if game.address.lower() == game.gm.lower():
        raise PbmError("game.gm is the game's own address. Give the one where you read your mail.")
    if not is_month(game.first_month):
        raise PbmError(f'game.first_month is "{game.first_month}". Write it like "1625-04".')
    if game.last_month is not None and not is_month(game.last_month):
        raise PbmError(f'game.last_month is "{game.last_month}". Write it like "1627-12".')
    if not game.name.strip():
        raise PbmError("game.name is empty. Give the game a name for its masthead.")


def _check_keywords(keywords: tuple[str, ...], rules: Rules) -> None:
    # Late: most games have none, and most runs need no grammar.
    from pbm.orders.layout.secrecy import hide_passwords
    from pbm.orders.parsing.recognising import is_taken
    from pbm.orders.peg.dialect import dialect_of

    for keyword in keywords:
        if not _KEYWORD.fullmatch(keyword):
            raise PbmError(
                f'game.keywords has "{keyword}". Write each as one to three words, with no colon, '
                'like "Lend".'
            )
        with dialect_of(rules):
            if is_taken(keyword) or hide_passwords(f"{keyword}: x") != f"{keyword}: x":
                raise PbmError(
                    f'game.keywords has "{keyword}", which already means something in orders. '
                    "Choose another word."
                )


def _check_columns(headings: tuple[str, ...], rules: Rules) -> None:
    from pbm.roster.cells import bare
    from pbm.roster.columns import COLUMNS, column_of

    for place, heading in enumerate(headings):
        if not (bare(heading) and len(heading) <= 40 and heading.isprintable()):
            fault = "Give each a heading of up to 40 characters, with a letter or a digit in it."
        elif (column := column_of(heading)) and COLUMNS[column].is_on(rules):
            fault = f"The roster reads that as its {column}. Leave it out, or rename yours."
        elif bare(heading) in map(bare, headings[:place]):
            fault = "It is there twice. Take one out."
        else:
            continue
        raise PbmError(f'game.columns has "{heading}". {fault}')


def _site(table: SiteTable) -> SiteTable:
    url = table.url.strip()
    if url and not (_SITE_URL.fullmatch(url) and url.isprintable()):
        raise PbmError(
            "site.url must be the address of a folder on the web, with no space, ?, # or password "
            'in it. Write it like "https://example.org/paris/".'
        )
    return SiteTable(url.removesuffix("index.html"), table.publish_command.strip())


def _schedule(table: ScheduleTable) -> Schedule:
    try:
        zone = ZoneInfo(table.timezone)
    except (KeyError, ValueError, OSError):
        hint = (
            did_you_mean(table.timezone, available_timezones()) or ' Write it like "Europe/Paris".'
        )
        raise PbmError(f'schedule.timezone "{table.timezone}" is no time zone.{hint}') from None
    first = table.first_deadline
    if not is_real_date(first):
        raise PbmError("schedule.first_deadline is a real date, not the game's. Mend its year.")
    local = first.astimezone(zone).replace(tzinfo=None) if first.tzinfo else first
    return Schedule(
        zone, local, _span(table.every, "every"), _span(table.announcements, "announcements")
    )


def _span(text: str, key: str, others: str = "") -> Span:
    span = Span.read(text)
    if span is None:
        raise PbmError(
            f'schedule.{key} is "{text}". Write {others}a number and months, weeks, days or hours, '
            'like "5 days".'
        )
    return span


def _review(text: str) -> Literal["required", "none"] | Span:
    match text.strip().lower():
        case "required":
            return "required"
        case "none":
            return "none"
    return _span(text, "review", '"required", "none", or ')


def _check_time_enough(settings: Settings) -> None:
    schedule, review = settings.schedule, settings.review
    if schedule.announcements.longest <= settings.notice:
        raise PbmError(
            f"schedule.announcements must be more than {settings.rules.cause.notice_hours} hours, "
            'or no ballot could reach the voters in time. Try "3 days".'
        )
    waited = review.longest if isinstance(review, Span) else timedelta()
    if schedule.every.longest - schedule.announcements.longest - waited <= DAY:
        raise PbmError(
            "the schedule never leaves the players a day to announce their challenges. "
            "Lengthen schedule.every, or shorten announcements or review."
        )


def _box(table: InboxTable | OutboxTable, name: str, folder: Path) -> Maildir | Server:
    if table.kind == "maildir":
        if table.host:
            server = "imap" if name == "inbox" else "smtp"
            raise PbmError(f'{name} has a host but is a Maildir. Set {name}.kind = "{server}".')
        return Maildir(_path(folder, table.path or f"mail/{name}"))
    if not table.host:
        raise PbmError(f"{name}.host is missing. Give the name of the mail server.")
    if table.security == "none" and not is_loopback(table.host):
        raise PbmError(
            f'{name}.security can be "none" only for a loopback host. Use "tls" or "starttls".'
        )
    _check_sign_in(table, name)
    return Server(
        host=table.host,
        port=table.port or _PORTS[table.kind][table.security],
        security=table.security,
        user=table.user,
        password_env=table.password_env,
        password_file=_path(folder, table.password_file) if table.password_file else None,
        password_command=table.password_command,
        token_command=table.token_command,
        ca_file=_path(folder, table.ca_file) if table.ca_file else None,
        folder=table.folder if isinstance(table, InboxTable) else "INBOX",
        workdir=folder,
    )


def _path(folder: Path, written: str) -> Path:
    """A path in the settings, which starts from the game's folder unless it is absolute."""
    return folder / Path(written).expanduser()


def _check_sign_in(table: InboxTable | OutboxTable, name: str) -> None:
    secrets = sum(1 for key in SECRET_KEYS if getattr(table, key))
    if not table.user and (secrets or table.kind == "imap"):
        raise PbmError(f"{name}.user is missing. Give the name that signs in to the server.")
    if table.user and secrets != 1:
        raise PbmError(
            f"{name} needs exactly one of password_file, password_env, password_command and "
            "token_command."
        )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
