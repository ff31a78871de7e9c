"""Handing a game to the system's scheduler: cron, or Task Scheduler on Windows."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zlib
from pathlib import Path, PurePath

from pbm.common.errors import PbmError
from pbm.common.files import write_file
from pbm.common.resources import shipped
from pbm.common.text import decode

WRAPPER = "pbm-cron"
_SAMPLE = f'"$HOME/paris/{WRAPPER}"'
_SAMPLE_MAILTO = "MAILTO=gm@example.org"
# A crontab has no escapes here, and cron mails nobody at all if an address holds anything else.
_FIT_FOR_CRON = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+@-]*")
# The second is BusyBox's way of saying it.
_NO_CRONTAB_YET = re.compile(rb"no crontab|can't open '.*': No such file")
_MACOS_NOTE = """\
# On macOS, cron may not open Desktop, Documents, Downloads or iCloud Drive.
# Keep the game elsewhere, such as directly in your home folder.
"""


def scheduler() -> str | None:
    """The name of this system's scheduler, if it has one that `hand_over` can use."""
    if platform.system() == "Windows":
        return "Task Scheduler"
    return "cron" if shutil.which("crontab") else None


def scheduler_lines(folder: Path, gm: str) -> str:
    """What has this system run the game every ten minutes: a crontab, or a command on Windows."""
    if platform.system() == "Windows":
        return subprocess.list2cmdline(windows_task(folder, Path(sys.executable)))
    note = _MACOS_NOTE if platform.system() == "Darwin" else ""
    return note + crontab(folder, _this_program(), gm)


def hand_over(folder: Path, gm: str) -> None:
    """Has the system's scheduler run the game from now on."""
    if platform.system() != "Windows":
        install_crontab(folder, scheduler_lines(folder, gm))
        return
    task = windows_task(folder, Path(sys.executable))
    done = subprocess.run(task, capture_output=True, check=False)
    if done.returncode:
        raise PbmError(f"Task Scheduler refused the task: {decode(done.stderr).strip()}")


def windows_task(folder: PurePath, python: PurePath) -> list[str]:
    run = [str(python), "-m", "pbm", "--game", str(folder), "run", "--cron"]
    # /F replaces a task of the same name, so two games in folders of one name must differ.
    name = f"pbm {folder.name} {zlib.crc32(os.fsencode(folder)):08x}"
    every_ten_minutes = ["/SC", "MINUTE", "/MO", "10"]
    return [
        "schtasks",
        "/Create",
        "/F",
        *every_ten_minutes,
        "/TN",
        name,
        "/TR",
        subprocess.list2cmdline(run),
    ]


def _this_program() -> Path:
    started_as = Path(sys.argv[0]).absolute()
    if started_as.name == "__main__.py":  # By `python -m pbm`, which the wrapper cannot repeat.
        return Path(sysconfig.get_path("scripts")) / "pbm"
    return started_as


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
    if had.returncode and not _NO_CRONTAB_YET.search(had.stderr):
        raise PbmError(f"Your crontab cannot be read: {decode(had.stderr).strip()}")
    if os.fsencode(_for_cron(shlex.quote(str(folder / WRAPPER)))) in had.stdout:
        return
    whole = b"\n".join(filter(None, [had.stdout, os.fsencode(lines)])).rstrip() + b"\n"
    done = subprocess.run(["crontab", "-"], input=whole, capture_output=True, check=False)
    if done.returncode:
        raise PbmError(f"Cron refused the line: {decode(done.stderr).strip()}")
