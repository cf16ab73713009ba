"""A step's prompt as players may see it."""

from dataclasses import replace

from companion.engine import flow
from companion.engine.fight.modifiers import Adjustment
from companion.engine.journal import secrets
from companion.engine.journal.phrases import phrase
from companion.engine.steps import Prompt, StepKind
from companion.engine.steps.damage import Damage
from companion.engine.steps.drawing import Drawing
from companion.engine.table import Table
from companion.models import Character
from companion.rules.amounts import show_amounts
from companion.text.words import listed

THE_GM = "Waiting for the GM."


def public(step: StepKind) -> Prompt | None:
    """None if players are not to know of the step at all."""
    who = step.step.who
    if reactors(step):
        return _hit(step)
    if not step.for_player or secrets.is_secret(who):
        return None
    prompt = _without_hidden_cards(step.table, step.prompt())
    if not (title := secrets.for_players(prompt.title)):
        return None
    if secrets.is_secret(step.step.other):  # the Target Card is theirs
        prompt = replace(prompt, against=None, ranks=(), chance=None)
    if who and not who.is_hero:  # an enemy's numbers are the GM's
        return Prompt(title, against=prompt.against, ranks=prompt.ranks)
    why, warning = secrets.for_players(prompt.why), secrets.for_players(prompt.warning)
    changes = step.worked_out.changes if isinstance(step, Drawing) else ()
    reasons = tuple(map(_reason, changes))
    return replace(prompt, title=title, why=why, warning=warning, reasons=reasons)


def reactors(step: StepKind) -> list[Character]:
    """The heroes for whose reactions a hit waits."""
    return [who for who in step.reactors if who.is_hero] if isinstance(step, Damage) else []


def _hit(step: StepKind) -> Prompt:
    """The damage to an ally would tell its armor."""
    assert isinstance(step, Damage)
    title = phrase(
        "[{attacker}|Something unseen] hits {who}", attacker=step.step.other, who=step.who
    )
    amounts = show_amounts(step.amounts) if any(step.amounts) else "no damage"
    return Prompt(secrets.for_players(title), f"It would deal {amounts}." * step.who.is_hero)


def waiting_for(table: Table) -> str:
    """Who is to answer the step that is due, for the screens that cannot."""
    heroes = [hero for hero in table.party if flow.due_from(table, hero)]
    if table.steps and (able := reactors(flow.due(table))):
        return f"Waiting for {listed(able)}, who can react."
    if not heroes:
        return THE_GM
    return f"Waiting for {listed(heroes)}{'' if table.campaign.phones_act else ' to tell the GM'}."


def _reason(change: Adjustment) -> str:
    """A secret effect changes the draw for all to see, but keeps its name."""
    source = secrets.for_players(change.effect or change.source) or "The enemy"
    return str(change._replace(source=source))


def _without_hidden_cards(table: Table, prompt: Prompt) -> Prompt:
    """Only cards in sight are marked as unavailable; the server still refuses the rest."""
    in_sight = [*table.face_up, *(each.target for each in table.characters if not each.hidden)]
    return replace(prompt, unavailable=tuple(c for c in prompt.unavailable if c in in_sight))
