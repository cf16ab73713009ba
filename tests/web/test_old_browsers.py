"""The display and phones use nothing that Chromium 87 or iOS 15 lacks."""

import re

from companion import STATIC
from companion.web.views.bundles import BUNDLES

TOO_NEW = {
    "js": r"AbortSignal\.|requestSubmit|reportError|\.at\(|findLast|hasOwn\(|structuredClone"
    r"|popover|:has\(|:is\(|:not\([^)]*,",
    "css": r"color-mix|:has\(|:is\(|:where\(|@container|@layer|[ ;{](translate|rotate|scale):"
    r"|[ ;{]aspect-ratio:|(?<!vh;)(?<!vh;\n ) (min-)?height: \d+dvh|(?<!no-repeat;)(?<!;\n ) mask:",
}


def test_their_scripts_and_styles_are_old_enough(game, client):
    pages = ("display/", f"phone/{game.who('Tack').pk}/")
    html = "".join(client.get(game.url(page)).text for page in pages)
    for name in re.findall(r'/bundles/([^"]+)', html):
        html += "".join(f'"/static/{path}"' for path in BUNDLES[name])
    files = set(re.findall(r'/static/((js|css)/[^"?]+)', html))
    assert {("js/send.js", "js"), ("css/app.css", "css")} <= files
    for path, kind in files:
        assert not re.search(TOO_NEW[kind], (STATIC / path).read_text(encoding="utf-8")), path
