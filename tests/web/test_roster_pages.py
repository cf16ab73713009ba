import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from companion.exchange import workbook
from tests.support import DATA


def preview(client, game, **sent):
    """What the preview would post back, and its boxes by their labels."""
    page = client.post(game.url("party/roster/"), sent).text
    form = dict(re.findall(r'name="(data|shown)" value="([^"]*)"', page)) | {"confirm": ""}
    boxes = re.findall(r'name="change" value="(\w+)" ?(checked)?>\s*([^<\n]+)', page)
    return form, {label: (key, bool(checked)) for key, checked, label in boxes}


def test_a_workbook_is_previewed_and_imported(game, client):
    file = SimpleUploadedFile("tabs.ods", (DATA / "tabs.ods").read_bytes())
    form, _ = preview(client, game, file=file)
    client.post(game.url("party/roster/"), form)
    assert game.who("Łucja").weapon == "A nib"
    exported = client.get(game.url("party/roster.xlsx"))
    assert exported["Content-Type"] == workbook.CONTENT_TYPE
    assert workbook.tabs(exported.content)["Roster"][4][0] == "Łucja"


def test_only_what_changed_in_the_file_alone_is_ticked(game, client):
    game("set Quill strength 4", "set Quill agility 4")
    pasted = "name\ts\td\tc\th\tlevel\tknack\tstr\tagi\r\nQuill\t3\t5\t3\t3\t2\tReads\t0\t2"
    form, boxes = preview(client, game, text=pasted)
    assert {label: ticked for label, (_, ticked) in boxes.items()} == {
        **{"Level": True, "Knack": True},
        **{"Strength": False, "Agility": False},
    }
    chosen = [boxes[label][0] for label in ("Knack", "Strength")]
    client.post(game.url("party/roster/"), form | {"change": chosen})
    quill = game.who("Quill")
    assert (quill.level, quill.knack, quill.strength, quill.agility) == (1, "Reads", 0, 4)


def test_what_was_declined_is_not_asked_again(game, client):
    text = "name,s,d,c,h\nTack,6,4,4,4"
    client.post(game.url("party/roster/"), preview(client, game, text=text)[0])
    _, boxes = preview(client, game, text=text)
    assert (game.hp("Tack")["S"], boxes["Spades"][1]) == ([5, 5], False)


@pytest.mark.parametrize("name", ["clean.xlsx", "clean.xls", "party.csv"])
def test_a_roster_given_as_an_export_is_sent_to_its_place(game, client, name):
    for url in (reverse("import-campaign"), reverse("import-hero", args=[game.pk])):
        file = SimpleUploadedFile(name, (DATA / name).read_bytes())
        assert "choose Party, then Import" in client.post(url, {"file": file}, follow=True).text


def test_an_export_or_prose_given_as_a_roster_is_sent_to_its_place(game, client):
    for text, place in [(game.export(), "From an export"), ("Cold,\nhearts, and rain.", "in .md")]:
        assert place in client.post(game.url("party/roster/"), {"text": text}).text


def test_a_preview_that_is_out_of_date_is_shown_again(game, client):
    form, boxes = preview(client, game, text="name,s,d,c,h,strength\nTack,5,4,4,4,4")
    game("set Tack strength 5")
    again = client.post(game.url("party/roster/"), form | {"change": [boxes["Strength"][0]]})
    assert "changed since the preview" in again.text
    assert game.who("Tack").strength == 5


def test_a_hero_whose_name_an_enemy_has_is_not_said_to_be_here(game, client):
    game("add Sentry")
    sent = {"text": "name,s,d,c,h\nSentry,5,4,4,4"}
    for form in (sent, sent | {"confirm": ""}):
        page = client.post(game.url("party/roster/"), form, follow=True).text
        assert "Sentry is on the table, and is not a hero." in page
        assert "Already here" not in page
