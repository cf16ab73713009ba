"""Beats and moments as they are played, with the page's clock in the test's hands."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE, SMALL_PHONE, serious_faults
from tests.browser.screen import Screen
from tests.old_browsers import MAKE_OLD
from tests.support import FIGHT

LAST_TURN = ("hurt Quill 9s 9d 9c 9h", "set Quill unfolding 3", "next")
# All that a player could see or hear of the page. A template's content is not among it.
IN_SIGHT = """() => [...document.querySelectorAll("body *")]
  .filter((each) => getComputedStyle(each).visibility === "visible")
  .flatMap((each) => [each.className, each.ariaLabel, !each.children.length && each.textContent])
  .join(" ")"""

COUNT_SOUNDS = """() => {
  const { createGain } = AudioContext.prototype;
  window.heard = 0;
  AudioContext.prototype.createGain = function () { heard++; return createGain.call(this); };
}"""


class Watcher:
    """A player's screen, in a browser of 2021, whose timers wait for `run`."""

    def __init__(self, page, url):
        self.page = page
        page.add_init_script(MAKE_OLD)
        page.clock.install()
        page.goto(url)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
        self.poll()

    def poll(self):
        self.page.evaluate("app.catchUp(document.getElementById('live'))")

    def run(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    @property
    def cue(self):
        return " ".join(self.page.locator("#cue").text_content().split())

    def cues_over(self, milliseconds):
        seen = []
        for _ in range(milliseconds // 200):
            seen.append(self.cue)
            self.run(200)
        return list(dict.fromkeys(filter(None, seen)))


@pytest.fixture
def watch(app, new_page):
    app.play(*FIGHT)
    app.start()
    return lambda path="display/", *device: Watcher(new_page(*device), app.url(f"/c/1/{path}"))


def test_beats_play_in_order_and_each_lands_in_its_turn(app, watch):
    tv = watch()
    assert tv.cue == ""  # The fight began before it opened.
    app.do("hurt Quill,Tack 1s")
    tv.poll()
    spades = [tv.page.locator(f".seen[data-name={n}] .gauge.spades b") for n in ("Quill", "Tack")]
    assert [each.inner_text() for each in spades] == ["3", "5"]
    tv.run(1000)
    assert (tv.cue, [each.inner_text() for each in spades]) == ("Quill takes −1", ["2", "5"])
    expect(tv.page.locator("#happening")).to_be_hidden()  # Its turn may have passed.
    tv.run(2000)
    assert [each.inner_text() for each in spades] == ["2", "4"]
    expect(tv.page.locator("#happening")).to_be_visible()


def test_a_draws_cards_can_be_read_on_a_small_phone(app, watch):
    phone = watch("phone/1/", SMALL_PHONE)
    for line in ("set Tack attack 5", "attack Tack Sentry", "ok"):
        assert app.do(line).status == 200, line
    phone.poll()
    assert phone.page.locator("#cue .against").count() == 1
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(phone.page.eval_on_selector_all("#cue b, #cue small", sizes)) >= 12
    assert phone.page.eval_on_selector("#cue .beat", "it => it.scrollWidth <= it.clientWidth")


def test_long_names_and_many_cards_fit_at_720p(app, watch):
    tv = watch("display/", {"viewport": {"width": 1280, "height": 720}})
    name = "The guards arrive at the gate with every dog that they own"
    medicine = (
        "set Tack medicine 12",
        "set Bastion medicine 7",
        *LAST_TURN[::2],
        "ok",
        "skip",
        "next",
    )
    for lines in ((f'clock "{name}" 4', "tick The 4"), medicine, ("ok",)):
        for line in lines:
            assert app.do(line).status == 200, line
        tv.poll()
        for _ in range(4):
            for part in tv.page.locator(".projection .moment").locator("h2, .leaf, .suits").all():
                box = part.bounding_box()
                assert 0 <= box["x"] <= box["x"] + box["width"] <= 1280
                assert 0 <= box["y"] <= box["y"] + box["height"] <= 720
            tv.run(3000)
    assert "Bastion draws" in tv.page.inner_text("#standing")


def test_it_hurries_and_is_never_eight_seconds_late(app, watch):
    tv = watch()
    app.do("add Scrap x12")
    app.do("defeat all scrap")
    tv.poll()
    played = tv.cues_over(8200)
    assert played[1:] == [f"Scrap {n} is defeated." for n in range(1, 13)]
    assert tv.cue == ""
    assert "Scrap ×0" in tv.page.inner_text(".order")


def test_a_step_that_waits_for_a_player_is_shown_at_once(app, watch):
    tv = watch()
    for line in ("hurt heroes 1s", "hurt Quill 9s 9d 9c 9h", "check Tack grit vs 2c"):
        app.do(line)
    tv.poll()
    assert tv.cue.startswith("Tack takes")
    assert "Tack’s Grit check" in tv.page.inner_text("#happening")
    tv.run(6000)
    assert "begins to Unfold" in tv.cue
    assert "Waiting for Tack" in tv.page.inner_text("#cue-waiting")


def test_undo_ends_a_moment_and_neither_it_nor_redo_nor_a_reload_replays(app, watch):
    tv = watch()
    app.do("clock Dawn 2")
    app.do("tick Dawn 2")
    tv.poll()
    assert "Dawn" in tv.cue
    for line in ("undo", "redo"):
        app.do(line)
        tv.poll()
        assert tv.cue == ""
    assert watch().cue == ""


def test_a_display_that_was_away_shows_the_present_and_no_backlog(app, watch):
    tv = watch()
    tv.page.evaluate("Date.parse = ((parse) => (text) => parse(text) + 60000)(Date.parse)")
    app.do("hurt Quill 9s 9d 9c 9h")
    tv.poll()
    assert tv.cue == ""
    assert "unfolding" in tv.page.inner_text(".order").lower()


def test_nothing_tells_the_fourth_card_early(app, watch):
    for line in LAST_TURN:
        app.do(line)
    screens = [watch(), watch("phone/1/", PHONE), watch("phone/2/", PHONE)]
    app.do("ok 2s 3d 9c as")
    for screen in screens:
        screen.poll()
    late = watch("phone/3/", PHONE)  # It opens while the cards are being turned.
    expect(late.page.locator("#cue .four")).to_be_visible()
    for screen, time in [*((each, 6500) for each in screens), (late, 0)]:
        screen.run(time)
        in_sight = screen.page.evaluate(IN_SIGHT).lower()
        for early in ("ace of spades", "a♠", "unfolded", "is lost", "not four", "four bad"):
            assert early not in in_sight
    for screen in screens:
        assert screen.page.locator("#cue .turning").count() == 3
    for screen in [*screens, late]:
        screen.run(60_000)
        assert "Quill is lost" in screen.cue
        assert "unfolded" in screen.page.evaluate(IN_SIGHT)
    for words in ("Unfolded Quill", ""):
        app.do("onward")
        for screen in screens:
            screen.poll()
            screen.run(20_000)
            assert words in screen.cue and bool(words) == bool(screen.cue)


def test_the_gms_banner_takes_no_key_and_has_go_on_and_again(app, watch, page):
    tv = watch()
    page.goto(app.url("/c/1/"))
    gm, banner = Screen(page), page.locator("#banner")
    gm.type("defeat Quill")
    expect(banner).to_contain_text("Unfolded")
    gm.keys("Enter")
    gm.now("Bastion: Call It")
    tv.poll()
    tv.run(30_000)
    assert "Unfolded" in tv.cue
    gm.keys(".")
    expect(banner).to_be_hidden()
    tv.poll()
    assert "Unfolded" not in tv.cue
    gm.click("Session 1", "Show the last moment again")
    expect(banner).to_be_visible()
    assert serious_faults(page) == []


def test_sound_and_vibration_are_off_until_asked_for(app, watch):
    tv, phone = watch(), watch("phone/2/", PHONE)
    tv.page.evaluate(COUNT_SOUNDS)
    phone.page.evaluate("window.felt = 0, navigator.vibrate = () => felt++, 0")

    def noticed():
        for line in ("hurt Quill 0.5s", "check Quill grit vs 2c"):
            app.do(line)
        before = tv.page.evaluate("heard"), phone.page.evaluate("felt")
        for screen in (tv, phone):
            screen.poll()
            screen.run(2000)
        app.do("skip")
        return tv.page.evaluate("heard") > before[0], phone.page.evaluate("felt") > before[1]

    assert noticed() == (False, False)
    tv.page.click("#sound")
    phone.page.click("#vibrate")
    assert noticed() == (True, True)
