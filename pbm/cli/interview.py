"""The few questions that `init` asks at a terminal, so that nobody need edit TOML to begin."""

import os
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import click
from msgspec.structs import replace

from pbm.cli.console import say
from pbm.cli.mailbox_questions import ask_game_address, ask_mailbox
from pbm.cli.questions import ask, read_address
from pbm.common.schedule import DAY, Span, is_real_date
from pbm.common.text import did_you_mean, fold
from pbm.office.upkeep.answers import USUAL_NAME, Answers, usual_deadline
from pbm.orders.gm_commands import time_in_words
from pbm.render.wording import when

_SPANS_IN_A_WORD = {
    "monthly": "1 month",
    "weekly": "1 week",
    "fortnightly": "2 weeks",
    "fortnight": "2 weeks",
}
_NUMBERS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_SHORTEST_MONTH = 7 * DAY  # Challenges close five days before its end.
_FIVE_MONTHS = 153 * DAY


def interview(now: datetime, *, society: bool, listed: bool) -> Answers:
    """Asks the GM for a new game's settings.

    `listed` says that he has a roster. Without one, a game with society is open to Join.
    """
    say("A few questions. Enter takes the answer in brackets, and all can be changed later.\n")
    name = ask("The game's name", str.strip, USUAL_NAME)
    society = society or click.confirm(
        "Play the whole game, with clubs, ladies and the army? (No gives only the duels.)", True
    )
    gm = ask("Your own mail address", read_address)
    zone = ask("Your time zone", _zone, _local_zone())
    here = now.astimezone(ZoneInfo(zone))
    every = ask("Time between deadlines", _span, "1 month")
    usual = f"{usual_deadline(here):%Y-%m-%d %H:%M}"
    deadline = ask("The first deadline", lambda text: _deadline(text, here), usual)
    answers = Answers(
        name=name,
        gm=gm,
        timezone=zone,
        every=every,
        deadline=deadline,
        society=society,
        open=society and not listed,
    )
    if address := ask_game_address(gm):
        return replace(answers, address=address, mailbox=ask_mailbox(address))
    return answers


def _local_zone() -> str:
    linked = str(Path("/etc/localtime").resolve()).partition("zoneinfo/")[2]
    zone = os.environ.get("TZ", linked)
    return zone if zone in available_timezones() else "UTC"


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
    """The span as game.toml writes it, from such words as "monthly" or "every two weeks"."""
    words = [word for word in text.lower().split() if word not in ("every", "each", "once")]
    said = " ".join(_NUMBERS.get(word, word) for word in words)
    said = _SPANS_IN_A_WORD.get(said.removeprefix("1 "), said)
    span = Span.read(said)
    if span is None or span.longest < _SHORTEST_MONTH:
        raise click.UsageError('Give a week or more, like "1 month", "2 weeks" or "10 days".')
    return said


def _deadline(text: str, now: datetime) -> datetime:
    usual = usual_deadline(now)
    try:
        said = _time(text.strip(), now, usual)
    except ValueError:
        raise click.UsageError(f"Write it like 25 January, or {usual:%Y-%m-%d %H:%M}.") from None
    if not is_real_date(said):
        raise click.UsageError("Give the real date, not the game's.")
    said = said.astimezone(now.tzinfo) if said.tzinfo else said.replace(tzinfo=now.tzinfo)
    if said - now < _SHORTEST_MONTH:
        raise click.UsageError(
            f"That is {when(said)}. Challenges close five days earlier, so give at least a week."
        )
    say(f"Orders first close on {when(said)}.")
    return said


def _time(text: str, now: datetime, usual: datetime) -> datetime:
    # A date with no year is read as the one nearest to the time given. Giving a time five months
    # ahead makes that a date to come, unless it has only just passed.
    if said := time_in_words(text, now + _FIVE_MONTHS, usual):
        return said
    said = datetime.fromisoformat(text)
    return said if ":" in text else said.replace(hour=usual.hour)
