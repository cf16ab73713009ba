from companion.cards import parse_card
from companion.engine.state import scar_history, scars
from companion.models import ScarEvent
from companion.rules.scar_texts import facts_in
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


def histories(game, name):
    return scar_history.histories(game.table, game.who(name))


def test_a_scar_knows_who_helped_and_what_it_has_cost(game):
    game(*FIGHT, "hurt Quill 3s 5d 3c 3h", "next", "ok", "ok 3s", "next", "ok 5h", "ok 6h", "ok 2h")
    game("fight end", "scene Home", "rest")
    for severity in ("minor", "major", "severe", "fatal"):
        game(f"scar Quill 7d {severity}", "check Quill agility vs 2c", "ok 7d")
        game(*["ok"] * (severity == "minor"))
    [scar] = histories(game, "Quill")
    assert (scar.helpers, len(scar.falls), len(scar.triggers)) == ("Tack and Bastion", 1, 4)
    assert scar.cost == "1 Power Card turned, 1½ damage and 1 ♦ of maximum HP"

    events = [(e.hero_id, e.card, e.kind, e.text) for e in scar.triggers]
    assert facts_in(events) == [
        {"turned": True},
        {"damage": 1},
        {"damage": 2},
        {"suit": 1, "lost": 2},
    ]


def test_the_first_releases_corrections_are_read_from_their_words():
    events = [
        (1, "KD", "corrected", "Corrected from Severe on 10♠ to Minor on K♦."),
        (2, "KD", "recorded", "Entered by hand as a Minor Scar."),
        (1, "KD", "corrected", "The Minor Scar on K♦ was removed as a mistake."),
        (1, "KD", "recorded", "Entered by hand as a Minor Scar."),
    ]
    assert facts_in(events) == [{"was_on": "10S", "former": 1}, {}, {"former": 1}, {}]


def test_a_second_story_joins_the_first(game):
    game("scar Tack qh severe A fall", "scar Tack qh minor A fire", "scar Tack qh minor A fire")
    [history] = histories(game, "Tack")
    assert (history.scar.story, history.scar.severity) == ("A fall\nA fire", Severity.SEVERE)


def test_a_hero_struck_down_has_no_scar_to_show_for_it(game):
    game(*FIGHT, "defeat Quill", "revive Quill")
    assert [(kind, card) for kind, card, _ in history()] == [("unfolded", None), ("revived", None)]
    assert [each.card for each in histories(game, "Quill")] == [None]


def test_what_stabilization_gave_back_is_not_owed_again(game):
    game("set Quill spades sheet 1", "scar Quill 2s fatal", "check Quill agility vs 9c", "ok 2s")
    assert scar_history.fatal_loss(game.table, game.who("Quill")) == (2, 0, 0, 0)
    game("stabilize Quill s", "unscar Quill 2s")
    assert [each.owed for each in histories(game, "Quill")] == [(0, 0, 0, 0)]


def test_a_fall_names_the_enemy_and_its_power(game):
    game(*FIGHT, "hurt Quill 3s 5d 1c 3h", 'power Sentry "Toll" free, foe: hurt 2c')
    game("use Sentry toll on Quill")
    assert history()[0][2].startswith("2 ♣ damage from Sentry’s Toll brought Quill down")
