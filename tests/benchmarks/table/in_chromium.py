"""What the GM feels: from a key to the painted frame, and from an address to a usable screen."""

from playwright.sync_api import sync_playwright

from tests.benchmarks.table.fights import moves
from tests.browser.fixtures import LAPTOP, launch

KEYS = {"next turn": "n", "undo": "u", "a draw": "Enter"}
# From the key event's own time stamp to the first task after the frame that shows the reply.
STOPWATCH = """() => { window.lap = new Promise((done) => {
    let pressed;
    const start = (event) => (pressed = event.timeStamp);
    addEventListener("keydown", start, { once: true, capture: true });
    document.addEventListener("app:shown", () => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() - pressed);
        port2.postMessage(0);
    }), { once: true });
}) }"""
# Painted, with every script run.
USABLE = """() => new Promise((done) => new PerformanceObserver((seen) => {
    const [paint] = seen.getEntriesByName("first-contentful-paint");
    const [load] = performance.getEntriesByType("navigation");
    if (paint) done(Math.max(paint.startTime, load.domContentLoadedEventEnd));
}).observe({ type: "paint", buffered: true }))"""


def measure(apps, laps, loads):
    """For each app, milliseconds by move and for loads with an empty cache. They take turns."""
    times = [{} for _ in apps]
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for _ in range(loads):
            for app, found in zip(apps, times, strict=True):
                found.setdefault("load", []).append(_load(browser, app))
        pages = [browser.new_page(**LAPTOP) for _ in apps]
        for app, page in zip(apps, pages, strict=True):
            page.goto(app.url("/c/1/"))
            page.evaluate("document.querySelector('#scene-fold')?.setAttribute('open', '')")
        for lap in range(laps):
            for page, found in zip(pages, times, strict=True):
                for name, line in moves(lap):
                    found.setdefault(name, []).append(_press(page, name, line))
                while page.locator("#step").count():
                    _press(page, "", "skip")
    return times


def _load(browser, app):
    with browser.new_context(**LAPTOP) as context:
        page = context.new_page()
        page.wait_for_timeout(500)  # for the new tab's own process to start
        page.goto(app.url("/c/1/"))
        return page.evaluate(USABLE)


def _press(page, name, line):
    if name in KEYS:
        page.keyboard.press("Escape")
    else:
        page.fill("#line", line)
    page.evaluate(STOPWATCH)
    page.wait_for_timeout(100)
    page.keyboard.press(KEYS.get(name, "Enter"))
    return page.evaluate("window.lap")
