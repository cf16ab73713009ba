"""Tries an installed `companion` away from the checkout: `python -m tests.installed PROGRAM`."""

import json
import re
import sys
import tempfile

from tests.installation import Installation

PAGES = ["/", "/c/1/", "/c/1/rules/", "/c/1/party/new/", "/games/scoundrel/", "/games/delve/"]


def serves_the_example(app):
    """Returns how many static files its pages have."""
    app.start()
    try:
        assert app.request("/campaigns/example/", {}).status == 302
        assert app.play("fight", "add Silverfish")["round"] == 1
        assert json.loads(app.call("forecast", "--fights", 2, "--json").stdout)["fights"] == 2
        assets = set()
        for page in PAGES:
            reply = app.request(page)
            assert reply.status == 200, page
            assets |= set(re.findall(r'"(/(?:static|bundles)/[^"]+)"', reply.text))
        for asset in ["/roster.csv", *assets]:
            assert app.request(asset).status == 200, asset
    finally:
        app.stop()
    return len(assets)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        files = serves_the_example(Installation(folder, [sys.argv[1]], cwd=folder))
    print(f"The installed program served {len(PAGES)} pages and {files} static files.")
