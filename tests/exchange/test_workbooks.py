"""The workbooks in tests/data were saved by LibreOffice, but for unworked.xlsx, by openpyxl."""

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


def load(name):
    return roster_file.load((DATA / name).read_bytes())


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_as_it_is_shown(kind):
    """Three enemies share a merged kind, all of Tall's cells are two rows high, Ada's notes are a
    formula that gives no text, and a hidden tab reaches to B30000."""
    found = load(f"shaped.{kind}")
    assert [(each["name"], each["kind"]) for each in found.characters] == [
        *(("Ada", "hero"), ("Bo", "hero")),
        *(("Imp", "enemy"), ("Mite", "enemy"), ("Moth", "enemy"), ("Tall", "hero")),
    ]
    assert (found.characters[0]["strength"], found.problems) == (2, [])
    hidden, failed = found.warnings
    assert hidden == "Row 4 is hidden, and so left out."
    assert "counts as empty: G5 (strength). " in failed


def test_an_xls_whose_layout_cannot_be_read_still_gives_its_rows(monkeypatch):
    monkeypatch.setattr("xlrd.open_workbook", lambda **_: [][0])
    found = load("shaped.xls")
    assert found.characters[0]["name"] == "Ada"
    assert "Hidden rows and merged cells could not be told" in found.warnings[0]


def test_a_formula_that_was_never_worked_out_is_named():
    assert "G3 (strength), H3 (notes) and G5 (strength). " in load("unworked.xlsx").warnings[1]


def test_rows_that_a_filter_hides_in_an_ods_are_left_out_and_bare_formulas_named():
    out, saved = io.BytesIO(), zipfile.ZipFile(DATA / "shaped.ods")
    with zipfile.ZipFile(out, "w") as copy:
        for name in saved.namelist():
            xml = saved.read(name).replace(b'"collapse"', b'"filter"')
            copy.writestr(name, xml.replace(b"<text:p/>", b""))
    hidden, empty = roster_file.load(out.getvalue()).warnings
    assert (hidden[:15], "H3 (notes) and G5" in empty) == ("Row 4 is hidden", True)


@pytest.mark.parametrize(
    ("kind", "place"),
    [("xlsx", "Cell G2 (strength) is"), ("xls", "Cell G2 (strength) is"), ("ods", "Row 2, str")],
)
def test_a_time_that_is_too_long_is_a_problem_of_its_cell(kind, place):
    assert load(f"hours.{kind}").problems[0].startswith(place)


def test_a_hidden_tab_does_not_count_towards_what_is_unpacked(monkeypatch):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        party, lookup = book.add_worksheet(), book.add_worksheet()
        party.write_row(0, 0, HEADER)
        party.write_row(1, 0, ["Ada", 1, 1, 1, 1])
        lookup.write_column(0, 0, range(1_000))
        lookup.hide()
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 30_000)
    assert len(roster_file.load(out.getvalue()).characters) == 1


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
