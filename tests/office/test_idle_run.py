"""A run with nothing to do is mostly imports, so what it imports is held to a list."""

import subprocess
import sys

from tests.table import Table, day

RUN = """
import sys
import click, msgspec, sqlite_utils
needed = set(sys.modules)
from pbm.cli.main import pbm
pbm(sys.argv[1:], standalone_mode=False)
print(*set(sys.modules) - needed)
"""
# Before adding to these, try importing late, once the step is known to be due.
LIBRARIES = {"pbm", "backports", "tzdata"}
MOST_OF_OUR_MODULES = 100
SLOW = {
    "logging", "email", "ssl", "smtplib", "imaplib", "subprocess", "concurrent", "http",
    "pbm.orders", "pbm.roster", "pbm.desk", "pbm.render.printer", "pbm.render.gazette",
    "pbm.rules.month", "pbm.office.watch",
}  # fmt: skip


def test_an_idle_run_imports_little(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.play()
    table.run(day(2, month=2))
    words = [sys.executable, "-c", RUN, *table.arguments("run")]
    modules = set(subprocess.check_output(words, text=True).split())
    packages = {name.partition(".")[0] for name in modules if not name.startswith("_")}
    assert packages - sys.stdlib_module_names - {"click", "msgspec"} <= LIBRARIES
    assert not modules & SLOW
    assert len([name for name in modules if name.startswith("pbm.")]) <= MOST_OF_OUR_MODULES
