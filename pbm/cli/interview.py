"""The few questions that `init` asks at a terminal, so that nobody need edit TOML to begin."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

import click
from msgspec.structs import replace

from pbm.cli.console import say
from pbm.common.schedule import DAY, Span
from pbm.common.text import ascii_address, did_you_mean, fold, is_address, why_no_address
from pbm.office.upkeep.answers import (
    USUAL_NAME,
    Answers,
    Box,
    Mailbox,
    Provider,
    providers,
    usual_deadline,
)
from pbm.render.wording import wrap

T = TypeVar("T")

_ANOTHER = "another"
_SHORTEST_MONTH = 7 * DAY  # Challenges close five days before its end.


def interview(now: datetime, *, society: bool, listed: bool) -> Answers:
    """Asks the GM for a new game's settings.

    `listed` says that he has a roster. Without one, a game with society is open to Join.
    """
    say("A few questions. Enter takes the answer in brackets, and all can be changed later.\n")
    name = _ask("The game's name", str.strip, USUAL_NAME)
    society = society or click.confirm(
        "Play the whole game, with clubs, ladies and the army? (No gives only the duels.)", True
    )
    gm = _ask("Your own mail address", _address)
    zone = _ask("Your time zone", _zone, _local_zone())
    here = now.astimezone(ZoneInfo(zone))
    every = _ask("Time between deadlines", _span, "1 month")
    usual = f"{usual_deadline(here):%Y-%m-%d %H:%M}"
    deadline = _ask("The first deadline", lambda text: _deadline(text, here), usual)
    answers = Answers(
        name=name,
        gm=gm,
        timezone=zone,
        every=every,
        deadline=deadline,
        society=society,
        open=society and not listed,
    )
    return with_mailbox(answers)


def with_mailbox(answers: Answers) -> Answers:
    def own(text: str) -> str:
        if text.strip() and _address(text).lower() == answers.gm.lower():
            raise click.UsageError("That is yours. The game needs a mailbox of its own.")
        return text.strip()

    last = answers.address if answers.mailbox else ""
    address = _ask("The game's own mail address (or nothing, to rehearse with no mail)", own, last)
    if not address:
        return answers
    known, domain = providers(), address.lower().rpartition("@")[2]
    name = next((name for name, one in known.items() if domain in one.domains), None)
    choice = click.Choice([*known, _ANOTHER], case_sensitive=False)
    name = name or click.prompt("Who keeps that mailbox", type=choice, default=_ANOTHER)
    if provider := known.get(name):
        say(wrap(provider.secret))
        user = address
    else:
        inbox = _server("IMAP", f"imap.{domain}", 993)
        provider = Provider(inbox, _server("SMTP", f"smtp.{domain}", 465))
        user = _ask("The name that signs in", str.strip, address)
    if provider.token:
        secret = click.prompt("The command that prints a token")
    else:
        secret = click.prompt("Its password (kept in the game's folder)", hide_input=True)
    return replace(answers, address=address, mailbox=Mailbox(provider, user, secret))


def _ask(question: str, read: Callable[[str], T], default: str | None = None) -> T:
    found: T = click.prompt(question, default, value_proc=read, show_default=bool(default))
    return found


def _server(kind: str, host: str, port: int) -> Box:
    host = _ask(f"Its {kind} server", str.strip, host)
    port = click.prompt(f"Its {kind} port", port, type=click.IntRange(1, 65535))
    usual = "starttls" if port in (25, 143, 587) else "tls"
    if port not in (25, 143, 587, 465, 993):
        usual = click.prompt("Its security", usual, type=click.Choice(["tls", "starttls", "none"]))
    return {"host": host, "port": port, "security": usual}


def _address(text: str) -> str:
    if not is_address(address := ascii_address(text)):
        why = why_no_address(address)
        raise click.UsageError(f"Give one bare address, like gm@example.org.{why}")
    return address


def _local_zone() -> str:
    linked = str(Path("/etc/localtime").resolve()).partition("zoneinfo/")[2]
    return next(iter({os.environ.get("TZ", linked)} & available_timezones()), "UTC")


def _zone(text: str) -> str:
    """The time zone that the text names. Its city is enough."""
    said, zones = fold(text.strip()).replace(" ", "_"), sorted(available_timezones())
    fitting = [zone for zone in zones if said == zone.lower()]
    fitting += [zone for zone in zones if said == zone.lower().rpartition("/")[2]]
    if not fitting:
        hint = did_you_mean(text, zones) or " Name a large city, like Paris or New York."
        raise click.UsageError(f"That is no time zone.{hint}")
    return fitting[0]


def _span(text: str) -> str:
    span = Span.read(text)
    if span is None or span.longest < _SHORTEST_MONTH:
        raise click.UsageError('Give a week or more, like "1 month", "2 weeks" or "10 days".')
    return text.strip()


def _deadline(text: str, now: datetime) -> datetime:
    try:
        said = datetime.fromisoformat(text.strip())
    except ValueError:
        raise click.UsageError(f"Write it like {usual_deadline(now):%Y-%m-%d %H:%M}.") from None
    said = said if ":" in text else said.replace(hour=18)
    said = said.astimezone(now.tzinfo) if said.tzinfo else said.replace(tzinfo=now.tzinfo)
    if said - now < _SHORTEST_MONTH:
        raise click.UsageError("Challenges close five days earlier, so give at least a week.")
    return said
