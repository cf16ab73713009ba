"""The command line's words and flags."""

from argparse import SUPPRESS, ArgumentParser
from typing import NoReturn

from companion.errors import Refused
from companion.games.scoundrel import cli as scoundrel

PORT = 8052


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refused(f"{self.prog}: {message}. See {self.prog} --help.")


def parser() -> Parser:
    main = Parser(prog="companion", description="A GM’s screen for Deck of Adventures.")
    _add_data_dir(main)
    main.add_argument("--port", type=int, default=PORT, help=f"default {PORT}; 0 picks a free one")
    main.add_argument("--no-browser", action="store_true", help="do not open a browser")
    main.add_argument("--lan", action="store_true", help="let players on this network in")
    main.add_argument("--host", metavar="ADDRESS", help="where --lan listens (default: everywhere)")
    main.set_defaults(handler="serve.serve")
    commands = main.add_subparsers(title="commands (with none, the app is served)", metavar="")

    def add(name: str, handler: str, does: str, campaign: str = "") -> ArgumentParser:
        command = commands.add_parser(name, help=does, description=does)
        command.set_defaults(handler=handler)
        _add_data_dir(command)
        if campaign:
            command.add_argument("--campaign", metavar="NAME", help=campaign)
        return command

    which = "needed when there are several"
    run = add("run", "campaigns.run", "play a file of typed commands", which)
    run.add_argument("file", metavar="FILE", help="- for standard input")
    run.add_argument("--json", action="store_true", help="print only the final table")
    run.add_argument("--seed", type=int, metavar="N", help="fix the app’s own deals")

    where = "where it goes, or the name of a campaign’s copy"
    what = "bring in an adventure, a roster, a campaign or a hero"
    bring = add("import", "campaigns.import_file", what, where)
    bring.add_argument("file", metavar="FILE", help="a file or folder; - for standard input")
    bring.add_argument("--update", action="store_true", help="let a roster change names that exist")
    bring.add_argument(
        "--overwrite", action="store_true", help="let a roster or notes replace the app’s edits"
    )
    bring.add_argument("--dry-run", action="store_true", help="only say what would change")
    bring.add_argument("--name", default="", help="another name for an imported hero")

    export = add("export", "campaigns.export", "print a campaign as JSON", which)
    export.add_argument("file", metavar="FILE", nargs="?", help="default: standard output")
    only = export.add_mutually_exclusive_group()
    only.add_argument(
        "--adventure", metavar="TITLE", help="only this note; FILE.zip is a pack of it"
    )
    only.add_argument("--enemy", metavar="NAME", help="a pack of this enemy, as FILE.zip")
    only.add_argument("--hero", metavar="NAME", help="only this hero; FILE.html is a keepsake")
    only.add_argument(
        "--roster", action="store_true", help="heroes and bestiary: CSV, or FILE.xlsx"
    )

    forecast = add("forecast", "forecast.forecast", "say how a fight is likely to go", which)
    forecast.add_argument("encounter", metavar="ENCOUNTER", nargs="?", help="default: the table")
    forecast.add_argument("--fights", type=int, default=1000, metavar="N", help="default 1000")
    forecast.add_argument("--seed", type=int, metavar="N", help="fix the cards")
    forecast.add_argument("--tactics", choices=["smart", "plain"], default="smart")
    forecast.add_argument("--rested", action="store_true", help="the heroes rest first")
    ratings = ["trivial", "easy", "fair", "hard", "deadly"]
    does = "find line-ups that have this rating"
    forecast.add_argument("--tune", type=str.lower, choices=ratings, metavar="RATING", help=does)
    does = "with --tune: and last about so long"
    forecast.add_argument("--rounds", type=int, choices=range(1, 21), metavar="N", help=does)
    shown = forecast.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print the figures as JSON")
    shown.add_argument("--sample", action="store_true", help="print one fight’s journal instead")

    backup = add("backup", "backups.backup", "copy all the data, and print where to")
    backup.add_argument("file", metavar="FILE", nargs="?", help="default: the backups folder")
    restore = add("restore", "backups.restore", "put a backup in place of all the data")
    restore.add_argument("file", metavar="FILE")

    scoundrel.configure(commands.add_parser("scoundrel", help="solve or coach Scoundrel deals"))
    return main


def _add_data_dir(command: ArgumentParser) -> None:
    # With no default, the flag works before the command's name as well as after it.
    does = "default: COMPANION_DATA_DIR, or your own data folder"
    command.add_argument("--data-dir", metavar="DIR", default=SUPPRESS, help=does)
