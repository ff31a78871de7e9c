"""Handing a game to cron."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from pbm.common.errors import PbmError
from pbm.common.files import write_file
from pbm.common.resources import shipped
from pbm.common.text import decode

WRAPPER = "pbm-cron"
_SAMPLE = f'"$HOME/paris/{WRAPPER}"'
_SAMPLE_MAILTO = "MAILTO=gm@example.org"
# A crontab has no escapes here, and cron mails nobody at all if an address holds anything else.
_FIT_FOR_CRON = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+@-]*")


def place_wrapper(folder: Path) -> None:
    """Writes cron's wrapper script, unless one is there: the GM may have edited it."""
    if not (folder / WRAPPER).exists():
        write_file(folder / WRAPPER, (shipped("cron") / WRAPPER).read_bytes())
        (folder / WRAPPER).chmod(0o700)


def crontab(folder: Path, program: Path, gm: str) -> str:
    command = f"PBM={shlex.quote(str(program))} {shlex.quote(str(folder / WRAPPER))}"
    sample = (shipped("cron") / "crontab").read_text(encoding="utf-8")
    mailto = f"MAILTO={gm}"
    if not _FIT_FOR_CRON.fullmatch(gm):
        mailto = f"# Cron may refuse to write to {gm}. Give it a plainer address:\n# MAILTO="
    sample = sample.replace(_SAMPLE_MAILTO, mailto)
    return sample.replace(_SAMPLE, _for_cron(command))


def _for_cron(command: str) -> str:
    return command.replace("%", r"\%")  # To cron, % ends a line.


def install_crontab(folder: Path, lines: str) -> None:
    """Adds to the user's crontab, unless this game is in it."""
    had = subprocess.run(["crontab", "-l"], capture_output=True, check=False)
    # It also fails when he has none yet. Any other failure must not be taken for an empty one.
    if had.returncode and b"no crontab" not in had.stderr:
        raise PbmError(f"Your crontab cannot be read: {decode(had.stderr).strip()}")
    if os.fsencode(_for_cron(shlex.quote(str(folder / WRAPPER)))) in had.stdout:
        return
    whole = b"\n".join(filter(None, [had.stdout, os.fsencode(lines)])).rstrip() + b"\n"
    done = subprocess.run(["crontab", "-"], input=whole, capture_output=True, check=False)
    if done.returncode:
        raise PbmError(f"Cron refused the line: {decode(done.stderr).strip()}")
