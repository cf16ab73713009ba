"""Chromium, for the tests that need a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # Imitating one only costs time.
# No test reads pixels. Under `-n0` pages are painted whole, for whoever wants a screenshot.
NO_PAINT = "--force-gpu-mem-available-mb=1"
SCAN = Path(__file__).with_name("axe.js").read_text(encoding="utf-8")
MISSING = (
    "No Chromium found. Install it (apt install chromium-headless-shell, or "
    ".venv/bin/playwright install chromium), or name one in COMPANION_CHROMIUM."
)


def launch(playwright, names=NAMES, flags=()):
    """A headless Chromium, or None where there is none."""
    own = playwright.chromium.executable_path
    found = [os.environ.get("COMPANION_CHROMIUM"), *map(shutil.which, names), own]
    path = next((path for path in found if path and Path(path).exists()), None)
    return path and playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def chromium(worker_id):
    flags = NO_GPU if worker_id == "master" else [*NO_GPU, NO_PAINT]
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        # The headless shell has no toolbar to build, so it opens a page for half the work.
        browser = launch(playwright, ["chromium-headless-shell", *NAMES], flags)
        if not browser:
            (pytest.fail if os.environ.get("COMPANION_NEEDS_BROWSER") else pytest.skip)(MISSING)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens a page with cookies of its own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(device=LAPTOP):
        contexts.append(chromium.new_context(**device, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


def serious_faults(page):
    """What axe finds serious or critical on the page, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(SCAN)
