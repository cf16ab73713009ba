"""What effects do. They queue in `game.pending`; one that needs a choice waits there for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from companion.errors import Refused

from .cards import Card, Do, Effect, Kind, counted
from .game import Game, Room

Option = int | str  # a room's number or a card's name


def _draw(game: Game, amount: int) -> None:
    drawn = game.draw(game.player, amount)
    game.note(f"drew {counted(drawn, 'card')}." if drawn else "had no card left to draw.")


def _gift(game: Game, amount: int) -> None:
    if drawn := game.draw(game.rival, amount):
        game.note(f"let the other side draw {counted(drawn, 'card')}.")


def _curse(game: Game, amount: int) -> None:
    given, game.curses = game.curses[:amount], game.curses[amount:]
    game.rival.discards += given
    if given:
        game.note(f"gave the other side {counted(len(given), 'curse')}.")
    else:
        game.note("had no curse left to give.")


def _alert(game: Game, amount: int) -> None:
    game.surprised = False
    game.announce("The monster was ready: it is not surprised.")


def _shuffle(game: Game, amount: int) -> None:
    # The marker's room is left alone, or it could hold a card that was never checked.
    numbers = [number for number in _face_down(game) if number != game.position]
    if len(numbers) > 1:
        cards = game.shuffled([game.room(number).card for number in numbers])
        for number, card in zip(numbers, cards, strict=True):
            game.rooms[number - 1] = Room(card)
        game.reveals += 1
        game.announce("The face-down rooms were shuffled.")


def _face_down(game: Game) -> list[int]:
    return [n for n, room in enumerate(game.rooms, 1) if room.card and not room.face_up]


def _unseen_rooms(game: Game) -> list[Option]:
    return [number for number in _face_down(game) if not game.room(number).in_sight]


def _peek(game: Game, number: Option) -> None:
    game.look(int(number))
    game.note(f"peeked at room {number}.")


def _revealed_monsters(game: Game) -> list[Option]:
    return [
        number
        for number, room in enumerate(game.rooms, 1)
        if room.card and room.face_up and game.cards[room.card].kind is Kind.MONSTER
    ]


def _hide(game: Game, number: Option) -> None:
    room = game.room(int(number))
    room.face_up, room.in_sight = False, True
    game.note(f"hid {room.card} in room {number}.")


def _burnable(game: Game) -> list[Option]:
    return [*sorted({*game.player.discards, *game.player.played, *game.player.hand})]


def _burn(game: Game, name: Option) -> None:
    # Of several copies, the one in hand goes last: it can still be played.
    piles = (game.player.discards, game.player.played, game.player.hand)
    next(pile for pile in piles if name in pile).remove(str(name))
    game.gone.append(str(name))
    game.note(f"burned {name}.")


def _held(game: Game) -> list[Option]:
    return [*sorted(set(game.player.hand))]


def _discard(game: Game, name: Option) -> None:
    game.player.hand.remove(str(name))
    game.player.discards.append(str(name))
    game.note(f"discarded {name}.")


def _stow(game: Game, name: Option) -> None:
    game.player.hand.remove(str(name))
    game.player.stowed.append(str(name))
    game.note(f"stowed {name}.")


@dataclass(frozen=True)
class Choice:
    question: str
    lacking: str
    options: Callable[[Game], list[Option]]
    take: Callable[[Game, Option], None]
    optional: bool = True


INSTANT = {Do.DRAW: _draw, Do.GIFT: _gift, Do.ALERT: _alert, Do.SHUFFLE: _shuffle, Do.CURSE: _curse}
CHOICES = {
    Do.PEEK: Choice("Choose a room to peek at.", "no room left to peek at", _unseen_rooms, _peek),
    Do.HIDE: Choice(
        "Choose a monster to hide.", "no face-up monster to hide", _revealed_monsters, _hide
    ),
    Do.BURN: Choice(
        "Choose a card to burn: it leaves the game.", "no card to burn", _burnable, _burn
    ),
    Do.DISCARD: Choice(
        "Choose a card to discard.", "no card to discard", _held, _discard, optional=False
    ),
    Do.STOW: Choice(
        "Choose a card to stow: it joins your next hand.", "no card to stow", _held, _stow
    ),
}


def fire(game: Game, effects: Iterable[Effect]) -> None:
    """Carry out effects in order, as far as the first that has a choice to offer."""
    game.pending += effects
    while game.pending and not options(game):
        effect = game.pending.pop(0)
        if effect.do in INSTANT:
            INSTANT[effect.do](game, effect.amount)


def options(game: Game) -> list[Option]:
    choice = CHOICES.get(game.pending[0].do) if game.pending else None
    return choice.options(game) if choice else []


def why_futile(game: Game, card: Card) -> str | None:
    """Why none of this held card's effects could do anything now. None if one could."""
    reasons = [_lacking(game, card, effect.do) for effect in card.actions] or ["no effect to use"]
    return reasons[-1] if all(reasons) else None


def _lacking(game: Game, card: Card, do: Do) -> str | None:
    if do is Do.CURSE and not game.curses:
        return "no curse left to give"
    if do is Do.STOW and game.player.hand == [card.name]:  # it cannot stow itself
        return CHOICES[do].lacking
    choice = CHOICES.get(do)
    return choice.lacking if choice and not choice.options(game) else None


def choose(game: Game, option: Option | None) -> None:
    """Answer the waiting effect, one room or card at a time. None declines the rest of it."""
    if not game.pending:
        raise Refused("There is nothing to choose just now.")
    effect = game.pending[0]
    choice = CHOICES[effect.do]
    if option not in options(game) and not (option is None and choice.optional):
        raise Refused(f"That is not one of the choices. {choice.question}")
    game.pending.pop(0)
    if option is not None:
        choice.take(game, option)
        if effect.amount > 1:
            game.pending.insert(0, replace(effect, amount=effect.amount - 1))
    fire(game, [])
