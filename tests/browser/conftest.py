from contextlib import ExitStack

import pytest

from testbed.chromium import chromium, find_chromium
from testbed.servers import running
from tests.browser.screens import TABLET, Screen


# Playwright allows one driver at a time in a thread, so this must not outlast the folder's tests.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("needs Chromium on PATH, or named by $CHROMIUM")
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_screen(browser):
    """Any error in a page, or breach of its content security policy, fails the test."""
    screens = []

    def opened(port, code, size=TABLET, **options):
        screens.append(Screen(browser, port, code, size, **options))
        return screens[-1]

    yield opened
    for screen in screens:
        screen.context.close()
    assert [fault for screen in screens for fault in screen.faults] == []


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(running(tmp_path / "data", **options))


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def table(site):
    return site.table


@pytest.fixture
def tablet(site, open_screen):
    return open_screen(site.port, site.codes.host)
