from pathlib import Path

import pytest

from tests import scenario
from tests.support import GameInMemory

SCENARIOS = sorted((Path(__file__).parent / "scenarios").glob("*.txt"))
every_scenario = pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)


@every_scenario
def test_through_the_store(game, path):
    scenario.play(game, path.read_text(encoding="utf-8"))


@every_scenario
def test_in_memory(game, path, no_queries):
    in_memory = GameInMemory(game)
    with no_queries():
        scenario.play(in_memory, path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "#! next",
        "#! nxet\n#> Nobody is taking turns",
        "#= characters.Tack.traget null",
        "#= characters.Tcak null",
        "#= step.kind null",
        "award",
    ],
)
def test_a_scenario_that_checks_the_wrong_thing_fails(game, text):
    with pytest.raises(AssertionError):
        scenario.play(game, text)
