"""The exceptions that users are meant to see."""


class Refused(Exception):
    """Something asked for cannot be done. The message says why, in a plain sentence."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.reason = message  # as it was given, where str() would make a plain string of it
        self.field = field  # the form field at fault, if it is one


class RefusedLine(Refused):
    """A text is refused for one of its lines, which an editor can point to."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line, self.reason = line, reason


class Blocked(Refused):
    """The rules forbid it, and the GM may do it anyway by adding `force`."""


class Runaway(Refused):
    """One action has set off more than the limit."""
