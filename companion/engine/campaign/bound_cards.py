"""Cards that stand for someone or something. They have no effect on the rules."""

from collections.abc import Collection

from companion import limits
from companion.cards import Card
from companion.engine.journal.kinds import Kind
from companion.engine.state.validation import require_length
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BoundCard, Character
from companion.text.words import listed


def every(table: Table) -> dict[Card, str]:
    meanings: dict[Card, list[str]] = {}
    for bound in _in_force(table):
        meanings.setdefault(bound.card, []).append(bound.hero.name if bound.hero else bound.text)
    return {card: listed(each) for card, each in meanings.items()}


def bind(table: Table, card: Card, text: str) -> None:
    if not text:
        raise Refused("Say what the card stands for, as in: bind 6h Vesper")
    require_length(text, limits.LINE, "What a card stands for")
    bound = table.fetch(BoundCard, card=card, hero_id=None) or [table.add(BoundCard, card=card)]
    old = bound[0].text.rstrip(".") if bound[0].text != text else ""
    bound[0].text, bound[0].seen = text, False
    said = "{card} now stands for {text}[, and no longer for {old}]."
    table.say(Kind.BINDING, said, card=card, text=text.rstrip("."), old=old)


def unbind(table: Table, card: Card) -> None:
    if card not in every(table):
        raise Refused(f"{card} stands for nothing.")
    for bound in table.fetch(BoundCard, card=card):
        table.drop(bound)
    table.say(Kind.BINDING, "{card} is only a card again.", card=card)


def remember(table: Table, hero: Character) -> None:
    """An Unfolded hero's Target Card is theirs from now on."""
    if hero.target and table.keeps_facts:
        bound = table.fetch(BoundCard, hero_id=hero.pk) or [table.add(BoundCard, hero=hero)]
        bound[0].card, bound[0].seen = hero.target, False


def turn_up(table: Table, cards: Collection[Card]) -> None:
    """Each is told once in a scene."""
    for bound in _in_force(table):
        if bound.card in cards and not bound.seen:
            bound.seen = True
            if bound.hero:
                text = "{card} turns up. It was {who}’s card."
                table.say(Kind.REMEMBERED, text, who=bound.hero, card=bound.card)
            else:
                text = "{card} turns up: {quote}"
                table.say(Kind.BOUND_CARD, text, card=bound.card, quote=bound.text)


def new_scene(table: Table) -> None:
    for bound in _in_force(table):
        bound.seen = False


def _in_force(table: Table) -> list[BoundCard]:
    """A hero who is revived takes their card back."""
    found = table.fetch(BoundCard) if table.keeps_facts else []
    return [each for each in found if not each.hero or each.hero.status == Character.UNFOLDED]
