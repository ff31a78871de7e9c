"""The `pbm` command: its options, its table of commands, and its errors."""

import atexit
import gc
import io
import os
import sqlite3
import sys
from datetime import datetime
from importlib import import_module
from pathlib import Path

import click

from pbm.cli.console import FILE, Place, warn
from pbm.common.errors import PbmError, in_words, our_fault
from pbm.common.schedule import is_real_date
from pbm.common.text import decode, did_you_mean

# By heading in --help, each command and its module. Only the one that is run is imported.
COMMANDS = {
    "Starting": {"demo": "starting", "init": "starting", "roster": "roster", "cron": "upkeep"},
    "The month": {
        "run": "run", "status": "month", "desk": "desk", "letters": "letters", "rule": "rulings",
        "resolve": "month", "approve": "month",
    },
    "Looking things up": {
        "gazette": "records", "results": "records", "explain": "records", "orders": "letters",
        "rulebook": "records", "phrases": "phrases",
    },
    "The GM's word": {
        "editorial": "editing", "story": "editing", "notice": "editing", "tell": "editing",
        "templates": "editing", "deadline": "month", "reopen": "month", "password": "roster",
    },
    "Trying things out": {"check": "check", "duel": "bouts", "balance": "bouts"},
    "Upkeep": {"doctor": "upkeep", "outbox": "upkeep", "backup": "upkeep", "restore": "upkeep"},
}  # fmt: skip
_MODULES = {name: module for table in COMMANDS.values() for name, module in table.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _MODULES else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in ("pause", "resume"):
            args = ["deadline", *args]
        if args[0] not in _MODULES and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f'"{args[0]}" is not a command.{did_you_mean(args[0], _MODULES)}')
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # As with `pbm results | head`. Click ends quietly.
        except (PbmError, sqlite3.Error, OSError) as error:
            warn(in_words(error))
            ctx.exit(1)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(9), _command(name).get_short_help_str(70)) for name in names]
                )


def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"pbm.cli.{_MODULES[name]}"), name)
    return command


def _time(ctx: click.Context, param: click.Parameter, text: str | None) -> datetime | None:
    try:
        time = None if text is None else datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter("write a time like 2027-01-25T18:00:00+01:00.") from None
    if time and not is_real_date(time):
        raise click.BadParameter("give a real date, not the game's.")
    return time


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--game",
    type=FILE,
    envvar="PBM_GAME",
    metavar="DIR",
    help="The game folder. By default $PBM_GAME, or the current folder.",
)
@click.option(
    "--now", metavar="TIME", callback=_time, help="Stands in for the clock, in rehearsals."
)
@click.version_option(package_name="pbm", message="pbm %(version)s")
@click.pass_context
def pbm(ctx: click.Context, game: Path | None, now: datetime | None) -> None:
    """Runs a game of duels by mail, in the manner of En Garde!

    Each command has its own --help. To see a game played, start with:

    \b
        pbm demo
    """
    ctx.obj = Place(game, now)


def main() -> None:
    # Most commands are over in a moment, and would spend a tenth of it looking for garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Cron's locale may know only ASCII.
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.argv[1:] = map(_readable, sys.argv[1:])
    try:
        pbm(prog_name="pbm")
    except Exception as error:
        if os.environ.get("PBM_DEBUG"):
            raise
        warn(our_fault(error))
        sys.exit(1)


def _readable(word: str) -> str:
    """A word of the command line as readable text.

    Bytes that the locale cannot read arrive as surrogates, which only a file's name may keep.
    """
    if any("\udc80" <= letter <= "\udcff" for letter in word) and not os.access(word, os.F_OK):
        return decode(os.fsencode(word))
    return word
