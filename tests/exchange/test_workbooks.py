"""The workbooks in tests/data were saved by LibreOffice."""

import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from companion import limits
from companion.errors import Refused
from companion.exchange import roster_file, workbook
from tests.support import DATA

HEADER = ["name", "s", "d", "c", "h"]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_every_visible_tab_with_a_roster_is_read(kind):
    found = roster_file.load((DATA / f"tabs.{kind}").read_bytes())
    hero, enemy = found.characters
    assert (found.problems, found.warnings) == ([], [])
    assert (hero["name"], hero["spades"], hero["notes"]) == ("Łucja", 9, "Two\nlines")
    assert (enemy["name"], enemy["kind"]) == ("Иван", "enemy")


def test_a_problem_names_its_tab():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for tab, hp in (("Old", 1), ("New", "x")):
            sheet = book.add_worksheet(tab)
            sheet.write_row(0, 0, HEADER)
            sheet.write_row(1, 0, ["Ada", hp, 1, 1, 1])
    bad, twice = roster_file.load(out.getvalue()).problems
    assert bad.startswith("New: Row 2, spades")
    assert twice == "New: Ada is also on the tab Old."


def test_text_stays_text():
    cells = ["=SUM(A1)", "'=1", "007", "1/2", "http://example.com", "{=A1}", "<r>x</r>", 4.5]
    data = workbook.write([["header"] * len(cells), cells], "Roster")
    assert workbook.tabs(data)["Roster"][1] == list(map(str, cells))
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_a_stray_cell_far_away_is_refused_before_room_is_made_for_it():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write("XFD1048576", "x")
    for data in (out.getvalue(), (DATA / "stray.ods").read_bytes()):
        with pytest.raises(Refused, match="counting the empty ones"):
            roster_file.load(data)


def test_a_workbook_that_unpacks_too_far_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.UNPACKED_BYTES + 1))
    with pytest.raises(Refused, match="unpack to 50 MB at most"):
        roster_file.load(out.getvalue())


@given(st.sampled_from(["xlsx", "xls", "ods"]), st.integers(8, 5000))
def test_a_cut_workbook_is_refused(kind, length):
    with pytest.raises(Refused):
        roster_file.load((DATA / f"clean.{kind}").read_bytes()[:length])
