"""A whole fight at the quick pace, with every input counted."""

from playwright.sync_api import expect

from tests.browser.fixtures import PHONE
from tests.browser.screen import Screen
from tests.counting import SET_UP

CARDS = "fight Riffle=2s Vellum=3s Pip=4s Old=5d Bent Jack 1=as"
LIST_SCROLLS = "list => list.scrollHeight > list.clientHeight + 1"


def open_example(empty, page):
    page.goto(empty.start().url("/"))
    page.click("form[action*=example] button")
    gm = Screen(page)
    gm.type(*SET_UP)
    return gm


def next_keys(page):
    """Heroes attack whoever is offered, or else the first in reach, and let hits land."""
    if page.locator("#whole-side").count():
        return ["z"]
    if page.locator("#now [data-key=l]").count():
        return ["l"]
    return ["Enter", "a", "1"] if "Moves" in page.inner_text("#go") else ["Enter"]


def test_the_examples_fight_by_keyboard(empty, page):
    gm, inputs = open_example(empty, page), 1
    gm.type("rule spill on", "set Bent Jack 1 attack 1", CARDS)
    while "Ready to fight" not in (now := page.inner_text("#now h2")) and "quiet" not in now:
        keys = next_keys(page)
        gm.keys(*keys)
        inputs += len(keys)
        assert inputs < 200
    gm.journal_has("The fight ends")
    print(inputs, "inputs")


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
