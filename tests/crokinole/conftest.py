from contextlib import ExitStack

import pytest

from crokinole.web.access import Access
from crokinole.web.app import create_app
from crokinole.web.server import listen, running


class Site:
    """The real server, on loopback."""

    def __init__(self, access, session):
        self.access, self.session, self.port, self.stack = access, session, 0, ExitStack()
        self.start()

    def start(self):
        listener = self.stack.enter_context(listen(self.port, lan=False))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.stack.enter_context(running(create_app(self.access, self.session), listener))

    def stop(self):
        self.stack.close()


@pytest.fixture
def serve():
    sites = []

    def start(key=None, session=None):
        sites.append(Site(Access(key), session))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()
