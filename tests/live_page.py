"""`LivePage`: what a GM or a player can do and see on the live table, for the browser tests."""

from tests.browsers import Page


class LivePage(Page):
    def wait_for(self, selector, text=""):
        """Wait until an element that is displayed has the text."""
        self.expect(
            lambda: any(text in each for each in self.texts(selector)) or self._body(), True
        )

    def wait_until_gone(self, selector):
        self.expect(lambda: self.texts(selector), [])

    def _body(self):
        return self.run("return document.body?.innerText")

    def wait_until_live(self):
        self.wait_for("body[data-live]")

    def go(self, address):
        """Load another page of the same link."""
        self.driver.get(self.run("return new URL(arguments[0], location).href", address))
        self.wait_until_live()

    def type(self, selector, text):
        self.wait_for(selector)
        self.find(selector).send_keys(text)

    def value(self, selector):
        return self.find(selector).get_property("value")

    def open_form(self, command, within="main"):
        self.click(f"{within} [data-opens^='forms/{command}']")
        self.wait_for("dialog form")

    def send_form(self, **fields):
        """Fill in the dialog's form, and press its button."""
        for name, text in fields.items():
            self.type(f"#form-{name}", text)
        self.click("dialog .send")

    def confirm(self):
        self.wait_for(".preview")
        self.click(".preview button")
        self.wait_until_gone("dialog")

    def hit(self, object_id, damage):
        """Three taps and the number."""
        self.click(f"#object-{object_id} input")
        self.click("#attack-damage")
        self.type("#attack-damage", damage)
        self.click("#attack .primary")

    def tap_notice(self, selector):
        """Tap something in a notice, once that has arrived."""
        self.wait_for(f"#notices {selector}")
        self.expect(lambda: self.run("return notices.getAnimations().length"), 0)
        self.click(f"#notices {selector}")

    def tops(self, selector):
        """Where each element that matches and is on the screen is, by its id."""
        return self.run(
            "return Object.fromEntries([...document.querySelectorAll(arguments[0])]"
            ".map(each => [each.id, Math.round(each.getBoundingClientRect().top)])"
            ".filter(([, top]) => top > 0 && top < innerHeight))",
            selector,
        )

    def focused(self):
        return self.run("return document.activeElement.id")

    def top(self, selector):
        return self.run("return arguments[0].getBoundingClientRect().top", self.find(selector))
