"""The `companion` command."""

import argparse

from companion.games.scoundrel import cli as scoundrel


def main() -> int:
    parser = argparse.ArgumentParser(prog="companion")
    commands = parser.add_subparsers(required=True)
    scoundrel.configure(commands.add_parser("scoundrel"))
    arguments = parser.parse_args()
    arguments.run(arguments)
    return 0
