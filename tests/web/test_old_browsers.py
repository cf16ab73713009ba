"""No page uses what the oldest browsers that the docs promise for it lack."""

import re

from companion import STATIC
from companion.web.views.bundles import BUNDLES
from tests.old_browsers import (
    NEW_ARGUMENTS,
    NEW_SYNTAX,
    NEWER_THAN_PLAYERS,
    NEWER_THAN_THE_GMS,
    uses_of,
)

TOO_NEW = {
    "js": "|".join([uses_of(NEWER_THAN_PLAYERS), NEW_ARGUMENTS, NEW_SYNTAX]),
    "css": r"color-mix|:has\(|:is\(|:where\(|@container|@layer|[ ;{](translate|rotate|scale):"
    r"|[ ;{]aspect-ratio:|(?<!vh;)(?<!vh;\n ) (min-)?height: \d+dvh|(?<!no-repeat;)(?<!;\n ) mask:",
}


def too_new(pattern, path):
    """A line may say in a comment what older browsers do without it."""
    text = re.sub(r".*/\* older browsers .*", "", path.read_text(encoding="utf-8"))
    return [found[0] for found in re.finditer(pattern, text)]


def test_players_scripts_and_styles_are_old_enough(game, client):
    phone = f"phone/{game.who('Tack').pk}/"
    pages = ("display/", "shown/", phone, f"{phone}sheet/", f"{phone}story/")
    html = "".join(client.get(game.url(page)).text for page in pages)
    for name in re.findall(r'/bundles/([^"]+)', html):
        html += "".join(f'"/static/{path}"' for path in BUNDLES[name])
    files = {STATIC / path for path in re.findall(r'/static/((?:js|css)/[^"?]+)', html)}
    assert {"send.js", "drafts.js", "app.css"} <= {path.name for path in files}
    for path in (*files, *STATIC.glob("delve/*.js"), *STATIC.glob("delve/*.css")):
        assert too_new(TOO_NEW[path.suffix[1:]], path) == [], path.name


def test_every_script_is_old_enough_for_the_gms_browsers():
    scripts = [path for path in STATIC.rglob("*.js") if "vendor" not in path.parts]
    assert "keys.js" in {path.name for path in scripts}
    for path in scripts:
        assert too_new(uses_of(NEWER_THAN_THE_GMS), path) == [], path.name
