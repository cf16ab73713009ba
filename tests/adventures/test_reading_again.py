"""A folder that is read a second time, after changes there and here."""

import re
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from companion.adventures import buttons, documents, pictures, sections, writing
from companion.models import Adventure, BestiaryEntry, Heading, SavedPower, UsedButton
from tests.adventures.support import MILL, bring, newest, note, picture, vault
from tests.web.conftest import lan, visit  # noqa: F401 - fixtures

NIGHT = "## Gate\nA wet arch.\n\n> Halt.\n\n## Yard\nHens and mud. `rest`\n\n- [ ] Feed them\n"


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "My Łódź notes"
    (root / "People").mkdir(parents=True)
    (root / "Night.md").write_text(NIGHT, newline="\n")
    (root / "People" / "Gum.md").write_text("Old. ![[gum.png]]")
    (root / "gum.png").write_bytes(picture())
    return root


@pytest.fixture
def again(client, game, folder):
    def post(path=folder):
        return client.post(game.url("adventures/"), {"folder": str(path)}, follow=True).text

    post()
    return post


def listed(page):
    return re.findall(r"<p>(\w+): <a [^>]*>([^<]+)", page)


def edit(game, path, text):
    game.perform(partial(writing.save, adventure_id=note(game, path).pk, text=text))


def test_it_lists_what_changed_and_writes_nothing_there(game, folder, again):
    before = game.export()
    assert "Nothing has changed." in again()
    assert game.export() == before
    assert str(folder) not in before
    gum = note(game, "People/Gum.md").pk
    (folder / "People" / "Gum.md").rename(folder / "Ferryman.md")
    (folder / "Night.md").write_text(NIGHT + "More.")
    (folder / "New.md").write_text("Fresh.")
    files = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    page = again()
    assert set(listed(page)) == {
        ("New", "New.md"),
        ("Moved", "Ferryman.md"),
        ("Changed", "Night.md"),
    }
    assert Adventure.objects.get(pk=gum).title == "Ferryman"
    assert "Read again" in page
    assert files == {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    game("undo")
    assert game.export() == before


def test_a_note_whose_file_is_gone_is_kept_until_the_gm_says(game, client, folder, again):
    (folder / "Night.md").unlink()
    ids = re.search(r'name="notes" value="([^"]+)"', again())[1]
    assert Adventure.objects.count() == 2
    client.post(game.url("adventures/remove/"), {"notes": ids})
    assert [each.title for each in Adventure.objects.all()] == ["Gum"]


def test_only_what_changed_is_parsed_or_scaled(game, folder, again, monkeypatch):
    old, scale, scaled = note(game, "People/Gum.md").pictures, pictures.scale, []
    monkeypatch.setattr(pictures, "scale", lambda *a: scaled.append(a[0]) or scale(*a))
    documents.read.cache_clear()
    again()
    assert (documents.read.cache_info().misses, scaled) == (0, [])
    (folder / "gum.png").write_bytes(picture((70, 70), "red"))
    assert listed(again()) == [("Changed", "People/Gum.md")]
    assert note(game, "People/Gum.md").pictures != old


def test_the_scene_and_its_ticks_survive_renamed_and_added_headings(game, folder, again):
    pk = note(game, "Night.md").pk
    game("scene Gate", "scene Yard")
    for key in documents.read(NIGHT).buttons:
        game.perform(partial(buttons.press, adventure_id=pk, key=key))
    text = "## Road\n`rest`\n" + NIGHT.replace("## Gate", "## Arch").replace(
        "## Y", "## Well\n## Farmy"
    )
    (folder / "Night.md").write_text(text)
    again()
    assert sections.standing(game.table).scene.name == "Farmyard"
    assert {each.name for each in Heading.objects.filter(played=True)} == {"Arch", "Farmyard"}
    used = set(UsedButton.objects.values_list("key", flat=True))
    assert [b.anchor for b in documents.read(text).buttons.values() if b.key not in used] == [
        "road"
    ]
    assert (len(used), game.state["threads"]) == (3, ["Feed them"])


@pytest.mark.parametrize(
    ("keep", "texts"),
    [("mine", ["Mine."]), ("theirs", ["Theirs."]), ("both", ["Mine.", "Theirs."])],
)
def test_text_that_changed_in_both_places_waits_for_a_choice(
    game, client, folder, again, keep, texts
):
    edit(game, "Night.md", "Mine.")
    assert "Keep mine" not in again()
    (folder / "Night.md").write_text("Theirs.")
    assert "Keep mine" in again()
    assert note(game, "Night.md").text == "Mine."
    client.post(game.url(f"adventures/{note(game, 'Night.md').pk}/choose/"), {"keep": keep})
    assert "Keep mine" not in again()
    assert [each.text for each in Adventure.objects.filter(title__contains="Night")] == texts


def test_the_command_line_keeps_an_edit_unless_told(app, folder):
    app.ok("import", folder)
    app.ok("import", "-", stdin="# Night\n## Mine")
    (folder / "Night.md").write_text("Theirs.")
    assert "--overwrite" in app.call("import", folder).stderr
    assert "Mine" in app.ok("export", "--adventure", "Night")
    assert "Changed: Night.md" in app.ok("import", folder, "--overwrite")
    assert app.ok("export", "--adventure", "Night") == "Theirs."


def test_the_page_asks_before_a_single_file_replaces_its_title(game, client):
    bring(game, "# Mill\nOld.")
    upload = SimpleUploadedFile("m.md", b"# Mill\nNew.")
    page = client.post(game.url("adventures/"), {"file": upload}, follow=True).text
    assert ("is here already" in page, newest(game).text) == (True, "# Mill\nOld.")


def test_an_adventure_with_no_path_keeps_its_title_and_takes_one(game):
    text = "Prose.\n# The Gate\n## Knocking\n`rest`\n# The Yard"
    bring(game, text)
    game("scene Knocking")
    Adventure.objects.update(digest="")  # as an older release stored it
    vault(game, {"Two.md": f"{text}\nMore.", "Other.md": "Prose."})
    assert (note(game, "Two.md").title, Adventure.objects.count()) == ("The Gate", 2)
    assert sections.standing(game.table).scene.name == "Knocking"


def test_saving_a_note_does_not_reset_a_tuned_enemy(game):
    def imp():
        return BestiaryEntry.objects.get(name="Mud Imp")

    bring(game)
    game('enemy "Mud Imp" 9 9 9 9', 'power "Mud Imp" "Splatter" self: heal 1')
    bring(game, MILL + "More.")
    assert (imp().hp[0], SavedPower.objects.get(entry=imp()).rule) == (18, "self: heal 1")
    game('unpower "Mud Imp" Splatter')
    bring(game)
    assert (imp().hp[0], SavedPower.objects.filter(entry=imp()).count()) == (18, 1)
    bring(game, MILL.replace("agility 3", "agility 4"))
    assert (imp().hp[0], imp().agility) == (2, 4)


def test_a_power_that_preparation_takes_away_again_stays_away(game):
    text = MILL.replace("slowed\n", 'slowed\nunpower "Mud Imp" Splatter\n')
    for _ in range(2):
        bring(game, text)
        assert not SavedPower.objects.filter(name="Splatter").exists()


def test_a_path_as_it_is_copied(game, folder, again):
    for typed in (f' "{folder}" ', folder.as_uri(), f"{folder}/", str(folder).replace(" ", "\\ ")):
        assert "Nothing has changed." in again(typed)
    for typed in (folder / "No such", "People", "a\0b", folder / "gum.png"):
        assert "There is no folder at" in again(typed)


def test_a_link_that_leads_out_of_the_folder_is_not_followed(game, folder, again):
    (folder.parent / "out").mkdir()
    (folder.parent / "out" / "Diary.md").write_text("Private.")
    (folder / "Diary.md").symlink_to(folder.parent / "out" / "Diary.md")
    (folder / "Out").symlink_to(folder.parent / "out")
    assert "Nothing has changed." in again()


def test_a_folder_is_read_only_on_the_laptop(game, folder, visit):  # noqa: F811
    tablet = {"REMOTE_ADDR": "192.0.2.77"}
    reply = visit().post(game.url("adventures/"), {"folder": str(folder)}, **tablet)
    assert "only on the laptop" in reply.text
    assert 'name="folder"' not in reply.text
    assert not Adventure.objects.exists()


def test_a_second_folder_replaces_nothing_of_the_first(game, folder, again):
    other = folder.parent / "Second"
    other.mkdir()
    (other / "Night.md").write_text("Another night. ![[a.png]]")
    (other / "a.png").write_bytes(picture(colour="red"))
    again(other)
    assert (note(game, "Night.md").text, len(note(game, "Second/Night.md").pictures)) == (NIGHT, 1)
    assert all("Nothing has changed." in again(each) for each in (folder, other))


def test_the_report_is_there_to_come_back_to(game, client, folder, again):
    (folder / "New.md").write_text("[[Nobody]]\n\n[[Nobody]]")
    again()
    page = client.get(game.url("adventures/?report")).text
    assert ("2 warnings" in page, page.count("called Nobody"), "1 more place" in page) == (
        True,
        1,
        True,
    )
