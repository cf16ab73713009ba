"""Heroes that players have made, and that are not yet in the party."""

from django.db import models

from companion import limits
from companion.models import fields


class Applicant(fields.CampaignRow):
    """It is kept once accepted, so that its maker's phone can find the hero. Heroes are named by
    plain ids, which are never given out twice. It is in no export."""

    maker = models.CharField(max_length=limits.NAME)  # a guest, or the player of `follows`
    choices = models.JSONField(default=dict)
    portrait = fields.picture()
    follows = models.IntegerField(default=0)
    sendings = fields.number(limits.SENDINGS)
    declined = models.BooleanField(default=False)
    hero = models.IntegerField(default=0)  # once accepted

    class Meta:
        constraints = [fields.unique("a_maker_has_one_applicant", "campaign", "maker")]

    def __str__(self) -> str:
        return str(self.choices["name"])

    @property
    def is_waiting(self) -> bool:
        return not (self.declined or self.hero)
