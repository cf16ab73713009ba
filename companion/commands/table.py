"""Game sessions, notes and house rules."""

from django.db.models import TextChoices

from companion import limits
from companion.commands.registry import command
from companion.engine.campaign import sessions, settings
from companion.engine.table import Table
from companion.models import Campaign
from companion.text.line import Line, match, match_older_first
from companion.text.words import whole_number

RULE_NAMES = {setting.replace("_", "-"): setting for setting in settings.SETTINGS}
_LATER = ("phone_moves", "pace")  # a prefix of one of the others keeps its meaning
_CHOICES: dict[str, type[TextChoices]] = {
    "enemy_hp": Campaign.EnemyHP,
    "phone_moves": Campaign.PhoneMoves,
    "pace": Campaign.Pace,
}
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@command("session start [TITLE] | end", "Starts or ends a game session", plays=False)
def session(table: Table, line: Line) -> None:
    if line.one_of(["start", "end"], "session command") == "start":
        sessions.start(table, line.phrase())
    else:
        sessions.end_evening(table)


@command("note TEXT", "A note in the journal, for the GM alone")
def note(table: Table, line: Line) -> None:
    sessions.note(table, line.rest())


@command("tell TEXT", "A note that players see too")
def tell(table: Table, line: Line) -> None:
    sessions.note(table, line.rest(), for_players=True)


@command("rule NAME VALUE", "Switches a house rule or a setting", plays=False)
def rule(table: Table, line: Line) -> None:
    name = line.word(f"one of {', '.join(RULE_NAMES)}").replace("_", "-")
    setting = match_older_first(name, RULE_NAMES, _LATER, "No rule called")
    value: object
    if setting == "table_level":
        value = None if line.take("auto") else whole_number(line.rest(), "It", 1, limits.LEVEL)
    elif setting in _CHOICES:
        value = line.one_of(_CHOICES[setting].values, "value")
    else:
        value = match(line.word("on or off"), _SWITCH, "A rule is on or off, not")
    settings.configure(table, {setting: value})
