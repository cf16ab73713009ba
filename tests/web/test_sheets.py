import csv
import html
import re

from companion.engine.powers import library
from companion.models import BestiaryEntry, Encounter, Power, SavedPower, ScarEvent

HP = {"spades": "4½", "diamonds": "3", "clubs": "3", "hearts": "2,5"}
HTMX = {"HX-Request": "true"}


def opened(response):
    return html.unescape(re.search(r'name="opened" value="([^"]*)"', response.text)[1])


def test_a_name_and_four_hp_values_make_a_hero(game, client):
    assert client.post(game.url("party/new/"), {"name": " Ada  Lind ", **HP}).status_code == 302
    assert game.hp("Ada Lind") == {"S": [4.5, 4.5], "D": [3, 3], "C": [3, 3], "H": [2.5, 2.5]}
    assert (game.who("Ada Lind").attack, game.who("Ada Lind").level) == (1, 1)


def test_errors_are_beside_the_field_and_what_was_typed_stays(game, client):
    response = client.post(game.url("party/new/"), {"name": "Ada", **HP, "clubs": "1.3"})
    assert response.status_code == 422
    assert "HP goes in steps of ½" in response.text
    assert 'value="1.3"' in response.text
    taken = client.post(game.url("party/new/"), {"name": "tack", **HP})
    assert "The name Tack is already taken." in taken.text


def test_the_builder_applies_the_skill_bonuses(game, client):
    choices = {"name": "Ada", "role": "Caster", "finish": "Shiny", "agility": 2, **HP}
    both_paper = client.post(
        game.url("party/build/"), choices | {"materials": ["finesse", "craft"]}
    )
    assert "two different materials" in both_paper.text
    client.post(game.url("party/build/"), choices | {"materials": ["finesse", "knowledge"]})
    ada = game.who("Ada")
    skills = ("finesse", "stealth", "knowledge", "performance")
    assert [ada.modifier(skill) for skill in skills] == [3, 2, 1, 1]
    assert ada.materials == "Paper and Ink"


def test_an_old_form_keeps_someone_elses_change_to_another_field(game, client):
    url = game.url(f"party/{game.who('Tack').pk}/edit/health/")
    form = {
        "spades": 5,
        "diamonds": 4,
        "clubs": 4,
        "hearts": 4,
        "attack": 3,
        "opened": opened(client.get(url)),
    }
    game("set Tack attack 5", "hurt Tack 2s")
    assert client.post(url, form | {"spades": 6}, headers=HTMX).status_code == 200
    assert (game.who("Tack").attack, game.hp("Tack")["S"]) == (5, [4, 6])


def test_an_old_form_says_so_before_it_overwrites(game, client):
    url = game.url(f"party/{game.who('Tack').pk}/edit/notes/")
    first, second = opened(client.get(url)), opened(client.get(url))
    client.post(url, {"gear": "Rope", "opened": first}, headers=HTMX)
    clash = client.post(url, {"gear": "Lamp", "opened": second}, headers=HTMX)
    assert "changed elsewhere to “Rope”" in clash.text
    assert "Lamp</textarea>" in clash.text
    assert game.who("Tack").gear == "Rope"
    client.post(url, {"gear": "Lamp", "opened": opened(clash)}, headers=HTMX)
    assert game.who("Tack").gear == "Lamp"


def test_a_power_is_written_changed_and_deleted(game, client):
    new = game.url(f"party/{game.who('Tack').pk}/powers/new/")
    assert "is not part of a cost" in client.post(new, {"name": "Lunge", "cost": "2 blue"}).text
    client.post(new, {"name": "Lunge", "cost": "two RED and a black"})
    power = Power.objects.get()
    assert power.cost == "2 red and 1 black"
    url = new.replace("new", str(power.pk))
    client.post(url, {"name": "Lunge", "cost": "ss"})
    assert Power.objects.get().cost == "♠♠"
    assert "Undo" in client.post(url, {"delete": ""}, follow=True).text
    assert not Power.objects.exists()


def test_clicking_a_skill_draws_it_at_the_table(game, client):
    tack = game.who("Tack").pk
    assert f'value="check @{tack} finesse"' in client.get(game.url(f"party/{tack}/")).text
    page = client.post(game.url("do/"), {"line": f"check @{tack} finesse"}, follow=True)
    assert "Tack’s Finesse check" in page.text


def test_an_enemy_on_the_table_is_edited_without_its_bestiary_entry(game, client):
    game("add Sentry")
    assert "Add a power" in client.get(game.url(f"enemies/{game.who('Sentry').pk}/")).text
    client.post(game.url(f"enemies/{game.who('Sentry').pk}/"), {"name": "Captain", **HP})
    game("add Sentry")
    assert (game.hp("Captain")["S"], game.hp("Sentry")["S"]) == ([4.5, 4.5], [2, 2])


def test_an_old_encounter_form_keeps_an_enemy_that_was_not_on_it(game, client):
    client.post(game.url("prep/encounters/new/"), {"name": "Ambush"})
    url = game.url(f"prep/encounters/{Encounter.objects.get().pk}/")
    stale = opened(client.get(url))
    client.post(game.url("prep/enemies/new/"), {"name": "Ogre", **HP})
    client.post(url, {"name": "Ambush", f"beast_{BestiaryEntry.objects.get(name='Ogre').pk}": 2})
    client.post(url, {"name": "Ambush", "notes": "At dusk.", "opened": stale})
    encounter = Encounter.objects.get()
    assert (encounter.notes, encounter.lines.get().count) == ("At dusk.", 2)


def edit(client, game, section, hero="Tack", **typed):
    url = game.url(f"party/{game.who(hero).pk}/edit/{section}/")
    form = client.get(url).context["form"]
    shown = {name: form[name].value() for name in form.fields if form[name].value() is not None}
    return client.post(url, shown | typed, headers=HTMX)


def totals(game, *skills):
    return [game.who("Tack").modifier(skill) for skill in skills]


def test_a_bonus_moves_with_its_material_or_finish(game, client):
    skills = ("brute", "sway", "finesse", "athletics", "performance")
    edit(client, game, "identity", material="Metal (Brute)", finish="Matte")
    page = edit(client, game, "skills", brute=2)
    assert "Strength 3, Metal +1, other +2" in page.text
    assert totals(game, *skills) == [6, 1, 2, 4, 1]
    edit(client, game, "identity", material="Metal (Sway)", other_material="Paper (Finesse)")
    edit(client, game, "identity", finish="Shiny")
    assert totals(game, *skills) == [5, 2, 3, 3, 2]
    assert "two different" in edit(client, game, "identity", material="Paper (Craft)").text


def test_a_hero_stored_without_reasons_keeps_every_number(game, client):
    old = {"materials": "cardboard, paper", "finish": "Matte", "bonuses": {"craft": 2, "grit": 1}}
    game.perform(lambda table: vars(table.heroes[0]).update(old))
    edit(client, game, "identity", knack="Folds")
    assert "Intuition 1, Paper +1, other +1" in edit(client, game, "skills", strength=4).text
    assert {field: getattr(game.who("Tack"), field) for field in old} == old
    edit(client, game, "identity", other_material="Ink (Detection)", finish="Shiny")
    assert totals(game, "craft", "detection", "athletics", "performance") == [2, 2, 4, 2]
    assert game.who("Tack").materials == "cardboard and Ink"


def test_a_weapon_has_a_modifier_a_reach_and_a_power_from_the_library(game, client):
    power = {"name": "Snip", "rule": "foe: attack", "group": "weapon"}
    game.perform(lambda table: library.save_power(table, None, None, power))
    page = edit(client, game, "weapon", attack_with="finesse", reach="near", weapon_power="Snip")
    assert "Snip" in page.text
    edit(client, game, "skills", agility=4)
    assert (totals(game, "attack"), game.who("Tack").reach) == ([4], "near")
    assert Power.objects.get().rule == "foe: attack"


def test_a_level_brings_what_the_gm_chooses_and_is_remembered(game, client):
    game('library "Mend" ally: heal 2', "hurt Tack 2s")
    gains = {"spades": "1½", "attribute": "strength", "skill": "grit", "other": "A title"}
    page = edit(client, game, "levels", power=SavedPower.objects.get(name="Mend").pk, **gains)
    assert "+1 Strength, +1 Grit, Mend, A title" in page.text
    assert (game.hp("Tack")["S"], totals(game, "brute", "grit")) == ([4.5, 6.5], [4, 2])
    assert Power.objects.get().name == "Mend"
    assert "the level was changed to 2" in edit(client, game, "levels", was=1).text
    game("undo")
    assert (game.who("Tack").level, game.who("Tack").gains) == (1, {})


def test_a_scar_from_before_the_app_is_in_no_session_or_recap(game, client):
    game("session start")
    url = game.url(f"party/{game.who('Tack').pk}/scars/")
    client.post(url, {"card": "2c", "depth": 1, "story": "A moth."})
    client.post(url, {"card": "3c", "depth": 1, "date": "2020-05-04"})
    client.post(url, {"card": "4c", "depth": 1, "story": "A candle.", "tonight": "on"})
    page = client.get(url).text
    assert all(text in page for text in ("Undated", "4 May 2020", "A moth."))
    assert [e.session_id is not None for e in ScarEvent.objects.order_by("pk")] == [0, 0, 1]
    [told] = [entry.public for entry in game.journal if entry.topic == "scar"]
    assert told == "Tack bears a Minor Scar on 4♣: “A candle.”"


def test_a_removed_fatal_scar_has_its_own_history_and_gives_back_once(game, client):
    game("scar Quill 2s fatal Old", "check Quill agility vs 9c", "ok 2s")
    assert "scar page can give back" in game("unscar Quill 2s")[-1]
    game("scar Quill 2s minor New")
    rows = list(csv.DictReader(client.get(game.url("scars/history.csv")).text.splitlines()))
    assert [row["story"] for row in rows] == ["", "", "", "New"]
    assert (rows[1]["cost"], rows[2]["text"][-5:]) == ("1 ♠ of maximum HP", "“Old”")
    url = game.url(f"party/{game.who('Quill').pk}/scars/")
    assert "Give it back" in client.get(url).text
    for _ in range(2):
        page = client.post(f"{url}give-back/", {"card": "2S", "former": 1}, follow=True)
        assert game.hp("Quill")["S"] == [3, 3]
    assert "Give it back" not in page.text


def test_notes_are_markdown_and_keep_their_lines(game, client):
    page = edit(client, game, "notes", notes="Owes **Pip**\nand <i>Ada</i>").text
    assert re.search(r"<strong>Pip</strong><br ?/?>\s*and &lt;i&gt;Ada", page)
