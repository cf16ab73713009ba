"""Powers and rules in words."""

from typing import Any

from django import template

from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import BestiaryEntry, Character
from companion.rules.powers import english
from companion.web.presenters import power_lists

register = template.Library()
register.filter("rule_in_words", english.describe)
register.filter("terms_in_words", english.describe_terms)


@register.simple_tag
def power_list(table: Table, owner: Character | BestiaryEntry) -> dict[str, Any]:
    return {
        "rows": [power_lists.listed(power) for power in library.powers_of(table, owner)],
        "new": power_lists.new_address(owner),
        "library": power_lists.library_address(owner.campaign_id, owner),
    }
