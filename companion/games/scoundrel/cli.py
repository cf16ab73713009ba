"""`companion scoundrel solve FILE` and `companion scoundrel coach FILE`."""

from argparse import SUPPRESS, ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    """Add the arguments, and set `run` to the function that takes them."""
    commands = parser.add_subparsers(required=True, metavar="{solve,coach}")
    for name, run, summary in (
        ("solve", solve, "say whether each deal can be won with its order known, and how"),
        ("coach", coach, "let the coach play each deal, seeing only what a player sees"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument(
            "file", metavar="FILE", help="a deal a line: 44 cards, top first (- for standard input)"
        )
        command.add_argument(
            "--variant",
            choices=("standard", "original", "strongest"),
            default="standard",
            help="the weapon rule (default: standard)",
        )
        command.add_argument("--data-dir", default=SUPPRESS, help=SUPPRESS)
        command.set_defaults(run=run)


# The imports are inside, so that the app's other commands do not pay for them.
def solve(arguments: Namespace) -> None:
    from companion.games.scoundrel import deal_files, solver

    for game in deal_files.games(arguments.file, arguments.variant):
        verdict, line = solver.solve(game)
        print(verdict.value, *line, flush=True)


def coach(arguments: Namespace) -> None:
    from companion.games.scoundrel import deal_files
    from companion.games.scoundrel.coach.advice import play_out

    for game in deal_files.games(arguments.file, arguments.variant):
        end, moves = play_out(game)
        print("won" if end.won else "lost", *moves, flush=True)
