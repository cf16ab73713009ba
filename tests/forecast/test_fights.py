"""The forecast's fights are the table's own, and its figures are the true odds."""

import pickle
from fractions import Fraction
from random import Random

import pytest

from companion.cards import DECK
from companion.engine import flow
from companion.engine.powers import library
from companion.engine.state import audit
from companion.errors import Refused
from companion.exchange import snapshot, starters
from companion.forecast import fight, setups
from companion.forecast.fight import Fight, Sides
from companion.forecast.figures import Figures, margin
from companion.forecast.setups import PLAIN, SMART
from companion.models import JournalEntry
from companion.rules import odds
from companion.store import actions

POWERS = (
    "power Tack Hamstring costs ♠, foe, close: attack strength; hit: inflict slowed",
    "power Quill Mend minor, costs red, ally, near: heal 2",
    "power Bastion Brace round, costs ♣, self, when hit: boost armor +2 once",
    "power Sentry Toll foes in a zone, far, recharge red: save agility; fail: hurt 3c 2s",
    "power Sentry Crack free, self, when defeated: add Scrap x2",
)


def in_memory(table, sides):
    def perform(action):
        flow.perform(table, action)
        return table

    return Fight(sides, perform).play(table)


def figures(game, fights, tactics=PLAIN):
    setup = setups.prepare(game.table, tactics=tactics)
    return Figures.of([fight.play(setup, 1, n) for n in range(fights)], setup.heroes)


def alone(game, *lines):
    game("absent Quill", "absent Bastion", *lines)


def test_a_fight_in_memory_and_the_same_seed_through_the_store_end_alike(game, no_queries):
    game(*POWERS, "zones Gate, Yard", "add Sentry", "set Tack reach close", "scar Tack 9h major")
    setup, sides = setups.prepare(game.table), Sides(SMART, SMART)
    with no_queries():
        table = setup.table(Random(5))
        result = in_memory(table, sides)

    rng, before = Random(5), len(game.journal)
    stored = Fight(sides, lambda action: actions.perform(game.pk, action, rng=rng).table)
    assert stored.play(game.table) == result
    told = [line.text for line in table.all(JournalEntry)]
    assert [line.text for line in game.journal[before:]] == told
    assert snapshot.of(table)["characters"] == game.state["characters"]
    assert {"Toll", "Crack", "Mend"} <= {w.strip(",.") for line in told for w in line.split()}


def test_it_goes_on_from_the_middle_of_a_power_with_no_database(game, no_queries):
    game(*POWERS, "zones Gate, Yard", "add Sentry", "rule real-cards on")
    game("fight Sentry=as Tack=ks Quill=7d Bastion=4h", "use Sentry Toll on Gate", "ok fail one")
    setup = pickle.loads(pickle.dumps(setups.prepare(game.table)))
    with no_queries():
        result, journal = fight.journal(setup, 1, 0)
    assert result.won
    assert [" the save: " in line.text for line in journal[:8]].count(True) == 2
    assert any(line.text.startswith("Tack takes") for line in journal[:8])


def test_rounds_to_hit_a_minion_match_the_exact_odds(game):
    """Any hit ends it, and it cannot hurt Tack. With the trick gone, each round is alike."""
    alone(game, "set Tack attack 1", "set Tack armor 9", "add Gnat 0.5 0 0 0")
    game("fight Tack=ks Gnat=7d")
    game.perform(lambda table: setattr(table.heroes[0], "trick_used", True))
    hit = odds.of_draw(1, game.who("Gnat").target, deck=[c for c in DECK if c.code != "KS"])
    assert hit == Fraction(28, 51)
    found = figures(game, 300)
    assert (found.won, found.unfolding, found.rating.word) == (1, 0, "trivial")
    for rounds in (1, 2):
        exact = hit * (1 - hit) ** (rounds - 1)
        assert abs(found.lengths[rounds] / 300 - exact) < margin(exact, 300)


def test_a_hero_who_unfolds_alone_is_lost_as_often_as_four_suits_fail(game):
    alone(game, "add Sentry", "fight Tack=ks Sentry=7d", "ok", "hurt Tack 9s 9d 9c 9h")
    found = figures(game, 200)
    assert (found.won, found.unfolding, found.rounds, found.scars) == (0, 1, 1, 1)
    assert abs(found.unfolded - (1 - odds.of_four_suits())) < found.margin
    assert found.heroes == (("Tack", 1, found.unfolded),)


@pytest.mark.parametrize(
    ("unfolding", "lost", "word"),
    [(4, 0, "trivial"), (5, 0, "easy"), (4, 4, "fair"), (100, 24, "hard"), (25, 25, "deadly")],
)
def test_a_rating_is_the_worst_that_either_share_reaches(unfolding, lost, word):
    results = [
        fight.Result(True, False, 3, ["Tack"] * (n < unfolding), ["Tack"] * (n < lost), 0)
        for n in range(100)
    ]
    assert Figures.of(results, ["Tack"]).rating.word == word


def test_wear_ends_a_fight_in_the_round_that_it_closes(game):
    alone(game, "set Tack armor 30", "add Wall 1 9 9 9", "set Wall armor 30", "hurt Wall 1s")
    assert figures(game, 2).lengths == {2: 2}


def test_a_fight_that_nobody_can_win_is_called_off(game):
    alone(game, "set Tack armor 30", "add Wall 9 9 9 9", "set Wall armor 30")
    found = figures(game, 1)
    assert (found.won, found.called_off, found.rounds) == (0, 1, 30)


def test_smart_tactics_beat_plain_ones_for_whichever_side_uses_them(game):
    game("add Sentry x5")
    setup = setups.prepare(game.table)

    def falls_and_rounds(*sides):
        played = [in_memory(setup.table(Random(seed)), Sides(*sides)) for seed in range(12)]
        return sum(len(each.unfolding) for each in played), sum(each.rounds for each in played)

    falls, rounds = falls_and_rounds(PLAIN, PLAIN)
    assert falls_and_rounds(SMART, PLAIN)[1] < 0.9 * rounds
    assert falls_and_rounds(PLAIN, SMART)[0] > 2 * falls


def test_every_shipped_enemy_fights_by_the_rules(game, monkeypatch):
    game.perform(starters.add_all)
    game(*POWERS[:3], "zones A, B, C, D")
    monkeypatch.setattr(fight, "ROUNDS", 4)
    names = sorted(starters.fixture("bestiary-powers"))
    for first in range(0, len(names), 3):
        setup = setups.prepare(game.table, [f'add "{n}"' for n in names[first : first + 3]])
        table = setup.table(Random(first))
        in_memory(table, Sides(SMART, SMART))
        assert list(audit.faults(table)) == []


def test_it_says_what_it_assumes_and_changes_nothing(game):
    game("add Sentry hidden", "hurt Tack 5s", "afflict Tack slowed")
    game.perform(lambda t: library.save_power(t, t.heroes[1], None, {"name": "Wish"}))
    before = game.export()
    setup = setups.prepare(game.table, rested=True)
    assert "Left out, having no rule: Quill’s Wish." in setup.assumed
    table = setup.table(Random())
    tack = table.heroes[0]
    assert (table.health(tack)[0].current, table.conditions(tack)) == (10, [])
    assert game.export() == before


def test_a_block_replaces_the_enemies_and_each_fight_deals_its_own_cards(game):
    game("add Sentry", "fight")
    setup = setups.prepare(game.table, ["# Ambush", "zones A, B", "add Scrap x2", "fight"])
    table = setup.table(Random())
    assert [(who.name, who.target) for who in table.others] == [
        ("Scrap 1", None),
        ("Scrap 2", None),
    ]
    with pytest.raises(Refused, match="“add Ogre” cannot be played"):
        setups.prepare(game.table, ["add Ogre"])


@pytest.mark.parametrize("tactics", [PLAIN, SMART])
@pytest.mark.parametrize("line", ["rule spill on", "rule criticals on", "set Ogre morale half"])
def test_spill_criticals_and_morale_shorten_a_forecasts_fights(game, tactics, line):
    game("add Ogre 7 7 7 7", "set Ogre attack 0", "rule pace quick")
    before = figures(game, 15, tactics).rounds
    game(line)
    assert figures(game, 15, tactics).rounds < before
