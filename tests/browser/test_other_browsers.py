"""The main flows in Firefox and WebKit, by WebDriver: Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import FIGHT

pytestmark = [
    pytest.mark.browser,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's, about itself
]


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    needed = os.environ.get("COMPANION_NEEDS_BROWSER")
    return (pytest.fail if needed else pytest.skip)(f"No {names[0]} found on the PATH.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    def __init__(self, driver, url):
        driver.switch_to.new_window("window")
        self.driver, self.handle = driver, driver.current_window_handle
        driver.get(url)
        driver.execute_script(
            "window.faults = []; for (const kind of ['error', 'unhandledrejection'])"
            " addEventListener(kind, (event) => faults.push(`${event.message ?? event.reason}`))"
        )

    def until(self, selector, holds):
        self.driver.switch_to.window(self.handle)
        wait = WebDriverWait(self.driver, 30, 0.1, [StaleElementReferenceException])
        try:
            wait.until(lambda driver: holds(driver.find_element("css selector", selector)))
        except TimeoutException:
            pytest.fail(f"{selector}, in: {self.driver.find_element('tag name', 'body').text}")

    def shows(self, text, selector="body"):
        self.until(selector, lambda element: text in element.get_property("textContent"))

    def enter(self, field, text):
        self.until(field, lambda element: element.is_displayed())
        self.driver.find_element("css selector", field).send_keys(text, Keys.ENTER)

    def type(self, *lines):
        for line in lines:
            self.enter("#line", line)
            self.until("#line", lambda element: not element.get_property("value"))

    def faults(self):
        self.driver.switch_to.window(self.handle)
        return self.driver.execute_script("return faults")  # an error if it has reloaded


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_draw_a_hit_and_an_undo_reach_a_phone_and_the_display(browser, app):
    with browser() as driver:
        app.play(*FIGHT[:2])
        app.start()
        paths = ("/c/1/", "/c/1/phone/1/", "/c/1/display/")
        gm, phone, display = (Window(driver, app.url(path)) for path in paths)

        phone.shows("Tack: Call It")
        phone.enter("#cards", "9h")
        gm.shows("Tack’s turn", "#now")
        display.shows("Tack’s turn")

        gm.type("hurt Quill 9s 9d 9c 9h")
        display.shows("Unfolding")
        gm.type("undo")
        display.until("body", lambda body: "Unfolding" not in body.get_property("textContent"))

        gm.type("check Tack grit vs 2c")
        phone.shows("Grit")
        gm.type("ok")
        assert [window.faults() for window in (gm, phone, display)] == [[], [], []]
    state = app.play()
    assert (state["characters"]["Quill"]["status"], state["pool"]) == ("active", ["9H"])
