"""Curses and stowing, and choosing the dungeon that has them."""

from dataclasses import replace
from random import Random

import pytest

from companion.errors import Refused
from companion.games.delve.computer import LEVELS, next_move
from companion.games.delve.models import Match
from companion.games.delve.rules import saves
from companion.games.delve.rules.cards import Card, Do, Kind
from companion.games.delve.rules.dungeons import cards_of
from companion.games.delve.rules.ending import score
from companion.games.delve.rules.game import new_game
from companion.games.delve.rules.moves import play
from tests.games.delve.matches import HOME, fresh, press, saved, url
from tests.games.delve.table import CARDS, after, does, item, monster, table

SALTY = [
    Card("Barnacle", Kind.CURSE, "barnacle", copies=3, gold=-1),
    Card("Sack", Kind.TOOL, "sack", played=does(Do.STOW, 2)),
    item("Conch", movement=1, played=does(Do.CURSE)),
    item("Hook", played=does(Do.STOW)),
    monster("Hag", 2, removed=does(Do.CURSE, 2)),
]


def harbour(*args, curses=3, **fields):
    game = table(*args, curses=["Barnacle"] * curses, **fields)
    return replace(game, cards=CARDS | {card.name: card for card in SALTY})


def test_whoever_starts_has_one_curse():
    for seed in range(4):
        game = new_game(cards_of("harbour"), seed)
        assert (game.player.discards, game.rival.discards) == (["Barnacle"], [])
        assert len(game.curses) == 7


def test_a_curse_goes_to_the_rivals_discards_and_costs_gold():
    game = after(harbour("Hag"), "walk 1 Torch", "claim 0 Sword")
    assert (game.players[1].discards, game.curses) == (["Barnacle"] * 2, ["Barnacle"])
    assert (score(game, 0).gold, score(game, 1).gold) == (0, -2)


def test_the_curses_run_out():
    game = after(harbour("Hag", "Torch Sword Conch", curses=1), "walk 1 Torch", "claim 0 Sword")
    assert game.log[-1].text == "gave the other side a curse."
    with pytest.raises(Refused, match="no curse left"):
        after(game, "use Conch")
    assert after(game, "walk 2 Conch").players[1].discards == ["Barnacle"]


def test_a_curse_pays_energy_and_once_burned_is_gone_for_good():
    game = after(harbour(hand="Barnacle Bowl", curses=2), "rent Key Barnacle", "use Bowl")
    after(game, "choose Barnacle")
    assert (score(game, 0).gold, len(game.curses)) == (0, 2)


def test_stowed_cards_join_the_next_five_and_count_meanwhile():
    game = after(harbour(hand="Torch Axe Idol Boots"), "rent Sack Torch", "use Sack")
    after(game, "choose Axe", "choose Idol")
    assert (game.player.hand, score(game, 0).gold) == (["Boots"], 3)
    game = after(saves.load(saves.dump(game)), "end", "end")
    assert (game.player.hand, game.player.stowed) == (["Axe", "Idol", *["Torch"] * 5], [])


def test_only_another_card_still_in_hand_can_be_stowed():
    game = after(harbour(hand="Torch Hook"), "rent Sack Torch")
    with pytest.raises(Refused, match="no card to stow"):
        after(game, "use Hook")
    after(game, "use Sack")
    with pytest.raises(Refused, match="not one of the choices"):
        after(game, "choose Torch")


def computer_turn(game):
    while game.seat == 0 and not game.ending:
        play(game, 0, next_move(game, LEVELS["hard"], Random(0)))
    return game


def test_the_computer_stows_its_best_cards_when_it_cannot_move():
    game = computer_turn(harbour(hand="Pebble Axe Sword Pebble"))
    assert game.players[0].hand[:2] == ["Axe", "Sword"]


def test_the_computer_leaves_no_curse_ungiven():
    game = computer_turn(harbour("Troll!", "Conch"))
    assert game.players[1].discards == ["Barnacle"]


@pytest.mark.parametrize(("curses", "ends"), [(0, True), (3, False)])
def test_the_computer_counts_the_curses_in_its_rivals_deck(curses, ends):
    game = harbour("King!", curses=curses)
    game.players[1].trophies = ["Troll", "Idol"]
    game.players[1].deck += ["Barnacle"] * (3 - curses)
    assert bool(computer_turn(game).ending) == ends


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("chosen", "boss"), [({}, "The Hollow King"), ({"dungeon": "harbour"}, "Mother Brine")]
)
def test_the_dungeon_is_chosen_at_the_deal_and_kept_for_a_rematch(client, chosen, boss):
    client.post(HOME, {"mode": "easy"} | chosen)
    match = Match.objects.get()
    press(client, match, "concede")
    client.post(url(match, "rematch/"))
    assert boss in match.game.dungeon
    assert boss in fresh(match).rematch.game.dungeon
    assert boss in client.get(HOME + "cards/", chosen).text
    assert client.get(HOME + "cards/?dungeon=moon").status_code == 404


@pytest.mark.django_db
def test_the_board_shows_what_is_stowed_and_how_many_curses_are_left(client):
    match = saved(after(harbour(hand="Hook Axe"), "use Hook"), dungeon="harbour")
    assert "Stow Axe" in client.get(url(match)).text
    page = press(client, match, "choose-card:Axe").text
    assert "Stowed <b>1</b>" in page
    assert "<b>3</b> curses left" in page


def test_the_board_says_why_whoever_starts_is_a_gold_short(client, db):
    game = new_game(cards_of("harbour"), 0)
    game.players, game.seat = [game.player, game.rival], 0
    page = client.get(url(saved(game, dungeon="harbour"))).text
    assert "Took a curse for going first: Barnacle, -1 gold until it is burned." in page
    assert "after 1 curse<" in page
