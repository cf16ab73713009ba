import html
import re

import pytest

from companion.engine.campaign import sheets
from companion.models import Campaign
from tests.web.phones import words


@pytest.fixture
def send(game, visit):
    """Posts one of Tack's forms from their phone, with these fields changed."""
    phone, url = visit(game, "Tack"), game.url(f"phone/{game.who('Tack').pk}/sheet/")

    def post(part, **typed):
        forms = phone.get(url).context
        form = forms["numbers" if part == "numbers" else "words"]
        return phone.post(url, {**form.initial, "part": part, **typed}, follow=True)

    return post


def answer(game, gm, *accepted, **more):
    tack = game.who("Tack").pk
    page = gm.get(game.url(f"party/{tack}/")).text
    seen = [html.unescape(key) for key in re.findall(r'name="seen" value="([^"]*)"', page)]
    form = {"seen": seen, "accept": [key for key in seen if key.startswith(accepted)], **more}
    return lambda: gm.post(game.url(f"party/{tack}/proposal/"), form, follow=True)


def test_words_are_saved_at_once_and_nothing_of_the_gms_is_seen_or_touched(game, send):
    game.perform(lambda table: sheets.edit(table, table.heroes[0], {"gm_notes": "xyzzy"}, {}))
    page = send("words", gear="Rope", gm_notes="mine", strength=9)
    tack = game.who("Tack")
    assert (tack.gear, tack.gm_notes, tack.strength) == ("Rope", "xyzzy", 3)
    assert "xyzzy" not in page.text


def test_numbers_wait_for_the_gm_who_may_take_some(game, send, visit):
    page = send("numbers", strength=4, spades="5½", grit=1)
    assert "Maximum spades 5 → 5½, Strength 3 → 4, Grit bonus 0 → 1" in page.text
    assert game.who("Tack").strength == 3
    answer(game, visit(), "spades", "grit")()
    tack = game.who("Tack")
    assert (tack.strength, tack.modifier("grit"), tack.proposed) == (3, 2, {})
    assert game.hp("Tack")["S"] == [5.5, 5.5]


def test_the_gm_agrees_only_to_what_was_shown(game, send, visit):
    send("numbers", strength=4)
    accept = answer(game, visit(), "strength")
    send("numbers", strength=12)
    assert "has changed since it was shown" in accept().text
    answer(game, visit(), "strength", decline="")()
    assert (game.who("Tack").strength, game.who("Tack").proposed) == (3, {})


def test_a_proposal_is_withdrawn_and_an_empty_or_fatal_one_refused(game, send):
    assert "Change a number first" in send("numbers").text
    assert "needs some HP in every suit" in send("numbers", clubs=0).text
    send("numbers", level=2)
    send("withdraw")
    assert game.who("Tack").proposed == {}


def test_a_proposal_that_the_sheet_has_met_is_gone(game, send, visit):
    send("numbers", strength=4)
    game.perform(lambda table: sheets.edit(table, table.heroes[0], {"strength": 4}, {}))
    assert game.who("Tack").proposed == {}
    send("numbers", level=2)
    game("level Tack")
    assert "already has what was proposed" in answer(game, visit())().text
    assert game.who("Tack").proposed == {}


def test_a_view_only_phone_changes_nothing(game, send):
    Campaign.objects.update(phones_act=False)
    before = game.export()
    assert send("words", gear="Rope").status_code == send("numbers", level=2).status_code == 422
    assert game.export() == before


def test_a_refusal_is_at_the_top_and_leads_to_its_field(send):
    top, forms = send("numbers", grit="lots").text.split('id="words"')
    assert "Nothing was sent to the GM. Grit: " in words(top)
    assert re.search(r'href="#(skills-grit)"', top)[1] in forms
    assert "Change a number first" in send("numbers").text.split('id="words"')[0]


def test_the_gms_answer_is_on_the_phone_and_reaches_the_open_sheet(game, send, visit, phone):
    tack = phone("Tack")
    page = send("numbers", strength=4, grit=1).text
    poll = {"version": re.search(r'data-version="(\w+)"', page)[1]}
    game("add Sentry hidden")
    assert tack.browser.get(tack.url + "sheet/", poll).status_code == 204
    answer(game, visit(), "grit")()
    game("give Tack Rope")
    told = "the GM accepts Grit bonus 0 → 1, and declines Strength 3 → 4."
    assert told in words(tack.browser.get(tack.url + "sheet/", poll).text)
    assert told in words(tack.live().split("</section>")[0])
    assert told not in words(phone("Quill").live().split("</section>")[0])
