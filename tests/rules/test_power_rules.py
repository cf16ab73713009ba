import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import Refused
from companion.rules.powers import english
from companion.rules.powers.effect_parser import examples
from companion.rules.powers.nearest import nearest
from companion.rules.powers.parser import parse_boosts, parse_lasting, parse_rule
from tests.rules.power_rules import rules

READINGS = {
    "costs ♠, foe, close: attack strength; hit: inflict slowed": (
        "Attack one Close foe with Strength. On a hit, they save or are Slowed."
    ),
    "costs pair, foe, needs slowed: attack upper extra 1s": (
        "Attack one Slowed foe with Upper Hand, for 1 ♠ extra damage."
    ),
    "minor, costs red, ally, near: heal 2": (
        "One ally within Near range heals 2 HP (lowest suit first)."
    ),
    "minor, costs ♦, 2 allies: boost attacks upper through their turn": (
        "Up to two allies have Upper Hand on attacks through their next turn."
    ),
    "round, costs ♣, self, when hit: boost armor +2 once": (
        "When you are hit, you have +2 armor against that hit."
    ),
    "foes in a zone, far, recharge red: save agility; fail: hurt 2c; fail: afflict stacked; "
    "pass: hurt 1c": (
        "All foes in one zone within Far range save with Agility. On a failure, they take 2 ♣ "
        "damage and are Stacked. On a pass, they take 1 ♣ damage."
    ),
    "free, self, when defeated: become Cracked Bell; add Scrap x2": (
        "Just before you fall, you become Cracked Bell, and Scrap ×2 join your side."
    ),
    "self: boost speed +1 this turn": "You have +1 speed this turn.",
    "foe, close: save strength; fail: push 1": (
        "One Close foe saves with Strength. On a failure, they are pushed 1 zone away."
    ),
    "2 foes: attack; hit: heal me 1h": "Attack up to two foes. For each hit, you heal 1 ♥.",
    "foe, close, when missed: attack": "When a Close foe misses you, attack them.",
    "foe: inflict slowed; boost incoming +1 once": (
        "One foe saves or is Slowed. Either way, the next attack on them has +1 card."
    ),
    "self, needs on fire: boost armor +0.5 for 2 rounds; boost grit upper for 2 rounds": (
        "If you are On fire, you have +½ armor and Upper Hand on Grit draws for 2 rounds."
    ),
    'major: mark "Owes; twice"': "One character is marked “Owes; twice” until the GM ends it.",
}


@pytest.mark.parametrize(("line", "words"), READINGS.items())
def test_a_rule_prints_back_and_reads_as_english(line, words):
    assert str(parse_rule(line)) == line
    assert english.describe(parse_rule(line)) == words


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  Close ,ENEMY,Minor Action :Attack;;", "minor, foe, close: attack"),
        ("cost two spades, twice per rest: heal 1½.", "costs ♠♠, 2 a rest: heal 1.5"),
        ("self: boost armour −1,5 for a round", "self: boost armor -1.5 for 1 round"),
        ("foe: mark “On fire”", 'foe: mark "On fire"'),
        ("foe: attack extra 1h upper, agility", "foe: attack agility upper extra 1h"),
        ("foe: attack with strength", "foe: attack strength"),
        ("foe: attack upper hand", "foe: attack upper"),
        ("foe: attack +1 +2", "foe: attack +3"),
        ("foe: attack extra 1s extra 1h", "foe: attack extra 1s 1h"),
        ("recharge hearts: add Scrap ×3", "recharge ♥: add Scrap x3"),
    ],
)
def test_a_rule_as_people_type_it(typed, clean):
    assert str(parse_rule(typed)) == clean


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack", "its terms, a colon"),
        ("foe, clos: attack", "“clos” is not a term. close?"),
        ("foe: atack", "“atack” is not an effect. attack?"),
        ("foe: zzz", "cure, boost, taunt, mark, ongoing, resist"),
        ("foe: taunt me", "“me” cannot go with “taunt”."),
        ("foe: add me Scrap", "“me” cannot go with “add”."),
        ("foe: attack me", "“me” cannot go with “attack”: aim it at a foe."),
        ("foe, ally: attack", "“ally” cannot go with “foe”"),
        ("foe: hit: push 1", "“hit:” needs an effect “attack”"),
        ("foe: hurt 2", "“2” is not an amount with a suit"),
        ("self: boost armor upper", "“upper” is not a change to armor"),
        ("self: boost saves +1 forever", "“forever” is not a duration"),
        ("self: attack", "“self” cannot go with “attack”"),
        ("foe: attack +20 +1", "from -20 to 20"),
        ("costs ♠, when defeated: award", "a phase costs nothing"),
        ("self: " + "award; " * 13, "12 effects"),
        ("self: mark " + "x" * 600, "600 characters"),
    ],
)
def test_a_refusal_names_what_is_wrong(line, reason):
    with pytest.raises(Refused, match=re.escape(reason)):
        parse_rule(line)


def test_terms_and_a_conditions_boosts_in_words():
    rule = parse_rule("costs 2 red, self, 2 a rest, when hit: heal 1")
    assert english.describe_terms(rule) == "Round Action · costs 2 red · twice a rest"
    held = english.describe_held(parse_boosts("speed -1, boost attacks lower"))
    assert held == "Whoever holds it has −1 speed and Lower Hand on attacks."


def test_the_effects_that_call_for_a_draw():
    drawing = [str(effect) for effect in examples() if effect.draws]
    assert drawing == ["attack", "save agility", "inflict CONDITION"]


@pytest.mark.parametrize(
    ("line", "does", "tone"),
    [
        ("boost medicine upper", "Upper Hand on Medicine Draws", "boon"),
        ("boost armor -0.5 once", "−½ armor", "bane"),
        ("boost incoming +1", "+1 card on attacks against them", "bane"),
        ("boost incoming lower", "Lower Hand on attacks against them", "boon"),
        ("taunt", "Lower Hand against anyone else", "bane"),
        ('mark "On fire" this turn', "On fire", "reminder"),
    ],
)
def test_a_lasting_effect_says_what_its_chip_shows(line, does, tone):
    lasting = parse_lasting(line)
    assert (lasting.does, lasting.tone) == (does, tone)


def test_an_effect_that_does_not_last_makes_no_chip():
    with pytest.raises(Refused, match="is not an effect that lasts"):
        parse_lasting("push 1")


@given(rules())
def test_any_rule_is_read_from_what_it_prints(rule):
    assert parse_rule(str(rule)) == rule
    assert english.describe(rule).endswith(".")


def is_read(line):
    try:
        rule = parse_rule(line)
    except Refused as refusal:
        assert str(refusal).endswith((".", "?")), line
        return False
    again = parse_rule(str(rule))
    assert (str(again), again.clauses) == (str(rule), rule.clauses), line
    assert english.describe(rule), line
    return True


def test_a_mangled_rule_is_read_or_refused():
    rng, lines = Random(1), [re.findall(r"\w+|\W", line) for line in READINGS]
    pieces = [piece for line in lines for piece in line]
    pieces += [*"\"“”'‘’:;,.=@½²٣İß\0\n−×", "me", "x2", "0", "9" * 30, "1/2", "{}", "extra"]
    read = 0
    for _ in range(6000):
        line = list(rng.choice(lines))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(line) + 1)
            line[place : place + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(0, 2))
        read += is_read("".join(line))
    assert 300 < read < 5700


@given(st.sampled_from(["self: add ", "self: mark ", "foe: cure ", "foe: hurt ", ""]), st.text())
def test_any_text_is_read_or_refused(start, text):
    is_read(start + text)


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("start of turn, self: regenerate 1", "self, when my turn starts: heal 1"),
        ("regenerate 2", "self, when my turn starts: heal 2"),
        ("regenerate 2 at the end of my turn", "self, when my turn ends: heal 2"),
        ("self, always: heal 1", "self, when my turn starts: heal 1"),
        ("resist spades", "self, always: resist ♠"),
        ("self, always: resist red", "self, always: resist ♦; resist ♥"),
        ("self, always: resist ♠ for the fight", "self, always: resist ♠"),
        (
            "all foes, close, always: boost attacks -1",
            "all foes, close, when the fight starts: boost attacks -1 while I stand",
        ),
        ("stun", "foe: daze through their turn"),
        ("when bloodied: summon 2 Tallow Wick", "self, when at half: add Tallow Wick x2"),
        ("aura: 1 damage to all close foes", "all foes, close, when my turn starts: hurt 1s"),
        (
            "lair action: all foes save agility; fail: hurt 1c",
            "all foes, when my turn starts: save agility; fail: hurt 1c",
        ),
        ("when hit: discard 1 power card", "self, when hit: discard"),
        ("aura: deal 1h damage", "all foes, close, when my turn starts: hurt 1h"),
        ("foe, melee: atack; on hit: stun", "foe, close: attack; hit: daze through their turn"),
        ("passive: resistance to ♠", "self, always: resist ♠"),
        ("bonus action, self: 3 temp hp", "minor, self: shield 3"),
        ("foe attack", "foe: attack"),
        ("foe, sparkly: attack; juggle wildly", "foe: attack"),
        ("it is very scary", None),
        ("", None),
    ],
)
def test_a_refused_rule_is_offered_the_nearest_that_reads(typed, offered):
    with pytest.raises(Refused):
        parse_rule(typed)
    assert nearest(typed) == (offered and parse_rule(offered))


@given(st.text('foe,:; attackhurt1♠regenaura"x', max_size=60))
def test_the_nearest_rule_reads_back(typed):
    if rule := nearest(typed):
        assert parse_rule(str(rule)) == rule
