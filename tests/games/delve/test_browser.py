from random import Random

import pytest
from playwright.sync_api import expect

from companion.games.delve.computer import LEVELS, next_move
from companion.games.delve.models import Match
from companion.games.delve.rules.moves import Choose, Claim, Rent, Use, Walk
from tests.browser.fixtures import PHONE, serious_faults
from tests.games.delve.matches import HOME, fresh, saved, url
from tests.games.delve.table import after, table

pytestmark = pytest.mark.django_db(transaction=True)


def press(page, do, *cards):
    """Pick cards with the number keys, press a button, and wait for the board to change."""
    board = page.locator("#board")
    version, hand = board.evaluate(
        "f => [f.dataset.version, [...f.querySelectorAll('[name=card]')].map(c => c.value)]"
    )
    for name in cards:
        at = hand.index(name)
        hand[at] = None
        page.keyboard.press(str(at + 1))
    page.locator(f'[name=do][value="{do}"]').dispatch_event("click")
    page.wait_for_selector(f'#board:not([data-version="{version}"])')


def button_for(move):
    match move:
        case Walk(target, cards) | Claim(target, cards) | Rent(target, cards):
            return f"{type(move).__name__.lower()}:{target}", *cards
        case Use(cards):
            return (f"use:{cards[0]}",)
        case Choose(None):
            return ("decline",)
        case Choose(option):
            return (f"choose-{'room' if isinstance(option, int) else 'card'}:{option}",)
    return ("end",)


def test_a_whole_game_to_the_score_sheet_and_a_rematch(live_server, page, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    page.goto(live_server.url + HOME)
    page.get_by_label("Against the computer, hard").check()
    page.get_by_label("The Drowned Harbour").check()
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("#board")
    page.evaluate("delve.PAUSE = 1e6, delve.pace()")
    expect(page.locator("#lesson")).to_contain_text("gold wins")
    assert serious_faults(page) == []
    while not (match := Match.objects.get()).game.ending:
        if match.computer_to_move:
            press(page, "computer-turn")
        else:
            press(page, *button_for(next_move(match.game, LEVELS["hard"], Random(0))))
    expect(page.get_by_role("region", name="Score sheet")).to_contain_text(
        match.summary.split(",")[0]
    )
    assert serious_faults(page) == []
    page.get_by_role("button", name="Rematch").click()
    expect(page.get_by_role("region", name="Your hand").get_by_role("checkbox")).to_have_count(5)


def test_picking_shows_reach_and_waste_and_survives_a_refusal(live_server, page):
    match = saved(table("Axe Door! Rat!"))
    page.goto(live_server.url + url(match))
    boots = page.get_by_role("checkbox", name="Boots").first
    boots.press("Enter")
    expect(page.locator("#room-1")).to_contain_text("1 wasted")
    expect(page.locator("#room-2")).to_contain_text("just enough")
    page.get_by_role("button", name="Blocked").first.click()
    expect(page.locator("#refusal")).to_contain_text("Door in room 2 is Impassable")
    expect(page.locator("#prompt")).to_be_hidden()
    expect(page.locator(".dv-in-reach")).to_have_count(2)
    expect(boots).to_be_checked()
    assert serious_faults(page) == []
    page.get_by_role("button", name="Go to room 1").click()
    expect(page.locator("#room-1")).to_contain_text("Axe")
    expect(page.locator("[name=card]:checked")).to_have_count(0)
    page.keyboard.press("2")
    expect(page.get_by_role("button", name="Take it")).to_contain_text("1 short")
    page.get_by_role("button", name="Played").click()
    expect(page.get_by_role("dialog")).to_contain_text("Boots")
    page.get_by_role("button", name="How to play").click(force=True)  # only closes the pile
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert fresh(match).game.moves == 1
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_computer_plays_its_turn_unprompted(live_server, page):
    page.goto(live_server.url + url(saved(table("Rat!", seat=1), "hard")))
    expect(page.locator(".dv-latest")).to_contain_text(".")
    page.evaluate("delve.PAUSE = 20, delve.pace()")
    expect(page.get_by_role("button", name="End turn")).to_be_visible()


def test_a_dialog_opened_as_the_computer_moves_does_not_lock_the_page(live_server, page):
    page.goto(live_server.url + url(saved(table("Rat!", seat=1), "hard")))
    page.get_by_role("button", name="Concede").click()
    press(page, "computer-turn")
    page.get_by_role("checkbox").first.check(timeout=5000)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_two_at_one_screen_peek_and_hand_over(live_server, page):
    def russian_p(event):
        page.dispatch_event("body", event, {"key": "\u0437", "code": "KeyP"})

    match = saved(after(table("Idol"), "walk 1 Torch"), "laptop")
    page.goto(live_server.url + url(match))
    show = page.get_by_role("button", name="Show my hand")
    show.click()
    idol, cost = page.get_by_text("Idol", exact=True), page.get_by_text("Idol costs 3 energy")
    expect(page.get_by_text("for your eyes only")).to_be_visible()
    expect(idol).to_be_hidden()
    page.get_by_role("button", name="Hold to peek").hover()
    for hold, release in [
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down("p"), lambda: page.keyboard.up("p")),
        (lambda: russian_p("keydown"), lambda: russian_p("keyup")),
    ]:
        hold()
        expect(idol).to_be_visible()
        expect(cost).to_be_visible()
        release()
        expect(idol).to_be_hidden()
        expect(cost).to_be_hidden()
    page.dispatch_event("body", "keydown", {"key": "é", "code": "Digit2"})  # a French keyboard
    expect(page.get_by_role("checkbox").nth(1)).to_be_checked()
    page.get_by_role("button", name="Cover my hand").click()
    show.click()
    page.get_by_role("button", name="End turn").press("Enter")
    expect(page.get_by_role("heading", name="Over to Bo")).to_be_focused()
    page.keyboard.press("Enter")
    show.dispatch_event("click", {"detail": 2})  # the tail of a double click on End turn
    assert serious_faults(page) == []
    assert fresh(match).covered
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox")).to_have_count(5)
    page.get_by_role("link", name="Cards").click()
    page.go_back()
    expect(show).to_be_visible()


def test_a_phone_joins_and_both_screens_follow(lan, settings, live_server, new_page):
    settings.LAN_ORIGIN = live_server.url
    match = saved(table("Rat"), "devices", invitation="k" * 32)
    host, phone = new_page(), new_page(PHONE)
    host.context.add_cookies([{"name": "host", "value": "1", "url": live_server.url}])
    host.goto(live_server.url + url(match))
    assert serious_faults(host) == []
    phone.goto(host.locator(".dv-link").inner_text())
    assert "key" not in phone.url
    assert serious_faults(phone) == []
    phone.get_by_label("Your name").fill("Cy")
    phone.get_by_role("button", name="Take your seat").tap()
    host.get_by_role("button", name="End turn").click()
    expect(phone.get_by_text("Peek at 2 rooms.")).to_be_visible()
    phone.get_by_role("checkbox", name="Torch").check()
    phone.get_by_role("button", name="Go to room 1").tap()
    expect(host.locator("#room-1")).to_contain_text("Rat")
    assert serious_faults(phone) == []
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.get_by_role("button", name="Concede").tap()
    phone.get_by_role("button", name="Yes, concede").tap()
    expect(host.get_by_role("heading", name="Ada won")).to_be_visible()
    for page in (host, phone):
        page.close()  # or their polls would race the database's clean-up


def test_a_browser_without_dialogs_or_newer_functions_plays(live_server, new_page):
    page = new_page(PHONE)
    page.add_init_script("""
        delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
        delete window.HTMLDialogElement; delete HTMLFormElement.prototype.requestSubmit;
        delete AbortSignal.timeout;
    """)
    page.goto(live_server.url + url(saved(table("Rat"))))
    page.get_by_role("button", name="How to play").tap()
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("checkbox", name="Torch").tap()
    page.get_by_role("button", name="Go to room 1").tap()
    expect(page.locator("#prompt")).to_contain_text("Rat is surprised")
    page.get_by_role("button", name="Concede").tap()
    page.get_by_role("button", name="Yes, concede").tap()
    expect(page.get_by_role("heading", name="Bo won")).to_be_visible()


def test_the_lobby_the_rules_and_the_cards_are_accessible(live_server, page):
    page.goto(live_server.url + HOME)
    page.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("swords break a tie")
    assert serious_faults(page) == []
    page.goto(live_server.url + HOME + "cards/")
    expect(page.get_by_text("The Hollow King")).to_be_visible()
    assert serious_faults(page) == []
