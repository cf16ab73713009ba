"""A player's scores and streaks, kept apart by variant."""

from dataclasses import dataclass

from companion.games.scoundrel.models import Result, SavedGame
from companion.games.scoundrel.rules import Variant


@dataclass
class Record:
    variant: Variant
    played: int = 0
    won: int = 0
    unassisted: int = 0  # wins without help
    best: int | None = None  # the best score without help
    streak: int = 0
    best_streak: int = 0

    def add(self, won: bool, assisted: bool, score: int) -> None:
        """An assisted game ends a streak; otherwise undoing a loss would keep one alive."""
        clean = won and not assisted
        self.played += 1
        self.won += won
        self.unassisted += clean
        self.streak = self.streak + 1 if clean else 0
        self.best_streak = max(self.best_streak, self.streak)
        if not assisted and (self.best is None or score > self.best):
            self.best = score


def records(owner: str) -> list[Record]:
    kept = {variant.value: Record(variant) for variant in Variant}
    oldest_first = SavedGame.objects.filter(owner=owner).reverse()
    rows = oldest_first.values_list("variant", "result", "assisted", "score")
    for variant, result, assisted, score in rows:
        if score is not None:
            kept[variant].add(result == Result.WON, assisted, score)
    return list(kept.values())
