from functools import cached_property

from django.db import models

from .rules import saves
from .rules.dungeons import DUNGEONS, FIRST
from .rules.game import Game

HOST, GUEST = 0, 1  # the seats. The computer sits where a guest would
SIDES = ("host", "guest")  # the same, in addresses


class Mode(models.TextChoices):
    EASY = "easy", "Against the computer, easy"
    HARD = "hard", "Against the computer, hard"
    LAPTOP = "laptop", "Two at this screen"
    DEVICES = "devices", "Two devices"


AGAINST_COMPUTER = (Mode.EASY, Mode.HARD)


class Match(models.Model):
    """A saved game, and who plays it how."""

    owner = models.CharField(max_length=40, db_index=True)
    ticket = models.CharField(max_length=64, blank=True)  # of the form that started it
    mode = models.CharField(max_length=10, choices=Mode)
    dungeon = models.CharField(max_length=20, default=FIRST)
    names = models.JSONField()  # by seat
    memory_aid = models.BooleanField(default=False)
    lessons = models.JSONField(default=list)  # the names of those still to be taught
    state = models.JSONField()
    earlier = models.JSONField(default=list)  # the states that a take-back returns to
    version = models.PositiveIntegerField(default=0)
    covered = models.BooleanField(default=False)  # the hand-over screen is up
    invitation = models.CharField(max_length=64, blank=True)  # blank once accepted
    guest = models.CharField(max_length=64, blank=True)  # the key of the device that accepted
    former_guests = models.JSONField(default=list)  # devices shut out by a new invitation
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    summary = models.CharField(max_length=100)  # spares the lobby loading every game
    played_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-played_at"]

    @cached_property
    def game(self) -> Game:
        return saves.load(self.state)

    @property
    def shares_screen(self) -> bool:
        return self.mode == Mode.LAPTOP

    @property
    def on_two_devices(self) -> bool:
        return self.mode == Mode.DEVICES

    @property
    def dungeon_name(self) -> str:
        return DUNGEONS[self.dungeon].name

    @property
    def against_computer(self) -> bool:
        return self.mode in AGAINST_COMPUTER

    @property
    def computer_to_move(self) -> bool:
        return self.against_computer and self.game.seat == GUEST and not self.game.ending

    def seat_for(self, side: str) -> int:
        """A shared screen speaks for whoever's turn it is."""
        return self.game.seat if self.shares_screen else SIDES.index(side)
