"""Whatever is written in Markdown gives a page, or a quick refusal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.adventures import documents, notes
from companion.errors import Refused
from companion.exchange import roster_file
from companion.models import Adventure, Character
from companion.text import markdown
from companion.web.presenters.script import Script
from tests.adventures.support import PIECES, bring, newest


def pages(game, client, text):
    """The reader, the editor, the scene panel and the preview."""
    pk = newest(game).pk
    for path in (f"{pk}/", f"{pk}/edit/", "scene/"):
        yield client.get(game.url(f"adventures/{path}")).text
    yield client.post(game.url("adventures/preview/"), {"text": text}).text


@pytest.mark.parametrize("rule", ["---", "* * *", "> ___"])
def test_a_line_of_dashes_is_a_rule_across_the_page(game, client, rule):
    text = f"# Night\n\nBefore.\n\n{rule}\n\nAfter."
    bring(game, text)
    for html in (*pages(game, client, text), notes.html(text)):
        assert "<hr>" in html.partition("<p>Before.</p>")[2].partition("<p>After.</p>")[0]


def test_any_text_is_shown_with_its_elements_closed(game):
    table = game.table

    @settings(max_examples=100)
    @given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
    def check(text):
        script = Script(table, Adventure(text=text))
        for html in (script.html(script.document.tokens), notes.html(text)):
            for tag in ("div", "blockquote", "details", "li", "table", "mark"):
                assert html.count(f"<{tag}") == html.count(f"</{tag}>")

    check()


def grid(columns, rows):
    """Each row under the header has only its first cell written."""
    return "|a" * columns + "|\n" + "|-" * columns + "|\n" + "|x\n" * (rows - 1)


WIDE = "# Wide\n\n" + f"{grid(250, 251)}\n" * 7 + "## Last\n\n`rest`"


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        (grid(40, 50), True),
        (grid(40, 50) + "\nProse.", True),
        (grid(40, 50) + "# A heading ends it", True),
        (grid(40, 51), False),
        (grid(40, 25) + "\n" + grid(40, 26), False),
        ("> " + grid(40, 51).replace("\n", "\n> "), False),
        ("- " + grid(40, 50).replace("\n|", "\n  |") + "Out of the list.", True),
        ("```\n" + grid(40, 51), True),
    ],
    ids=range(8),
)
def test_the_cells_that_are_counted_are_those_that_are_shown(text, fits):
    if fits:
        markdown.require_few_cells(text)
        html = notes.html(text)
        assert html.count("</td>") + html.count("</th>") == (0 if "`" in text else 2000)
    else:
        with pytest.raises(Refused, match="2,000 cells"):
            markdown.require_few_cells(text)


def test_too_many_cells_are_refused_in_an_adventure_before_any_is_made(game, client):
    with pytest.raises(Refused, match=r"Line 3: .* 20,000 cells"):
        bring(game, WIDE)
    assert len(documents.read(WIDE).tokens) < 50
    for path in ("new/", "preview/"):
        html = client.post(game.url(f"adventures/{path}"), {"text": WIDE}).text
        assert "Line 3</a> The tables in this text can have 20,000 cells" in html
    assert not Adventure.objects.exists()


def test_too_many_cells_are_refused_in_notes_recaps_and_rosters(game, client):
    game("note Rain")
    for path, field in (
        (f"party/{game.who('Tack').pk}/edit/notes/", "gear"),
        ("prep/enemies/new/", "notes"),
        ("prep/encounters/new/", "notes"),
        ("sessions/1/edit/", "text"),
    ):
        reply = client.post(game.url(path), {field: grid(99, 99)})
        assert (reply.status_code, "2,000 cells" in reply.text) == (422, True)
        assert grid(99, 99) in reply.text
    roster = f'name,spades,diamonds,clubs,hearts,notes\nA,1,1,1,1,"{grid(99, 99)}"'
    assert "2,000 cells" in roster_file.read(roster).problems[0]


def test_stored_tables_past_the_limit_open_as_text(game, client):
    bring(game, "# Wide")
    Adventure.objects.update(text=WIDE)
    html = client.get(game.url(f"adventures/{newest(game).pk}/")).text
    assert (html.count("|x"), "Last</h2>" in html) == (7 * 250, True)
    note, sheet = grid(99, 99).strip(), game.url(f"party/{game.who('Tack').pk}/")
    Character.objects.update(notes=note)
    assert client.get(sheet).text.count("|x") == 98
    client.post(f"{sheet}edit/notes/", {"notes": note, "gear": "Rope"})
    assert game.who("Tack").gear == "Rope"


def test_a_long_address_is_not_copied_whole_to_each_use(game, client):
    text = f"[a]: https://a.example/{'x' * 20_000}\n\n" + "[a] " * 50
    html = client.post(game.url("adventures/preview/"), {"text": text}).text
    assert html.count('href="https://a.example/') == 50
    assert len(html) < 50 * 2_200
