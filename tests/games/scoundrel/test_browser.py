import pytest
from playwright.sync_api import expect

from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.review import review
from companion.games.scoundrel.solver import solve
from tests.browser.fixtures import PHONE, serious_faults
from tests.games.scoundrel.conftest import HOME
from tests.games.scoundrel.notation import LOSS, WINNABLE, game


@pytest.fixture
def deal(live_server):
    def deal(page):
        page.goto(live_server.url + HOME)
        page.get_by_text("Choose the deal").click()
        page.get_by_label("Or your own cards").fill(WINNABLE)
        page.get_by_role("button", name="Deal", exact=True).click()
        page.wait_for_url(f"**{HOME}*/")
        return page

    return deal


def once(page, action, *arguments):
    """Do something that changes the game, and wait for the table to show it."""
    version = int(page.get_attribute("#board", "data-version"))
    action(*arguments)
    page.wait_for_selector(f'#board[data-version="{version + 1}"]', state="attached")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_winning_by_keys(page, deal):
    deal(page)
    line = solve(game(WINNABLE)).line
    for position, move in zip(game(WINNABLE).replay(line), line, strict=False):
        key = (
            f"{'Shift+' * move.bare}Digit{position.room.index(move.card) + 1}" if move.card else "f"
        )
        once(page, page.keyboard.press, key)
    expect(page.get_by_role("heading", name="You got out alive")).to_be_visible()
    expect(page.locator("#score")).to_have_text(str(game(WINNABLE).replay(line)[-1].score))
    assert serious_faults(page) == []
    page.keyboard.press("n")
    expect(page.locator("#hp")).to_have_text("20")
    expect(page.locator(".face")).to_have_count(4)


def test_losing_by_touch_and_playing_on(new_page, deal):
    page = deal(new_page(PHONE))
    *blows, lethal = LOSS.split()
    for move in blows:
        once(page, page.tap, f'.option[value="{move}"]')
    expect(page.locator(f'.option[value="{lethal}"]')).to_contain_text("Lethal")
    assert (serious_faults(page), fits(page)) == ([], True)
    once(page, page.tap, f'.face[value="{lethal}"]')
    expect(page.get_by_text("your last chance was move")).to_be_visible()
    expect(page.locator(".chart")).to_be_visible()
    assert (serious_faults(page), fits(page)) == ([], True)

    page.get_by_role("link", name="Mistake at move 4").tap()
    expect(page.locator(".chosen")).to_have_attribute("value", "KS!")
    assert (serious_faults(page), fits(page)) == ([], True)
    page.get_by_role("link", name="Result").tap()

    page.get_by_role("link", name="Show the winning line").tap()
    page.wait_for_url("**/review/")
    turn = review(SavedGame.objects.get().positions()).turn
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#said")).to_contain_text(f"Move {turn + 2}:")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#said")).to_contain_text(f"Move {turn + 3}:")
    assert (serious_faults(page), fits(page)) == ([], True)
    cards = page.locator(".face").all_inner_texts()
    page.get_by_role("button", name="Play on from here").tap()
    expect(page.locator(".chip")).to_have_text("assisted")
    assert page.locator(".face:enabled").all_inner_texts() == cards


def test_a_double_click_plays_one_card(page, deal):
    deal(page)
    once(page, page.click, '.face[value="7C!"]')
    once(page, page.click, '.face[value="2S!"]')
    # The King arrives under the pointer between the two clicks.
    once(page, page.click, '.face[value="9D"]')
    expect(page.locator(".face").first).to_have_attribute("value", "KS")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    once(page, page.keyboard.press, "h")
    assert SavedGame.objects.get().moves == "7C! 2S! 9D"


@pytest.mark.parametrize("slow", [False, True])
def test_four_clicks_on_undo_are_four_undos(page, deal, slow):
    """The first one moves the button. On a slow link, the others come before its reply."""
    deal(page)
    for move in LOSS.split():
        once(page, page.click, f'.option[value="{move}"]')
    expect(page.get_by_text("your last chance was move")).to_be_visible()
    held = []
    if slow:
        page.route("**/act/", lambda route: held.append(route), times=1)
    page.hover("#undo")
    for count in (1, 2, 3, 4):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(100)
    for route in held:
        route.continue_()
    expect(page.locator("#board")).to_have_attribute("data-version", "9")
    assert SavedGame.objects.get().moves == "7C!"


def test_keys_work_by_position(page, deal):
    def press(**event):
        script = """event => document.body.dispatchEvent(
            new KeyboardEvent("keydown", {...event, bubbles: true}))"""
        once(page, page.evaluate, script, event)

    deal(page)
    press(key="а", code="KeyF")  # Russian
    press(key="г", code="KeyU")
    press(key="End", code="Numpad1")  # Num Lock off
    press(key="ArrowDown", code="Numpad2", modifierNumLock=True)  # how Windows sends Shift
    press(key="4", code="Numpad4", modifierNumLock=True)
    assert SavedGame.objects.get().moves == "9D 7C! 2S"


def test_hints_undo_and_rules_on_one_laptop_screen(page, deal):
    deal(page)
    once(page, page.keyboard.press, "h")
    expect(page.locator(".advised")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    assert serious_faults(page) == []
    once(page, page.keyboard.press, "f")
    expect(page.locator("#why-not-flee")).to_have_text("You cannot flee twice running.")
    once(page, page.keyboard.press, "u")
    expect(page.locator("#flee")).to_be_enabled()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Tips")


def test_the_other_pages_are_accessible_and_fit_a_phone(new_page, live_server, start, act):
    act(start(number="7"), "give-up")
    start()
    page = new_page(PHONE)
    for path in ("", "history/", "deal/7/", "how-to-play/"):
        page.goto(live_server.url + HOME + path)
        assert (path, serious_faults(page), fits(page)) == (path, [], True)
