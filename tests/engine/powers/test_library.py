from companion import commands
from companion.engine.campaign import prep
from companion.engine.powers import library
from companion.models import BestiaryEntry, ConditionKind, Power, SavedPower


def rules(model):
    return {power.name: power.rule for power in model.objects.all()}


def entry(table, name):
    return library.entry_named(table, name)


def test_a_power_is_written_replaced_and_removed(game):
    game('power ta "Low Blow" FOE, Costs 2 spades: Attack; hit: inflict slo')
    assert rules(Power) == {"Low Blow": "costs ♠♠, foe: attack; hit: inflict slowed"}
    assert Power.objects.get().cost == "♠♠"
    game('power Tack "low blow" self: heal 1')
    assert [(p.rule, p.cost) for p in Power.objects.all()] == [("self: heal 1", "")]
    game("unpower Tack low")
    assert rules(Power) == {}


def test_a_name_is_someone_here_or_else_an_entry_and_a_whole_name_wins(game):
    game("add Sentry x2", "power Sentry Jab foe: attack", 'power "Sentry 2" Duck self: heal 1')
    assert (list(rules(SavedPower)), list(rules(Power))) == (["Jab"], ["Duck"])
    game("add Sentry", "add Scrap", "power Scrap Nip foe: attack")
    assert list(rules(Power)) == ["Duck", "Jab", "Nip"]
    game.perform(lambda table: commands.prepare(table, "power Scrap Gnaw foe: attack"))
    assert list(rules(SavedPower)) == ["Jab", "Gnaw"]


def test_what_a_campaign_cannot_carry_out_is_refused(game):
    assert "“sleepy” is not a condition" in game.refusal("power Tack X foe: inflict sleepy")
    assert "a hero stays" in game.refusal("power Tack X self: become Scrap")
    assert "no Ogre yet" in game("library X self: add Ogre")[0]


def test_rules_follow_a_rename_and_a_deletion_says_what_named_it(game):
    game("power Sentry Call foe, needs slowed: add scrap x2; afflict slowed")
    game.perform(lambda t: prep.save_entry(t, entry(t, "Scrap"), {"name": "Rag; x2"}))
    game.perform(lambda t: prep.save_condition(t, t.all(ConditionKind)[0], {"name": "Gummed"}))
    assert rules(SavedPower) == {"Call": 'foe, needs Gummed: add "Rag; x2" x2; afflict Gummed'}
    news = game.perform(lambda table: prep.delete(table, entry(table, "Rag; x2"))).news
    assert "still named by Sentry’s Call" in news[0]
    assert BestiaryEntry.objects.count() == 1
