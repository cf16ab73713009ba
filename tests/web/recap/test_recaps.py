import html
import json
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from companion.adventures import writing
from companion.engine.campaign import sheets
from companion.exchange import exports, json_format
from companion.models import Character, GameSession, JournalEntry, Recap
from companion.web.presenters import recap
from companion.web.presenters.recap.journal import about
from tests.support import DATA, FIGHT

FALL = "hurt Quill 3s 5d 3c 3h"


def words(response):
    return html.unescape(" ".join(re.sub(r"<[^>]+>", "", response.text).split()))


@pytest.fixture
def story(game, client):
    """The paragraphs of a recap, as its editor starts with them."""

    def told(number=1, players=False):
        page = client.get(game.url(f"sessions/{number}/edit/") + "?players" * players)
        return page.context["form"].initial["text"].split("\n\n")

    return told


@pytest.fixture
def editor(game, client):
    """Opens a recap's form, and gives a function that saves it."""

    def open_form(players=False):
        url = game.url("sessions/1/edit/") + "?players" * players
        shown = client.get(url).context["form"].initial
        return lambda text: client.post(url, {**shown, "text": text})

    return open_form


def test_a_fight_is_a_line_or_two_however_many_fall(game, story):
    game("scene Vault", "add Scrap x13", "add Sentry", "fight", "afflict Tack slowed by Sentry")
    game("hurt enemies 9s 9d 9c 9h", "fight end", "scene Stair", "add Rank and File 1 1 1 1 x2")
    game("note They wait.", "add Sentry", "fight", "defeat Rank and File 2", "scene Roof")
    assert story() == [
        "## Vault",
        "A fight with Scrap ×13 and Sentry ends after 1 round. All are defeated.",
        "## Stair",
        "They wait. [GM only]",
        "A fight with Rank and File ×2 and Sentry ends after 1 round. Rank and File 2 is defeated.",
        "## Roof",
    ]


def test_a_fight_can_span_two_evenings_and_a_meeting_need_be_none(game, story):
    game(
        *FIGHT,
        "rename The gate",
        "session start",
        "defeat Sentry",
        "fight end",
        "add Mayor 1 1 1 1",
    )
    assert story(1) == ["## The gate", "A fight with Sentry breaks out."]
    assert story(2) == [
        "A fight with Sentry ends after 1 round. Sentry is defeated.",
        "The party meets Mayor.",
    ]


@pytest.mark.parametrize("players", [False, True])
def test_allies_are_not_among_those_fought(game, story, players):
    game("add Marl 1 1 1 1 ally", "add Page 1 1 1 1 x2 ally hidden", "add Sentry hidden", "fight")
    game("reveal Page 1, Page 2, Sentry", "defeat Marl", "defeat Sentry", "fight end")
    assert story(players=players) == [
        "Marl (ally) arrives.",
        *["Page 1 and Page 2 (allies) lurk, hidden. [GM only]"] * (not players),
        "A fight with Sentry ends after 1 round. Sentry is defeated.",
        "Page 1 and Page 2 (allies) are revealed.",
        "Marl (ally) is defeated.",
    ]


def test_a_boss_that_changes_is_one_enemy(game, story):
    game(
        "power Sentry Crack free, self, when at half: become Scrap",
        *FIGHT,
        "hurt Sentry 1s 1d 1c 1h",
    )
    game("defeat Scrap", "fight end")
    assert story() == [
        "A fight with Sentry ends after 1 round. Sentry becomes Scrap. Scrap is defeated."
    ]


def test_every_scar_is_told_once_with_how_it_ended(game, story):
    game(*FIGHT, FALL, "next")
    assert story()[-1] == "Quill begins to Unfold."
    game("ok")
    assert story()[-1] == "Quill begins to Unfold, with a Minor Scar on 7♦."
    game("stabilize Quill hearts", "scar Bastion 9h major Burnt")
    game(*["check Bastion sway vs 2c", "ok 9h 2s"] * 2)
    assert story()[1:] == [
        "Quill begins to Unfold. Quill is stabilized in hearts, with a Minor Scar on 7♦.",
        "Bastion bears a Major Scar on 9♥: “Burnt”",
        "Bastion’s Major Scar on 9♥ triggers twice.",
    ]


def test_a_hero_who_is_lost_is_remembered(game, story):
    game(*FIGHT, FALL, "set Quill unfolding 3", "next", "ok 2s 3s 4s 5s")
    assert story()[-1] == (
        "Quill begins to Unfold. Quill is Unfolded, for good, with a Fatal Scar on 7♦."
    )


def test_the_players_version_keeps_no_secret_and_typed_text_stays_text(game, client, story):
    game("session start The *heist*", "scene Vault", *FIGHT, "add Scrap hidden", "note A trap.")
    game("clock Doom 1 hidden", "tick Doom", "thread The mayor lies", "done the mayor")
    game("tell [Gold](x)!", "give Tack Map")
    game("defeat Scrap", "defeat Sentry", "fight end", "give Tack Rope", "give Quill Ink x2")
    assert story() == [
        *("## Vault", "A fight with Sentry and Scrap ends after 1 round. Both are defeated."),
        *("A trap. [GM only]", "The clock Doom is full. [GM only]"),
        *("Done: The mayor lies [GM only]", r"\[Gold\](x)!"),
        "Tack gets Map and Rope. Quill gets Ink ×2.",
    ]
    title, _, *rest = client.get(game.url("sessions/1/recap.md")).text.strip().split("\n\n")
    assert title == r"# Session 1: The \*heist\*"
    assert rest == story(players=True)
    assert rest == [
        *("## Vault", "A fight with Sentry ends after 1 round. Sentry is defeated."),
        *(r"\[Gold\](x)!", "Tack gets Map and Rope. Quill gets Ink ×2."),
    ]
    assert not re.search(
        "Scrap|trap|Doom|mayor", words(client.get(game.url("sessions/1/?players")))
    )


def test_saving_the_title_stays_on_the_version_that_was_open(game, client):
    game("session start")
    for url in (game.url("sessions/1/?players"), game.url("sessions/1/")):
        assert client.post(url, {"title": "Vault"}).url == url


def test_each_version_is_edited_apart_and_later_play_follows_it(game, client, story, editor):
    game("tell We set out.")
    save = editor()
    game("tell It rains.")
    assert save("The **mayor** lied.\r\n<script>").url == game.url("sessions/1/")
    assert story() == ["The **mayor** lied.\n<script>", "It rains."]
    assert (
        "<strong>mayor</strong> lied.<br>\n&lt;script&gt;"
        in client.get(game.url("sessions/1/")).text
    )
    assert story(players=True) == ["We set out.", "It rains."]
    assert editor(players=True)("Wet.").url == game.url("sessions/1/?players")
    assert client.get(game.url("sessions/1/recap.md")).text.endswith("Bastion.\n\nWet.\n")
    editor()("")
    assert story() == ["We set out.", "It rains."]
    game("undo")
    assert story()[0].startswith("The **mayor**")


def test_an_undo_while_editing_hides_no_later_line(game, story, editor):
    game("tell One.", "tell Two.", "tell Three.", "tell Four.")
    save = editor()
    game("undo", "undo", "undo")
    save("Mine.")
    game("tell Five.")
    assert story() == ["Mine.", "Five."]


def test_a_second_tab_is_warned_and_too_long_a_text_is_kept_in_the_form(game, editor):
    game("session start")
    first, second = editor(), editor()
    first("Mine.")
    refused = second("Yours.")
    assert (refused.status_code, Recap.objects.get().text) == (422, "Mine.")
    assert "changed elsewhere" in refused.text
    assert "Yours." in refused.text
    assert "x" * 50_001 in editor()("x" * 50_001).text


def test_the_story_makes_the_trip_in_an_export(game, editor):
    game("clock Doom 4 rounds hidden", "tick Doom", "challenge Haggle 2 2", "challenge partial")
    game("thread Old", "done old", "thread New", "give Tack Rope x3")
    editor()("Mine.")
    copy = type(game)(exports.import_campaign(json_format.parse(game.export().encode())).pk)
    assert copy.state == game.state
    assert Recap.objects.get(campaign=copy.pk).text == "Mine."
    hero = json_format.parse(exports.export_hero(game.who("Tack")).encode())
    game.perform(lambda table: exports.import_hero(table, hero, "Twin"))
    assert game.state["characters"]["Twin"]["items"] == {"Rope": 3}


def test_a_campaign_opens_on_the_last_evening_that_had_a_story(game, client):
    def opening():
        return words(client.get(game.url("previously/")))

    assert "Nothing yet" in opening()
    game("scene Vault", "note A trap.", "thread Who cut the rope?", "thread Old", "done old")
    assert "A trap." not in opening()
    JournalEntry.objects.update(at=timezone.now() - timedelta(hours=9))
    assert "A trap." in opening()
    game("session start", "session end")
    previously, still_open, tonight = re.split("Still open|Tonight", opening())
    assert "Session 1" in previously
    assert "A trap." in previously
    assert still_open.split() == ["Who", "cut", "the", "rope?", "Done", "Add"]
    assert "You left off in Vault." in tonight
    assert "Start session 3" in client.get(game.url("")).text


def test_tonight_says_where_the_adventure_stands(game, client):
    text = "# Ferry\n\n## Landing\n\n## Midstream\n\n## Far Bank"
    game.perform(lambda table: writing.save(table, None, text))
    game("scene Landing", "session end")
    tonight = words(client.get(game.url("previously/"))).split("Tonight")[1]
    assert "Ferry 1 of 3 scenes played You left off in Landing. Next comes Midstream." in tonight


def test_a_scar_is_got_before_it_triggers(game, story):
    game("session start")
    for card in ("9h", "8h"):
        game(f"scar Bastion {card} major", "check Bastion sway vs 2c", f"ok {card} 2s")
    assert story() == [
        "Bastion bears a Major Scar on 9♥.",
        "Bastion bears a Major Scar on 8♥.",
        "Bastion’s Major Scar on 9♥ triggers. Bastion’s Major Scar on 8♥ triggers.",
    ]


def test_names_that_end_in_numbers_are_not_taken_for_copies(game, story):
    game('add "Room 101" 1 1 1 1', 'add "Room 237" 1 1 1 1', "add Scrap x2", "fight", "fight end")
    assert story() == ["A fight with Room 101, Room 237 and Scrap ×2 ends after 1 round."]


def test_one_who_is_renamed_in_a_fight_is_one_enemy(game, story):
    game("add Sentry", "add Scrap", "fight")
    pk = game.who("Sentry").pk
    game.perform(lambda table: sheets.edit(table, table.get(Character, pk), {"name": "Vesper"}, {}))
    game("defeat Vesper", "defeat Scrap", "fight end")
    assert story() == ["A fight with Vesper and Scrap ends after 1 round. Both are defeated."]


@pytest.mark.parametrize(
    "text",
    [
        "Redo is gone, since Tack moved from a phone. It was: x.",
        "The GM declines Tack’s move.",
        "Sentry is defeated.",
    ],
)
def test_what_the_gm_tells_is_never_taken_for_the_apps_own_line(game, visit, text):
    game(f"tell {text}")
    phone = visit(game, "Tack").get(game.url(f"phone/{game.who('Tack').pk}/"))
    screen = visit().get(game.url())
    assert text in screen.text
    assert f'role="status">{text}' not in screen.text + phone.text
    assert recap.of(game.table.session, for_players=True).body == text


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_released_campaigns_recaps_read_as_they_did(db, version):
    released = DATA / "released" / version
    campaign = exports.import_campaign(json_format.parse((released / "campaign.json").read_bytes()))
    sessions = GameSession.objects.filter(campaign=campaign).order_by("number")
    told = [recap.of(each, for_players).body for each in sessions for for_players in (False, True)]
    assert told == json.loads((released / "recaps.json").read_text(encoding="utf-8"))


def test_lines_for_the_gm_alone_keep_their_mark_through_an_edit(game, client, story, editor):
    game("note A trap.", "tell Rain.")
    editor()("\n\n".join(story()).replace("A trap", "A *deep* pit"))
    page = client.get(game.url("sessions/1/")).text
    assert '<em>deep</em> pit. <span class="chip muted">GM only</span></p>' in page
    assert page.count("GM only") == 1


def test_a_scene_with_only_secrets_has_no_heading_for_the_players(game, story):
    game("scene Vault", "note A trap.", "add Scrap hidden", "scene Stair", "note Oil.", "tell Up.")
    game("scene Roof", "absent Quill")
    assert story(players=True) == ["## Stair", "Up.", "## Roof"]
    assert story()[0] == "## Vault"


def test_a_scene_that_was_named_between_sessions_heads_what_is_played_in_it(game, story):
    game("rename Vault", "tell Dust.", "session end", "tell Rain.", "session end")
    game("rename Cellar", "scene Roof")
    assert [story(n) for n in (1, 2, 3)] == [["## Vault", "Dust."], ["Rain."], ["## Roof"]]


def test_previously_stays_in_reach_once_play_has_begun(game, client):
    game("note A trap.", "session end", "scene Roof")
    address = game.url("previously/?panel")
    assert f'data-panel="{address}"' in client.get(reverse("scene-panel", args=[game.pk])).text
    assert "A trap." in client.get(address).text


def test_those_who_flee_are_not_said_to_be_defeated(game, story):
    game("add Scrap x3", "add Sentry", "fight", "defeat Sentry", "flee all scrap", "fight end")
    assert story() == [
        "A fight with Scrap ×3 and Sentry ends after 1 round. Sentry is defeated. Scrap ×3 flee."
    ]


def test_the_filter_follows_one_who_has_left_back_through_a_rename(game):
    game("add Sentry x2", "hurt Sentry 1 1s")
    pk = game.who("Sentry 1").pk
    game.perform(lambda table: sheets.edit(table, table.get(Character, pk), {"name": "Vesper"}, {}))
    game("remove Vesper")
    found = about(JournalEntry.objects.all(), game.pk, "Vesper")
    assert "Sentry 1 takes 1 ♠." in [entry.text for entry in game.journal if entry.pk in found]


def test_heroes_who_get_the_same_share_a_sentence(game, story):
    game("session start", "give heroes Torch", "give Tack Map")
    assert "Tack gets Torch and Map. Quill and Bastion each get Torch." in story()
