"""Pages of the live table in a browser."""

from contextlib import ExitStack

import pytest

from tests.browsers import PHONE
from tests.live_page import LivePage


@pytest.fixture
def visit(browser):
    """Open a page, and wait until it follows the campaign. Chromium must log no script's error."""
    pages = []

    def visit(url, screen=PHONE):
        pages.append(stack.enter_context(browser.open(url, screen, LivePage)))
        pages[-1].wait_until_live()
        return pages[-1]

    with ExitStack() as stack:
        yield visit
        if browser.name == "chromium":  # a refusal or a lost server is logged as a failure to load
            assert [e for page in pages for e in page.console() if "Failed to load" not in e] == []
