"""Driving the GM screen as a GM does."""

from playwright.sync_api import expect


class Screen:
    def __init__(self, page):
        self.page = page

    def settled(self):
        self.page.evaluate("async () => { await sending; await sending }")

    def type(self, *lines):
        for line in lines:
            self.page.fill("#line", line)
            self.page.keyboard.press("Enter")
            self.settled()
            assert self.page.input_value("#line") == "", self.page.inner_text("#bar-hint")
        self.page.keyboard.press("Escape")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()

    def click(self, *names):
        """Buttons, by the start of their names; those of an open dialog come first."""
        for name in names:
            dialog = self.page.locator("dialog[open]")
            within = dialog if dialog.count() else self.page.locator("#live")
            within.get_by_role("button", name=name).first.click()
            self.settled()

    def real_cards(self, cards):
        self.page.fill("#cards", cards)
        self.keys("Enter")

    def tap(self, *cards):
        if not self.page.locator(".picker[open]").count():
            self.page.click(".picker summary")
        for card in cards:
            self.page.click(f".picker [data-code='{card}']")
        self.settled()

    def row(self, name):
        return self.page.locator(f".member[data-name='{name}']")

    def open(self, name, part=".name"):
        self.row(name).locator(part).click()
        self.settled()

    def now(self, title):
        expect(self.page.locator("#now h2")).to_contain_text(title)

    def journal_has(self, text):
        expect(self.page.locator("#journal")).to_contain_text(text)
