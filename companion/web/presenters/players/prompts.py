"""A step's prompt as players may see it."""

from dataclasses import replace

from companion.engine.fight.modifiers import Adjustment
from companion.engine.powers import effects
from companion.engine.steps import Prompt, StepKind
from companion.engine.steps.drawing import Drawing
from companion.engine.table import Table, with_aliases


def public(step: StepKind) -> Prompt | None:
    """None if players are not to know of the step at all."""
    who, other = step.step.who, step.step.other
    if not step.for_player or step.secret or (who and who.hidden):
        return None
    prompt = _without_hidden_cards(step.table, step.prompt())
    if isinstance(step, Drawing):
        prompt = replace(prompt, reasons=tuple(map(_reason, step.worked_out.changes)))
    if other and other.hidden:
        prompt = Prompt(step.summary, accept=prompt.accept, count=prompt.count, terms=prompt.terms)
    if who and not who.is_hero:  # an enemy's numbers are the GM's
        prompt = Prompt(prompt.title, against=prompt.against, ranks=prompt.ranks)
    if step.name == "rescue":  # its cards are on a button, and the display has none
        prompt = replace(prompt, why=f"{prompt.why} {prompt.accept}?")
    named = [each for each in (who, other) if each]
    return replace(
        prompt,
        title=with_aliases(prompt.title, named),
        why=with_aliases(prompt.why, named),
        warning=with_aliases(prompt.warning, named),
    )


def _reason(change: Adjustment) -> str:
    """An enemy's secret effect changes the draw for all to see, but keeps its name."""
    secret = change.effect and not effects.is_public(change.effect)
    return str(change._replace(source="The enemy") if secret else change)


def _without_hidden_cards(table: Table, prompt: Prompt) -> Prompt:
    """Only cards in sight are marked as unavailable; the server still refuses the rest."""
    in_sight = [*table.face_up, *(each.target for each in table.characters if not each.hidden)]
    return replace(prompt, unavailable=tuple(c for c in prompt.unavailable if c in in_sight))
