from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from tests.server import Server

with suppress(ModuleNotFoundError):  # in which case no test here is collected
    from tests.browser.driver import INSECURE_HOST, Tab, chromium


def pytest_collect_file():
    pytest.importorskip("playwright", reason="no Playwright: run python -m tests.tools")


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def server():
    with Server() as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        if launched is None:
            pytest.skip("no Chromium: run python -m tests.tools")
        yield launched


@pytest.fixture
def new_tab(browser, server):
    """Every tab must end with no error, having spoken to no other host."""
    tabs = []

    def make(url=server.url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield make
    for tab in tabs:
        if not tab.page.is_closed():
            tab.errors += tab.page.get_by_test_id("stException").all_inner_texts()
    for tab in tabs:
        tab.context.close()
    for tab in tabs:
        assert tab.errors == []
        hosts = {urlsplit(url).hostname for url in tab.requests if url.startswith("http")}
        assert hosts <= {"127.0.0.1", INSECURE_HOST}


@pytest.fixture
def tab(new_tab):
    return new_tab()
