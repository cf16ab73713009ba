from companion.rules.draws import Outcome, least_to_resist
from companion.rules.house import MEANINGS, HouseRules


def test_the_defaults():
    switched_on = {name for name, on in HouseRules()._asdict().items() if on}
    assert switched_on == {"face_bonus", "face_down_rank", "partial_resists"}


def test_every_house_rule_is_explained():
    assert set(MEANINGS) == set(HouseRules._fields)


def test_what_it_takes_to_resist():
    assert least_to_resist(HouseRules()) is Outcome.PARTIAL
    assert least_to_resist(HouseRules(partial_resists=False)) is Outcome.FULL
