"""The app's own bookkeeping. None of it is undone or exported."""

from django.db import models

from companion.models import fields


class UndoEntry(fields.CampaignRow):
    """One undo: the rows that an action changed, before and after."""

    label = models.TextField()
    changes = models.TextField()
    schema = models.CharField(max_length=16)  # the shape of the tables that `changes` fits
    undone = models.BooleanField(default=False)

    class Meta:
        db_table = "companion_action"
        indexes = [models.Index(fields=["campaign", "undone", "id"], name="undo_and_redo")]


class Receipt(models.Model):
    """A request that has been carried out, so that its repeat is not."""

    key = models.CharField(max_length=64, unique=True)


class Revocation(models.Model):
    """One withdrawal of a link. Keys are made from the count of these, and are stored nowhere.

    Plain numbers, not foreign keys: undo or a restore can take a hero away and bring them back.
    """

    campaign_id = models.IntegerField()
    hero_id = models.IntegerField()  # 0 for the table display, and -1 for all guests
