import re

import pytest

from companion.adventures import writing
from companion.engine.campaign import sheets
from companion.models import JournalEntry
from companion.store import search
from tests.support import FIGHT, Game


@pytest.fixture
def find(game, client):
    def hits(typed):
        groups = client.get(game.url("search/"), {"q": typed}).context["groups"]
        return {group.name: group.hits for group in groups}

    return hits


@pytest.fixture
def lines(game, client):
    def shown(**asked):
        rows = client.get(game.url("sessions/journal/"), asked).context["rows"]
        return [entry.text for entry in rows]

    return shown


def test_one_search_finds_everything_and_each_hit_opens_at_its_place(game, client, find):
    text = "# Ferry\n\n## Landing\n\nRain.\n\n### Gum\n\nHe has **O’Déll’s** lantern."
    game.perform(lambda table: writing.save(table, None, text))
    notes = {"gm_notes": "Owes O’Déll"}
    game.perform(lambda table: sheets.edit(table, table.heroes[0], notes, {}))
    game('enemy "O’Déll" 1 1 1 1', 'power "O’Déll" "O’Déll’s Curse" foe: attack')
    game("thread Find O’Déll", "note O’Déll waves.", *["note Later."] * 120)
    found = find("o'dell")
    assert list(found) == [
        *("Bestiary", "Powers", "Threads and recaps"),  # whose titles match
        *("Adventures", "Sheets", "Journal"),
    ]
    for hits in [*found.values(), find("ARMOR last")["Rules"], find("slowed")["Rules"]]:
        address, _, anchor = hits[0].address.partition("#")
        page = client.get(address).text
        assert re.search("O’Déll|Armor comes last", page), address
        assert not anchor or f'id="{anchor}"' in page


def test_what_is_typed_stays_text_and_other_campaigns_stay_out(game, client, find):
    Game.with_party("Other")("note <b>100%</b> elsewhere")
    game("note <b>100%</b> here")
    assert [len(hits) for hits in find("<b>100%").values()] == [1]
    for typed in ("<b>100%", "<b>nowhere"):
        for headers in ({}, {"HX-Request": "true"}):
            page = client.get(game.url("search/"), {"q": typed}, headers=headers).text
            assert "&lt;b&gt;" in page
            assert "<b>" not in page
    assert find("") == find(" \0") == find("x" * 9_000) == {}


def test_the_journal_ignores_case_accents_and_the_kind_of_quote(game, lines):
    game(*FIGHT, "note Łucja “sang”", "session start", "note LUCJA again")
    assert lines(q="tack's TURN") == ["Tack’s turn."]
    assert lines(q='lucja "sang"') == lines(q="łucja", session=1) == ["Łucja “sang”"]


def test_a_search_of_the_journal_is_paged(game, client, lines, monkeypatch):
    monkeypatch.setattr(search, "BATCH", 7)
    JournalEntry.objects.bulk_create(
        JournalEntry(campaign_id=game.pk, text=f"{word} {n}")
        for n in range(150)
        for word in ("hay", "needle")
    )
    older = client.get(game.url("sessions/journal/"), {"q": "needle"}).context["older"]
    both = lines(q="needle") + lines(q="needle", before=older)
    assert both == [f"needle {n}" for n in reversed(range(150))]


def test_the_filter_offers_those_who_have_left(game, client, lines):
    game("add Scrap x12", "add Gum 1 1 1 1", "add Gumbo 1 1 1 1", "hurt Scrap 12 ½s")
    assert "Scrap 12 takes ½ ♠." not in lines(who=game.who("Scrap 1").pk)
    game("remove Gum", "scene Elsewhere", "add Sentry", "retire Quill")
    page = client.get(game.url("sessions/journal/"))
    assert [name for _, name in page.context["departed"]] == ["Gum", "Gumbo", "Scrap"]
    assert ">Quill</option>" in page.text
    assert lines(who="left:Gum") == ["Gum leaves the table.", "Gum arrives."]
    assert lines(who="left:Scrap", q="takes") == ["Scrap 12 takes ½ ♠."]


def test_the_parts_of_a_power_fold_under_it_even_across_pages(game, client):
    def folds(**asked):
        return client.get(game.url("sessions/journal/"), asked).context["folds"]

    game(
        "add Sentry",
        "power Sentry Blast 2 foes: hurt 1s",
        "use Sentry Blast on Tack,Quill",
        "note After.",
    )
    after, blast, *_ = folds()
    assert (after.entry.text, after.parts) == ("After.", [])
    assert blast.entry.text.startswith("Sentry uses Blast")
    assert "Tack takes 1 ♠." in [part.text for part in blast.parts]
    assert [fold.parts for fold in folds(q="tack takes")] == [[]]
    game(*["note Filler."] * 98)
    assert folds()[-1] == (blast.entry, blast.parts[-1:])
    opened = client.get(game.url("sessions/journal/"), {"at": blast.parts[-1].pk}).text
    assert re.search(r'class="fold" open>', opened)


def test_someone_made_up_at_the_table_is_found_and_copies_are_not(game, find):
    game("add Mayor 1 1 1 1 ally", "add Sentry x2", "add Scrap")
    assert [hit.within for hit in find("mayor")["Sheets"]] == ["On the table"]
    assert "Sheets" not in find("sentry") | find("scrap")


def written(pieces):
    return "".join(piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("armour", "Armor comes last."),
        ("stabilise", "When an Unfolding hero's turn ends"),
        ("stabilize", "…players draws Medicine."),
        ("initiative", "A fight opens with a Target Card"),
        ("death", "A hero starts to Unfold"),
        ("advantage", "Upper Hand adds a card."),
        ("rest", "A rest undoes wear"),
    ],
)
def test_the_usual_word_finds_the_right_rule_first(find, typed, rule):
    assert written(find(typed)["Rules"][0].excerpt).startswith(rule)


def test_the_start_of_a_word_comes_before_the_inside_of_one(game, find):
    text = f"# Woods\n## Forest\nTrees.\n## Camp\nThe nearest. {'So on. ' * 40}They Rested."
    game.perform(lambda table: writing.save(table, None, text))
    found = find("rest")
    assert list(found) == ["Rules", "Adventures"]
    camp, forest = found["Adventures"]
    assert (written(camp.title), written(forest.title)) == ("Camp", "Forest")
    assert written(camp.excerpt).endswith("So on. They Rested.")
    assert camp.address.endswith("/?found=Rest#at-camp")
    assert "nearest in rank" in written(found["Rules"][-1].excerpt)
