"""Players make their heroes, and the successors of those who are lost."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from companion import limits
from companion.exchange import ready_heroes, starters
from companion.models import Applicant, Character, Power
from companion.web import guests
from tests.adventures.support import picture
from tests.routes import furnish, urls
from tests.web.phones import words
from tests.web.test_access import admitted


def choices(name="Wren", role="Martial", **more):
    ready = ready_heroes.ready()[role]
    usual = {field: ready[field] for field in ("materials", "finish", "knack", "weapon", "powers")}
    return usual | {"name": name} | more


@pytest.fixture
def gm(visit, monkeypatch):
    monkeypatch.setattr(guests, "_invitations", {})
    monkeypatch.setattr(guests, "LAPSE", 600)
    return visit()


def code(gm, game):
    return re.search(r"/\?join=\w+", gm.get(game.url("players/invite/")).text)[0]


def guest(gm, game):
    browser = Client()
    browser.get(code(gm, game))
    return browser


def send(browser, game, page="join/", role="Martial", **more):
    return browser.post(game.url(f"{page}?role={role}"), choices(role=role, **more))


def answer(gm, game, **form):
    waiting = Applicant.objects.latest("pk")
    form = {"seen": waiting.sendings} | form
    return gm.post(game.url(f"players/waiting/{waiting.pk}/"), form, follow=True).text


@pytest.mark.parametrize("role", ready_heroes.ready())
def test_a_guest_sends_a_ready_hero_and_their_phone_becomes_its(game, gm, role):
    phone = guest(gm, game)
    send(phone, game, role=role, file=SimpleUploadedFile("me.png", picture()))
    assert "Waiting for the GM" in phone.get("/", follow=True).text
    assert "Wren" in gm.get(game.url("players/invite/")).text
    answer(gm, game)
    hero = game.who("Wren")
    landed = phone.get(game.url("join/"), follow=True)
    assert landed.redirect_chain[-1][0] == game.url(f"phone/{hero.pk}/")
    assert (hero.role, hero.modifier("attack") >= 2, bool(hero.portrait)) == (role, True, True)
    assert Power.objects.filter(owner=hero).count() == 4
    assert [line.text for line in game.journal[-1:]] == ["Wren joins the party."]


def test_a_guest_sees_only_the_campaigns_name_and_the_powers_on_offer(game, gm):
    game.perform(starters.add_powers)
    furnish(game)("library Xyzzy foe: attack", "add Plugh 1 1 1 1 hidden")
    phone, routes = guest(gm, game), urls(game)
    assert admitted(phone, routes) - admitted(Client(), routes) == {"/c/<id:campaign_id>/join/"}
    seen = [phone.get(game.url(f"join/?role={role}")).text for role in ("", "Martial")]
    assert send(phone, game, name="Plugh").status_code == 302  # or it would give one away
    seen = " ".join([*seen, phone.get(game.url("join/")).text])
    assert [word in seen for word in ("Trial", "Cut the Deck")] == [True, True]
    assert [word for word in ("Xyzzy", "Tack", "Sentry") if word in seen] == []
    assert "That name is taken" in gm.get(game.url("party/")).text
    answer(gm, game, name="Plugh II")
    assert game.who("Plugh II").is_hero


def test_the_code_works_only_while_it_is_open_and_revoking_turns_guests_away(game, gm):
    old, phone = code(gm, game), guest(gm, game)
    guests._invitations[game.pk].seen -= guests.LAPSE
    assert "no longer open" in Client().get(old).text
    assert (code(gm, game) != old, phone.get(game.url("join/")).status_code) == (True, 200)
    newer = code(gm, game)
    gm.post(game.url("players/invite/"))
    assert (Client().get(newer).status_code, send(phone, game).status_code) == (403, 403)


def test_a_revoked_heros_link_cannot_be_had_again_as_a_guest(game, gm):
    send(phone := guest(gm, game), game)
    answer(gm, game)
    phone.get(game.url("join/"))
    gm.post(game.url(f"players/{game.who('Wren').pk}/revoke/"))
    assert "Ask them for your link" in phone.get("/", follow=True).text


def test_the_limits_on_guests_and_what_they_send(game, gm):
    phone, link = guest(gm, game), code(gm, game)
    statuses = [Client().get(link).status_code for _ in range(limits.GUESTS)]
    assert (statuses[-2:], phone.get(link).status_code) == ([302, 403], 302)
    for bad, reason in (
        ({"name": "x" * 61}, "at most 60"),
        ({"materials": ["finesse", "craft"]}, "two different materials"),
        ({"powers": ["Feint", "Kibitz", "Flick", "Trump"]}, "3 at most"),
        ({"powers": ["Ink Dart"]}, "not one of the available"),
        ({"file": SimpleUploadedFile("me.png", b"x")}, "not a whole picture"),
    ):
        assert reason in send(phone, game, **bad).text
    assert not Applicant.objects.exists()
    replies = [send(phone, game) for _ in range(limits.SENDINGS + 1)]
    assert "can be sent 10 times" in replies[-1].text


def test_the_gm_answers_only_what_they_have_seen_and_can_undo_it(game, gm):
    send(phone := guest(gm, game), game)
    answer(gm, game, decline="")
    assert "sent this back" in phone.get(game.url("join/")).text
    send(phone, game, name="Finch")
    assert "changed by their player" in answer(gm, game, seen=1)
    answer(gm, game)
    game("undo")
    assert not Character.objects.filter(name="Finch").exists()
    assert "Waiting for the GM" in phone.get(game.url("join/")).text


def test_the_gms_builder_has_the_same_ready_heroes(game, client):
    assert "ready/?role=Caster" in client.get(game.url("party/build/")).text
    send(client, game, "party/ready/", "Caster", weapon="A hatpin")
    hero = game.who("Wren")
    assert (hero.reach, hero.weapon_power) == ("near", "Pin to the Board")


@pytest.mark.parametrize("end", ["defeat Quill", "retire Quill"])
def test_a_successor_inherits_one_thing_and_the_two_are_linked(game, gm, phone, end):
    player, page = phone("Quill"), f"phone/{game.who('Quill').pk}/successor/"
    assert "not over" in send(player.browser, game, page).text
    game("give Quill Rope", "give Quill Lamp", end)
    assert "Make a successor" in player.live()
    send(player.browser, game, page, heirloom="Rope")
    answer(gm, game, level=3)
    wren, state = game.who("Wren"), game.state["characters"]
    assert (wren.level, state["Wren"]["items"], state["Quill"]["items"]) == (
        3,
        {"Rope": 1},
        {"Lamp": 1},
    )
    assert "You have reached level 2" in player.browser.get(game.url(page), follow=True).text
    for page in ("", "scars/"):
        assert "After Quill" in words(gm.get(game.url(f"party/{wren.pk}/{page}")).text)
        assert "by Wren" in words(gm.get(game.url(f"party/{wren.follows_id}/{page}")).text)


def test_a_phone_finds_its_hero_after_an_undone_acceptance_or_a_revoked_code(game, gm):
    send(phone := guest(gm, game), game)
    answer(gm, game)
    first = phone.get(game.url("join/")).url
    game("undo")
    assert "Waiting for the GM" in phone.get(first, follow=True).text
    answer(gm, game)
    gm.post(game.url("players/invite/"))
    landed = phone.get(first, follow=True).redirect_chain[-1][0]
    assert landed == game.url(f"phone/{game.who('Wren').pk}/") != first


def test_a_successors_phone_goes_back_to_their_last_hero_after_an_undone_acceptance(
    game, gm, phone
):
    browser, home = phone("Quill").browser, f"phone/{game.who('Quill').pk}/"
    game("retire Quill")
    send(browser, game, f"{home}successor/")
    answer(gm, game, level=1)
    gone = browser.get(game.url(f"{home}successor/")).url
    game("undo")
    assert browser.get(gone, follow=True).redirect_chain[-1][0] == game.url(home)


def test_the_gm_and_the_old_heros_phone_follow_a_successor(game, gm, phone):
    player, page = phone("Quill"), f"phone/{game.who('Quill').pk}/successor/"
    game("defeat Quill")
    send(player.browser, game, page)
    game("note The evening goes on")
    assert "Wren waits for the GM" in player.live()
    assert "Wren waits to join the party" in gm.get(game.url("")).text
    answer(gm, game, level=1)
    assert "Play Wren" in player.live()
    assert "Wren waits to join the party" not in gm.get(game.url("")).text
