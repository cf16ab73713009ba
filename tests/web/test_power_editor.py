import html
import re
from dataclasses import replace

import pytest
from hypothesis import given

from companion.models import BestiaryEntry, ConditionKind, Power, SavedPower
from companion.rules.costs import Cost
from companion.rules.powers.effect_parser import examples
from companion.rules.powers.parser import parse_rule
from companion.web.forms.effect_choices import VERBS
from companion.web.forms.rule_builder import Builder
from companion.web.forms.rule_choices import Menu
from tests.rules.power_rules import rules

MENU = Menu(["Slowed", "Stacked"], ["Scrap"])


def fields(response):
    """What a browser would send back."""
    found = re.findall(r'<input[^>]* name="([^"]+)"[^>]* value="([^"]*)"', response.text)
    for name, options in re.findall(
        r'<select[^>]* name="([^"]+)"(.*?)</select>', response.text, re.S
    ):
        found += [(name, value) for value in re.findall(r'value="([^"]*)" selected', options)]
    return {name: html.unescape(value) for name, value in found}


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", response.text)).split())


class Editor:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.fields = fields(client.get(url))

    def change(self, **changes):
        changes = {name.replace("_", "-", 1): value for name, value in changes.items()}
        reply = self.client.post(self.url, self.fields | changes | {"preview": "1"})
        kept = {name: value for name, value in self.fields.items() if name in ("name", "opened")}
        self.fields = kept | fields(reply)
        return words(reply)

    def save(self, **changes):
        return self.client.post(self.url, self.fields | changes)


@pytest.fixture
def new(game, client):
    return Editor(client, game.url(f"party/{game.who('Tack').pk}/powers/new/"))


@pytest.fixture
def old(game, client):
    game("power Tack Trip costs ♠, foe: attack; hit: push 1")
    return Editor(client, game.url(f"party/{game.who('Tack').pk}/powers/{Power.objects.get().pk}/"))


def stored():
    return Power.objects.values_list("rule", "cost").get()


@given(rules())
def test_the_choices_can_say_any_rule(rule):
    rule = replace(rule, cost=Cost(()))
    builder = Builder.of(MENU, rule)
    rows = {"terms": builder.terms} | {f"effect{n}": r for n, r in enumerate(builder.effects)}
    sent = {f"{name}-{c.name}": c.value for name, row in rows.items() for c in row.controls()}
    assert parse_rule(Builder.posted(MENU, sent).line) == rule


def test_every_effect_is_a_rule_as_soon_as_it_is_added():
    assert len(VERBS) == len(examples())
    for verb in VERBS:
        assert len(parse_rule(Builder.posted(MENU, {"add": verb}).line).clauses) == 1


def test_a_rule_is_built_from_choices(new):
    new.change(add="attack")
    new.change(terms_reach="close", effect0_modifier="strength", cost="s")
    read = new.change(add="inflict")
    assert "Attack one Close foe with Strength. On a hit, they save or are Slowed." in read
    assert not Power.objects.exists()
    new.save(name="Hamstring")
    assert stored() == ("costs ♠, foe, close: attack strength; hit: inflict slowed", "♠")


def test_a_typed_line_sets_the_choices_and_the_cost(new):
    new.change(rule="2 allies, costs hh: heal 1; cure slo", cost="pair")
    assert (new.fields["terms-aim_count"], new.fields["cost"]) == ("2", "♥♥")
    new.change(earlier="1")
    assert new.fields["rule"] == "2 allies: cure slowed; heal 1"
    new.change(remove="0")
    new.save(name="Mend")
    assert stored() == ("costs ♥♥, 2 allies: heal 1", "♥♥")


def test_a_choice_counts_when_it_is_saved_before_the_page_has_caught_up(old):
    old.save(**{"effect1-zones": "2"})
    assert stored() == ("costs ♠, foe: attack; hit: push 2", "♠")


def test_a_faulty_rule_is_explained_and_nothing_typed_is_lost(old):
    assert "“atack” is not an effect" in old.change(rule="foe: atack")
    reply = old.save(effect="Sweep the leg.")
    assert (reply.status_code, fields(reply)["rule"]) == (422, "foe: atack")
    assert "Sweep the leg." in reply.text
    assert stored()[0] == "costs ♠, foe: attack; hit: push 1"


def test_a_form_without_the_rule_keeps_it_and_an_empty_line_removes_it(old, client):
    client.post(old.url, {"name": "Trip", "cost": "pair", "effect": ""})
    assert stored() == ("costs pair, foe: attack; hit: push 1", "a pair")
    Editor(client, old.url).save(rule="")
    assert stored() == ("", "a pair")


def test_a_rule_changed_elsewhere_is_not_written_over(old, game):
    game("power Tack Trip costs ♠, foe: attack upper")
    assert "changed elsewhere" in old.save(rule="foe: pull 1").text
    old.save(name="Topple")
    assert Power.objects.get(name="Topple").rule == "costs ♠, foe: attack upper"


def test_an_entry_an_enemy_and_the_library_share_the_editor(game, client):
    game("add Scrap")
    entry = game.url(f"prep/enemies/{BestiaryEntry.objects.get(name='Sentry').pk}/")
    power = {"name": "Call", "rule": "self: add Ogre"}
    page = client.post(f"{entry}powers/new/", power | {"to_library": ""}, follow=True)
    assert page.redirect_chain[0][0] == entry
    assert "Ogre joins your side." in words(page)
    assert ">Call</a>" in client.get(game.url("prep/")).text
    assert "already taken" in client.post(game.url("prep/powers/new/"), power).text
    client.post(game.url(f"party/{game.who('Scrap').pk}/powers/new/"), power)
    assert (Power.objects.get().owner.name, SavedPower.objects.count()) == ("Scrap", 2)


def test_our_powers_are_added_copied_and_stop_being_ours_once_changed(game, client):
    page = client.post(game.url("prep/powers/ours/"), follow=True)
    assert "not the publisher’s" in page.text
    assert "of Companion’s own</button>" not in page.text
    feint, slit = (SavedPower.objects.get(name=name) for name in ("Feint", "Slit"))
    copy, to = game.url("prep/powers/copy/"), f"character-{game.who('Tack').pk}"
    assert "Tick the powers" in client.post(copy, {"to": to}, follow=True).text
    assert "Choose who" in client.post(copy, {"power": feint.pk}, follow=True).text
    page = client.post(copy, {"to": to, "power": [feint.pk, slit.pk]}, follow=True)
    assert "Tack gains Feint and Slit" in page.text
    Editor(client, game.url(f"prep/powers/{slit.pk}/")).save(cost="pair")
    assert SavedPower.objects.get(shipped=False) == slit
    assert Power.objects.get(name="Slit").cost == "♠"


def test_a_condition_carries_boosts_and_reads_them_back(game, client):
    url = game.url("prep/conditions/new/")
    form = {"name": "Soggy", "attribute": "vitality", "stops_movement": "on"}
    assert "is not something to boost" in client.post(url, form | {"boosts": "luck +1"}).text
    form["boosts"] = "Armour −½, attacks lower"
    read = words(client.post(url, form | {"preview": "1"}))
    assert read == "Whoever holds it has −½ armor and Lower Hand on attacks."
    client.post(url, form)
    kind = ConditionKind.objects.get(name="Soggy")
    assert (kind.boosts, kind.stops_movement) == ("armor -0.5; attacks lower", True)


def test_the_buttons_make_a_trait_and_help_the_user_after_an_attack():
    menu = Menu((), ())
    trait = Builder.posted(menu, {"effect0-verb": "resist", "terms-trigger": "always"})
    assert str(parse_rule(trait.line)) == "self, always: resist ♠"
    ward = Builder.posted(menu, {"effect0-verb": "attack", "add": "shield"})
    assert ward.line.endswith("hit: shield me 2 for the fight")
