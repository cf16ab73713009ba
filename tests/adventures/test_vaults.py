"""A folder of notes: their titles, the links between them, and what can be shown."""

import html
import re

import pytest

from companion.adventures import documents, drafts
from companion.models import Adventure, Picture, Showing
from tests.adventures.support import deliver, note, picture, vault, zipped
from tests.support import DATA

HTMX = {"HX-Request": "true"}
FILES = {
    path.relative_to(DATA / "vault").as_posix(): path.read_bytes()
    for path in sorted((DATA / "vault").rglob("*.md"))
}
NOTION = "Export-0a1b2c3d-0000-4000-8000-0123456789ab"


def words(page):
    page = re.sub(r"(?s)<(textarea|pre|head)\b.*?</\1>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def follow(client, game, origin, name):
    query = {"adventure": note(game, origin).pk, "name": name, "live": ""}
    return client.get(game.url("adventures/peek/"), query, headers=HTMX).text


def shown_by_every_button(client, game, page):
    for value in re.findall(r'name="press" value="([^"]+)"', page):
        client.post(game.url("adventures/press/"), {"press": value}, headers=HTMX)
    return set(Showing.objects.values_list("text", flat=True))


@pytest.fixture
def mill(game):
    deliver(game, drafts.from_path(DATA / "vault"))
    return game


@pytest.fixture
def read(game, client):
    """The page of one note that comes with these others."""

    def page(text, **others):
        vault(game, {"It.md": text} | {f"{name}.md": each for name, each in others.items()})
        text = follow(client, game, "It.md", "It").partition('class="prose script">')[2]
        return text.partition('<form class="input-group')[0]

    return page


@pytest.mark.parametrize("way", ["folder", "zip", "zip of its folder", "zip of zips"])
def test_a_vault_imports_whole_however_it_comes(game, way):
    first, *rest = FILES.items()
    data = {
        "zip": FILES,
        "zip of its folder": {f"Mill/{name}": text for name, text in FILES.items()},
        "zip of zips": {
            f"Part-{n}.zip": zipped({f"{NOTION}/{name}": text for name, text in part})
            for n, part in enumerate([[first], rest])
        },
    }.get(way)
    report = vault(game, data) if data else deliver(game, drafts.from_path(DATA / "vault"))
    assert report.said == [
        "Start Here.md, line 27: No heading, note, hero, enemy or rule is called "
        "Missing Note#Arrival."
    ]
    assert dict(Adventure.objects.values_list("path", "title")) == {
        "Start Here.md": "The Wet Mill",
        "Chapter Two.md": "Chapter Two",
        "People/Marl.md": "Marl",
        "Town/Overview.md": "Overview",
        "Mine/Overview.md": "Overview",
    }
    assert len(documents.of(note(game, "Chapter Two.md")).parts) == 4


def test_every_page_opens_with_no_mark_left_raw(mill, client):
    for each in Adventure.objects.all():
        for path in (f"{each.pk}/", f"{each.pk}/edit/"):
            page = client.get(mill.url(f"adventures/{path}"))
            assert page.status_code == 200
            assert not re.search(r"<\w|\*\*|\[!|\[\^", words(page.text))


def test_links_and_embeds_lead_where_they_do_in_obsidian(mill, client):
    for name in ("Marl", "The Miller", "people/marl", "Marl#No such heading"):
        page = follow(client, mill, "Start Here.md", name)
        assert "Floury" in page
        assert "He cut the rope" in page
    assert "He cut the rope" not in follow(client, mill, "Start Here.md", "Marl#Looks")
    assert "Nine houses" in follow(client, mill, "Start Here.md", "Town/Overview")
    assert "Start this note" in follow(client, mill, "Start Here.md", "Missing Note#Arrival")
    mill("scene Inside")
    inside = words(client.get(mill.url("adventures/scene/")).text)
    assert "Floury to the elbows." in inside
    assert "a week.1 See" in inside
    assert "Nine." in inside


def test_no_button_shows_a_secret(mill, client):
    assert shown_by_every_button(client, mill, follow(client, mill, "Start Here.md", "#")) == {
        "Begin with Chapter Two, ask The Miller, and see the town and the mine.",
        "The wheel has stopped.\nThe water has not.",
        "Flour hangs in the air.",
        "A floury man waves.",
        "Floury to the elbows.",
        "It has rained for a week. See Arrival.",
    }


@pytest.mark.parametrize(
    "hidden",
    [
        "> [!note]\n> > Hidden",
        "> [!note]\nHidden",
        "> [!note] Hidden\n> - Hidden\n>\n> Hidden",
        "> [!note]\n> > [!read]\n> > Hidden",
        "> [!note]\n> ![Hidden](a.png)",
        "> [!note]\n> ![[Other]]",
        "> [!my-kind|wide]- Hidden",
        "> Seen\n> [!gm]\n> > Hidden",
        "> Seen\n>\n> [!gm]\n>\n> Hidden",
        "> Seen[^1]\n\n[^1]: Hidden\n\n    > Hidden",
        "> Seen^[Hidden [[Other]]]",
        "> Seen %%Hidden\n> Hidden",
        "> Seen <!-- Hidden",
        '> Seen<span hidden>Hidden</span><i style="display: none">Hidden',
        f"> Seen %%{'Hidden ' * 1000}%%",
        "> [Seen%%Hidden%%](Other.md)",
        '> <span title="Hidden">Seen</span><script>Hidden</script><style>\n> Hidden</style>',
        "> Seen\n> ```dataview\n> Hidden\n> ```",
        "> [!read] Hidden\n> Seen",
        "> [!ReadAloud] Seen",
        "<aside>\nHidden\n\n> Hidden\n</aside>",
    ],
    ids=lambda text: text[:30],
)
def test_what_is_the_gms_has_no_show(game, client, hidden):
    vault(game, {"It.md": f"Seen\n\n{hidden}", "Other.md": "> Hidden", "a.png": picture()})
    assert shown_by_every_button(client, game, follow(client, game, "It.md", "It")) == {"Seen"}


def test_a_picture_in_a_callout_cannot_be_shown_by_its_key(game, client):
    vault(game, {"It.md": "> [!note]\n> ![](a.png)", "a.png": picture()})
    [key] = documents.of(it := note(game, "It.md")).buttons
    reply = client.post(game.url("adventures/press/"), {"press": f"{it.pk} {key}"}, headers=HTMX)
    assert (reply.status_code, game.state["shown"]) == (422, None)


@pytest.mark.parametrize(
    ("text", "title", "headings"),
    [
        ("# Mill\n## A", "Mill", ["A"]),
        ("Mill\n====\n## A", "Mill", ["A"]),
        ("Prose.\n# Mill", "File", ["Mill"]),
        ("# One\n# Two", "File", ["One", "Two"]),
        ("---\ntitle: 'The Mill: 2'\nbad: [\n---\n# Other", "The Mill: 2", ["Other"]),
        ("---\nTitle: Mill\n---\n# Mill", "Mill", []),
        ("---\ntitle: {{title}}\n---\n# <u>Mill</u>", "Mill", []),
        ("---\ntitle: a: b\n---\n", "File", []),
        ("# `=this.name`", "File", ["=this.name"]),
        ("---\ntitle: 1984\n---\n", "1984", []),
    ],
)
def test_a_notes_title(game, text, title, headings):
    vault(game, {"File.md": text})
    it = note(game, "File.md")
    assert (it.title, [part.name for part in documents.of(it).parts]) == (title, headings)


@pytest.mark.parametrize("front", ["aliases: [A, 'B']", "aliases:\n  - A\n  - B", "alias: A, B"])
def test_aliases_as_they_are_written(front):
    assert documents.read(f"---\n{front}\ntags: x\n---").front.aliases == ("A", "B")


@pytest.mark.parametrize(
    ("origin", "name", "found"),
    [
        ("Town/Inn.md", "Overview", "Town/Overview.md"),
        ("Town/Docks/Pier.md", "overview", "Town/Overview.md"),
        ("Town/Inn.md", "Mine/Overview", "Old/Mine/Overview.md"),
        ("Town/Inn.md", "../Overview.md", "Overview.md"),
        ("Town/Inn.md", "/Old/Mine/Overview/", "Old/Mine/Overview.md"),
        ("Old/Map.md", "Overview", "Old/Mine/Overview.md"),
        ("Overview.md", "Inn", "Town/Inn.md"),
        ("Overview.md", "Cafe\u0301", "Café.md"),
        ("Overview.md", "Room #3", "Old/Map.md"),
    ],
)
def test_the_nearest_file_comes_before_a_title_or_a_heading(game, client, origin, name, found):
    paths = "Overview Town/Overview Town/Inn Town/Docks/Pier Old/Mine/Overview Old/Map Café"
    files = {f"{path}.md": f"I am {path}.md.\n## Inn" for path in paths.split()}
    files["Old/Map.md"] = "---\naliases: [Inn, 'Room #3']\n---\nI am Old/Map.md."
    vault(game, files)
    assert f"I am {found}" in follow(client, game, origin, name)


def test_only_a_link_that_is_dead_in_obsidian_is_a_warning(game):
    text = (
        "[[#Nothing]] [[B#Nothing]] [[B#^gone]] [[a.pdf]] ![[rain.mp3]] [a](obsidian://open) []()"
    )
    assert vault(game, {"A.md": f"{text} [b](B.md#x) [c](tel:1)", "B.md": "B"}).said == []


def test_each_note_gets_the_picture_that_is_nearest(game):
    files = {"A/It.md": "![[map.png]]", "B/It.md": "<img src='map.png#left'>"}
    vault(game, files | {"A/art/map.png": picture(), "B/art/map.png": picture(colour="red")})
    keys = {note(game, path).pictures["map.png"] for path in files}
    assert len(keys) == Picture.objects.count() == 2


def test_embeds_of_a_heading_a_block_and_themselves(read):
    other = "# Top\nOne ^one\n\n|a|\n|-|\n|Cell|\n\n^grid\n\n## Sub\n![[It]]\n# Next\nTwo"
    page = words(read("![[Other#^one]] ![[Other#^grid]] ![[Other#Top]] ![[Other#No]]", Other=other))
    assert page.startswith("OtherOne Othera Cell TopOne a Cell Sub")
    assert "Two" not in page


def test_embeds_that_double_at_each_step_are_bounded(read):
    chain = {f"N{n}": f"![[N{n + 1}]]\n\n" * 30 for n in range(8)}
    assert read("![[N0]]", **chain).count('class="embed"') == 200


def test_html_is_reduced_to_plain_formatting(read):
    page = read(
        '<div class="x" onclick="a()">\n  <h2>Rat</h2>\n  <b style="c:d">Small</b> **and** grey\n'
        "  <table>\n    <tr>\n      <td>[[Other]]</td>\n</div>\n---\n\n"
        '</div></article><a href="https://a.example">out</a><iframe src="//a.example"></iframe>'
        '<img src="https://a.example/a.png"><form><input value="{0}">{1}',
        Other="",
    )
    assert "<h6>Rat</h6> <b>Small</b> <strong>and</strong> grey" in page
    assert re.search(r"<td><a [^>]*data-peek>Other</a>", page)
    assert "<hr>" in page
    assert "out{1}" in page
    assert not re.search(r"onclick|style=|a\.example|<iframe|<form|<input|</article|&lt;", page)


def test_other_tools_blocks_are_folded_and_layout_marks_left_out(read):
    page = read(
        "{{note,wide\n##### Rat\n**Armor** :: 2\n:\nA {{pen,red quick}} bite. {: .x }\n}}\n"
        "\\page\n\n{{pageNumber,auto}}\n\n```statblock\nname: Rat\n```\n\n**Hit:**3 and {{date}}"
    )
    assert words(page) == "RatArmor 2 A quick bite. statblock · Rat Hit:3 and {{date}}"
    assert re.search(
        r"<details[^>]*><summary[^>]*>statblock · Rat</summary><pre><code>name: Rat", page
    )


def test_a_file_that_cannot_be_read_is_left_out_by_name(game):
    report = vault(game, {"Good.md": "Fine.", "Word.md": b"%PDF-1", "Deep.md": ">" * 99 + " x"})
    assert sorted(each[:20] for each in report.said) == [
        "Deep.md is left out.",
        "Word.md is left out.",
    ]
    assert Adventure.objects.count() == 1


def test_a_note_with_no_heading_is_played_whole(mill, client):
    vault(mill, {"Inn.md": "Warm beer."})
    mill("scene Arrival")
    client.post(mill.url("adventures/press/"), {"scene": f"{note(mill, 'Inn.md').pk} "})
    vault(mill, {"Other.md": "Later."})
    panel = client.get(mill.url("adventures/scene/")).text
    assert (mill.state["scene"], "Warm beer." in panel, "Play this" in panel) == (
        "Inn",
        True,
        False,
    )


def test_search_finds_a_note_by_its_alias_first(mill, client):
    hits = words(client.get(mill.url("search/"), {"q": "miller"}, headers=HTMX).text)
    assert hits.startswith("Adventures Marl (The Miller)")


def test_a_large_list_sends_a_folders_notes_when_it_is_opened(game, client):
    vault(game, {f"Folder {n % 3}/Rat {n}.md": f"{n}" for n in range(330)})
    page = client.get(game.url("adventures/")).text
    assert (page.count("?folder="), page.count('class="note"')) == (3, 0)
    for query, count in (({"folder": "Folder 1"}, 110), ({"q": "rat 32"}, 13)):
        part = client.get(game.url("adventures/"), query, headers=HTMX).text
        assert part.count('class="note"') == count
    client.post(game.url("adventures/remove/"), {"folder": "Folder 1"})
    assert Adventure.objects.count() == 220
    game("undo")
    assert Adventure.objects.count() == 330


def test_export_takes_any_of_a_notes_names(app):
    app.call("import", DATA / "vault")
    for name, path in {
        "the wet": "Start Here.md",
        "Start Here": "Start Here.md",
        "Town\\Overview.md": "Town/Overview.md",
        "Marl.md": "People/Marl.md",
        "The Gate": "Chapter Two.md",
    }.items():
        assert app.ok("export", "--adventure", name) == FILES[path].decode()
    refusal = app.refusal("export", "--adventure", "Overview")
    assert "Mine/Overview.md or Town/Overview.md" in refusal
