import io
import subprocess
import sys
from argparse import ArgumentParser

import pytest

from companion.errors import Refused
from companion.games.scoundrel import cli
from companion.games.scoundrel.rules import Variant
from tests.games.scoundrel.notation import UNWINNABLE, WINNABLE, game

TWO = f"{WINNABLE}\n{UNWINNABLE}\n"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        parser = ArgumentParser()
        cli.configure(parser)
        arguments = parser.parse_args(words)
        arguments.run(arguments)
        return [line.partition(" ")[::2] for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("variant", Variant)
def test_solve_prints_a_line_that_wins(run, variant):
    [(verdict, line)] = run("solve", "-", "--variant", variant, stdin=WINNABLE.encode())
    assert verdict == "winnable"
    assert game(WINNABLE, line, variant).won


def test_coach_prints_the_game_it_played(run, tmp_path):
    (tmp_path / "deals").write_text(TWO)
    played = run("coach", str(tmp_path / "deals"), "--data-dir", "unused")
    for cards, (result, line) in zip((WINNABLE, UNWINNABLE), played, strict=True):
        assert game(cards, line).over
        assert result == ("won" if game(cards, line).won else "lost")


@pytest.mark.parametrize(
    "saved",
    [
        TWO.encode("utf-8-sig"),
        TWO.encode("utf-16"),
        TWO.encode("utf-16-le"),
        TWO.encode("utf-16-be"),
        TWO.replace("\n", "\r\n\r\n").encode(),
        (TWO.lower().replace(" ", ",") + ",,,\n").encode(),
        f"verdict\tdeal\nwinnable\t{WINNABLE}\nunwinnable\t{UNWINNABLE}".encode(),
        f"# from Friday\n{WINNABLE}  # easy\n{UNWINNABLE}".encode(),
    ],
    ids=["bom", "utf-16", "little-endian", "big-endian", "crlf", "csv", "tsv", "comments"],
)
def test_files_as_people_save_them(run, saved):
    assert [verdict for verdict, _ in run("solve", "-", stdin=saved)] == ["winnable", "unwinnable"]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"\n", "no deal in standard input"),
        (b"7H 8H\n" + TWO.encode(), "line 1: A deal is 44 different cards; this has 2"),
        (b"AS KS\n" + TWO.encode(), "line 1: A deal is 44 different cards; this has 2"),
        (TWO.encode() + b"oops", "line 3: “oops” is not a card"),
        (TWO.encode() + b"7H \xff", "line 3: .* is not a card"),
    ],
    ids=["empty", "short", "short-faces", "word", "binary"],
)
def test_a_bad_file_is_refused_before_any_answer(run, capsys, saved, message):
    with pytest.raises(Refused, match=message):
        run("solve", "-", stdin=saved)
    assert capsys.readouterr().out == ""


def test_a_missing_file_is_named(run, tmp_path):
    with pytest.raises(Refused, match=r"Cannot read .*nowhere"):
        run("coach", str(tmp_path / "nowhere"))


def test_the_solver_and_coach_need_neither_django_nor_numpy():
    names = ("cli", "deal_files", "review", "coach.reasons")
    imports = ", ".join(f"companion.games.scoundrel.{name}" for name in names)
    check = f"import sys, {imports}; print({{'django', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
