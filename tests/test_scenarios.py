"""Plays tests/scenarios/*.txt, whose form docs/commands.md describes."""

import json
from pathlib import Path

import pytest

SCENARIOS = sorted((Path(__file__).parent / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(game, scenario):
    checks = 0
    for number, line in enumerate(scenario.read_text(encoding="utf-8").splitlines(), 1):
        print(number, line)  # shown on a failure, ending at the line that failed
        checks += line.startswith(("#=", "#!"))
        if line.startswith("#!"):
            game.refusal(line[2:].strip())
        elif line.startswith("#="):
            path, expected = line[2:].split(maxsplit=1)
            found = game.state
            for key in path.split("."):
                found = found.get(key) if isinstance(found, dict) else None
            assert found == json.loads(expected), f"line {number}: {path}"
        else:
            game(line)
    assert checks
    assert game.faults() == []
