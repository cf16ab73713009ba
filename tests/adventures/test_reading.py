"""From Markdown to scenes and buttons, with no database."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import limits
from companion.adventures import documents, notes
from companion.errors import Refused
from tests.adventures.support import MILL, PIECES


def scenes(text):
    return [scene.name for scene in documents.read(text).scenes]


def buttons(text, kind):
    return [each for each in documents.read(text).buttons.values() if each.kind == kind]


def aloud(text):
    return [each.text for each in buttons(text, "words")]


def test_the_parts_of_an_adventure_and_their_lines():
    document = documents.read(MILL)
    assert document.title == "The Sunken Mill"
    assert [(part.name, part.is_scene) for part in document.parts] == [
        ("The Weir", True),
        ("Marl", False),
        ("The Wheel", True),
    ]
    assert [line for line, _ in document.prep] == [9, 10]
    assert [each.commands for each in buttons(MILL, "play")] == [
        ((21, "check heroes detection"),),
        ((34, 'add "Mud Imp" x2'), (35, "clock Flood 4 rounds")),
    ]
    assert document.links[:2] == [(6, "Marl"), (16, "Marl")]
    assert aloud(MILL) == ["Water roars over the stones,\nand someone is singing."]
    assert [each.text for each in buttons(MILL, "thread")] == ["Find the miller's key"]


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_make_no_difference(end):
    other, clean = documents.read(MILL.replace("\n", end)), documents.read(MILL)
    assert (other.parts, other.buttons, other.prep) == (clean.parts, clean.buttons, clean.prep)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Only prose.", []),
        ("# T\n# One\nx\n### Sub\n# Two\ny", ["One", "Two"]),
        ("# T\n### One\n#### Sub\n### Two", ["One", "Two"]),
        ("# T\n# Act I\n## One\n# Act II\nA pause.\n## Two", ["One", "Act II", "Two"]),
        ("## **Bold** `and` [[Linked|plain]]", ["Bold and plain"]),
        ("## One\n```\n## Code\n```\n> ## Quoted", ["One"]),
    ],
)
def test_which_headings_are_scenes(text, expected):
    assert scenes(text) == expected


def test_headings_of_one_name_keep_apart():
    anchors = [part.anchor for part in documents.read("## Road\n## Road\n## Road 2\n## ?").parts]
    assert len(set(anchors)) == 4


@pytest.mark.parametrize(
    "text",
    [
        "> Seen.\n>\n> > [!secret]\n> > Hidden.",
        "> Seen.\n> [!secret] Hidden\n> Hidden.",
        "> Seen. %%Hidden%%",
        "> Seen. `add Hidden 1 1 1 1`",
        "> [[Hidden|Seen]]. ^abc123",
        "> [Seen](Hidden%20page.md).![Hidden](hidden.png)",
        "> Seen.\n\n<aside>\nHidden.\n</aside>\n\n%%\nHidden\n\nHidden\n%%",
        "> Seen.\n\n> [!NOTE]- Hidden\n> Hidden.",
        "> Seen. <!-- Hidden -->",
        "> Seen. %%Hidden\n>\n> Hidden%%",
        "> Seen. <!-- Hidden\n>\n> Hidden -->",
        "<!--\n\n> Hidden\n\n-->\n\n> Seen.",
        "> ==**Seen**.%%Hidden%%==",
        "> Seen.\n>\n> <aside>\n> Hidden.\n>\n> </aside>",
    ],
)
def test_what_is_the_gms_is_never_read_aloud(text):
    assert aloud(text) == ["Seen."]


def test_an_editors_wrapping_is_undone_and_verse_is_kept():
    long = "The corridor runs on for a very long way under the hill, and then it"
    assert aloud(f"> {long}\n> stops.\n>\n> Fee, fi,\n> Fo, fum") == [
        f"{long} stops.\n\nFee, fi,\nFo, fum"
    ]


def test_only_commands_are_buttons():
    text = "`fight` `Check Tack grit` `check` `undo` `help hurt` `ls -l` `7h`\n```python\nnext\n```"
    assert [each.commands[0].text for each in buttons(text, "play")] == ["fight", "Check Tack grit"]


def test_a_button_keeps_its_key_through_other_edits():
    before = buttons("## A\n`rest` `rest`", "play")
    after = buttons("New words.\n## Z\n`rest`\n## A\n`award` `rest` `rest`", "play")
    assert [each.key for each in before] == [each.key for each in after[2:]]
    assert len({each.key for each in after}) == 4


def test_pictures_as_obsidian_and_notion_write_them():
    text = "![[100% map.png|300]] ![Untitled](My%20page/Untitled.png) ![A door](<a door.jpg>)"
    assert [(each.file, each.text) for each in buttons(text, "picture")] == [
        ("100% map.png", ""),
        ("My page/Untitled.png", ""),
        ("a door.jpg", "A door"),
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x" * (limits.ADVENTURE + 1), "2,000,000 characters"),
        ("\n" * (limits.ADVENTURE_LINES + 1), "100,000 lines"),
        ("fine\n\n" + ">" * 5000, "Line 3: Lists and quotations can nest 20 deep"),
        ("".join("  " * depth + "- x\n" for depth in range(40)), "nest 20 deep"),
        ("## x\n" * 20_001, "20,000 headings"),
        ("`rest` " * 1001, "1,000 commands"),
        ("[" * 100_001, "brackets"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(text, reason):
    with pytest.raises(Refused, match=reason):
        documents.read(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read(text):
    document = documents.read(text)
    assert all(part.start <= part.end <= len(document.tokens) for part in document.parts)


def test_notes_keep_their_lines_and_html_stays_text():
    assert (
        notes.html("**One**\n<b>two</b>")
        == "<p><strong>One</strong><br>\n&lt;b&gt;two&lt;/b&gt;</p>\n"
    )
    html = notes.html("[x](javascript:alert(1)) ![](//else.example/a.png)\n\n|a|\n|-:|\n|b|\n\n# H")
    assert not any(mark in html for mark in ("<a", "<img", "style=", "<h1"))


@pytest.mark.parametrize(("opening", "closing"), [("<!--", "-->"), ("%%", "%%"), ("Cut: %%", "%%")])
def test_what_is_commented_out_is_no_scene_and_is_not_played(opening, closing):
    cut = "## Cut\n\n`rest` [[Nobody]]\n```prep\nenemy Imp 1 1 1 1\n```"
    document = documents.read(f"{opening}\n\n{cut}\n{closing}\n## Kept")
    assert [(part.name, part.line) for part in document.parts] == [("Kept", 9)]
    assert (document.buttons, document.links, document.prep) == ({}, [], [])


def test_a_comments_mark_in_code_opens_none():
    text = "## A\n```mermaid\n%% a chart\n```\n## B\n`%%`\n## C\n%%Hidden%% `<!--`\n## D\n-->"
    assert scenes(text) == ["A", "B", "C", "D"]


def test_a_callout_within_a_notion_toggle_is_a_box_without_its_icon():
    text = '- Traps\n    \n    <aside>\n    <img src="i.svg" /> A pit.\n    \n    </aside>\n\nOn.'
    tokens = documents.read(text).tokens
    assert [token.level for token in tokens if token.type == "callout_open"] == [3]
    assert [token.content.strip() for token in tokens if token.content] == [
        "Traps",
        "A pit.",
        "On.",
    ]


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
def test_another_kind_of_space_makes_no_difference(space):
    other, clean = documents.read(MILL.replace(" ", space)), documents.read(MILL)
    assert (other.title, other.parts, other.buttons) == (clean.title, clean.parts, clean.buttons)
    assert "<li>Rope</li>" in notes.html(f"-{space}Rope")


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_link_with_words_keeps_a_tables_row_whole(bar):
    document = documents.read(f"| Who | Try |\n|--|--|\n| [[Gum{bar}him]] | `rest` |")
    assert (document.links, len(document.buttons)) == ([(3, "Gum")], 1)


def test_a_pictures_name_may_have_spaces():
    found = buttons("![The yard](my map (2).png) and ![](a b.jpg)", "picture")
    assert [(each.file, each.text) for each in found] == [
        ("my map (2).png", "The yard"),
        ("a b.jpg", ""),
    ]


def test_a_sign_within_a_quotation_is_shown_but_commands_are_not():
    text = "> It reads:\n> ```\n> KEEP\n> OUT\n> ```\n> ```play\n> rest\n> ```"
    assert aloud(text) == ["It reads:\n\nKEEP\nOUT"]


def test_keys_and_anchors_are_those_that_older_releases_stored():
    text = "> A <b>wet</b> arch.[^x] {: .a}\n\n## The <u>Gate</u>\n- [ ] Ask<br>him\n\n`rest`"
    document = documents.read(text)
    assert [(part.name, part.anchor) for part in document.parts] == [("The Gate", "the-ugateu")]
    assert list(document.buttons) == ["9caebb96e939", "e611e617defa", "4bb34d76127f"]
