import pytest

from companion.errors import Refused
from companion.rules.amounts import show_amount
from companion.rules.scars import DAMAGE, UNFOLDING_TURNS, Severity, parse_severity


def test_each_turn_of_unfolding_has_its_scar():
    scars = [str(Severity(turn)) for turn in range(1, UNFOLDING_TURNS + 1)]
    assert scars == ["Minor", "Major", "Severe", "Fatal"]


def test_only_major_and_severe_scars_deal_damage():
    dealt = {severity.word: show_amount(amount) for severity, amount in DAMAGE.items()}
    assert dealt == {"major": "½", "severe": "1"}


@pytest.mark.parametrize("severity", Severity)
def test_a_severity_is_read_in_any_case(severity):
    assert parse_severity(severity.word) is parse_severity(f" {severity.name} ") is severity


def test_an_unknown_severity_lists_the_four():
    with pytest.raises(Refused, match="minor, major, severe or fatal, not “grave”"):
        parse_severity("grave")
