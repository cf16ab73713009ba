import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import limits
from companion.engine.campaign import sheets
from companion.engine.powers import library
from companion.errors import Refused
from companion.exchange import roster, roster_file, spreadsheet
from companion.models import BestiaryEntry
from companion.store import campaigns
from companion.text import files
from tests.support import DATA, Game

CLEAN = [
    ["name", "spades", "diamonds", "clubs", "hearts", "strength", "scars"],
    ["Zoë", "4.5", "3", "3", "0.5", "2", "KS major; 4H minor"],
    ["O’Hara, Jr", "2", "2", "2", "2", "", ""],
]


def saved(rows, delimiter=",", encoding="utf-8", ending="\r\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return out.getvalue().encode(encoding)


def read(data):
    return roster_file.load(data)


def respelt(old, new):
    return [[cell.replace(old, new) for cell in row] for row in CLEAN]


def bring(game, text, update=False):
    return game.perform(lambda table: roster.import_roster(table, read(text.encode()), update)).news


VARIANTS = {
    "semicolons": saved(CLEAN, ";"),
    "tabs": saved(CLEAN, "\t"),
    "bom": saved(CLEAN, encoding="utf-8-sig"),
    "utf-16": saved(CLEAN, "\t", "utf-16"),
    "utf-16 with no bom": saved(CLEAN, "\t", "utf-16-le"),
    "halves": saved(respelt(".5", "½")),
    "a dash for nothing": saved([*CLEAN[:2], [*CLEAN[2][:5], "-", "None"]]),
    **{kind: (DATA / f"clean.{kind}").read_bytes() for kind in ("xlsx", "xls", "ods")},
    "old mac line ends": saved(CLEAN, ending="\r"),
    "decimal commas": saved(respelt(".5", ",5"), ";"),
    "quoted decimal commas": saved(respelt(".5", ",5")),
    "fractions": saved(respelt(".5", " 1/2")),
    "whole numbers as decimals": saved(respelt("2", "2.0")),
    "column order": saved([row[::-1] for row in CLEAN]),
    "headings": saved([[" NAME ", "♠", "♦ HP", "Club", "hp_h", "str", "Scars:"], *CLEAN[1:]]),
    "title": saved([["The party, by name"], [], *CLEAN]),
    "excel's separator line": b"sep=;\r\n" + saved(CLEAN, ";"),
    "empty rows": saved([CLEAN[0], [""] * 7, CLEAN[1], [], CLEAN[2], [" "]]),
    "empty columns": saved([["", *row, "", ""] for row in CLEAN]),
    "short rows": saved([*CLEAN[:2], CLEAN[2][:5]]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(variant):
    assert read(VARIANTS[variant]) == read(saved(CLEAN))


def test_a_file_that_is_not_unicode_is_read_with_a_warning():
    western = read(saved(respelt(".5", "½"), encoding="cp1252"))
    assert western.characters == read(saved(CLEAN)).characters
    for name, encoding in [("Łucja", "cp1250"), ("Иван", "cp1251"), ("Inés", "mac-roman")]:
        [warning] = read(f"name,s,d,c,h\n{name},1,1,1,1".encode(encoding)).warnings
        assert "save it as “CSV UTF-8” or as a workbook" in warning


@pytest.mark.parametrize("role", ["Martial ♠", "♠ martial", "Martial (Spades)", "♠"])
def test_a_role_may_have_its_suit(role):
    assert (
        read(f"name,s,d,c,h,role\nAda,1,1,1,1,{role}".encode()).characters[0]["role"] == "Martial"
    )


def test_the_clean_file(game):
    bring(game, saved(CLEAN).decode())
    assert game.hp("Zoë") == {"S": [4.5, 4.5], "D": [3, 3], "C": [3, 3], "H": [0.5, 0.5]}
    assert game.state["characters"]["Zoë"]["scars"] == {"KS": "major", "4H": "minor"}
    assert (game.who("O’Hara, Jr").medicine, game.who("Zoë").strength) == (1, 2)


def test_a_skill_column_is_the_whole_number_drawn(game):
    bring(game, "name,s,d,c,h,agility,finesse\nAda,1,1,1,1,2,3")
    assert [game.who("Ada").modifier(skill) for skill in ("finesse", "stealth")] == [3, 2]


def test_unknown_columns_are_named():
    found = read(b"name,s,d,c,h,Luck,Mood\nAda,1,1,1,1,3,fine")
    assert (found.problems, found.warnings) == (
        [],
        ["Unknown columns were left out: “Luck” and “Mood”."],
    )


def test_a_row_of_totals_is_no_hero():
    found = read(b"name,s,d,c,h\nAda,1,1,1,1\nBo,1,1,1,1\nTotal,2,2,2,2")
    assert [cells["name"] for cells in found.characters] == ["Ada", "Bo"]
    assert found.warnings == ["Row 4 looks like a total, and was left out."]


def test_every_problem_is_listed_and_nothing_is_imported(game):
    before = game.export()
    text = "Party\nname,s,d,c,h,role\nAda,1,1,1,1\nBo,1.3,x,0,1,Cook\n,1,1,1,\nada,1,1,1,1,,5"
    with pytest.raises(Refused) as refused:
        bring(game, text)
    assert [line.split(":")[0] for line in str(refused.value).splitlines()] == [
        *("Row 4, clubs", "Row 4, spades", "Row 4, diamonds", "Row 4, role"),
        *("Row 5, name", "Row 5, hearts", "Row 6, column 7", "Row 6, name"),
        "Nothing was imported.",
    ]
    assert game.export() == before


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "No header row"),
        (b"PK\x03\x04", "not a workbook that can be read"),
        (b"name,s,d,c,h" + b"\n" * 2_000_000 + b"A,1,1,1,1", "20,000 rows"),
        (b"name,s,d,c,h\nA,1,1,1,1" + b"," * 3_000_000, "2,000,000 cells"),
        (b"name,s,d,c,h\n" + b"A,1,1,1,1\n" * (limits.ROSTER_ROWS + 1), "1,100 rows at most"),
        (b"x" * (limits.ROSTER_BYTES + 1), "10 MB at most"),
    ],
    ids=["empty", "xlsx", "blank lines", "blank cells", "rows", "size"],
)
def test_what_is_no_roster_is_refused_with_the_reason(data, reason):
    with pytest.raises(Refused, match=reason):
        read(data)


def test_a_name_that_exists_is_reported_and_changed_only_when_asked(game):
    text = "name,kind,s,d,c,h\nTACK,,9,9,9,9\nsentry,enemy,9,9,9,9"
    assert bring(game, text) == [
        "Tack already exists, and is left unchanged.",
        "Sentry already exists, and is left unchanged.",
    ]
    assert (len(game.table.heroes), game.hp("Tack")["S"]) == (3, [5, 5])
    bring(game, text, update=True)
    assert (game.hp("TACK")["S"], game.who("TACK").strength) == ([9, 9], 3)
    assert BestiaryEntry.objects.get(name="sentry").spades == 18


def test_an_export_imports_as_it_was_and_holds_no_formula(game):
    values = {"name": "=SUM(A1)", "player": "@Sam", "notes": "-1 to all,\n+2 on “Tuesdays”"}
    game.perform(lambda t: sheets.create_hero(t, values | {"bonuses": {"grit": 2}}, (1, 2, 3, 4)))
    game("scar Tack ks major")
    exported = roster.export(game.table)
    cells = [cell for row in csv.reader(io.StringIO(exported.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    copy = Game(campaigns.create("Copy").pk)
    copy.perform(lambda table: roster.import_roster(table, read(exported)))
    assert roster.export(copy.table) == exported
    assert {name: getattr(copy.who("=SUM(A1)"), name) for name in values} == values


@given(st.text("'=+-@a,\"", min_size=1))
def test_any_cell_comes_back_as_it_was(cell):
    assert spreadsheet.rows(files.decode(spreadsheet.write([[cell]])), ",") == [[cell]]


@given(st.binary(max_size=60) | st.text('name,sdch;\n\r"1½\0').map(str.encode))
def test_any_file_is_read_or_refused(tail):
    try:
        found = read(b"name,s,d,c,h\n" + tail)
    except Refused as refusal:
        assert str(refusal)
    else:
        assert found.problems or all("name" in cells for cells in found.characters)


def test_our_own_files_are_clean(game):
    assert read(roster.template()).problems == read(roster.template()).warnings == []
    assert read(roster.template(as_workbook=True)) == read(roster.template())
    bring(game, roster.template().decode())
    hero = game.who("Example hero")
    assert [hero.modifier(each) for each in ("attack", "brute", "athletics")] == [3, 4, 4]
    game.perform(roster.add_starter_bestiary)
    assert BestiaryEntry.objects.count() == 2 + 1 + 24


def test_a_quote_that_is_never_closed_swallows_nobody():
    found = read(b'name,s,d,c,h,notes\nAda,1,1,1,1,"tall\nBo,1,1,1,1,')
    assert found.problems == ["Row 2: a quotation mark is opened and never closed."]


def test_an_unquoted_decimal_comma_is_suspected():
    [warning] = read(b"name,s,d,c,h,armor\nAda,3,5,1,1,1,").warnings
    assert warning.startswith("Row 2 has more cells than the header")


def test_raising_an_attribute_in_an_export_raises_its_skills(game):
    game("set Quill hearts sheet 0")
    bring(
        game, roster.export(game.table).decode().replace(",5,4,4,4,3,", ",5,4,4,4,4,"), update=True
    )
    assert game.who("Tack").modifier("brute") == 4


def test_a_table_in_markdown_is_read():
    text = "```\n| Name | ♠ | ♦ | ♣ | ♥ |\n|:--|--:|---|---|---|\n| Ada | 1 | 2 | 3 | 4 |\n```\n"
    assert read(text.encode()) == read(b"name,s,d,c,h\nAda,1,2,3,4")


def test_dashes_are_no_powers(game):
    bring(game, "name,s,d,c,h,power 1,power 1 effect,power 2,power 3\nAda,1,1,1,1,-,-,None,Hex")
    assert [each.name for each in library.powers_of(game.table, game.who("Ada"))] == ["Hex"]


def test_a_dash_is_a_suit_that_an_enemy_lacks(game):
    bring(game, "name,s,d,c,h,kind\nImp,1,-,–,none,enemy")
    assert BestiaryEntry.objects.get(name="Imp").hp == (2, 0, 0, 0)
    assert read(
        b"name,s,d,c,h,kind\nImp,1,,1,1,enemy\nAda,1,-,1,1\nNil,-,-,-,-,enemy"
    ).problems == [
        "Row 2, diamonds: This cannot be empty. Write 0 for a suit that an enemy lacks.",
        "Row 3, diamonds: This cannot be empty.",
        "Row 4, spades: An enemy needs HP in some suit.",
    ]


def test_a_dash_may_stand_between_a_scars_card_and_severity():
    assert read(saved(respelt("KS major", "KS - major"))) == read(saved(CLEAN))


def test_things_add_up_and_a_list_on_one_line_is_pointed_out():
    found = read(b'name,s,d,c,h,items\nAda,1,1,1,1,"Rope\nRope\nrope x2"\nBo,1,1,1,1,"Rope, Torch"')
    assert found.characters[0]["things"] == {"Rope": 4}
    assert [each[:49] for each in found.warnings] == [
        "Row 3, things: “Rope, Torch” is read as one thing"
    ]


def test_a_header_may_be_merged_over_two_rows():
    header = [["Name", "HP", "", "", "", "Strength", "Scars"], ["", "♠", "♦", "♣", "♥", "", ""]]
    assert read(saved([*header, *CLEAN[1:]])) == read(saved(CLEAN))
