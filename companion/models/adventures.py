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


class Adventure(fields.CampaignRow):
    title = models.CharField(max_length=limits.LINE)
    pictures = models.JSONField(default=dict, blank=True, validators=[check_pictures])
    text = models.CharField(max_length=limits.ADVENTURE, blank=True)  # Markdown, as it was given

    class Meta:
        constraints = [fields.unique("adventures_differ_in_title", "campaign", "title")]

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
