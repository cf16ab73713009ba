import io
import json
import zipfile
from functools import partial

import pytest

from companion import limits
from companion.adventures import drafts, matching, sections, writing
from companion.errors import Refused
from companion.exchange import exports, json_format
from companion.models import Adventure, BestiaryEntry, Heading, Picture, SavedPower
from tests.adventures.support import MILL, bring, deliver, newest, picture, vault, zipped
from tests.support import Game


def entry(game, name):
    return BestiaryEntry.objects.get(campaign=game.pk, name=name)


def test_an_import_plays_its_preparation_and_nothing_else(game):
    before = game.export()
    assert bring(game) == []
    imp = entry(game, "Mud Imp")
    assert (imp.hp, imp.agility) == ((2, 0, 4, 0), 3)
    assert SavedPower.objects.get(entry=imp).name == "Splatter"
    assert (game.table.others, game.table.session, game.state["threads"]) == ([], None, [])
    assert not any(
        line.public for line in game.journal if "Mill" in line.text or "Imp" in line.text
    )
    game("undo")
    Picture.objects.all().delete()
    assert game.export() == before


def test_a_refused_line_of_preparation_imports_nothing(game):
    before = game.export()
    with pytest.raises(Refused) as refused:
        bring(game, MILL.replace("agility 3", "agilty 3\nhurt Tack 1s"))
    assert str(refused.value).startswith(
        "Line 9: No field called agilty. agility or grit?\nLine 10: “hurt”"
    )
    assert game.export() == before


def test_warnings_name_their_lines(game):
    text = (
        "# T\n[[Nobody]] and\n`check heroes detectoin`\n"
        "![](gone.png) ![](https://example.com/a.png)\n![](bad.png)\n"
        "```play\nadd Sentry\nhurt Sentry 1s\nhurt Ghost 1s\nundo\n```\n`fight end` `next`"
    )
    warnings = bring(game, text, bad=b"not a picture")
    expected = ["2: No heading", "3: No", "4: Nothing is fetched", "4: The picture gone.png"]
    expected += ["5: bad.png is not", "9: No one called Ghost", "10: “undo” cannot"]
    assert [w[5 : 5 + len(e)] for w, e in zip(warnings, expected, strict=True)] == expected
    assert game.table.others == []


def test_the_same_title_again_keeps_the_place_and_the_pictures(game):
    bring(game)
    game("scene the weir", "scene The Wheel", "thread Find the miller's key", "done find")
    again = MILL.replace("Sunken", "SUNKEN").replace("## The Weir", "## The Lane\n\n## The Weir")
    assert bring(game, again, other=picture()) == []
    assert [each.text for each in Adventure.objects.all()] == [again]
    standing = sections.standing(game.table)
    assert (standing.scene.name, standing.played, standing.scenes) == ("The Wheel", 2, 3)
    assert game.state["threads"] == []


def test_a_renamed_scene_is_still_the_current_one(game):
    bring(game)
    game("scene The Weir")
    bring(game, MILL.replace("## The Weir", "## The Dam"))
    standing = sections.standing(game.table)
    assert (standing.scene.name, standing.following.name) == ("The Dam", "The Wheel")


def test_a_scene_is_looked_for_in_the_open_adventure_first(game):
    bring(game, "# One\n## Start\n## Road\n## Road")
    game("scene Start")
    bring(game, "# Two\n## Road\n## Inn")
    game("scene Road", "scene Road")
    assert sections.standing(game.table)[1:2] + sections.standing(game.table)[4:6] == ("One", 3, 3)
    game("scene Inn")
    assert sections.standing(game.table).title == "Two"
    game("undo")
    assert not Heading.objects.get(name="Inn").played


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad(encoding):
    text = "## Café\r\n\r\n\tIt’s 1½ miles.\r\n"
    [draft] = drafts.from_files([("My night.txt", text.encode(encoding))]).drafts
    assert (matching.single_title(draft), draft.text) == ("My night", text)


def test_an_export_from_notion(game):
    page = f"Heist {'a1' * 16}"
    folder = page.replace(" ", "%20")
    inner = {
        f"{page}.md": f"## Vault\n![Untitled]({folder}/Untitled.png)"
        f" [Fence]({folder}/Fence%20{'b' * 32}.md)",
        f"{page}/Untitled.png": picture(),
        f"{page}/Fence {'b' * 32}.md": "# Fence\nSells things.",
        "__MACOSX/._junk.md": b"\0\5",
    }
    assert (
        deliver(
            game, drafts.from_files([("Export.zip", zipped({"Part-1.zip": zipped(inner)}))])
        ).said
        == []
    )
    assert sections.standing(game.table).title == "Heist"
    assert Picture.objects.count() == 1


def test_a_vault_from_obsidian(tmp_path):
    for name, data in {
        "Night.md": b"![[Map.PNG]]",
        "attachments/map.png": picture(),
        "attachments/unused.png": b"never read",
        ".trash/Old.md": b"# Old",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    [draft] = drafts.from_path(tmp_path).drafts
    assert (draft.path, list(draft.pictures)) == ("Night.md", ["Map.PNG"])


def test_a_file_brings_no_picture_from_outside_its_folder(tmp_path):
    (tmp_path / "in").mkdir()
    for path in (tmp_path / "private.png", tmp_path / "in" / "near.png"):
        path.write_bytes(picture())
    text = (
        f"![](../private.png) ![]({tmp_path.as_posix()}/private.png) ![](near.png) ![]({'x' * 999})"
    )
    (tmp_path / "in" / "a.md").write_text(text)
    for path in (tmp_path / "in", tmp_path / "in" / "a.md"):
        assert list(drafts.from_path(path).drafts[0].pictures) == ["near.png"]


def test_an_archive_writes_no_file(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path / "in")
    [draft] = drafts.from_files([("a.zip", zipped({"../out.md": "# Out"}))]).drafts
    assert draft.path == "out.md"
    assert [path.name for path in tmp_path.rglob("*")] == ["in"]


def test_archives_past_their_limits(monkeypatch):
    def reason(data):
        with pytest.raises(Refused) as refused:
            drafts.from_files([("a.zip", data)])
        return str(refused.value)

    assert "not a whole zip" in reason(zipped({"a.md": "# A"})[:-9])
    assert "no .md file" in reason(zipped({"a.zip": zipped({"b.zip": zipped({"a.md": "# A"})})}))
    assert "2,000,000 characters" in reason(zipped({"a.md": "x" * 3_000_000, "b.md": "B"}))
    assert "6,001 .md files" in reason(zipped({f"{n}.md": "" for n in range(6001)}))
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 50)
    for count in (51, 101):
        assert "50 files" in reason(zipped({str(n): "" for n in range(count)}))
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.md", "# A")
    assert "cannot be unpacked" in reason(other.getvalue())
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 2**20)
    assert "Unpacked, a zip can be 1 MB" in reason(zipped({"a.md": "# A", "b": bytes(2**21)}))


def test_pictures_past_their_limits_are_left_out_by_name(game, monkeypatch):
    [warning] = bring(game, race=picture((9000, 9000), 0, mode="1"))
    assert warning == "Line 23: race.png has over 65 million pixels. Scale it down."
    monkeypatch.setattr(limits, "PICTURES", 1)
    [warning] = bring(game, "![](a.png) ![](b.png)", a=picture(), b=picture(colour="red"))
    assert warning.startswith("Line 1: b.png is left out. A campaign has room for 1 pictures")
    assert list(newest(game).pictures) == ["a.png"]


def test_an_export_holds_it_all(game):
    bring(game)
    game("scene The Weir", "show Hello")
    copy = Game(exports.import_campaign(json_format.parse(game.export().encode()), "Copy").pk)
    assert copy.export().replace('"Copy"', '"Trial"') == game.export()
    assert copy.state["shown"] == "Hello"
    assert sections.standing(copy.table).scene.name == "The Weir"
    assert len({bytes(each.data) for each in Picture.objects.all()}) == 1
    broken = json.loads(game.export())
    broken["pictures"][0]["data"] = "é"
    with pytest.raises(Refused, match="pictures, row 1, data: This must be Base64"):
        exports.import_campaign(broken)


def test_the_most_crowded_text_can_be_read_back_from_an_export(game):
    for number in range(3):
        bring(game, f"# T{number}\n```\n" + "{,," * limits.ADVENTURE_MARKS)
    assert len(json_format.parse(game.export().encode())["adventures"]) == 3


def test_enemy_writes_and_replaces_an_entry(game):
    game("enemy Guard 2 3 1,5 ½ 0 agility 2 stealth 3 armor 0.5 attack brute reach close")
    guard = entry(game, "Guard 2")
    assert (guard.hp, guard.armor, guard.reach) == ((6, 3, 1, 0), 1, "close")
    assert (guard.modifier("stealth"), guard.attack_with) == (3, "brute")
    game('enemy "Guard 2" 1 1 1 1 notes "Bored."', 'power "Guard 2" "Yawn" self: heal 1')
    game('enemy "guard 2" 2 2 2 2')
    again = entry(game, "guard 2")
    assert (again.pk, again.agility, again.bonuses, again.notes) == (guard.pk, 0, {}, "Bored.")
    assert SavedPower.objects.filter(entry=again).count() == 1
    assert "enemy Guard 3 3 3 3" in game.refusal("enemy Guard 3 3 3")
    assert "some HP" in game.refusal("enemy Guard 0 0 0 0")
    assert "from 0 to 12" in game.refusal("enemy Guard 1 1 1 1 agility 13")


def test_show(game):
    assert game.state["shown"] is None
    game("show None shall pass")
    assert game.state["shown"] == "None shall pass"
    game("show none")
    assert game.state["shown"] is None
    game("undo")
    assert game.state["shown"] == "None shall pass"
    game("scene Elsewhere")
    assert game.state["shown"] is None
    assert "Type the words" in game.refusal("show")


def test_sections_for_search(game):
    bring(game)
    found = {each.name: each for each in sections.of(game.pk, newest(game).pk)}
    assert list(found) == ["The Sunken Mill", "The Weir", "Marl", "The Wheel"]
    assert found["The Weir"].words.startswith(
        "Water roars over the stones, and someone is singing."
    )
    assert "level" not in found["The Sunken Mill"].words
    assert found["Marl"].url == game.url(f"adventures/{newest(game).pk}/#at-marl")


def test_the_command_line(app, tmp_path):
    given = MILL.replace("\n", "\r\n").encode()
    (tmp_path / "mill.md").write_bytes(given)
    done = app.call("import", tmp_path / "mill.md")
    assert (done.returncode, done.stderr) == (
        0,
        "Warning: Line 23: The picture race.png is missing.\n",
    )
    (tmp_path / "a.zip").write_bytes(zipped({"m/mill.md": given, "m/race.png": picture()}))
    assert "is rewritten" in app.ok("import", tmp_path / "a.zip", "--campaign", "Trial")
    app.ok("export", tmp_path / "out.md", "--adventure", "the sunken")
    assert (tmp_path / "out.md").read_bytes() == given
    assert "Line 3" in app.refusal("import", "-", "--campaign", "New", stdin="## A\n```prep\nrest")
    assert "No adventure called" in app.refusal("export", "--adventure", "Other")


def test_a_heading_without_its_space_is_pointed_out(game):
    assert bring(game, "# T\n#one-shot\n\nRain.\n##The Ford") == [
        "Line 5: To be a heading, this needs a space after ##."
    ]


def test_a_vaults_empty_notes_can_be_linked_to(game):
    empty = {"Untitled.md": "", "Gum.md": "\ufeff\r\n"}
    assert vault(game, empty | {"Night.md": "Ask [[Gum]]."}).said == []
    with pytest.raises(Refused, match="empty"):
        vault(game, empty)


def test_a_single_note_finds_its_attachments_as_its_folder_does(tmp_path):
    (tmp_path / "attachments").mkdir()
    (tmp_path / "attachments" / "map.png").write_bytes(picture())
    (tmp_path / "Night.md").write_text("![[Map.PNG]] ![[gone.png]]")
    assert list(drafts.from_path(tmp_path / "Night.md").drafts[0].pictures) == ["Map.PNG"]


@pytest.mark.parametrize(
    ("text", "encoding", "warned"),
    [("Мельница", "cp1251", True), ("It’s wet.", "cp1252", False), ("Мельница", "utf-8", False)],
)
def test_letters_that_may_have_come_out_wrong_get_a_warning(game, text, encoding, warned):
    found = deliver(
        game, drafts.from_files([("a.md", f"# T\n\n{text}\n{text}".encode(encoding))])
    ).said
    assert [each[:32] for each in found] == ["Line 3: This file is not Unicode"] * warned


def test_notes_from_one_template_go_by_their_files(game):
    files = {"Night.md": "[[Gum]] [[Marl]]", "Gum.md": "# Looks\nOld.", "Marl.md": "# Looks\nPale."}
    assert vault(game, files).said == []
    gum = Adventure.objects.get(title="Gum").pk
    for text, title in (("# Looks\nVery old.", "Gum"), ("# Ferryman\nVery old.", "Ferryman")):
        game.perform(partial(writing.save, adventure_id=gum, text=text))
        assert Adventure.objects.get(pk=gum).title == title
