import re

import pytest
from django.test import Client

from companion.games.delve.models import Match
from companion.web.access import GM, Role, Visitor
from tests.games.delve.matches import HOME, fresh, press, saved, url
from tests.games.delve.table import table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("lan")]


@pytest.fixture
def host(client):
    client.cookies["host"] = "1"
    return client


@pytest.fixture
def match():
    game = table("Idol")
    game.players[0].hand, game.players[1].hand = ["Torch", "Axe"], ["Bowl"]
    return saved(game, "devices", invitation="k" * 32)


def link(host, match):
    return re.search(r"http://localhost(/[^<]+)", host.get(url(match)).text)[1]


def join(link):
    guest = Client()
    form = guest.get(link).url
    guest.post(form, {"name": "Cy"})
    return guest


def test_a_new_game_waits_behind_an_invitation(host):
    page = host.post(HOME, {"mode": "devices"}, follow=True).text
    match = Match.objects.get()
    assert len(match.invitation) == 32
    assert 'class="qr"' in page
    assert "Wait until" in press(host, match, "end").text


def test_the_link_is_traded_for_a_cookie_and_changes_nothing(host, match):
    response = Client().get(link(host, match))
    assert response.url == f"{HOME}{match.pk}/join/"
    assert response["Referrer-Policy"] == "no-referrer"
    assert all(cookie["httponly"] for cookie in response.cookies.values())
    assert fresh(match).version == 1


@pytest.mark.parametrize("key", ["", "x" * 32, "é", "k" * 31])
def test_a_wrong_key_gets_no_seat(match, key):
    guest = join(f"{HOME}{match.pk}/invitation/?key={key}")
    assert guest.get(url(match, side="guest")).status_code == 404
    assert fresh(match).guest == ""


def test_an_invitation_seats_one_device(host, match):
    invitation = link(host, match)
    guest = join(invitation)
    assert guest.post(f"{HOME}{match.pk}/join/", {"name": "Cy"}).url == url(match, side="guest")
    assert "Bowl" in guest.get(invitation, follow=True).text
    assert "does not work" in host.get(invitation, follow=True).text
    assert fresh(match).names == ["Ada", "Cy"]


def test_the_guest_cannot_take_the_hosts_name(host, match):
    guest = Client()
    form = guest.get(link(host, match)).url
    assert "Choose another" in guest.post(form, {"name": "ada"}).text


def test_each_device_sees_and_moves_only_its_own_seat(host, match):
    guest = join(link(host, match))
    assert "not your turn" in press(guest, match, "end", side="guest").text
    hosts = press(host, match, "walk:1", "Torch").text
    guests = guest.get(url(match, "follow/?version=1", "guest")).text
    assert [name in hosts for name in ("Axe", "Idol", "Bowl")] == [True, True, False]
    assert [name in guests for name in ("Axe", "Idol", "Bowl")] == [False, False, True]
    assert fresh(match).guest not in hosts + guests
    assert (
        guest.get(url(match)).status_code == host.get(url(match, side="guest")).status_code == 404
    )


def test_the_guest_cannot_take_back_the_hosts_move(host, match):
    guest = join(link(host, match))
    press(host, match, "rent:Key", "Torch")
    assert press(guest, match, "take-back", side="guest").status_code == 422


def test_inviting_again_keeps_the_game_and_shuts_out_the_old_device(host, match):
    lost = join(link(host, match))
    assert press(lost, match, "invite-again", side="guest").status_code == 422
    press(host, match, "invite-again")
    assert "Bowl" in join(link(host, match)).get(url(match, side="guest")).text
    assert lost.get(url(match, side="guest")).status_code == 404


def test_both_devices_reach_the_same_rematch(host, match):
    guest = join(link(host, match))
    assert "Ada won" in press(guest, match, "concede", side="guest").text
    assert "Your hand" in guest.post(url(match, "rematch/", "guest"), follow=True).text
    assert "Go to the rematch" in host.get(url(match)).text
    assert host.post(url(match, "rematch/")).url == url(fresh(match).rematch)
    assert Match.objects.count() == 2


def test_without_lan_an_invitation_says_how_to_turn_it_on(client, match, settings, monkeypatch):
    settings.LAN = False
    monkeypatch.setattr("companion.web.access.identify", lambda request: GM)
    assert "companion --lan" in client.get(url(match)).text


def test_the_host_cannot_use_their_own_invitation(host, match):
    invitation = link(host, match)
    assert "for your rival" in host.get(invitation, follow=True).text
    assert host.post(f"{HOME}{match.pk}/join/", {"name": "Cy"}).status_code == 409
    assert host.get(url(match, side="guest")).status_code == 404
    assert "Bowl" in join(invitation).get(url(match, side="guest")).text


def test_both_are_told_when_the_seat_moves(host, match):
    """The host could be the new device, in a private window."""
    guest, seat = join(link(host, match)), url(match, side="guest")
    press(host, match, "rent:Key", "Torch")
    press(host, match, "invite-again")
    assert "Ada made a new invitation to your seat" in guest.get(seat).text
    join(link(host, match))
    assert "Another device has your hand now" in guest.get(seat).text
    assert press(host, match, "take-back").status_code == 422
    press(host, match, "invite-again")
    guest.post(guest.get(link(host, match)).url, {"name": "Cy"})
    for page in (host.get(url(match)), guest.get(seat)):
        assert "seat and hand, on another device" in page.text
    assert "Ada" not in Client().get(seat).text


def test_a_guest_with_no_hero_finds_their_games_and_the_cards(host, match):
    guest, other = join(link(host, match)), saved(table())
    assert HOME in guest.get(url(match, side="guest")).text
    lobby = guest.get(HOME).text
    assert url(match, side="guest") in lobby
    assert not any(words in lobby for words in (url(other), "New game", "Delete"))
    for cards in (HOME + "cards/", url(match, "cards/", "guest")):
        assert guest.get(cards).status_code == 200
    assert guest.post(HOME, {"mode": "easy"}).status_code == 403
    assert guest.post(f"{HOME}{match.pk}/delete/").status_code == 403


def test_a_guest_with_a_hero_finds_the_game_among_their_own(host, match, monkeypatch):
    guest, own = join(link(host, match)), saved(table(), owner="hero:7")
    quill = Visitor(Role.PLAYER, "Quill", 1, 7)
    monkeypatch.setattr("companion.web.access.identify", lambda request: quill)
    guest.post(f"{HOME}{match.pk}/delete/")
    assert guest.get(HOME).context["games"] == [(own, "host"), (match, "guest")]


def test_a_gm_who_is_the_guest_does_not_inherit_the_hosts_hand(host, match):
    Match.objects.update(owner="hero:999", invitation="", guest="g" * 32)
    host.cookies["companion_delve_device"] = "g" * 32
    assert host.get(url(match)).status_code == 404
    assert host.get(HOME).context["games"] == [(match, "guest")]
