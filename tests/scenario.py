"""Plays a scenario file, whose form docs/dev/testing.md describes."""

import json


def play(game, text):
    lines, seen = [*text.splitlines(), ""], set()
    for number, line in enumerate(lines, 1):
        print(number, line)  # shown on a failure, ending at the line that failed
        if line.startswith("#!"):
            reason = lines[number].removeprefix("#> ")
            assert reason and reason != lines[number], f"line {number}: give the reason, after #>"
            assert reason in game.refusal(line[2:].strip()), f"line {number}"
        elif line.startswith("#="):
            assert holds(line, game.state, seen), f"line {number}"
        elif line and not line.startswith("#"):
            game(line)
            seen |= {f"characters.{name}" for name in game.state["characters"]}
    assert any(line.startswith(("#=", "#!")) for line in lines)
    assert game.faults() == []


def holds(line, state, seen=()):
    path, expected = line[2:].split(maxsplit=1)
    return _value(state, path, seen) == json.loads(expected)


def _value(state, path, seen):
    """Every key must be there. Only a character who has left the table reads as null."""
    if path in seen and path.removeprefix("characters.") not in state["characters"]:
        return None
    for key in path.split("."):
        assert isinstance(state, dict) and key in state, f"{path}: there is no {key}"
        state = state[key]
    return state
