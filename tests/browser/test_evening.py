"""A newcomer's first evening: the included adventure, with a display and two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE
from tests.browser.screen import Screen

FALL = "99s 99d 99c 99h"


def catches_up(screen, text):
    """No GM is as quick as this one, who can leave several moments waiting to be played."""
    expect(screen.locator("main")).to_contain_text(text, timeout=60_000)


class Evening(Screen):
    def press(self, text):
        """A button in the scene's text."""
        self.page.locator("#script button", has_text=text).first.click()
        self.settled()

    def next_scene(self, name):
        self.press(f"Next scene: {name}")
        expect(self.page.locator("#status")).to_contain_text(name)
        expect(self.page.locator("#scene-title")).to_have_text(name)

    def answer_all(self):
        """By keys alone: Enter, or with real cards the first that could have been drawn."""
        while self.page.locator("#step").count():
            if self.page.locator("#cards[required]").count():
                count = int(self.page.get_attribute("#step form", "data-count"))
                free = self.page.eval_on_selector_all(
                    "[data-code]:enabled", "all => all.map(card => card.dataset.code)"
                )
                self.page.keyboard.type(" ".join(free[:count]).lower())
            self.keys("Enter")

    def play_a_round(self):
        """Enemies take the suggestion. Heroes go toward them, and attack."""
        while self.answer_all() or self.page.inner_text(".round") == "Round 1":
            if self.page.locator(".member.turn.hero").count():
                self.keys("ArrowRight", "Enter", "a", "1")
                self.answer_all()
                self.keys("n")
            else:
                self.keys("Enter")


@pytest.mark.parametrize("real_cards", [False, True], ids=["dealt", "real cards"])
def test_the_included_adventure_from_first_scene_to_recap(empty, page, new_page, real_cards):
    page.goto(empty.start("--lan", "--host", "127.0.0.1").address)
    page.get_by_role("button", name="example").click()
    page.get_by_role("link", name="Players").click()
    display, riffle, pip = new_page(), new_page(PHONE), new_page(PHONE)
    for screen, name in ((display, "Table display"), (riffle, "Riffle"), (pip, "Pip")):
        screen.goto(page.get_by_label(f"{name}’s link").input_value())
    page.get_by_role("link", name="Table", exact=True).click()
    gm = Evening(page)
    if real_cards:
        gm.click("Real cards")

    gm.press("Begin")
    gm.press("Show")
    for screen in (display, riffle, pip):
        catches_up(screen, "stops at fifty-one")
    gm.press("check heroes investigation")
    gm.answer_all()
    gm.press("give heroes Dab of Paste")
    catches_up(pip, "Dab of Paste")

    gm.next_scene("The Toll Drawer")
    gm.press("Win Crease over")
    gm.type("check heroes sway")
    gm.answer_all()
    gm.next_scene("The Hearthrug")
    gm.press("clock Vacuum")
    gm.press("tick Vacuum")
    catches_up(display, "Vacuum")
    gm.press("unclock Vacuum")

    gm.next_scene("Behind the Encyclopaedia")
    gm.press("The silverfish swarm")
    gm.play_a_round()
    catches_up(display, "Endpaper")
    gm.press("The swarm scatters")
    gm.press("rest")

    gm.next_scene("The Queen's Tableau")
    gm.press("The Queen will not be left")
    gm.answer_all()
    gm.type(f"hurt Patience Queen {FALL}")
    catches_up(riffle, "House of Cards")
    gm.type(f"hurt House of Cards {FALL}")
    gm.answer_all()
    gm.now("The enemies are down")
    gm.keys("Enter")
    gm.press("unclock Dawn")

    gm.next_scene("Ten O'Clock")
    gm.press("session end")
    expect(page.locator("#between")).to_contain_text("Previously")
    expect(page.locator("#between")).to_contain_text("House of Cards")
    for screen in (display, riffle, pip):
        assert "Nobody stole" not in screen.content()
