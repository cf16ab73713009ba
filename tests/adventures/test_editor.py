"""The editor's buttons and its list of names, in Chromium."""

from itertools import product

import pytest
from playwright.sync_api import expect

from companion.adventures import documents
from tests.adventures.support import vault
from tests.browser.fixtures import serious_faults

TEXT = """\
---
level: 2
---
# Night

## Gate

> Halt, who
> goes there?

> [!secret]
> Hidden
> Hidden too

Plain words, `rest` and [[Gum]].

```play
add Rat 1 1 1 1

fight
```

- [ ] Open it
"""
PRESS = """([from, to, pattern]) => {
  const field = document.getElementById("text");
  field.setSelectionRange(from, to);
  insert(field, pattern);
  const result = field.value;
  document.execCommand("undo");
  hinted = "";
  return [result, field.value];
}"""


@pytest.fixture
def editor(live_server, game, page):
    page.goto(live_server.url + game.url("adventures/new/"))
    return page.locator("#text")


def whole(text):
    """All that it has of scenes, buttons, links and preparation."""
    it = documents.read(text)
    buttons = [each.what for each in it.buttons.values()]
    return [*(p.name for p in it.parts), *buttons, *(each.text for each in it.links + it.prep)]


def test_each_button_adds_one_thing_and_breaks_none_wherever_the_cursor_is(editor, page):
    editor.fill(TEXT)
    patterns = page.eval_on_selector_all(
        "button[data-insert], select[data-insert] option:nth-child(-n+3)",
        "all => all.map((each) => each.dataset.insert ?? each.value).filter(Boolean)",
    )
    cases = [(at, at, each) for at, each in product(range(len(TEXT) + 1), patterns)]
    results = page.evaluate(f"cases => cases.map({PRESS})", cases)
    before = whole(TEXT)
    for (at, _, pattern), (text, undone) in zip(cases, results, strict=True):
        assert undone == TEXT
        assert text.startswith("---\nlevel: 2\n---\n# Night\n\n")
        after = whole(text)
        assert len(after) == len(before) + ("secret" not in pattern), (at, text)
        assert not any("Hidden" in str(each) or "Plain" in str(each) for each in after)
        if pattern.startswith("¶"):
            assert set(before) <= set(after), (at, text)


@pytest.mark.parametrize(
    ("selected", "button", "written"),
    [
        ("Plain words", "Read aloud", "\n\n> Plain words\n\n, `rest`"),
        ("Plain words", "Scene", "\n\n## Plain words\n\n"),
        ("words", "Link", "Plain [[words]], "),
        (
            "Halt, who\n> goes there?",
            "Secret",
            "Gate\n\n> [!secret]\n> Halt, who\n> goes there?\n\n",
        ),
        ("Hidden too", "Read aloud", "[!secret]\n> Hidden\n>\n\n> Hidden too\n\nPlain"),
        ("Halt, ", "Secret", "Gate\n\n>  who\n> goes there?\n\n> [!secret]\n> Halt,\n\n"),
        ("Rat", "Thread", "fight\n```\n\n- [ ] A loose end\n\n"),
        ("Night", "Scene", "# Night\n\n## A scene\n\n## Gate"),
    ],
)
def test_a_selection_is_wrapped_and_ctrl_z_takes_that_back(editor, page, selected, button, written):
    editor.fill(TEXT)
    start = TEXT.index(selected)
    editor.evaluate("(it, span) => it.setSelectionRange(...span)", [start, start + len(selected)])
    page.get_by_role("button", name=button).click()
    assert written in editor.input_value()
    page.keyboard.press("Control+z")
    expect(editor).to_have_value(TEXT)


def test_buttons_in_a_row_do_not_nest_and_prose_stays_out_of_the_quotation(editor, page):
    editor.fill("# Night")
    for name in ("Scene", "Secret", "Read aloud"):
        page.get_by_role("button", name=name).click()
    page.keyboard.type("One\nTwo\n\nMine")
    assert editor.input_value().strip() == (
        "# Night\n\n## A scene\n\n> [!secret]\n> For your eyes only\n\n> One\n> Two\n\nMine"
    )


def test_two_brackets_offer_names(game, editor, page):
    vault(game, {"Town/Tavern.md": "a", "Mine/Tavern.md": "b"})
    editor.fill("# Night\n## Tar Pit\n")
    page.keyboard.type("See [[ta")
    options = page.locator("#offered [role=option]")
    expect(options).to_have_text(["Tar PitHeading", "TackHero", "TavernMine", "TavernTown"])
    assert serious_faults(page) == []
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#offered")).to_be_hidden()
    assert editor.input_value().endswith("See [[Town/Tavern|Tavern]]")
