"""From an empty folder to a restore, in a browser and with no command typed."""

from selenium.webdriver.support.select import Select

from tests.browsers import PHONE, in_browsers, needs_axe
from tests.live_page import LivePage
from tests.web_server import serving_shelf

NAME = "<b>Salt & Smoke</b>"
NOTE = """## Kara
| Item | Weight | Colour |
|---|---|---|
| Shield | heavy | red |
## Wish list
- Rope
"""


class ShelfPage(LivePage):
    def check(self):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")
        assert self.accessibility_faults() == []
        with self.emulating(scheme="dark"):  # which changes only colours
            assert self.accessibility_faults(only="color-contrast") == []

    def follow(self, link, *, live=True):
        self.wait_for(link)
        address = self.find(link).get_property("href")
        self.click(link)
        self.expect(lambda: self.run("return location.href"), address)
        self.wait_for("body[data-live]" if live else "h1")

    def open_tool(self, address):
        self.follow("#tabs [href=tools]")
        self.follow(f"main [href={address}]", live=False)


@needs_axe
@in_browsers("chromium")
def test_a_first_night_from_an_empty_folder_to_a_restore(browser):
    with serving_shelf("shelf") as home, browser.open(home, PHONE, ShelfPage) as page:
        page.type("#new-name", NAME)
        Select(page.find("#new-game")).select_by_value("lur-asko")
        page.type("#new-party", "Kara, Old Tom")
        page.click("#new .primary")
        page.wait_until_live()

        page.open_tool("import")
        page.type("#pasted", NOTE)
        page.click("#import .send")
        page.wait_for(".grid .unread", "heavy")
        page.check()
        page.type(".unread input", "8")
        page.click(".question [value='Wish list'][name^=skip]")
        assert not page.texts("[name=expect]")
        page.click(".preview > button")
        page.wait_for("[name=expect]")
        page.click("[name=expect]")
        page.wait_for(".preview", "Imported 1 object")
        page.follow(".preview a")

        page.hit(3, "5")
        page.wait_for("#outcome", "#4")
        page.go("entry?number=4")
        page.open_form("amend")
        page.send_form(damage="3")
        page.confirm()

        page.open_tool("backups")
        page.click("#back-up .primary")
        page.wait_for("#kept", "up to #5")
        page.follow("#tabs [href='./']")
        page.hit(3, "4")
        page.wait_for("#object-3 .state", "7/")

        page.open_tool("backups")
        Select(page.find("#restore-backup")).select_by_index(1)
        page.click("#restore .send")
        page.wait_for("#restore .preview", "goes on to #6")
        page.check()
        page.click("[name=expect]")
        page.follow(".preview a")
        page.wait_for("#object-3 .state", "3/")

        page.follow("#home", live=False)
        assert page.run("return location.href") == home
        page.wait_for(".shelved", NAME)
        page.click(".shelved summary")
        page.check()
        assert [each for each in page.console() if "Failed to load" not in each] == []

        page.run("sessionStorage.clear()")  # as in a tab that was given only the GM's link
        page.follow(".shelved h3 a")
        assert page.texts("#home") == []
