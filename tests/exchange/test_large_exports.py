"""What is written is read, and a file that would only fill the memory is not."""

import json

import pytest

from companion import limits
from companion.errors import Refused
from companion.exchange import json_format
from tests.support import FIGHT


def test_no_count_of_rows_is_too_many_within_the_size(game):
    game("note x")
    document = json.loads(game.export())
    shortest = json.dumps(document["journal"][-1], separators=(",", ":"))
    text = json.dumps(document | {"journal": ["rows"]})
    text = text.replace('"rows"', ",".join([shortest] * 300_001))
    read = json_format.sections_of(
        json_format.parse(text.encode()), json_format.SECTIONS, "campaign"
    )
    assert len(read["journal"]) == 300_001


def test_what_is_too_large_to_read_is_not_written(game, monkeypatch):
    game(*FIGHT)
    size = len(game.export().encode())
    monkeypatch.setattr(limits, "UPLOAD_BYTES", size)
    assert json_format.parse(game.export().encode())["format"] == json_format.CAMPAIGN
    monkeypatch.setattr(limits, "UPLOAD_BYTES", size - 1)
    with pytest.raises(Refused, match="Take a backup instead"):
        game.export()


@pytest.mark.parametrize("row", [b"{},", b"[],", b"0,", b'"ab",', b'{"text": "a"},\n'])
def test_a_file_of_tiny_rows_is_refused_before_it_is_parsed(row, monkeypatch):
    monkeypatch.delattr(json_format, "json")
    with pytest.raises(Refused, match="too many rows or values"):
        json_format.parse(b'{"journal": [' + row * 500_000 + b"0]}")
