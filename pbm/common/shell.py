"""Running a command of the GM's, which may hang or start others."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

_OUTPUT_KEPT = 2000  # Bytes, from its end.


class Ending(NamedTuple):
    status: int | None  # None if it ran out of time.
    output: str


def run_shell(command: str, folder: Path, seconds: float) -> Ending:
    """Runs it with no terminal to ask at. When time is up, all that it started is ended with it."""
    # Not a pipe, which a process that it leaves behind, such as ssh's master, would hold open.
    with TemporaryFile() as output:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if process.returncode is None:  # Also when pbm itself is interrupted.
                _end_group(process.pid)
                process.wait()
        output.seek(max(output.seek(0, os.SEEK_END) - _OUTPUT_KEPT, 0))
        return Ending(status, output.read(_OUTPUT_KEPT).decode(errors="replace").strip())


def _end_group(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError):
            os.killpg(leader, signal.SIGKILL)
