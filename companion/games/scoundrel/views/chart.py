"""The coach's commentary, as the templates draw it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.games.scoundrel.coach.commentary import Kind, Note, cause
from companion.games.scoundrel.words import percent

WIDTH, HEIGHT = 300, 100  # of the plot, as in parts/chart.html
LISTED = 4  # moments named under the chart


class Moment(NamedTuple):
    step: int  # the moves made before it
    kind: Kind
    size: float
    before: str
    after: str
    x: int
    y: int


def chart(notes: Sequence[Note], step: int | None = None) -> dict[str, Any]:
    """For a game of at least one move. A cursor stands where `step` moves had been made."""

    def x(moves: float) -> int:
        return round(WIDTH * moves / len(notes))

    def y(chance: float) -> int:
        return round(HEIGHT * (1 - chance))

    # A move that turns up cards has a point of its own halfway, before they are seen.
    points = [(0, y(notes[0].advice.chance))]
    moments = []
    for i, note in enumerate(notes):
        moved = x(i + 0.5 if note.dealt else i + 1)
        points += [(moved, y(note.left)), (x(i + 1), y(note.then))]
        for kind, before, after in note.changes():
            across = moved if kind is Kind.MISTAKE else x(i + 1)
            size = abs(after - before)
            moments.append(Moment(i, kind, size, percent(before), percent(after), across, y(after)))
    largest = sorted(moments, key=lambda moment: -moment.size)[:LISTED]
    return {
        "points": " ".join(f"{across},{down}" for across, down in points),
        "moments": moments,
        "largest": [moment for moment in moments if moment in largest],
        "cursor": None if step is None else x(step),
        "moves": len(notes),
        "first": percent(notes[0].advice.chance),
        "last": percent(notes[-1].then),
        "mistakes": sum(moment.kind is Kind.MISTAKE for moment in moments),
        "cause": cause(notes),
    }
