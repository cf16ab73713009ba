"""Tries an installed `companion` away from the checkout: `python -m tests.installed PROGRAM`."""

import json
import re
import sys
import tempfile

from tests.installation import Installation

PAGES = ["/", "/c/1/", "/c/1/rules/", "/c/1/party/new/", "/games/scoundrel/", "/games/delve/"]


def main(program):
    with tempfile.TemporaryDirectory() as folder:
        app = Installation(folder, [program], cwd=folder).start()
        try:
            assert app.request("/campaigns/example/", {}).status == 302
            assert app.play("fight")["round"] == 1
            forecast = ("forecast", "--fights", 2, "--json")
            app.play("add Silverfish")
            assert json.loads(app.call(*forecast).stdout)["fights"] == 2
            assets = set()
            for page in PAGES:
                reply = app.request(page)
                assert reply.status == 200, page
                assets |= set(re.findall(r'"(/(?:static|bundles)/[^"]+)"', reply.text))
            for asset in ["/roster.csv", *assets]:
                assert app.request(asset).status == 200, asset
        finally:
            app.stop()
    print(f"The installed program served {len(PAGES)} pages and {len(assets)} static files.")


if __name__ == "__main__":
    main(sys.argv[1])
