import re

from companion.commands import COMMANDS
from companion.commands.table import RULE_NAMES
from companion.exchange.json_format import SECTIONS
from tests.installation import ROOT


def mentioned(page):
    return set(re.findall(r"`([\w-]+)`", (ROOT / "docs" / page).read_text(encoding="utf-8")))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_the_manual_stays_short():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in pages) <= 11_000


def test_every_command_rule_and_part_of_an_export_is_documented():
    assert set(COMMANDS) <= mentioned("commands.md")
    assert set(RULE_NAMES) <= mentioned("rules.md")
    assert set(SECTIONS) <= mentioned("dev/formats.md")


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
        for target, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8")):
            assert anchor in anchors(page.parent / target if target else page), page.name


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for page in ROOT.glob("docs/**/*.md"):
        assert f"]({page.relative_to(ROOT).as_posix()})" in readme
