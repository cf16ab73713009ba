import csv
import io
import re
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from companion.engine.steps import KINDS
from companion.models import BestiaryEntry, Campaign, Encounter, JournalEntry, Scar
from tests.support import FIGHT, PARTY


def words(response):
    return " ".join(re.sub(r"<[^>]+>", "", response.text).split())


def upload(data):
    return {"file": SimpleUploadedFile("file", data)}


@pytest.mark.django_db
def test_a_new_campaign_and_the_example_are_each_made_once(client):
    for _ in range(2):
        client.post("/campaigns/new/", {"name": "Ours", "bestiary": "on", "once": "a"})
        page = client.post("/campaigns/example/", {"once": "b"}, follow=True)
    assert "stage-script" in page.text
    assert [each.name for each in Campaign.objects.order_by("pk")] == ["Ours", "The Lost Trick"]
    assert BestiaryEntry.objects.filter(campaign__name="Ours").count() == 24
    assert "already taken" in client.post("/campaigns/new/", {"name": "OURS"}).text


def test_rename_archive_and_restore(game, client):
    client.post(game.url("settings/"), {"name": "Saga"})
    assert (
        "Archived" in client.post(game.url("settings/shelve/"), {"archive": ""}, follow=True).text
    )
    page = client.post(game.url("settings/shelve/"), follow=True).text
    assert "Saga is back in play" in page
    assert "Archived" not in page


def test_a_roster_is_previewed_before_it_is_imported(game, client):
    url = game.url("party/roster/")
    text = "name;♠;♦;♣;♥;luck\nAda;1,5;1;1;1;3\nTack;1;1;1;1;2"
    preview = words(client.post(url, upload(text.encode("utf-16"))))
    assert "Tack already exists" in preview
    assert "Unknown columns were left out: “luck”" in preview
    assert len(game.table.heroes) == 3
    client.post(url, {"text": text, "confirm": ""})
    assert (game.hp("Ada")["S"], game.hp("Tack")["S"]) == ([1.5, 1.5], [5, 5])
    bad = client.post(url, upload(PARTY.read_bytes().replace(b",5,4,4,4,", b",x,4,4,4,")))
    assert "Row 2, spades: “x” is not an amount" in bad.text


def test_exports_come_back_through_the_browser(game, client):
    game(*FIGHT, "scar Tack ks major")
    campaign = client.get(game.url("settings/export/")).content
    assert (
        "Imported as Trial (2)"
        in client.post("/campaigns/import/", upload(campaign), follow=True).text
    )
    cut = client.post("/campaigns/import/", upload(campaign[:-99]), follow=True)
    assert "Nothing was imported. Line" in cut.text
    hero = client.get(game.url(f"party/{game.who('Tack').pk}/export/")).content
    client.post(game.url("party/import/"), {**upload(hero), "name": "Twin"})
    assert game.state["characters"]["Twin"]["scars"] == {"KS": "major"}


def test_the_scar_page_gives_exact_chances_and_takes_old_scars(game, client):
    url = game.url(f"party/{game.who('Tack').pk}/scars/")
    for card in ("ks", "10 H"):
        client.post(url, {"card": card, "depth": 2, "story": "An old burn."})
    page = words(reply := client.get(url))
    assert '1 card</th><td title="1/26">4%<' in reply.text
    assert '4 cards</th><td title="33/221">15%<' in reply.text
    assert page.count("An old burn.") == 2
    client.post(game.url(f"scars/{Scar.objects.earliest('pk').pk}/"), {"card": "kd", "depth": 1})
    assert "Corrected from Major on K♠ to Minor on K♦" in words(client.get(url))


def test_the_scar_history_is_filtered_and_so_is_its_csv(game, client):
    game("session start", "scar Tack ks major =1+1", "session start", "scar Quill 2h fatal")

    def rows(**filters):
        text = client.get(game.url("scars/history.csv"), filters).content.decode("utf-8-sig")
        found = list(csv.DictReader(io.StringIO(text)))
        assert client.get(game.url("scars/"), filters).text.count("Entered by hand") == len(found)
        return [(row["hero"], row["card"], row["severity"], row["story"]) for row in found]

    tack, quill = ("Tack", "KS", "major", "'=1+1"), ("Quill", "2H", "fatal", "")
    assert rows() == [tack, quill]
    assert rows(hero=game.who("Tack").pk) == rows(session=1) == [tack]
    assert rows(severity=4) == [quill]


def test_the_memorial_remembers_the_unfolded(game, client):
    game(*FIGHT, "hurt Quill 3s 5d 3c 3h", "set Quill unfolding 3", "next", "ok 2s 3s 4s 5s")
    assert "brought Quill down" in words(client.get(game.url("scars/memorial/")))
    assert "Quill" not in words(client.get(game.url("scars/marking/")))


def test_a_session_gets_a_title_and_attendance(game, client):
    game("session start")
    client.post(game.url("sessions/1/"), {"title": "Vault", "attendance": ["Tack"]})
    assert (str(game.table.session), game.table.session.attendance) == (
        "Session 1: Vault",
        ["Tack"],
    )


def test_the_journal_is_searched_filtered_and_paged(game, client):
    game("note ÉCLAIR at 100%", "hurt Quill 1s", *(f"note filler {n}" for n in range(100)))

    def lines(**asked):
        return [
            entry.text for entry in client.get(game.url("sessions/journal/"), asked).context["rows"]
        ]

    assert lines(q="éclair AT") == lines(q="%") == ["ÉCLAIR at 100%"]
    assert lines(who=game.who("Quill").pk) == ["Quill takes 1 ♠.", "Quill joins the party."]
    older = client.get(game.url("sessions/journal/")).context["older"]
    play = [entry.text for entry in reversed(game.journal) if entry.kind != "prep"]
    assert lines() + lines(before=older) == play
    assert lines(q="Scrap") == ["Scrap is written into the bestiary."]


def test_times_are_the_laptops_own(game, client, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    JournalEntry.objects.update(at=datetime(2026, 1, 1, 20, 30, tzinfo=UTC))
    assert "2 January 2026 05:30" in words(client.get(game.url("sessions/journal/")))


def test_an_encounter_is_prepared_in_mid_fight_and_dropped_in_hidden(game, client):
    game(*FIGHT)
    before, scrap = game.state, BestiaryEntry.objects.get(name="Scrap").pk
    client.post(game.url("prep/encounters/new/"), {"name": "Ambush", f"beast_{scrap}": 2})
    assert game.state == before
    client.post(game.url("do/"), {"line": f"encounter @{Encounter.objects.get().pk} hidden"})
    assert game.state["order"][-2:] == ["Scrap 1", "Scrap 2"]
    assert game.who("Scrap 2").hidden


def test_a_custom_condition_has_its_own_save_timing_and_cost(game, client):
    kind = {"name": "On fire", "attribute": "agility", "cost": "2 red", "on_damage": "on"}
    client.post(game.url("prep/conditions/new/"), kind)
    game(*FIGHT, "inflict Tack on fire by Sentry")
    assert game.prompt.terms == "Agility 2 · 2 cards"
    game("ok fail", "hurt Tack 1s")
    assert game.state["step"] == {"kind": "save", "who": "Tack"}
    game("ok fail", "award 3h 9d", "pay Tack on fire")
    assert (game.state["pool"], game.state["characters"]["Tack"]["conditions"]) == (["2S"], [])
    assert "House rule On fire." in words(client.get(game.url("rules/")))


def test_the_reference_is_searchable_and_every_step_links_into_it(game, client):
    found = words(client.get(game.url("rules/"), {"q": "ARMOR last"}))
    assert "Ruling Armor comes last" in found
    assert "Unfolding" not in found
    anchors = set(re.findall(r'id="([\w-]+)"', client.get(game.url("rules/")).text))
    asking = [kind for kind in KINDS.values() if "prompt" in vars(kind)]
    assert {kind.rule for kind in asking} <= anchors


def test_house_rules_are_switched_on_their_page(game, client):
    client.post(game.url("rules/house/"), {"wrap_straights": "on", "table_level": 10})
    assert game.table.campaign.house == (False, True, False, False, False, False, False)
    assert game.table.pool_limit == 16


def test_the_odds_page_knows_this_party(game, client):
    page = words(reply := client.get(game.url("rules/odds/")))
    assert 'title="175/221">79%<' in reply.text
    assert "Quill 1 + 1 25% 62%" in page  # 1 - (3/4)^3 * (1 - 2197/20825)
