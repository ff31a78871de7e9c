import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from pbm.desk.server import desk_server


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        pytest.skip("Chromium is not installed (Debian: chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def serving(table, like=None):
    """Yields the link to a table's desk, on the port of the link `like` if that is given."""
    with desk_server(table.folder, table.now, urlsplit(like).port if like else 0) as (link, server):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield link
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def desk(chromium):
    """Opens a table's desk in a browser the size of a phone."""

    @contextmanager
    def opened(table):
        phone = {"width": 320, "height": 740}
        with serving(table) as link, chromium.new_page(viewport=phone) as page:
            page.set_default_timeout(20_000)
            page.goto(link)
            yield page

    return opened
