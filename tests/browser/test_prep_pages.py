"""What is typed or chosen on a form stays, through other edits and through its links."""

import pytest
from playwright.sync_api import expect

from companion.engine.campaign import prep
from companion.models import BestiaryEntry, Encounter


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).click()


def test_people_stay_in_their_zones_while_the_zones_are_typed(live_server, game, page, monkeypatch):
    monkeypatch.setattr("companion.web.views.forecast.FIGHTS", 2)
    sentry, scrap = (BestiaryEntry.objects.get(name=name).pk for name in ("Sentry", "Scrap"))
    values = {"name": "Raid", "zones": ["Gate", "Yard", "Wall"]}
    game.perform(lambda t: prep.save_encounter(t, None, values, {sentry: 1, scrap: 1}, {scrap: 1}))
    page.goto(live_server.url + game.url(f"prep/encounters/{Encounter.objects.get().pk}/"))
    zones, chosen = page.get_by_label("Zones"), page.locator("#lineup option:checked")
    for typed, places in [
        ("Road, Gate, Yard, Wall, Keep", ["Gate", "Yard", "Wall"]),
        ("Gate, Wall", ["Gate", "Wall", "Wall"]),
        ("", []),
        ("Road, Gate, Court, Wall", ["Gate", "Court", "Wall"]),
    ]:
        zones.fill(typed)
        expect(chosen).to_have_text(places)
    page.get_by_label("Where the party starts").select_option("Road")
    zones.fill("Wall, Yard, Gate, Road")
    press(page, "Save")
    expect(page.get_by_text("Raid is written")).to_be_visible()
    game("encounter Raid")
    now = [game.state["characters"][name]["zone"] for name in ("Tack", "Scrap", "Sentry")]
    assert now == ["Road", "Yard", "Wall"]


@pytest.mark.parametrize("kind", ["bestiary", "table", "hero"])
def test_edits_outlast_adding_a_power(live_server, game, page, kind):
    game("add Sentry")
    sentry = BestiaryEntry.objects.get(name="Sentry")
    who = {"bestiary": sentry, "table": game.who("Sentry"), "hero": game.who("Tack")}[kind]
    path = {"bestiary": "prep/enemies", "table": "enemies", "hero": "party"}[kind]
    page.goto(live_server.url + game.url(f"{path}/{who.pk}/"))
    if kind == "hero":
        press(page, "Edit skills")
    page.get_by_label("Strength").fill("7")
    follow(page, "Add a power")
    page.locator("[name=name]").fill("Roar")
    press(page, "Save")
    expect(page.locator("#powers")).to_contain_text("Roar")
    expect(page.get_by_label("Strength")).to_have_value("7")
    expect(page.get_by_text("not saved yet")).to_be_visible()
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        press(page, "Save")
    who.refresh_from_db()
    assert who.strength == 7


def test_cancel_gives_a_draft_up(live_server, game, page):
    address = live_server.url + game.url("party/new/")
    page.goto(address)
    page.locator("[name=name]").fill("Ada")
    follow(page, "build one from the five choices")
    page.goto(address)
    expect(page.locator("[name=name]")).to_have_value("Ada")
    follow(page, "Cancel")
    page.goto(address)
    expect(page.locator("[name=name]")).to_have_value("")
    page.reload()
    expect(page.get_by_text("not saved yet")).to_have_count(0)


def test_a_ticked_box_in_a_folded_form_is_kept_too(live_server, game, page):
    page.goto(live_server.url + game.url(f"party/{game.who('Tack').pk}/scars/"))
    page.get_by_text("Enter a scar from before").click()
    page.locator("[name=tonight]").check()
    follow(page, "Sheet")
    follow(page, "Scar history")
    expect(page.locator("[name=tonight]")).to_be_visible()
    expect(page.locator("[name=tonight]")).to_be_checked()
