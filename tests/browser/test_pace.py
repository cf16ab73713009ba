"""A whole fight at the quick pace, with every input counted."""

import pytest
from playwright.sync_api import expect

from companion.exchange import example
from companion.models import UndoEntry
from tests.browser.fixtures import PHONE
from tests.browser.screen import Screen
from tests.counting import SET_UP, is_decided, next_plan
from tests.support import Game

LIST_SCROLLS = "list => list.scrollHeight > list.clientHeight + 1"


def open_example(empty, page):
    page.goto(empty.start().url("/"))
    page.click("form[action*=example] button")
    gm = Screen(page)
    gm.type(*SET_UP)
    return gm


class Counting(Screen):
    """It makes a move by the fewest keys and clicks that the screen offers."""

    inputs = 0

    def press(self, key):
        self.inputs += 1
        self.keys(key)

    def tap_on(self, control):
        self.inputs += 1
        control.first.click()
        self.settled()

    def make(self, table, who, move):
        page = self.page
        if move.verb == "next":
            self.press("n")
        elif move.verb == "go":
            self.tap_on(page.locator(".zone .eyebrow", has_text=table.scene.zones[move.zone]))
        elif move.verb == "attack":
            again = page.locator(".suggestion", has_text=f"Attack {move.targets[0]}")
            self.tap_on(again if again.count() else page.locator("#attack"))
        else:
            offered = page.locator(
                "#now .option" if table.steps else "#now .option, #acting .option"
            )
            self.tap_on(offered.filter(has_text=move.subject))
        if page.locator("dialog[open]").count():
            self.aim(table, move)

    def aim(self, table, move):
        dialog = self.page.locator("dialog[open]")
        if move.zone is not None:
            self.tap_on(dialog.get_by_role("button", name=table.scene.zones[move.zone]))
        for target in move.targets:
            if dialog.count() and not dialog.locator(f"#aim-{target.pk}:checked").count():
                self.tap_on(dialog.locator(".target", has_text=target.name))
        if dialog.count():
            self.tap_on(dialog.locator(".btn-primary"))


@pytest.mark.django_db(transaction=True)
def test_the_examples_whole_fight(live_server, page, monkeypatch):
    """The heroes choose as the smart tactics do. The inputs are printed, for `-s`."""
    game = Game(example.create().pk)
    monkeypatch.setattr("companion.store.tables.SystemRandom", lambda: game.rng)
    game(*SET_UP)
    page.goto(live_server.url + game.url())
    gm = Counting(page)
    gm.press("Enter")
    while (table := game.table).steps or not is_decided(table):
        who, plan = next_plan(table)
        for move in plan:
            gm.make(table, who, move)
        if not plan:
            gm.press("Enter" if table.steps else "z")
        assert gm.inputs < 150
    gm.press("Enter")
    gm.journal_has("The fight ends")
    print(
        gm.inputs,
        "inputs for",
        UndoEntry.objects.count() - len(SET_UP),
        "actions in",
        table.scene.round,
        "rounds",
    )


def test_a_side_is_one_key_and_all_in_view_and_a_hit_in_it_is_corrected(empty, page):
    gm = open_example(empty, page)
    gm.type("absent Old", *(f"set Bent Jack {n} attack 4" for n in range(1, 5)))
    gm.type("fight Riffle=2s Vellum=3s Pip=4s Bent Jack 1=as")
    while not page.locator(".happened .damage").count() or page.locator("#step").count():
        gm.keys("z" if page.locator("#whole-side").count() else "u")
    assert page.locator(".happened .draw").count() >= 4
    assert not page.eval_on_selector(".happened", LIST_SCROLLS)
    page.locator(".happened .damage").last.click()
    gm.settled()
    for suit in ("spades", "diamonds", "clubs", "hearts"):
        page.fill(f"#panel [name={suit}]", "")
    gm.keys("Enter")
    expect(page.locator(".happened .damage").last).to_have_text("no damage")


def test_a_plain_turn_is_two_inputs_or_three_taps(app, page, new_page):
    app.play("rule pace quick", "rule guided-turns on", "rule phone-moves play")
    app.play("add Ogre 20 20 20 20", "set Tack tricks 0", "set Quill tricks 0")
    app.play("fight Tack=ks Quill=7d Bastion=4h Ogre=10c")
    page.goto(app.start().url("/c/1/"))
    gm = Screen(page)
    gm.keys("Enter", "Enter")
    gm.journal_has("Tack attacks Ogre.")
    phone = new_page(PHONE)
    phone.goto(app.url("/c/1/phone/2/"))
    phone.tap("summary:has-text('Attack')")
    phone.tap(".offer button:has-text('Ogre')")
    expect(page.locator(".happened .draw")).to_contain_text("Quill")
    phone.tap("text=End my turn")
    gm.now("Bastion’s turn")
