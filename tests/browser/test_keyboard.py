import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.support import FIGHT


@pytest.fixture
def gm(app, page):
    page.goto(app.start().url("/c/1/"))
    return Screen(page)


def enter(gm, text):
    gm.page.keyboard.type(text)
    gm.keys("Enter")


def test_a_round_by_keyboard_alone(app, gm, page):
    gm.keys("/")
    page.keyboard.type("add sen")
    gm.keys("Tab", "Enter")
    enter(gm, "fight ta=ks q=7d b=4h s=10c")
    enter(gm, "2s")  # cards alone answer Call It
    gm.keys("Escape", "4", "a", "t")
    enter(gm, "10h 2c 3c")
    gm.keys("Enter")  # the proposed damage
    expect(gm.row("Sentry").locator(".gauge.clubs")).to_contain_text("0/2")

    gm.keys("n", "s", "n")
    gm.now("Bastion: Call It")
    gm.keys("Enter", "Enter")
    gm.now("Sentry’s turn")
    gm.keys("1", "j", "d")
    enter(gm, "1.5d")
    gm.keys("k", "c")
    page.keyboard.type("fri")
    gm.keys("Tab", "Enter")
    expect(page.locator("#now")).to_contain_text("From Sentry")
    gm.keys("s", "u")
    gm.now("Tack saves against Frightened")
    gm.keys("r", "n")
    table = app.play()
    assert (table["round"], table["turn"]) == (2, "Tack")
    assert table["characters"]["Quill"]["hp"]["D"] == [3.5, 5]
    gm.keys("?")
    expect(page.locator("#keys")).to_contain_text("Choose a character")


def test_the_bar_keeps_a_mistake_and_remembers_what_worked(app, gm, page):
    gm.keys("/")
    enter(gm, "hurt Tak 1s")
    expect(page.locator("#bar-hint")).to_have_text("No one called Tak. Tack?")
    expect(page.locator("#line")).to_have_value("hurt Tak 1s")
    page.fill("#line", "")
    enter(gm, "note run; then undo")  # every letter here is also a key
    enter(gm, "hurt ta 1s")
    gm.keys("ArrowUp", "ArrowUp")
    expect(page.locator("#line")).to_have_value("note run; then undo")
    gm.keys("ArrowDown", "Enter")
    expect(page.locator("#line")).to_be_focused()
    assert app.play()["characters"]["Tack"]["hp"]["S"] == [3, 5]


def test_mouse_and_keyboard_share_one_undo(app, gm):
    gm.type(*FIGHT, "award 2h", "afflict Tack slowed")
    gm.open("Quill", ".gauge.diamonds")
    gm.click("1½ diamonds")
    gm.keys("p")
    assert app.play()["pool"] == []
    gm.keys("u")
    table = app.play()
    assert (table["pool"], table["characters"]["Quill"]["hp"]["D"]) == (["2S", "2H"], [3.5, 5])


def test_quick_keys_all_count_and_a_double_click_counts_once(app, gm, page):
    cards = " ".join(f"Sentry {n}={10 - n}s" for n in range(1, 7))
    gm.type("add Sentry x6", f"fight Tack=2s Quill=2d Bastion=2c {cards}")
    page.keyboard.type("nnn")
    gm.now("Sentry 4’s turn")
    page.get_by_role("button", name="Next turn").dblclick(delay=120)
    gm.settled()
    assert app.play()["turn"] == "Sentry 5"


def test_another_tab_follows_and_keeps_its_focus_and_typing(app, gm, new_page):
    gm.type(*FIGHT, "inflict Tack slowed by Sentry")
    other = new_page()
    other.goto(app.url("/c/1/"))
    other.fill("#line", "note half a thou")
    other.locator("#cards").press_sequentially("2h 3")
    gm.type("hurt Quill 1s", "draw upper")
    expect(other.locator("#now")).to_contain_text("Upper Hand")
    expect(other.locator("#cards")).to_be_focused()
    expect(other.locator("#cards")).to_have_value("2h 3")
    expect(other.locator("#line")).to_have_value("note half a thou")
    gm.type("skip", "inflict Quill slowed by Sentry")
    expect(other.locator("#now")).to_contain_text("Quill saves")
    expect(other.locator("#cards")).to_have_value("")  # Tack's cards are not Quill's


def test_real_cards_flow_from_field_to_field_and_slips_are_harmless(app, gm, page):
    gm.type("rule real-cards on", "scar Tack ks minor", "award 2h qs", "add Sentry")
    gm.keys("Enter")
    enter(gm, "ks")
    gm.now("Turn a Power Card face-down")
    enter(gm, "qs")  # whose s must not skip
    gm.now("Quill’s Target Card")
    gm.keys("u")
    gm.now("Turn a Power Card face-down")
    gm.keys("r")
    page.dblclick(".picker [data-code='AS']", delay=120)
    gm.settled()
    gm.now("Bastion’s Target Card")
    assert app.play()["face_down"] == ["QS"]


@pytest.mark.parametrize(
    "due", [[], ["attack Tack Sentry", "ok 10h 2c 3c"]], ids=["none", "damage"]
)
def test_cards_typed_with_no_draw_due_are_never_shortcuts(app, gm, page, due):
    gm.type(*FIGHT, *due)
    before, url = app.play(), page.url
    for cards in ("qs 6d", "qd 6s", "9h 6d", "as", "ad 2c", "ts", "10s", "kc", "jh, 2s"):
        page.evaluate("document.getElementById('toast').hidden = true")
        enter(gm, cards)
        expect(page.locator("#toast")).to_contain_text("No draw is due")
        expect(page.locator("#toast")).to_be_visible()
        assert (page.url, page.input_value("#line"), page.locator("dialog[open]").count()) == (
            url,
            "",
            0,
        )
    assert app.play() == before
    enter(gm, "2d1s")  # the second row, damage, and the amount
    gm.journal_has("Quill takes 1 ♠.")


def test_one_key_changes_a_proposed_damage(gm, page):
    gm.type(*FIGHT, "attack Tack Sentry", "ok 10h 2h 3h")
    gm.keys("t")
    enter(gm, "1.5")
    gm.journal_has("Sentry takes 1½ ♥.")


def test_the_attack_key_on_a_minions_turn_attacks(gm, page):
    gm.type("add Scrap x3", "fight Tack=2s Quill=3d Bastion=4h Scrap 1=kc")
    gm.keys("a")
    expect(page.locator("#panel-title")).to_have_text("Scrap ×3 attack")


def test_the_start_of_a_name_wins_among_enemies(app, gm, page):
    gm.type('enemy "Bulldog Clip" 1 1 1 1', "enemy Dog-Ear 1 1 1 1")
    gm.keys("e")
    enter(gm, "dog")
    gm.journal_has("Dog-Ear arrives.")


def test_all_who_are_ticked_get_a_mark_or_a_condition(app, gm, page):
    for then in ("Mark", "With no save"):
        gm.open("Tack")
        page.click("#panel .also label:text('Quill')")
        if then == "Mark":
            page.fill("#reminder", "On fire")
            gm.keys("Enter")
        else:
            page.click("#panel .corrections summary")
            page.click("#panel .corrections button:text('Slowed')")
            gm.settled()
    heroes = app.play()["characters"]
    for name in ("Tack", "Quill"):
        assert (heroes[name]["effects"], heroes[name]["conditions"]) == (["On fire"], ["slowed"])


def test_an_hp_value_then_a_typed_amount(app, gm):
    gm.open("Tack", ".gauge.clubs")
    enter(gm, "2")
    assert app.play()["characters"]["Tack"]["hp"]["C"] == [2, 4]


def test_a_failed_request_is_shown(app, gm, page):
    app.stop()
    gm.keys("w")
    expect(page.locator("#toast")).to_contain_text("not answering")
    page.fill("#line", "hurt ta 1s")
    gm.keys("Enter")
    expect(page.locator("#line")).to_have_value("hurt ta 1s")
