"""Adventures, their pictures, and what players were shown. No action loads these unasked."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import models
from django.utils import timezone

from companion import limits
from companion.models import fields


def check_pictures(pictures: Any) -> None:
    keys = pictures.values() if isinstance(pictures, dict) else [None]
    if not all(isinstance(key, str) and re.fullmatch(r"[\w-]+", key, re.ASCII) for key in keys):
        raise ValidationError("This must give a picture’s key for each file name.")


def check_stamps(stamps: Any) -> None:
    if not isinstance(stamps, dict) or not all(isinstance(each, str) for each in stamps.values()):
        raise ValidationError("This must give a text for each file name.")


def check_clashes(clashes: Any) -> None:
    if not isinstance(clashes, dict) or not all(type(each) is bool for each in clashes.values()):
        raise ValidationError("This must give true or false for each name.")


def check_added(lines: Any) -> None:
    def is_sound(line: Any) -> bool:
        texts = isinstance(line, dict) and all(type(each) is str for each in line.values())
        return texts and line.keys() == {"date", "anchor", "text"}

    if not isinstance(lines, list) or not all(map(is_sound, lines)):
        raise ValidationError("Each of these must have a date, an anchor and a text.")


class Adventure(fields.CampaignRow):
    """A note. Any can be played."""

    title = models.CharField(max_length=limits.LINE)
    pictures = models.JSONField(default=dict, blank=True, validators=[check_pictures])
    text = models.CharField(max_length=limits.ADVENTURE, blank=True)  # Markdown, as it was given

    headed = models.BooleanField(default=True)  # a first heading with one `#` is its title
    aliases = models.JSONField(default=list, blank=True, validators=[fields.check_names])
    path = fields.line(limits.PATH)  # in the folder or zip that it came from
    folder = fields.line(4 * limits.PATH)  # on this computer, so it is not exported
    # What its files were when they were last read, to tell what has changed there, and what here.
    digest = fields.line(limits.NAME)
    stamps = models.JSONField(default=dict, blank=True, validators=[check_stamps])
    theirs = fields.line(limits.ADVENTURE)  # the file's text, while the GM has yet to choose
    # Enemies that its preparation would replace, each with whether the GM has kept their own.
    clashes = models.JSONField(default=dict, blank=True, validators=[check_clashes])
    added = models.JSONField(default=list, blank=True, validators=[check_added])  # at the table

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "path"], condition=~models.Q(path=""), name="one_note_a_path"
            )
        ]
        # So that listing the notes reads none of their texts.
        indexes = [
            models.Index(
                fields=["campaign", "path", "title", "aliases", "folder"], name="note_names"
            )
        ]

    def __str__(self) -> str:
        return self.title


class Heading(fields.CampaignRow):
    """An adventure's outline, so that finding a place in it needs no parsing."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.LINE)
    anchor = models.CharField(max_length=2 * limits.LINE)  # unique in its adventure
    line = fields.number(limits.ADVENTURE)  # from 0
    is_scene = models.BooleanField(default=False)
    played = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "adventure"], name="headings_of_a_note"),
            models.Index(fields=["campaign", "anchor"], name="headings_by_anchor"),
        ]

    def __str__(self) -> str:
        return self.name


class UsedButton(fields.CampaignRow):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="+")
    key = models.CharField(max_length=limits.NAME)


class Picture(fields.CampaignRow):
    """Named by a digest and never changed, so rows refer to its key and undo holds no bytes."""

    key = models.CharField(max_length=limits.NAME, validators=[validate_slug])
    name = fields.line()  # of the file that it came from
    data = models.BinaryField()  # WebP

    class Meta:
        constraints = [fields.unique("a_picture_is_kept_once", "campaign", "key")]


class Showing(fields.CampaignRow):
    """Words or a picture that players were shown. None of it is secret."""

    at = models.DateTimeField(default=timezone.now)
    scene = fields.line()
    text = fields.line(limits.TEXT)  # plain; for a picture, its description
    picture = fields.picture()


class Bookmark(fields.CampaignRow):
    """Where the table is in its adventures, and what its display shows."""

    adventure = models.ForeignKey(
        Adventure, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    scene = models.ForeignKey(Heading, models.SET_NULL, null=True, blank=True, related_name="+")
    left = models.BooleanField(default=False)  # the table has gone on to a scene of its own
    shown = models.ForeignKey(Showing, models.SET_NULL, null=True, blank=True, related_name="+")
    version = models.BigIntegerField(default=0)  # the campaign's, when any of this last changed

    class Meta:
        constraints = [fields.unique("one_bookmark_a_campaign", "campaign")]
