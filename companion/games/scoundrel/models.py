"""A saved game is its deal and its moves. Every position is replayed from those."""

from django.db import models
from django.urls import reverse

from companion.cards import parse_cards
from companion.games.scoundrel.rules import Game, Move, Variant


class Result(models.TextChoices):
    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up", "Gave up"


class Help(models.TextChoices):
    COACH = "coach"
    SOLVER = "solver"


class SavedGame(models.Model):
    owner = models.CharField(max_length=40)
    # Names the request that started the game, so that sending it twice starts one.
    ticket = models.CharField(max_length=64)
    cards = models.TextField()
    number = models.PositiveIntegerField(null=True)  # none for a typed deal
    daily = models.BooleanField(default=False)
    winnable_only = models.BooleanField(default=False)
    variant = models.CharField(max_length=12)
    moves = models.TextField(default="")
    version = models.PositiveIntegerField(default=0)  # rises with each change, undo included
    assisted = models.BooleanField(default=False)
    asked = models.CharField(max_length=8, choices=Help, default="")  # about this position
    # Once a player goes back to win a lost game: the solver's moves from the top of the deal, and
    # how many of them were made before the first that it shows.
    winning_moves = models.TextField(default="")
    winning_from = models.PositiveSmallIntegerField(default=0)
    result = models.CharField(max_length=12, choices=Result, default=Result.UNFINISHED)
    score = models.IntegerField(null=True)
    played = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-played", "-id"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "ticket"], name="scoundrel_one_game_a_ticket")
        ]

    def get_absolute_url(self) -> str:
        return reverse("scoundrel:game", args=[self.pk])

    @property
    def title(self) -> str:
        if self.number is None:
            return "Typed deal"
        return f"{'Daily deal' if self.daily else 'Deal'} {self.number}"

    @property
    def finished(self) -> bool:
        return self.result != Result.UNFINISHED

    @property
    def defeated(self) -> bool:
        return self.result in (Result.LOST, Result.GAVE_UP)

    @property
    def reviewable(self) -> bool:
        return self.finished and bool(self.moves)

    @property
    def winning_move(self) -> Move | None:
        """The solver's next move, for as long as the player keeps to its line."""
        made, winning = self.moves.split(), self.winning_moves.split()
        on_line = self.winning_from <= len(made) < len(winning) and made == winning[: len(made)]
        return Move.parse(winning[len(made)]) if on_line else None

    @property
    def line(self) -> list[Move]:
        return [Move.parse(word) for word in self.moves.split()]

    def positions(self) -> list[Game]:
        return Game.deal(parse_cards(self.cards), Variant(self.variant)).replay(self.line)

    def position(self) -> Game:
        return self.positions()[-1]
