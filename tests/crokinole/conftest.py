import os
import shutil
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from crokinole.web.access import Access
from crokinole.web.app import create_app
from crokinole.web.server import listen, running
from tests.page import PHONE

BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Site:
    """The real server, on loopback."""

    def __init__(self, access, sessions):
        self.access, self.sessions, self.port, self.stack = access, sessions, 0, ExitStack()
        self.start()

    def start(self):
        listener = self.stack.enter_context(listen(self.port, lan=False))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.stack.enter_context(running(create_app(self.access, self.sessions), listener))

    def stop(self):
        self.stack.close()


@pytest.fixture
def serve():
    sites = []

    def start(key=None, sessions=(), host=None):
        sites.append(Site(Access(key, host), sessions))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()


@pytest.fixture
def api(serve):
    """A client of the routes. Sessions that are put in `api.sessions` are the server's cameras."""
    site = serve(sessions=[])
    with httpx.Client(base_url=f"{site.url}/api", trust_env=False, timeout=120) as client:
        client.sessions = site.sessions
        yield client


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        refuse = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        refuse("the page was not tested: install Chromium, or set CHROMIUM to its path")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser):
    contexts, errors = [], []

    def open_page(url, size=PHONE):
        contexts.append(browser.new_context(**size))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
