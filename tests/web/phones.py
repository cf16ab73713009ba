"""A player's phone, without a browser. The `phone` fixture makes one."""

import html
import re

from django.utils.html import strip_tags


class Phone:
    def __init__(self, game, browser, hero):
        self.browser, self.url = browser, game.url(f"phone/{game.who(hero).pk}/")
        self.display = game.url("display/")

    def do(self, line, **more):
        form = {"line": line, **more}
        return self.browser.post(self.url + "do/", form, headers={"HX-Request": "true"})

    def live(self):
        return self.browser.get(self.url, {"version": ""}).text

    def everything(self):
        pages = [self.url, self.display]
        urls = [*pages, *(f"{page}?version=" for page in pages)]
        return "".join(self.browser.get(url).text for url in urls)


def offers(player):
    """For each move that a phone offers, the line that its first button sends."""
    found = {}
    for name, form in re.findall(r'(?s)class="offer" .*?<b>(.*?)</b>(.*?)</form>', player.live()):
        found[html.unescape(name)] = " ".join(re.findall(r'name="line" value="(.*?)"', form)[:2])
    return found


def words(page):
    """A page's text, on one line."""
    return " ".join(html.unescape(strip_tags(page)).split())
