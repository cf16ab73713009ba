"""The accessibility scan, which every other test expects to find nothing, can find something."""

from tests.browser.fixtures import serious_faults

FAULTY = """<!DOCTYPE html><html lang="en"><title>Faulty</title>
<style>[data-bs-theme=light] .by-day, [data-bs-theme=dark] .by-night { color: #eee }</style>
<button></button><p class="by-day">Pale</p><p class="by-night">Pale</p><h3></h3>"""


def test_serious_faults_are_found_in_each_theme_and_slight_ones_are_not(page):
    page.set_content(FAULTY)
    assert serious_faults(page) == [
        "light: button-name: <button></button>",
        'light: color-contrast: <p class="by-day">Pale</p>',
        'dark: color-contrast: <p class="by-night">Pale</p>',
    ]
