"""A note's title and aliases. The rest of its front matter is for other tools."""

import re
from typing import NamedTuple

from companion import limits
from companion.text.words import tidy

_ENTRY = re.compile(r"(?mi)^(title|alias|aliases)[ \t]*:.*(?:\n[ \t-].*)*")


class Names(NamedTuple):
    title: str = ""
    aliases: tuple[str, ...] = ()


def names(front_matter: str) -> Names:
    """Each entry is read by itself, so that a fault in another does no harm."""
    given = {entry[1].lower(): entry[0] for entry in _ENTRY.finditer(front_matter)}
    title, aliases = _value(given.get("title")), _value(given.get("aliases", given.get("alias")))
    aliases = aliases.split(",") if isinstance(aliases, str) else aliases
    every = map(_name, aliases if isinstance(aliases, list) else ())
    return Names(_name(title), tuple(dict.fromkeys(filter(None, every)))[: limits.ALIASES])


def _value(entry: str | None) -> object:
    if entry is None or len(entry) > limits.TEXT:
        return None
    import yaml  # only notes that have such an entry pay for the import

    try:
        loaded = yaml.load(entry, yaml.BaseLoader)  # which makes only text, lists and mappings
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return next(iter(loaded.values())) if isinstance(loaded, dict) else None


def is_placeholder(name: str) -> bool:
    """For a template or a query to fill, as `{{title}}` and `=this.name` are."""
    return bool(re.search(r"\{\{|<%|^\$?=|^(null|~)$", name))


def _name(value: object) -> str:
    is_name = isinstance(value, str) and not is_placeholder(value)
    return tidy(str(value))[: limits.LINE].strip() if is_name else ""
