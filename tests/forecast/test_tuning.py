"""Finding a line-up that has a rating, and keeping it."""

from random import Random

import pytest

from companion.adventures import prep_lines
from companion.errors import Refused
from companion.exchange import example
from companion.forecast import fight, quarrels, search, setups
from companion.forecast.changes import Changes
from companion.forecast.figures import WORDS, Figures
from companion.forecast.lineups import Lineup, Squad
from companion.forecast.search import Search, Wish
from companion.models import BestiaryEntry, Encounter
from tests.support import Game


@pytest.fixture
def starters(db):
    return Game(example.create().pk)


def lineup(**copies):
    named = BestiaryEntry.objects.get
    return Lineup(tuple(Squad(named(name__endswith=name).pk, n) for name, n in copies.items()))


def plain_search(game, enemies, *wish):
    return Search(setups.party(game.table, setups.PLAIN), enemies, Wish(*wish))


def test_the_only_boss_stays_and_its_minions_are_left_as_they_are(starters):
    changes = list(Changes(starters.table, lineup(House=1, Silverfish=4)))
    assert {each.lineup.squads[0].copies for each in changes} == {1}
    assert {each.lineup.squads[1].copies for each in changes} == set(range(25))
    assert {each.lineup.squads[1].tuning for each in changes} == {(100, 0)}
    assert len({each.lineup for each in changes}) == len(changes)


def test_without_a_boss_someone_is_left_to_fight(starters):
    changes = Changes(starters.table, lineup(Silverfish=6, Sharp=1))
    assert min(each.lineup.squads[1].copies for each in changes) == 1


def test_offers_have_the_rating_and_differ_in_what_they_change(starters):
    finding = plain_search(starters, lineup(Jack=2), "fair")
    offers = list(finding.offers(2))
    assert [each.figures.rating.word for each in offers] == ["fair", "fair"]
    kinds = {each.kind for each in finding.played if each.lineup in dict(offers)}
    assert len(kinds) == 2
    setup = setups.prepare(starters.table, offers[0].lineup, setups.PLAIN)
    afresh = Figures.of(list(fight.play_all(setup, 1, range(100))), setup.heroes)
    assert 0.15 < afresh.unfolding < 0.55


def test_it_says_when_no_line_up_can(starters, monkeypatch):
    monkeypatch.setattr(search, "SURE", 8)
    assert list(plain_search(starters, lineup(House=1), "trivial", 20).offers()) == []


def test_a_worse_rating_is_guessed_to_need_more(starters):
    entry, table = BestiaryEntry.objects.get(name="Dog-Ear"), starters.table
    counts = [quarrels.lineup(table, Wish(w), entry, Random(0)).squads[0].copies for w in WORDS]
    assert counts == sorted(counts) and counts[0] < counts[1] < counts[4]
    picks = {quarrels.lineup(table, Wish("fair"), None, Random(n)).squads[0] for n in range(30)}
    assert len(picks) > 3 and max(each.copies for each in picks) <= 8


@pytest.mark.parametrize("typed", ["x2 hp 150% attack +1", "ATTACK+1 x2 HP 150 %"])
def test_copies_are_added_with_their_tuning(starters, typed):
    starters(f"add Card Sharp {typed}")
    who = starters.table.others[-1]
    hp = [each.maximum for each in starters.table.health(who)]
    assert (who.name, who.attack, hp) == ("Card Sharp 2", 4, [6, 12, 6, 9])
    with pytest.raises(Refused, match="from 10 to 400"):
        starters("add Card Sharp hp 900%")


def test_an_encounter_keeps_its_tuning(starters, client):
    pk = BestiaryEntry.objects.get(name="Magpie").pk
    form = {"name": "Nest", f"beast_{pk}": 1}
    client.post(starters.url("prep/encounters/new/"), form | {f"hp_{pk}": 50, f"attack_{pk}": -2})
    saved = Encounter.objects.get(name="Nest")
    client.post(starters.url(f"prep/encounters/{saved.pk}/"), form | {"notes": "An older form."})
    written = prep_lines.lineup(starters.table, saved)
    assert written == 'lineup "Nest" "Magpie" x1 hp 50% attack -2'
    starters(written.replace("Nest", "Again"), "encounter Again")
    who = next(each for each in starters.table.others if each.name == "Magpie")
    assert (who.attack, starters.table.health(who)[0].maximum) == (2, 4)
