import html
import re

from companion.models import BestiaryEntry, Encounter, Power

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
