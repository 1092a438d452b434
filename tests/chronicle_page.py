"""`ChroniclePage`: what a reader can do and see on the HTML chronicle, for the browser tests."""

import pytest

from tests.browsers import DESKTOP, PHONE, Page, in_browsers

in_every_browser = in_browsers("chromium", "firefox", "webkit")
in_chromium = in_browsers("chromium")
on_every_screen = pytest.mark.parametrize(
    ("browser", "screen"),
    [
        pytest.param(name, screen, marks=pytest.mark.xdist_group(name), id=f"{name}-{screen.width}")
        for name, screen in [
            ("chromium", DESKTOP),
            ("firefox", PHONE),
            ("webkit", PHONE),
        ]
    ],
    indirect=["browser"],
)
"""On a desktop in Chromium, and on a phone in the others. All six would take too long."""


class ChroniclePage(Page):
    def entries(self):
        """The numbers of the entries that the filters leave."""
        return [int(text.removeprefix("#")) for text in self.texts("#log .entry > .number")]

    def cards(self, *parts):
        """The text of some parts of each card whose object exists at the slider's stop, by id."""
        return self.run(
            "return [...document.querySelectorAll(arguments[0])]"
            ".sort((one, other) => one.dataset.object - other.dataset.object)"
            ".map(card => arguments[1].map(part => card.querySelector(part).textContent))",
            ".card:not([hidden], [data-status=unseen], [data-status=gone])",
            parts,
        )

    def when(self):
        """The slider's stop, as the cards' heading gives it."""
        return self.run("return document.getElementById('when').textContent")

    def address(self):
        return self.run("return location.hash")

    def slide_to(self, position):
        self._set("#slider", position, "input")

    def search(self, text):
        """Replace what is in the search box, as pasting does."""
        self._set("#search", text, "input")

    def choose(self, menu, text):
        """Pick from the session, object or holder menu, which a phone first has to show."""
        if not self.texts("#menus"):
            self.click("#show-menus")
        select = self.find(f"select[name={menu}]")
        assert select.is_displayed()
        pick = "return [...arguments[0].options].find(each => each.text === arguments[1]).value"
        self._set(f"select[name={menu}]", self.run(pick, select, text), "change")

    def back(self):
        """Go back, and wait until the page has answered."""
        self._travel(-1)

    def forward(self):
        self._travel(1)

    def scroll_to(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.settle()

    def top(self, selector):
        """An element's distance from the top of the screen, once scrolling has stopped."""
        self.settle()
        return self.run("return arguments[0].getBoundingClientRect().top", self.find(selector))

    def has_landed_on(self, selector):
        """Whether an element is just under the toolbar, or in view at the end of the page."""
        top = self.top(selector)
        toolbar, slider, at_end = self.run(
            "const box = id => document.getElementById(id).getBoundingClientRect();"
            "return [box('toolbar').bottom, box('slider-bar').top,"
            " scrollY + innerHeight > document.documentElement.scrollHeight - 2]"
        )
        return toolbar <= top < (slider if at_end else toolbar + 16)

    def _set(self, selector, value, event):
        self.run(
            "const field = document.querySelector(arguments[0]); field.value = arguments[1];"
            "field.dispatchEvent(new Event(arguments[2], {bubbles: true}))",
            selector,
            str(value),
            event,
        )

    def _travel(self, steps):
        self.run(
            "history.go(arguments[0]);"
            "return new Promise(done => addEventListener('popstate', () => done(), {once: true}))",
            steps,
        )
