from playwright.sync_api import expect

from tests.browser.fixtures import PHONE
from tests.browser.screen import Screen
from tests.old_browsers import MAKE_OLD
from tests.support import FIGHT

LAN = ("--lan", "--host", "127.0.0.1")


def test_a_gm_a_display_and_two_phones_stabilize_a_hero(app, page, new_page):
    page.goto(app.start(*LAN).address)
    page.goto(app.url("/c/1/players/"))
    display, tack, bastion = new_page(), Screen(new_page(PHONE)), Screen(new_page(PHONE))
    for screen, name in (
        (display, "Table display"),
        (tack.page, "Tack"),
        (bastion.page, "Bastion"),
    ):
        screen.goto(page.get_by_label(f"{name}’s link").input_value())
    page.goto(app.url("/c/1/"))
    gm = Screen(page)

    gm.type(*FIGHT[:2], "add Scrap hidden", "target Scrap 3c")
    tack.now("Tack: Call It")
    tack.tap("9H")
    gm.now("Tack’s turn")
    gm.type("hurt Quill 9s 9d 9c 9h", "next")
    expect(display.locator(".now")).to_contain_text("Quill is Unfolding: turn 1 of 4")

    # Everyone finds their way back after a restart.
    app.stop()
    expect(display.locator("#offline")).to_be_visible()
    app.start(*LAN, port=app.port)
    gm.type("ok", "3s", "next")
    bastion.now("Bastion’s Medicine for Quill")
    bastion.tap("6C")
    expect(display.locator(".helpers")).to_contain_text("6♣")
    expect(display.locator("#offline")).to_be_hidden()
    tack.real_cards("5h")
    gm.now("Power Cards can save Quill")
    gm.click("Spend 9♥ for Bastion")
    expect(display.locator(".seen", has_text="Quill")).not_to_contain_text("Unfolding")
    bastion.now("Bastion: Call It")
    bastion.click("Deal")
    gm.now("Bastion’s turn")
    gm.click("Undo")
    bastion.now("Bastion: Call It")
    bastion.click("Deal")  # the same request as before, and yet no repeat
    bastion.now("Your turn")
    assert app.play()["characters"]["Quill"]["hp"]["H"] == [1, 3]
    assert "Scrap" not in display.content() + tack.page.content()

    page.goto(app.url("/c/1/players/"))
    page.locator("form", has_text="Tack").get_by_role("button", name="Revoke").click()
    expect(tack.page.locator("h1")).to_have_text("This page needs a link")


def test_a_player_has_games_of_their_own_and_can_invite_a_guest(app, page, new_page):
    page.goto(app.start(*LAN).address)
    page.goto(app.url("/c/1/players/"))
    player, guest = new_page(PHONE), new_page(PHONE)
    player.goto(page.get_by_label("Tack’s link").input_value())
    for name in ("Games", "Scoundrel"):
        player.get_by_role("link", name=name).tap()
    player.get_by_role("button", name="Deal", exact=True).tap()
    expect(player.get_by_role("button", name="Flee")).to_be_visible()
    assert page.goto(player.url).status == 404

    player.goto(app.url("/games/delve/"))
    player.get_by_label("Two devices").check()
    player.get_by_role("button", name="Deal").tap()
    guest.goto(player.locator(".dv-link").inner_text())
    guest.get_by_label("Your name").fill("Cy")
    guest.get_by_role("button", name="Take your seat").tap()
    expect(player.locator("#board")).to_contain_text("Cy")
    assert guest.goto(app.url("/c/1/display/")).status == 403


def test_a_phone_of_2021_plays_and_finds_its_way_back(app, page, new_page):
    page.goto(app.start(*LAN).address)
    page.goto(app.url("/c/1/players/"))
    phone = Screen(new_page(PHONE))
    phone.page.add_init_script(MAKE_OLD)
    phone.page.goto(page.get_by_label("Tack’s link").input_value())
    page.goto(app.url("/c/1/"))
    gm = Screen(page)
    gm.type(*FIGHT[:2])
    phone.now("Tack: Call It")
    phone.tap("9H")
    phone.now("Your turn")

    # The button's words go between the power's and the payment's.
    gm.type("power Tack Jab costs red, foe: attack")
    phone.page.click("summary:has-text('Jab')")
    phone.click("Sentry")
    expect(phone.page.locator("#now")).to_contain_text("use Jab on Sentry, paying 9♥")
    gm.type("decline")

    phone.page.route("**/phone/**", lambda route: route.continue_(url=app.url("/c/1/phone/2/")))
    expect(phone.page.locator("h1")).to_have_text("This page needs a link")
    phone.page.unroute("**/phone/**")
    phone.now("Your turn")


def test_a_phone_of_2021_plays_delve_and_edits_its_sheet(app, new_page):
    phone = new_page(PHONE)
    phone.add_init_script(MAKE_OLD)
    phone.goto(app.start().url("/c/1/phone/1/sheet/"))
    phone.get_by_label("Gear").fill("Rope")
    phone.get_by_role("button", name="Save").tap()
    expect(phone.locator("main")).to_contain_text("sheet is edited: gear")

    phone.goto(app.url("/games/delve/"))
    phone.get_by_role("button", name="Deal").tap()
    move = phone.locator("#board button[name=do]:visible").first
    words = move.get_attribute("value")
    with phone.expect_request(lambda request: request.method == "POST") as sent:
        move.tap()
    assert sent.value.post_data_json["do"] == words
