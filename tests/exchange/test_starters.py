from collections import Counter

from companion.engine.campaign import prep
from companion.engine.powers import library
from companion.exchange import example, roster, starters
from companion.models import (
    BestiaryEntry,
    ConditionKind,
    Encounter,
    JournalEntry,
    Power,
    SavedPower,
)
from companion.rules.powers.parser import parse_rule
from tests.support import Game, GameInMemory


def test_the_library_serves_every_role_and_every_enemy_has_powers(game):
    game.perform(starters.add_all)
    shelves = Counter(SavedPower.objects.filter(shipped=True).values_list("group", flat=True))
    assert {shelves[role] for role in ("martial", "caster", "defender", "support")} == {9}
    assert min(shelves[shelf] for shelf in ("maneuver", "weapon", "item")) >= 4
    armed = BestiaryEntry.objects.filter(pk__in=SavedPower.objects.values("entry"))
    assert armed.exclude(temper="").count() == 24


def test_an_older_campaign_gets_them_without_losing_its_own(game):
    game.perform(roster.add_starter_bestiary)
    game("library Feint foe: attack", "power Dog-Ear Howl all foes: taunt")
    BestiaryEntry.objects.filter(name="Mildew").update(notes="Mine now.")
    game.perform(lambda t: prep.save_condition(t, t.all(ConditionKind)[0], {"name": "Gummed"}))
    assert "published condition: Clip the Corner" in game.perform(starters.add_powers).news[0]
    news = game.perform(starters.arm_enemies).news[0]
    assert ["Mildew" in news, "Dog-Ear" in news, "Ink Blot" in news] == [False, False, True]
    assert SavedPower.objects.get(name="Feint").rule == "foe: attack"


def test_the_example_shows_them_off(db):
    game = Game(example.create().pk)
    assert game.table.campaign.guided_turns
    assert all(encounter.zones for encounter in Encounter.objects.all())
    assert set(Power.objects.exclude(rule="").values_list("owner__name", flat=True)) == {
        who.name for who in game.table.characters
    }


def answer_steps(play):
    while play.table.steps:
        play("ok")


def test_every_shipped_power_is_used_in_a_fight(game):
    game.perform(starters.add_all)
    game(
        "add Sentry ally", "add Scrap", *(f"set {who} spades max 30" for who in ("Sentry", "Scrap"))
    )
    game("heal Sentry 30s", "heal Scrap 30s", "zones Gate, Yard, Wall", "place Sentry,Scrap Yard")
    game("fight Sentry=ks Scrap=10c Tack=9s Quill=7d Bastion=4h")
    game("award 2h 3h", "flip 2h")
    for power in SavedPower.objects.all():
        play, rule = GameInMemory(game), parse_rule(power.rule)
        library.copy_power(play.table, power, play.table.others[0])
        target = "Sentry" if rule.aim.side in ("self", "ally") else "Scrap"
        if rule.needs:
            play(f"afflict {target} {rule.needs}")
        answer_steps(play)
        if rule.is_phase:
            play(
                "hurt Sentry 25s" if rule.trigger == "when at half" else "hurt Sentry 30s 9d 9c 9h"
            )
        elif rule.is_automatic:
            continue  # the forecast's tests see these fire
        else:
            aimed = "Yard" if rule.aim.zone else target
            play(f'use Sentry "{power.name}" on {aimed} force')
        answer_steps(play)
        said = " ".join(line.text for line in play.table.all(JournalEntry))
        assert f"Sentry uses {power.name}" in said
        assert f"{power.name} cannot" not in said
        assert play.faults() == []
