import csv
import html
import re

from companion.engine.powers import library
from companion.exchange import roster, roster_file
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


def sheet(client, game, hero="Tack", part=""):
    page = client.get(game.url(f"party/{game.who(hero).pk}/{part}")).text
    return " ".join(re.sub(r"<[^>]+>", "", page).split())


def test_a_worn_hero_has_both_maximums(game, client):
    assert "worn" not in sheet(client, game)
    game("set Tack spades max 3.5", "set Tack hearts max 1")
    both = "Maximum worn down: 3½ ♠ of 5, 1 ♥ of 4."
    assert both in sheet(client, game)
    assert both in " ".join(re.sub(r"<[^>]+>", "", client.get(game.url("party/")).text).split())
    game("rest")
    assert "worn" not in sheet(client, game)


def powers(game):
    return sorted(Power.objects.filter(owner=game.who("Tack")).values_list("name", flat=True))


def with_weapons(game):
    for name in ("Snip", "Thump"):
        power = {"name": name, "rule": "foe: attack", "group": "weapon"}
        game.perform(lambda table, power=power: library.save_power(table, None, None, power))


def test_a_weapons_power_goes_with_it_but_one_of_the_heros_own_stays(game, client):
    with_weapons(game)
    game('power Tack "Lunge" foe: attack')
    for chosen, left in [
        ("Snip", ["Lunge", "Snip"]),
        ("Thump", ["Lunge", "Thump"]),
        ("Lunge", ["Lunge"]),
        ("Snip", ["Lunge", "Snip"]),
        ("", ["Lunge"]),
    ]:
        edit(client, game, "weapon", weapon_power=chosen)
        assert (game.who("Tack").weapon_power, powers(game)) == (chosen, left)
    game("undo")
    edit(client, game, "weapon", weapon="Shears")
    assert powers(game) == ["Lunge", "Snip"]


def test_a_roster_changes_a_weapons_power_in_the_same_way(game):
    with_weapons(game)
    for name in ("Snip", "Thump"):
        rows = roster_file.read(f"name,s,d,c,h,weapon power\nTack,5,4,4,4,{name}")
        news = game.perform(lambda table, rows=rows: roster.import_roster(table, rows, True)).news
        assert powers(game) == [name]
    assert "Tack’s power Snip is removed." in news


def test_a_scar_says_that_its_loss_was_given_back(game, client):
    game("scar Quill 2s fatal", "check Quill agility vs 9c", "ok 2s", "unscar Quill 2s")
    assert "given back" not in sheet(client, game, "Quill", "scars/")
    url = game.url(f"party/{game.who('Quill').pk}/scars/give-back/")
    client.post(url, {"card": "2S", "former": 1})
    assert "1 ♠ of maximum HP (given back)" in sheet(client, game, "Quill", "scars/")
    rows = list(csv.DictReader(client.get(game.url("scars/history.csv")).text.splitlines()))
    assert rows[-1]["cost"] == "1 ♠ given back"


def correct(client, game, level, **typed):
    url = game.url(f"party/{game.who('Tack').pk}/edit/levels/?level={level}")
    form = client.get(url).context["form"]
    shown = {name: form[name].value() for name in form.fields if form[name].value() is not None}
    return client.post(url, shown | typed, headers=HTMX)


def test_an_earlier_level_is_corrected_by_the_difference(game, client):
    game('library "Mend, Again" ally: heal 2', 'library "Ward" self: heal 1')
    mend, ward = (SavedPower.objects.get(name=name).pk for name in ("Mend, Again", "Ward"))
    gains = {"spades": "1½", "attribute": "strength", "skill": "grit", "other": "A title, +1 Sway"}
    edit(client, game, "levels", power=mend, new_power="Flurish", **gains)
    edit(client, game, "levels", spades="1")
    game('power Tack "Flurish" foe: attack', "hurt Tack 2s", "session end")
    before = game.export()
    correct(client, game, 2)
    assert game.export() == before

    right = {"spades": "", "hearts": "2", "attribute": "agility", "new_power": "Flourish"}
    assert correct(client, game, 2, power=ward, **right).status_code == 200
    tack = game.who("Tack")
    assert (tack.level, tack.strength, tack.agility, tack.bonuses["grit"]) == (3, 3, 3, 1)
    assert (game.hp("Tack")["S"], game.hp("Tack")["H"]) == ([4, 6], [6, 6])
    assert tack.gains["2"] == "+2 ♥, +1 Agility, +1 Grit, Ward, Flourish, A title, +1 Sway"
    assert powers(game) == ["Flourish", "Ward"]
    assert Power.objects.get(name="Flourish").rule == "foe: attack"
    assert game.table.session is None


def test_only_the_latest_level_is_taken_back(game, client):
    before = game.state
    edit(client, game, "levels", clubs="1", skill="sway", new_power="Flourish")
    game("level Tack")
    assert "Only the latest level" in correct(client, game, 2, take_back="").text
    for level in (3, 2):
        assert correct(client, game, level, take_back="").status_code == 200
    assert (game.state, game.who("Tack").gains, powers(game)) == (before, {}, [])
    gone = game.url(f"party/{game.who('Tack').pk}/edit/levels/?level=2")
    assert client.post(gone, {"spades": 1}, headers=HTMX).status_code == 404


def test_a_correction_leaves_some_hp_in_each_suit(game, client):
    edit(client, game, "levels", spades="2")
    game("set Tack spades sheet 2")
    assert "would leave Tack with no ♠" in correct(client, game, 2, spades="").text
    assert game.hp("Tack")["S"] == [2, 2]
