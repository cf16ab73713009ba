import re

from django.core.files.uploadedfile import SimpleUploadedFile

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


def test_each_difference_can_be_declined_and_plays_are_not_ticked(game, client):
    game("scar Quill 2s fatal", "check Quill agility vs 9c", "ok 2s")
    pasted = "name\ts\td\tc\th\tlevel\tknack\r\nQuill\t3\t5\t3\t3\t2\tReads"
    form, boxes = preview(client, game, text=pasted)
    assert {label: ticked for label, (_, ticked) in boxes.items()} == {
        "Level": True,
        "Spades": False,
        "Knack": True,
    }
    client.post(game.url("party/roster/"), form | {"change": [boxes["Knack"][0]]})
    quill = game.who("Quill")
    assert (quill.level, quill.knack, game.hp("Quill")["S"]) == (1, "Reads", [2, 2])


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
