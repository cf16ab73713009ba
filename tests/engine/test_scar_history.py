from companion.cards import parse_card
from companion.engine import scars
from companion.models import ScarEvent
from companion.rules.scars import Severity
from tests.support import FIGHT


def history():
    return [
        (event.kind, event.card and event.card.code, event.text)
        for event in ScarEvent.objects.order_by("pk")
    ]


def test_a_scar_keeps_its_whole_story(game):
    game("scene The Foundry", *FIGHT, "hurt Quill 3s 5d 3c 2h", "award 9h", "attack Sentry Quill")
    game("ok 7h 2h", "ok", "next", "ok", "ok 3s", "next", "ok 5h", "ok 6c", "ok", "skip")
    game("fight end", "scene Home", "check Quill agility vs 2c", "ok 7d", "ok 2s")
    assert history() == [
        ("fell", "7D", "2 ♥ damage from Sentry’s attack brought Quill down: every suit is empty."),
        ("deepened", "7D", "Unfolding, turn 1: Quill’s scar on 7♦ is now Minor."),
        ("medicine", "7D", "Medicine for Quill: Tack 5♥ and Bastion 6♣. No suit is shared."),
        ("medicine", "7D", "To save Quill, the table spends 9♥ for Bastion’s draw."),
        ("stabilized", "7D", "Quill is stabilized in hearts. The Minor Scar on 7♦ stays."),
        ("triggered", "7D", "Drawn in a check: 2♠ was turned face-down."),
    ]
    fell = ScarEvent.objects.earliest("pk")
    assert (fell.session.number, fell.scene, fell.round) == (1, "The Foundry", 1)


def test_a_trigger_records_what_it_cost_before_the_fall_it_causes(game):
    game("scar Quill 2h severe", "hurt Quill 3s 5d 3c 2h", "check Quill agility vs 9c", "ok 2h")
    assert [text for _, _, text in history()[1:]] == [
        "Drawn in a check: 1 ♥ damage.",
        "1 ♥ damage from the Severe Scar on 2♥ brought Quill down: every suit is empty.",
    ]


def test_a_correction_moves_the_history_and_stays_in_it(game):
    game("scar Tack ks severe")

    def correct(table):
        [scar] = table.scars(table.heroes[0]).values()
        scars.correct(table, scar, parse_card("kd"), Severity.MINOR)

    game.perform(correct)
    game("unscar Tack kd")
    assert history() == [
        ("recorded", "KD", "Entered by hand as a Severe Scar."),
        ("corrected", "KD", "Corrected from Severe on K♠ to Minor on K♦."),
        ("corrected", "KD", "The Minor Scar on K♦ was removed as a mistake."),
    ]


def test_a_fall_that_left_no_scar_is_not_filed_under_the_next_one(game):
    game(*FIGHT, "hurt Quill 3s 5d 3c 3h", "stabilize Quill h", "hurt Quill 1h", "next", "ok")
    assert [kind for kind, _, _ in history()] == ["fell", "deepened"]
    assert history()[0][2].startswith("1 ♥ damage")
