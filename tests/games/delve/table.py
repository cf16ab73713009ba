"""A small card set of the tests' own, so that tuning the real cards breaks no example."""

from collections import Counter

from companion.games.delve.rules.cards import Card, Cost, Do, Effect, Kind, Pay
from companion.games.delve.rules.game import Game, Player, Room
from companion.games.delve.rules.moves import Choose, Claim, EndTurn, Rent, Use, Walk, play


def item(name, energy=2, **fields):
    return Card(name, Kind.ITEM, "blade", **{"costs": (Cost(Pay.ENERGY, energy),)} | fields)


def monster(name, strength, **fields):
    return Card(name, Kind.MONSTER, "rat", costs=(Cost(Pay.STRENGTH, strength),), **fields)


def obstacle(name, *costs, **fields):
    return Card(name, Kind.OBSTACLE, "door", costs=costs, **fields)


def does(do, amount=1):
    return (Effect(do, amount),)


CARDS = {
    card.name: card
    for card in [
        Card("Boots", Kind.STARTER, "worn-boots", copies=3, movement=2),
        Card("Sword", Kind.STARTER, "bent-sword", copies=2, strength=2, sword=True),
        Card("Torch", Kind.STARTER, "torch", copies=4, movement=1, strength=1),
        Card("Key", Kind.TOOL, "key", played=does(Do.KEY)),
        Card("Draught", Kind.TOOL, "draught", played=does(Do.HIDE)),
        Card("Spyglass", Kind.TOOL, "spyglass", played=does(Do.PEEK, 2)),
        item("Pebble", 1, copies=9),
        item("Axe", strength=4, sword=True),
        item("Idol", 3, gold=3),
        item("Slippers", movement=1, played=does(Do.DRAW)),
        item("Bowl", played=does(Do.BURN)),
        item("Pick", played=does(Do.KEY)),
        item("Sabre", costs=(Cost(Pay.LOCK),), strength=3),
        monster("Rat", 2, gold=1, trophy=True),
        monster("Troll", 6, gold=4, trophy=True),
        monster("Bats", 1, revealed=does(Do.SHUFFLE), removed=does(Do.DRAW, 2)),
        monster("Goblin", 3, revealed=does(Do.ALERT)),
        monster("Spider", 3, revealed=does(Do.DISCARD)),
        monster("Ghost", 3, revealed=does(Do.GIFT)),
        monster("King", 4, gold=5, trophy=True, boss=True),
        obstacle("Door", Cost(Pay.LOCK), Cost(Pay.STRENGTH, 4), impassable=True),
        obstacle("Chasm", Cost(Pay.MOVEMENT, 3), impassable=True),
        obstacle("Altar", Cost(Pay.SACRIFICE), Cost(Pay.ENERGY, 3), impassable=True),
        obstacle("Chest", Cost(Pay.LOCK), gold=2, trophy=True),
    ]
}


def table(rooms="", hand="Boots Boots Sword Sword Torch", dungeon="Pebble " * 12, **fields):
    """Seat 0 to move. `Rat!` is face-up; the rooms not named hold Pebbles."""
    names = (rooms.split() + ["Pebble"] * 5)[:5]
    return Game(
        CARDS,
        seed=1,
        players=[
            Player(deck=["Torch"] * 6, hand=hand.split()),
            Player(deck=["Torch"] * 6, hand=["Boots", "Boots", "Sword", "Sword", "Torch"]),
        ],
        rooms=[Room(name.rstrip("!"), face_up=name.endswith("!")) for name in names],
        dungeon=dungeon.split(),
        **fields,
    )


def move(words):
    """`walk 2 Boots`, `claim 0 Sword Torch`, `rent Key Torch`, `use Bowl`, `choose 3`, `end`."""
    verb, *rest = (int(word) if word.isdigit() else word for word in words.split())
    if verb in ("walk", "claim", "rent"):
        return {"walk": Walk, "claim": Claim, "rent": Rent}[verb](rest[0], tuple(rest[1:]))
    if verb == "choose":
        return Choose(rest[0] if rest else None)
    return {"use": Use(tuple(rest)), "end": EndTurn()}[verb]


def after(game, *moves):
    for words in moves:
        play(game, game.seat, move(words))
    return game


def row(game):
    return " ".join(
        (room.card or "-") + "!" * bool(room.card and room.face_up) for room in game.rooms
    )


def census(game):
    """Every card of the game, wherever it is."""
    owned = [name for player in game.players for name in player.owned]
    in_rooms = [room.card for room in game.rooms if room.card]
    return Counter(owned + in_rooms + game.dungeon + game.gone + game.buried + game.curses)
