"""A long log, before the page has built all of its lists."""

import pytest

from tests.chronicle_page import in_chromium, in_every_browser

NO_BACKGROUND = """
const { setTimeout: later } = window;
window.setTimeout = (job, delay) => job.name === "buildInBackground" ? 0 : later(job, delay);
"""
ALL = list(range(1, 230))


@pytest.fixture
def page(long_story, visit):
    page = visit(long_story)
    send = page.driver.execute_cdp_cmd
    added = send("Page.addScriptToEvaluateOnNewDocument", {"source": NO_BACKGROUND})
    page.driver.refresh()
    send("Page.removeScriptToEvaluateOnNewDocument", added)
    assert 200 not in page.entries()
    return page


@in_every_browser
def test_every_list_is_built_unasked(long_story, visit):
    page = visit(long_story)
    page.expect(page.entries, ALL)


@in_chromium
def test_the_slider_builds_only_the_list_that_it_needs(page):
    page.slide_to(200)
    assert page.texts("#caption")[0].startswith("#200 ")
    assert (200 in page.entries(), 120 in page.entries()) == (True, False)


@in_chromium
def test_a_list_is_built_when_it_is_scrolled_to(page):
    page.scroll_to("#session-3")
    page.expect(lambda: 229 in page.entries(), expected=True)


@in_chromium
def test_a_search_reads_every_list(page):
    page.search('"#200"')
    assert (page.entries(), page.texts("#count")) == ([200], ["1 of 229 entries"])


@in_chromium
def test_printing_has_every_list(page):
    page.run("dispatchEvent(new Event('beforeprint'))")
    assert page.entries() == ALL


@in_chromium
def test_without_scripts_every_list_is_there(page):
    with page.emulating(javascript=False):
        page.driver.refresh()
        assert page.entries() == ALL
