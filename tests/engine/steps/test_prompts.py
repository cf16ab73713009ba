"""What the GM is told at each step. Chances are worked out here from the cards left in the deck."""

from fractions import Fraction
from math import comb

import pytest

from companion.cards import RANK_LABELS, parse_card, show
from companion.engine.state import pool
from companion.rules.amounts import show_amounts
from companion.rules.costs import parse_cost
from companion.web.presenters.gm import now

# No hero's Target Card is within 3 of the Sentry's, so each deck has 28 good cards in 51.
FIGHT = ("add Sentry", "fight Tack=ks Quill=5d Bastion=4h Sentry=9c", "ok 2s")
QUILL_UNFOLDS = (*FIGHT, "hurt Quill 3s 5d 3c 3h", "next")
MEDICINE = (*QUILL_UNFOLDS, "ok", "ok 3s", "next")


def ranks(prompt):
    return " ".join(RANK_LABELS[rank] for rank in prompt.ranks)


def offered(prompt):
    return [choice.answer for choice in prompt.choices]


def one_good(count, good=28):
    return 1 - Fraction(comb(51 - good, count), comb(51, count))


def test_call_it_rules_out_the_table_decks_cards_in_play(game):
    game(*FIGHT, "next")
    assert (game.prompt.title, game.prompt.count) == ("Quill: Call It", 1)
    assert {str(card) for card in game.prompt.unavailable} == {"2♠", "9♣"}


def test_a_target_card_names_its_deck(game):
    game("rule real-cards on", "award 2s", "add Sentry", "fight Quill=5d Bastion=4h")
    prompts = {}
    for _ in range(2):
        prompts[game.prompt.title] = game.prompt
        game("ok 9c")
    hero, enemy = prompts["Tack’s Target Card"], prompts["Sentry’s Target Card"]
    assert ("Action Deck" in hero.why, show(hero.unavailable)) == (True, "")
    assert ("Table Deck" in enemy.why, show(enemy.unavailable)) == (True, "2♠")


@pytest.mark.parametrize(
    ("line", "terms", "count"),
    [
        ("Tack slowed", "Strength 3 · 3 cards", 3),
        ("Quill stacked", "Agility 1 · 1 card", 1),
        ("Quill frightened", "Conviction 2 · 2 cards", 2),
        ("Tack charmed upper", "Intuition 1 · Upper Hand · 2 cards", 2),
        ("Bastion susceptible +1", "Vitality 3 +1 · 4 cards", 4),
    ],
)
def test_a_save(game, line, terms, count):
    game(*FIGHT, f"inflict {line} by Sentry")
    prompt = game.prompt
    assert (prompt.terms, prompt.count, prompt.chance) == (terms, count, one_good(count))
    assert (str(prompt.against), ranks(prompt)) == ("9♣", "6 7 8 9 10 J Q")
    assert prompt.why.startswith("From Sentry. On a failure:")


def test_the_chance_leaves_out_the_heros_own_target_card(game):
    game("target Quill 7s", "inflict Quill charmed vs 7h")
    assert (game.prompt.chance, show(game.prompt.unavailable)) == (Fraction(333, 425), "7♠")


def test_an_enemy_draws_from_a_whole_deck(game):
    game(*FIGHT, "inflict Sentry slowed vs 9h")
    assert (game.prompt.chance, game.prompt.unavailable) == (Fraction(175, 221), ())


def test_the_chance_follows_a_change_of_terms(game):
    game("inflict Tack slowed vs ah", "draw agility lower")
    assert game.prompt.terms == "Agility 2 · Lower Hand · 3 cards"
    assert (game.prompt.chance, ranks(game.prompt)) == (Fraction(3087, 5525), "J Q K A 2 3 4")


def test_house_rules_change_the_target_and_the_ranks(game):
    game("rule own-target on", "rule partial-resists off", *FIGHT, "inflict Tack charmed by Sentry")
    assert (str(game.prompt.against), ranks(game.prompt)) == ("K♠", "J Q K A 2")
    assert game.prompt.chance == Fraction(19, 51)


@pytest.mark.parametrize(
    ("condition", "line", "why"),
    [
        ("Slowed", "next", "end of the turn"),
        ("Charmed", "hurt Tack 1s", "taking damage"),
        ("Stacked", "retry Tack stacked", "Major Action"),
    ],
)
def test_a_repeat_says_why_it_is_due(game, condition, line, why):
    game(*FIGHT, f"afflict Tack {condition} by Sentry", "remove Sentry", line)
    assert game.prompt.title == f"Tack repeats the {condition} save"
    assert why in game.prompt.why
    assert str(game.prompt.against) == "9♣"


def test_a_check_adds_a_skills_bonus_to_its_attribute(game):
    game("set Tack finesse 3", "set Tack agility 3", "target scene 8h", "check Tack finesse")
    prompt = game.prompt
    assert (prompt.title, prompt.terms) == ("Tack’s Finesse check", "Finesse 4 · 4 cards")
    assert (str(prompt.against), prompt.chance) == ("8♥", Fraction(37157, 38675))


def test_an_attack(game):
    game(*FIGHT, "attack Tack Sentry")
    prompt = game.prompt
    assert (prompt.title, prompt.terms) == ("Tack attacks Sentry", "Attack 3 · 3 cards")
    assert (str(prompt.against), prompt.chance, prompt.warning) == ("9♣", one_good(3), "")


def test_a_frightened_attack_until_out_of_range(game):
    game(*FIGHT, "afflict Tack frightened by Sentry", "attack Tack Sentry")
    assert game.prompt.terms == "Attack 3 · Lower Hand · 4 cards"
    assert game.prompt.chance == one_good(4) - Fraction(28 * comb(23, 3), comb(51, 4))
    game("draw far")
    assert (game.prompt.terms, game.prompt.chance) == ("Attack 3 · 3 cards", one_good(3))


def test_only_an_attack_on_the_charmer_is_warned_of(game):
    game(*FIGHT, "afflict Tack charmed by Sentry", "attack Tack Sentry")
    assert "Tack is Charmed by Sentry" in game.prompt.warning
    game("attack Tack Bastion")
    assert game.prompt.warning == ""


def test_the_trick_says_what_it_would_bring(game):
    game(*FIGHT, "inflict Tack charmed vs qh", "ok 6c")
    assert "K♠" in game.prompt.why
    assert "Full Success" in game.prompt.why


def test_damage_shows_its_working(game):
    game(*FIGHT, "afflict Bastion susceptible", "attack Sentry Bastion +1", "ok 7s ks 9h")
    assert show_amounts(game.prompt.amounts) == "½ ♠, ½ ♥"
    for part in ("face card", "halved", "less 1 for armor", "Susceptible will add 1"):
        assert part in game.prompt.why


def test_unfolding_asks_for_cards_only_on_turn_four(game):
    game(*QUILL_UNFOLDS)
    prompt = game.prompt
    assert (prompt.title, prompt.count, prompt.chance) == (
        "Quill is Unfolding: turn 1 of 4",
        0,
        None,
    )
    assert "5♦ takes a Minor Scar" in prompt.why
    game("scar Quill 5d severe", "set Quill unfolding 3")
    prompt = game.prompt
    assert "5♦ deepens to Fatal" in prompt.why
    assert (prompt.count, show(prompt.unavailable)) == (4, "5♦")
    assert prompt.chance == Fraction(12 * 13**3, comb(51, 4))


def test_the_medicine_grid_and_chance_follow_the_draws(game):
    game(*MEDICINE)
    assert game.prompt.helpers == (("Tack", 1, None), ("Bastion", 1, None))
    # Tack is a spade short, and Bastion a heart.
    assert game.prompt.chance == Fraction(2 * 12 * 13 + 2 * 13 * 13, 51 * 51)
    game("ok 5h")
    prompt = game.prompt
    assert prompt.title == "Bastion’s Medicine for Quill"
    assert prompt.helpers[0].by_suit == ((), (), (), (parse_card("5h"),))
    assert (show(prompt.open_suits), prompt.chance) == ("♥", Fraction(12, 51))


def test_a_lone_helper_is_certain(game):
    game(*MEDICINE, "skip")
    assert game.prompt.chance == 1


def test_the_cheapest_rescue_is_proposed_and_the_others_offered(game):
    game("award 9h", *MEDICINE, "ok 5h", "ok 6c")
    assert game.prompt.accept == "Spend 9♥ for Bastion’s draw"
    [other] = game.prompt.choices
    assert other.label == "Spend 2♠ for Tack’s draw and 3♠ for Bastion’s draw"
    game(f"ok {other.answer}")
    assert (game.state["pool"], game.hp("Quill")["S"]) == (["9H"], [1, 3])


def test_a_rescue_can_be_made_with_another_card_of_the_same_suit(game):
    game("award 9h qh", *MEDICINE, "ok 5h", "ok 6c")
    game(f"ok {game.prompt.choices[0].answer}")
    assert game.state["pool"] == ["9H", "2S", "3S"]


def test_only_shared_suits_are_offered_and_the_most_worn_is_suggested(game):
    game(*MEDICINE, "ok +2 2d 2c 2h", "ok +2 3s 3d 3h")
    assert (offered(game.prompt), game.prompt.accept) == (["D", "H"], "Stabilize in hearts")


def test_a_minor_scar_offers_face_up_cards_and_spares_a_pair(game):
    game("award 7h 7s 2c 9d", "flip 9d", "scar Tack 3h minor", "check Tack grit vs 9h", "ok 3h")
    assert (offered(game.prompt), game.prompt.accept) == (["7H", "7S", "2C"], "Turn 2♣")
    game("ok")
    assert game.state["face_down"] == ["2C", "9D"]


def test_overflow_suggests_the_new_card(game):
    game("award 2h 3h 4h 5h 6h 7h 8h 9h 10h jh", "award as")
    assert (offered(game.prompt), game.prompt.accept) == (game.state["pool"], "Discard A♠")
    assert "It holds 10." in game.prompt.why
    game("ok")
    assert game.state["pool"][-1] == "JH"


def test_hands_of_real_cards_come_before_jokers(game):
    def hands():
        table = game.table
        return list(map(str, pool.hands_for(table, parse_cost("pair"), table.party[1])))

    assert hands() == ["2 of Quill’s Jokers"]
    game("award 7h")
    assert hands() == ["7♥ and Quill’s Joker"]
    game("award 2c 7s 2d")
    assert sorted(hands()) == ["2♣ 2♦", "7♥ 7♠"]
    game("afflict Quill slowed", "pay Quill slowed")
    assert (len(game.state["pool"]), game.who("Quill").jokers) == (2, 2)


def test_conditions_are_recalled_on_their_holders_turn(game):
    game(*FIGHT, "afflict Quill slowed by Sentry", "afflict Quill stacked by Sentry")
    assert now.reminders(game.table) == ()
    game("next", "ok 2h")
    slowed, stacked = now.reminders(game.table)
    assert (slowed.name, slowed.may_retry, slowed.ways[0].label) == ("Slowed", False, "2♠ 2♥")
    assert (stacked.name, stacked.may_retry) == ("Stacked", True)
