"""A step's prompt as players may see it."""

from dataclasses import replace

from companion.engine.steps import Prompt, StepKind
from companion.engine.table import Table, with_aliases


def public(step: StepKind) -> Prompt | None:
    """None if players are not to know of the step at all."""
    who, other = step.step.who, step.step.other
    if not step.for_player or step.secret or (who and who.hidden):
        return None
    prompt = _without_hidden_cards(step.table, step.prompt())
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


def _without_hidden_cards(table: Table, prompt: Prompt) -> Prompt:
    """Only cards in sight are marked as unavailable; the server still refuses the rest."""
    in_sight = [*table.face_up, *(each.target for each in table.characters if not each.hidden)]
    return replace(prompt, unavailable=tuple(c for c in prompt.unavailable if c in in_sight))
