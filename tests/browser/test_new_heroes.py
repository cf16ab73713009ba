from playwright.sync_api import expect

from tests.browser.fixtures import PHONE, serious_faults
from tests.browser.test_phones import LAN

HEROES = {"Wren": "Martial", "Finch": "Caster", "Rook": "Defender", "Lark": "Support"}


def click(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def test_four_phones_from_the_first_evening_to_the_last(app, page, new_page):
    page.goto(app.start(*LAN).address)
    page.goto(app.url("/c/1/players/invite/"))
    link, phones = page.get_by_label("invitation’s link").input_value(), {}
    for name, role in HEROES.items():
        phone = phones[name] = new_page(PHONE)
        phone.goto(link)
        click(phone, role, "link")
        phone.get_by_label("Your hero’s name").fill(name)

    wren = phones["Wren"]
    wren.get_by_label("A hatpin").check()
    wren.reload()
    expect(wren.get_by_label("Your hero’s name")).to_have_value("Wren")
    expect(wren.get_by_label("A hatpin")).to_be_checked()
    assert serious_faults(wren) == []
    assert wren.evaluate("document.documentElement.scrollWidth") <= 390

    for phone in phones.values():
        click(phone, "Send to the GM")
    expect(page.locator(".applicant")).to_have_count(4)
    assert serious_faults(page) == []
    for name, phone in phones.items():
        click(page, f"Accept {name}")
        expect(phone.locator("#me")).to_contain_text(name)

    app.play("session start", "tell We set out.", "give Wren Rope", "defeat Wren", "session end")
    phones["Lark"].reload()
    expect(phones["Lark"].locator("#previously")).to_contain_text("We set out.")
    click(wren, "Their memorial", "link")
    wren.get_by_label("Their last words").fill("Keep the rope.")
    click(wren, "Save")
    assert serious_faults(wren) == []
    with wren.expect_download() as taken:
        click(wren, "Take it home", "link")
    assert "Keep the rope." in taken.value.path().read_text(encoding="utf-8")

    click(wren, "Make a successor", "link")
    click(wren, "Caster", "link")
    wren.get_by_label("Your hero’s name").fill("Swift")
    wren.get_by_label("One thing to inherit").select_option("Rope")
    click(wren, "Send to the GM")
    click(page, "Accept Swift")
    expect(wren.locator("#things")).to_contain_text("Rope")
    expect(wren.locator("#me")).to_contain_text("Swift")
