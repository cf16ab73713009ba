"""The one exception that users are meant to see."""


class Refused(Exception):
    """Something asked for cannot be done. The message says why, in a plain sentence."""
