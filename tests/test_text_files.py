import pytest

from companion.errors import Refused
from companion.text.files import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = ["", "ok", "note Åsa", "note ½,3,3,3,3", "1½;1½;2\n1½ ", "# coding: latin-1\nnote é"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", [*WESTERN, "ok 7♥", "name,hearts\nИван;1½;2"])
def test_unicode_reads_however_short_or_odd(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN)
def test_windows_1252_reads(text):
    assert decode(text.encode("cp1252")) == text


def test_what_is_not_text_is_refused():
    with pytest.raises(Refused, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\x81\x8d\x90")
