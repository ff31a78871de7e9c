import gc
import re

import pytest
from hypothesis import HealthCheck, settings

from pbm.render.printer import Printer
from tests import servers
from tests.table import Table

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
gc.set_threshold(50_000)  # Thousands of collected tests make each full collection slow.


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption("--thorough", action="store_true", help="kill a run at every one of its steps")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, servers.PASSWORD)


# Python's None, as against the English word where our templates begin a sentence with it.
PRINTED_NONE = re.compile(
    r"(?<=[a-z,] )None\b|\bNone\b(?!\.|\W*\s(of|is|has|stands|clears)\b|[\"&”])"
)


@pytest.fixture(autouse=True)
def no_template_prints_none(monkeypatch):
    """Whatever a test has printed, a missing value must not have come out as a word."""
    printed = []

    def watched(method):
        def printing(self, template, /, *names, **context):
            text = method(self, template, *names, **context)
            if "None" in text and (found := PRINTED_NONE.search(text)):
                printed.append((template, text[max(found.start() - 60, 0) : found.end() + 20]))
            return text

        return printing

    monkeypatch.setattr(Printer, "render", watched(Printer.render))
    monkeypatch.setattr(Printer, "macro", watched(Printer.macro))
    yield
    assert printed == []


@pytest.fixture(scope="session")
def ca():
    with servers.authority() as authority:
        yield authority


@pytest.fixture(scope="session")
def pymap():
    with servers.pymap() as inbox:
        yield inbox


@pytest.fixture(scope="session")
def dovecot(ca):
    with servers.dovecot(ca) as inbox:
        yield inbox


@pytest.fixture(params=servers.IMAP_KINDS)
def mailbox(request):
    return request.getfixturevalue(request.param).fresh()


@pytest.fixture
def smtp(ca):
    with servers.smtp(ca) as running:
        yield running


@pytest.fixture
def table(tmp_path):
    """A game of six men on Maildirs, whose welcomes have been sent."""
    return Table(tmp_path / "game").begin()
