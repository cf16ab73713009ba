import logging
import re
from random import Random

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from companion.engine.campaign import sheets
from companion.models import BestiaryEntry, ConditionKind, Encounter, Power
from companion.store import backups, campaigns, versions
from companion.web.presenters import gm
from tests.routes import furnish, urls

NASTY = """<b>Zoë</b> "O'Hara" 龍"""


@pytest.fixture
def routes(game):
    furnish(game)
    backups.make("manual")
    return urls(game)


def test_every_page_opens_and_no_get_changes_anything(game, client, routes):
    before = game.export(), versions.current(game.pk)
    for url in routes.values():
        response = client.get(f"{url}{'&' if '?' in url else '?'}line=next&delete=&archive=")
        assert response.status_code in (200, 405), url
        assert "default-src 'self'" in response["Content-Security-Policy"]
        if response["Content-Type"].startswith("text/html") and not url.endswith("story.html"):
            assert not re.search(r"""\s(style|on[a-z]+)=["']|<script>|<style""", response.text), url
    assert (game.export(), versions.current(game.pk)) == before


def test_no_post_is_taken_without_the_csrf_token(routes):
    forger = Client(enforce_csrf_checks=True)
    for url in routes.values():
        response = forger.post(url, {"line": "next"})
        assert response.status_code == 403
        assert "That form has expired" in response.text


def test_a_foreign_host_name_is_turned_away(game, client):
    response = client.get("/", headers={"Host": "rebound.example"})
    assert response.status_code == 400
    assert "Trial" not in response.text


def test_a_crash_gets_a_friendly_page_and_a_line_in_the_log(game, settings, monkeypatch):
    monkeypatch.setattr(gm, "render", lambda table: 1 / 0)
    response = Client(raise_request_exception=False).get(game.url())
    assert response.status_code == 500
    assert "companion.log" in response.text
    assert "ZeroDivisionError" not in response.text
    assert "ZeroDivisionError" in (settings.DATA_DIR / "companion.log").read_text()
    assert any(getattr(each, "maxBytes", 0) for each in logging.getLogger().handlers)


def test_what_users_type_stays_text_everywhere(game, client, routes):
    for model in (BestiaryEntry, ConditionKind, Encounter, Power):
        model.objects.filter(pk=model.objects.earliest("pk").pk).update(name=NASTY)
    campaigns.rename(game.table.campaign, NASTY)
    texts = dict.fromkeys(("name", "player", "knack", "gear", "notes", "gm_notes"), NASTY)
    game.perform(lambda table: sheets.edit(table, table.heroes[0], texts, {}))
    game(f"session start {NASTY}", f"tell {NASTY}", f"scar {NASTY} 2c minor {NASTY}")
    game(
        f"hurt {NASTY} 1s",
        f"check {NASTY} grit vs 2c",
        "ok 5h",
        f"inflict Quill {NASTY} by {NASTY}",
    )
    shown = 0
    for url in routes.values():
        response = client.get(url)
        if response["Content-Type"].startswith("text/html"):
            assert "<b>Zoë" not in response.text, url
            assert '"O\'Hara"' not in response.text, url
            assert "&amp;lt;" not in response.text.split('id="markdown"')[0], url
            shown += "&lt;b&gt;Zoë&lt;/b&gt;" in response.text
    assert shown > 25
    assert client.get(game.url("settings/export/"))["Content-Disposition"] == (
        "attachment; filename*=utf-8''b%20Zo%C3%AB%20b%20O%27Hara%20%E9%BE%8D.json"
    )


FIELDS = """line step turn action back once opened name spades diamonds clubs hearts level role
    materials finish armor attack strength finesse copies hidden saves card depth story cost effect
    attribute title attendance table_level enemy_hp text confirm update delete another archive gear
    q who session before hero severity modifier version suit key beast_1""".split()  # noqa: SIM905
VALUES = ["", " ", "0", "1", "3", "-1", "1.5", "½", "9" * 30, "²", "on", "x" * 6000, "\0", "a\r\nb"]
VALUES += [
    NASTY,
    "ks",
    "ok",
    "next",
    "propose",
    "story 9h x",
    "agility",
    "Caster",
    "//else.example",
]
VALUES += ['{"name": [1]}', "[" * 2000, "name,s,d,c,h\nA,1,1,1,1", "%s {0}", "((", "\\"]
SOUND = {"name": "Ada", "card": "2c", "depth": 1, "attribute": "agility", "enemy_hp": "exact"}
SOUND |= dict.fromkeys(("spades", "diamonds", "clubs", "hearts"), 2)


def test_arbitrary_values_never_give_a_500_or_half_a_change(game, client, routes):
    rng, before = Random(7), game.export()
    for url in (url for url in routes.values() if not url.startswith("/backups/")):
        for _ in range(10):
            junk = {name: rng.choice(VALUES) for name in rng.sample(FIELDS, rng.choice([2, 6, 30]))}
            assert client.get(url, junk).status_code < 500
            if rng.random() < 0.2:
                junk["file"] = SimpleUploadedFile("f", rng.choice(VALUES).encode())
            with transaction.atomic():
                written = connection.connection.total_changes
                response = client.post(url, SOUND | junk)
                written = connection.connection.total_changes - written
                assert response.status_code < 500
                assert not response.get("Location", "").startswith("//")
                assert not written or game.faults() == []
                told = [each.level_tag for each in get_messages(response.wsgi_request)]
                if written and (response.status_code >= 400 or "error" in told):
                    assert game.export() == before
                client.cookies.clear()
                transaction.set_rollback(True)


def test_one_campaigns_rows_cannot_be_reached_through_another(game, client, routes):
    other = campaigns.create("Other").pk
    for route, url in routes.items():
        if route.count("<id:") > 1:
            moved = url.replace(game.url(), f"/c/{other}/", 1)
            assert client.get(moved).status_code in (404, 405), moved
            assert client.post(moved, {"delete": "", "line": "offer"}).status_code in (404, 405), (
                moved
            )
