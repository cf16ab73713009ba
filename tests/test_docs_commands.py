"""The manual's commands are run as they are printed."""

import re
import shlex
from contextlib import contextmanager, suppress

import pytest
from django.db import transaction

from companion.adventures import writing
from companion.commands import COMMANDS
from companion.errors import Refused
from companion.exchange import starters
from tests.installation import ROOT, Installation
from tests.support import FIGHT

PAGES = sorted(ROOT.glob("docs/*.md"))
TEXTS = {page.stem: page.read_text(encoding="utf-8") for page in PAGES}
# The words of a rule, and a roster's columns, can begin as commands do.
OTHER_TABLES = re.compile(r"^\| (Term|Effect|For a boss|Duration|Column) \|.*?\n\n", re.M | re.S)

STORY = ["clock Flood 6", "thread Who cut the rope?", "give Tack Torch", "give Tack 10 gold"]
WEATHER = "# Weather\n\n| Card | Sky |\n|---|---|\n| red | Sun |\n| black | Rain |\n"
HAMSTRING = "power Tack Hamstring foe: attack"
# A command must work on at least one of these tables.
TABLES = [
    [],
    [*STORY, "challenge Haggle 3 3", "bind 6h Vesper", "deal reward", "show Hello"],
    ["zones Gate, Yard, Wall", *FIGHT, HAMSTRING, 'mark Tack "On fire"', "hurt Tack 1s"],
    ["add Scrap x2", 'fight "Scrap 1"=as'],
    [*FIGHT, "attack Tack Sentry"],
    ["add Sentry", "fight Sentry=as", "rule real-cards on", "auto all"],
]


def blocks(language):
    for page, text in TEXTS.items():
        for block in re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S):
            yield pytest.param(block.splitlines(), id=page)


def spans():
    """Typed commands within the text. A lone verb, or one with a PLACEHOLDER, is no example."""
    found = (
        span
        for text in TEXTS.values()
        for span in re.findall(r"`([^`\n]+)`", OTHER_TABLES.sub("", text))
    )
    lines = (span for span in found if span.split()[1:] and span.split()[0] in COMMANDS)
    return sorted({line for line in lines if not re.search(r"\b[A-Z]{4,}|:", line)})


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def plays(game, line):
    with suppress(Refused), taken_back():
        game(line)
        return True
    return False


@pytest.mark.parametrize("lines", list(blocks("text")))
def test_a_block_of_typed_commands_plays(game, lines):
    assert game(*lines)


def test_each_typed_command_in_the_text_plays(game):
    game.perform(starters.add_all)
    game.perform(lambda table: writing.save(table, None, WEATHER))
    untried = spans()
    assert len(untried) > 40
    for lines in TABLES:
        with taken_back():
            game(*lines)
            untried = [line for line in untried if not plays(game, line)]
    assert untried == []


@pytest.mark.parametrize("lines", list(blocks("sh")))
def test_a_block_for_the_shell_runs(app, tmp_path, lines):
    app.ok("export", tmp_path / "party.xlsx", "--roster")
    (tmp_path / "Vault").mkdir()
    (note := tmp_path / "Vault" / "The Sunken Mill.md").write_text(
        '```prep\nlineup "Toll gate" Scrap x3\n```\n'
    )
    app.ok("import", note)
    for program, *words in (shlex.split(line, comments=True) for line in lines):
        assert program == "companion"
        done = Installation(app.folder, cwd=tmp_path).call(*words)
        assert done.returncode == 0, done.stderr
