"""Random play, for the property tests."""

import json
from contextlib import suppress

from companion.cards import DECK
from companion.errors import Refused

CONDITIONS = ["slowed", "frightened", "charmed", "susceptible", "stacked"]
# Weighted toward what moves a fight along.
MOVES = [
    *["ok"] * 14,
    *["next"] * 9,
    *["hurt {a} {n}{s} {n}{t}", "attack {a} {b}", "inflict {a} {c} by {b}", "fight"] * 2,
    *["skip", "ok {k}", "ok pass", "ok fail", "ok all", "draw lower", "draw +2", "ok {s}"],
    *["hurt {a} 9s 9d 9c 9h", "hurt heroes 1{s}", "heal {a} {n}{s}", "rest", "clear"],
    *["inflict heroes {c}", "afflict {a} {c} by {b}", "cure {a} {c}", "retry {a} {c}"],
    *["pay {a} {c}", "check heroes grit", "check {a} finesse upper", "attack {a} {b} lower"],
    *["add Sentry x2", "add Scrap hidden", "add Guard 3 3 0 1 ally", "reveal {a}", "hide {a}"],
    *["remove {a}", "order {a} {b}", "move {a} down", "turn {a}", "award", "award {k} {l}"],
    *["spend {p}", "spend joker:{a}", "flip {p}", "swap {p} {k}", "scene Cellar", "fight end"],
    *["scene Roof, force", "fight end force", "target {a} {k}", "target scene", "revive {a}"],
    *["stabilize {a} {s}", "defeat {a}", "absent {a}", "present {a}", "unscar {a} {k}"],
    *["set {a} {s} {n}", "set {a} {s} max {n}", "set {a} {s} sheet {n}", "set {a} unfolding 3"],
    *["session end", "rule real-cards {o}", "rule own-target {o}", "rule table-level 9"],
    "rule table-level auto",
    *["power {a} P{i} {r}", "use {a} P{i}", "use {a} P{i} on {b}", "use {a} P{i} force"] * 3,
    *["use {a} P{i} on {b} force", "power Sentry P{i} {r}", "unpower {a} P{i}", "use {a} shove"],
    *["zones A, B, C", "zones none", "go {a} B", "place {a} C", "attack all sentry heroes"],
    *["boost {a} draws upper once", 'mark {a} "M" through their turn', "ok {a}", "skip all"],
]
RULES = [
    "foe: attack extra 1s; hit: inflict slowed; miss: taunt until my turn",
    "foes in a zone, recharge red: save agility; fail: hurt 2c; pass: push 1",
    "free, all allies, once a fight: heal 2; boost armor +1 once; cure slowed",
    "foe, when missed: attack; hit: heal me 1",
    "ally, when an ally is hit: boost armor +2 for 2 rounds; award",
    "2 foes, when at half: attack; add Scrap x2",
    "foe, when defeated: save vitality; fail: afflict charmed; become Sentry",
    "zone, when defeated: hurt 1s 1h; pull 2",
]


def scar_the_party(game, rng):
    """So heavily that chains of scars are common."""
    for hero in ("Tack", "Quill", "Bastion"):
        for card in rng.sample(DECK, 8):
            game(f"scar {hero} {card.code} {rng.choice(['minor', 'major', 'severe', 'fatal'])}")


def random_line(table, rng):
    people = [f"@{who.pk}" for who in table.characters]
    return rng.choice(MOVES).format(
        a=rng.choice(people),
        b=rng.choice(people),
        c=rng.choice(CONDITIONS),
        k=rng.choice(DECK).code,
        l=rng.choice(DECK).code,
        p=rng.choice([power.card for power in table.pool] or DECK).code,
        n=rng.choice(["0", "½", "1", "2.5", "4"]),
        s=rng.choice("sdch"),
        t=rng.choice("sdch"),
        i=rng.randint(1, 2),
        r=rng.choice(RULES),
        o=rng.choice(["on", "off"]),
    )


def play_at_random(game, rng, moves):
    for _ in range(moves):
        with suppress(Refused):
            game(random_line(game.table, rng))


def content(export):
    """An export without the name, which a copy cannot share."""
    document = json.loads(export)
    del document["campaign"]["name"]
    return document
