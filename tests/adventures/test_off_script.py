"""Asking the cards, and the people and places that come of it."""

import re

import pytest

from companion import limits
from companion.adventures import documents, drafts, rolling
from companion.models import Adventure
from tests.adventures.support import bring, button, deliver, newest, note, vault
from tests.adventures.test_vaults import words
from tests.support import DATA, FIGHT, Game

HTMX = {"HX-Request": "true"}
TABLES = """\
## Loot
| d4 | Find | Worth |
|---|---|---|
| 1 | A pin, and `roll Metal` | 2 |
| 2-3 | A [[Tack|tack]] %%cursed%% `award` | |
| 4 | `roll Loot` again | |
### Metal
- tin
## Room 6
1. Dust
2. Dust
"""


def peek(client, game, **query):
    return client.get(game.url("adventures/peek/"), query, headers=HTMX).text


def add(client, game, query, **form):
    return client.post(game.url(f"adventures/peek/?{query}"), form, headers=HTMX).text


def said(game):
    return game.state["dealt"], game.state["answer"]


def test_deal_and_ask_are_secret_undone_and_change_nothing_else(game):
    game(*FIGHT)
    before, export = game.state, game.export()
    assert said(game) == ([], None)
    game("deal 3")
    assert (len(set(game.state["dealt"])), game.state["answer"]) == (3, None)
    assert game("ask likely Is it “shut”? Really? ks 2h") == [
        "Likely. Is it “shut”? Really? (K♠ 2♥): Yes, but…"
    ]
    assert game.state == before | {"dealt": ["KS", "2H"], "answer": "yes, but"}
    assert not any(line.public for line in game.journal[-2:])
    game("undo", "undo")
    assert game.export() == export


def test_they_follow_the_seed(game):
    twin = Game.with_party("Twin")
    lines = ("deal 5", "ask Rain?", "deal person", "roll Rewards")
    assert game(*lines) == twin(*lines)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ask the guard 7h", "question mark"),
        ("deal persn", "deal person?"),
        ("ask likely Rain? 7h", "takes 2 cards"),
        ("deal 7h 7h", "twice"),
        ("deal 53", "from 1 to 52"),
        ("deal person 7h", "takes 3 cards"),
        ("roll Nothing 7h", "heading called Nothing."),
        ("roll Names 3", "takes a card"),
        ("bind 6h", "what the card stands for"),
        ("unbind 6h", "stands for nothing"),
        ("keep", "nothing to keep"),
    ],
)
def test_refusals(game, line, reason):
    assert reason in game.refusal(line)


def test_the_vaults_tables(game):
    deliver(game, drafts.from_path(DATA / "vault"))
    game("roll Weather 7h")
    assert said(game) == (["7H"], "Rain")
    game("roll start here#finds 6")
    assert said(game) == ([], "A thimble")
    assert "from 1 to 6" in game.refusal("roll Finds 7")


def test_a_row_rolls_on_to_a_depth_and_offers_its_buttons(game, client):
    assert bring(game, TABLES) == []
    game("roll Loot 1")
    assert game.state["answer"] == "A pin, and tin · 2"
    game("roll Room 6", "roll Room 6 2", "roll Loot 2")
    assert (game.state["answer"], game.state["pool"]) == ("A tack", [])
    asked = client.get(game.url()).text.partition('id="asked"')[2].partition("</section>")[0]
    assert 'data-do="award"' in asked
    assert "name=Tack" in asked
    bring(game, "## Echo\n- `roll Echo` o")
    game("roll Echo")
    assert game.state["answer"] == "roll Echo" + " o" * limits.ROLL_DEPTH


def test_the_open_notes_table_wins_and_a_buttons_own_before_that(game, client):
    vault(game, {f"{name}.md": f"## {name}\n`roll Sky`\n### Sky\n- {name}" for name in "AB"})
    for name in "AB":
        game(f"scene {name}", "roll Sky")
        assert game.state["answer"] == name
    [key] = documents.of(other := note(game, "A.md")).buttons
    client.post(game.url("adventures/press/"), {"press": f"{other.pk} {key}"})
    assert game.state["answer"] == "A"


def test_faults_in_a_table_name_their_rows(game):
    text = "## Sky\n|Card|Sky|\n|-|-|\n|A-5|a|\n|5-10|b|\n## Pit\n|d6|x|\n|-|-|\n|1-5|a|\n|six|b|"
    assert bring(game, text) == [
        "Line 2: Sky has no row for J, Q and K.",
        "Line 5: Sky already has a row for 5.",
        "Line 10: Row 2 of Pit begins “six”. It must be a number of a d6, or a range of them.",
    ]
    assert "Row 2 of Pit" in game.refusal("roll Pit")
    assert "no row for K♠" in game.refusal("roll Sky ks")
    game(*["roll Sky"] * 20)


def test_every_table_has_a_button_and_is_in_the_dialog(game, client):
    bring(game, TABLES)
    game("scene Loot")
    value = re.search(r'value="(\d+ t\w+)"', client.get(game.url("adventures/scene/")).text)[1]
    client.post(game.url("adventures/press/"), {"press": value})
    [line] = re.findall(r'data-do="([^"]+)"', client.get(game.url("panel/cards/tables/")).text)
    game(line)
    assert [each.text[:4] for each in game.journal[-2:]] == ["Loot", "Loot"]


def test_prose_in_code_spans_stays_code_with_no_warning(game, client):
    prose = "roll 1d6|roll for it|ask the guard|deal damage|bind wounds|keep|flee north|land on it"
    spans = [*prose.split("|"), "roll Metal", "ask Rain?", "deal", "bind 6h Gum", "flee Tack"]
    assert bring(game, " ".join(f"`{each}`" for each in spans) + f"\n{TABLES}") == []
    opening = client.get(game.url("adventures/scene/")).text
    assert re.findall("<code>(.*?)</code>", opening) == prose.split("|")


def test_our_tables_have_a_row_for_each_card():
    document = documents.of(rolling.ours())
    assert (document.faults, len(document.tables)) == ([], 6)
    for table in document.tables:
        firsts = {row.cells[0][0].content for row in table.rows}
        assert len(firsts) == 52
        assert table.name in ("Looks", "Wants") or max(map(len, firsts)) <= limits.NAME


def test_a_person_is_kept_and_remembered_weeks_later(game, client):
    game("scene The Soap Dish", "deal person as 2s 3s")
    screen = client.get(game.url()).text
    shown = re.search(r'name="words" value="([^"]+)"', screen)[1]
    assert ("Vesper Quire" in shown, "Wants" in shown) == (True, False)
    game("show Vesper", "keep")
    assert 'id="asked"' not in client.get(game.url()).text
    assert "already a note" in game.refusal("keep")
    add(client, game, "name=Vesper+Quire", line="Promised her a boat.")
    game("session end", "note Tack robs vesper quire.", "note Vesper Quires is another.")
    game("add Sentry as Vesper Quire", "hurt Vesper 1s")
    page = words(peek(client, game, name="vesper quire"))
    for part in ("First met in The Soap Dish (session 1", "Tack robs vesper", "Vesper Quire takes"):
        assert part in page
    assert (page.count("Promised her a boat."), "another" in page) == (1, False)
    found = words(client.get(game.url("search/"), {"q": "vesper"}, headers=HTMX).text)
    assert found.startswith("Adventures Vesper Quire")
    assert (
        "Their note" in client.get(game.url(f"panel/character/{game.who('Vesper Quire').pk}/")).text
    )
    assert client.get(game.url("adventures/scene/")).status_code == 204


def test_a_reward_is_carried_and_the_tables_can_be_replaced(game, client):
    game("deal me a reward as", "keep Tack")
    assert game.state["characters"]["Tack"]["items"] == {"Paperclip Grapnel": 1}
    bring(game, "# Rewards\n## Looks\n- Not these")
    bring(game, "# Deal me\n## Names\n- Gum")
    game("deal person")
    assert re.fullmatch(r"Gum\. (?!Not these).* Wants .*", game.state["answer"])


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add Sentry as Vesper", ["Vesper"]),
        ('add sen hidden as "Old Tom"', ["Old Tom"]),
        ("add Sentry as Gate Guard x2 ally", ["Gate Guard 1", "Gate Guard 2"]),
        ("add Big as a House 3 3 3 3", ["Big as a House"]),
    ],
)
def test_a_copy_with_its_own_name(game, line, names):
    game(line)
    assert [who.name for who in game.table.others] == names
    assert "already" in game.refusal("add Sentry as Tack")


def test_a_bound_card_is_told_once_a_scene(game, client):
    game("bind 2s Somebody", "bind 2s Vesper")
    assert game.state["bound"] == {"2S": "Vesper"}
    assert "2♠ turns up: Vesper" in game(*FIGHT)
    assert "The deck remembers" in client.get(game.url()).text
    assert not game.journal[-1].public
    assert game("deal 2s") == ["Dealt: 2♠."]
    game("spend 2s", "scene Later")
    assert game("target scene 2s")[-1] == "2♠ turns up: Vesper"
    game("unbind 2s")
    assert game.state["bound"] == {}


def test_an_unfolded_heros_card_is_a_moment_for_everybody(game, client):
    game(*FIGHT, "defeat Tack")
    assert game.state["bound"] == {"KS": "Tack"}
    game("onward", "deal ks")
    assert game.journal[-1].public == "K♠ turns up. It was Tack’s card."
    assert "The deck remembers" in client.get(game.url("display/")).text
    game("revive Tack")
    assert game.state["bound"] == {}


def test_a_dead_link_starts_a_note_wherever_it_is_typed(game, client):
    game("note Ask [[Gum & Co|the firm]].", "thread Pay [[Gum & Co]]", "tell See [[Hidden#X|him]].")
    for path in ("", "sessions/journal/", "sessions/", "sessions/1/"):
        assert "peek/?name=Gum+%26+Co" in client.get(game.url(path)).text
    assert game.journal[-1].public == "See him."
    assert "Start this note" in peek(client, game, name="Gum & Co")
    assert "Sells glue." in add(client, game, "name=Gum+%26+Co", line="Sells glue.")
    assert newest(game).title == "Gum & Co"
    game("undo")
    assert not Adventure.objects.exists()


def test_added_lines_survive_reading_again_and_leave_with_the_markdown(game, client):
    text = "## Gate\n### Gum\nOld and bent.\n## Yard\nHens.\n"
    vault(game, {"Night.md": text})
    add(client, game, "name=Night%23Gum", line="Owes <b>us</b>.")
    vault(game, {"Night.md": text.replace("Gum", "Old Gum")})
    assert "Owes <b>us</b>." in words(peek(client, game, name="Old Gum"))
    assert "Owes" not in peek(client, game, name="Yard")
    given = client.get(game.url(f"adventures/{newest(game).pk}/markdown/")).text
    assert re.search(r"bent\.\n\n- \d+ \w+ \d+: Owes <b>us</b>\.\n\n## Yard", given)
    vault(game, {"Night.md": given})
    assert newest(game).added == []


def test_a_scene_of_ones_own_has_an_empty_page(game, client):
    bring(game, "## Gate\nA wet arch.")
    game("scene Gate", "scene The Soap Dish")
    panel = client.get(game.url("adventures/scene/")).text
    assert ("An empty page" in panel, "wet arch" in panel) == (True, False)
    client.post(game.url("adventures/press/"), {"page": "Nib runs it."})
    game("scene Gate", "scene the soap dish")
    assert "Nib runs it." in client.get(game.url("adventures/scene/")).text


def test_still_open_has_the_boxes_of_played_scenes(game, client):
    def listed():
        return re.findall(r'aria-label="Done: ([^"]+)', client.get(game.url("panel/open/")).text)

    bring(game, "## A\n- [ ] One\n- [x] Two\n- [ ] Three\n## B\n- [ ] Four")
    game("scene A", "thread Five")
    client.post(game.url("adventures/press/"), {"press": button(game, "thread", 2)})
    assert listed() == ["Five", "Three", "One"]
    client.post(game.url("adventures/press/"), {"ticked": "One"})
    assert listed() == ["Five", "Three"]


def test_show_leaves_out_a_secret_column(game, client):
    bring(game, "## Road\n|d4|Who|Secret|\n|-|-|-|\n|1-4|Two thugs|They serve the Queen|")
    game("roll Road")
    assert game.state["answer"] == "Two thugs · They serve the Queen"
    assert 'name="words" value="Two thugs"' in client.get(game.url()).text


def test_a_table_elsewhere_beats_a_list_and_says_where_it_is(game):
    table = "## Omens\n| | |\n|-|-|\n|**d4**|Omen|\n|1-4|Frost|"
    vault(game, {"Advice.md": "## Omens\n- Be vague", "Lore.md": table, "Play.md": "## Go\nx"})
    game("scene Go")
    assert game("roll Omens 2") == ["Omens, in Lore (2): Frost"]


def test_someone_new_is_kept_after_a_question_and_a_known_place_gains_a_line(game):
    bring(game, "# The Soap Dish\nMine.")
    game("deal person", "ask is he armed", "keep", "deal place as", "keep")
    assert Adventure.objects.count() == 2
    assert len(Adventure.objects.get(title="The Soap Dish").added) == 1
    assert "already a note" in game.refusal("keep")


def test_questions_and_bindings_say_what_was_meant(game):
    assert game("ask Likely to rain? 7h") == ["Likely to rain? (7♥): Yes."]
    game("bind 6h Vesper")
    assert game("bind 6h A debt") == ["6♥ now stands for A debt, and no longer for Vesper."]
