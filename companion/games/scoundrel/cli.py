"""`companion scoundrel ...`"""

from argparse import ArgumentParser


def configure(parser: ArgumentParser) -> None:
    """Add the arguments, and set `run` to the function that takes them."""
