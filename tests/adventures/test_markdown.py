"""Whatever is written in Markdown gives a page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.adventures import notes
from companion.models import Adventure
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

    @settings(max_examples=200)
    @given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
    def check(text):
        script = Script(table, Adventure(text=text))
        for html in (script.html(script.document.tokens), notes.html(text)):
            for tag in ("div", "blockquote", "details", "li", "table", "mark"):
                assert html.count(f"<{tag}") == html.count(f"</{tag}>")

    check()
