"""The fight that is timed, as files and typed lines, so that any release can set it up."""

HEROES = ["Riffle", "Vellum", "Old Buckram", "Pip", "Jot"]
ROSTER = "name,spades,diamonds,clubs,hearts\n" + "\n".join(f"{name},5,4,4,4" for name in HEROES)
ENEMIES = "add Brute 900 900 900 900 x5"
PLAIN = ["rule table-level 10", ENEMIES, "fight Riffle=as", "ok"]
RULES = [
    "costs ♠, foe, close: attack strength; hit: inflict slowed",
    "minor, costs pair, 2 allies, near: boost attacks upper through their turn",
    "round, costs ♣, self, when hit: boost armor +2 once",
    "foes in a zone, far, recharge red: save agility; fail: hurt 2c; pass: hurt 1c",
]
EVERYONE = [*HEROES, *(f"Brute {number}" for number in range(1, 6))]
# 40 powers, 10 effects and four zones.
POWERS = [
    *(f'power {who} "Power {n}" {rule}' for who in EVERYONE for n, rule in enumerate(RULES)),
    "boost heroes,enemies armor +1",
    "zones Gate, Yard, Stair, Wall",
]
ADVENTURE = "# Tonight\n\n## The Yard\n\n" + "> Rain on slate.\n\nTry `check heroes grit`.\n\n" * 15


def moves(turn):
    """One lap of the timed moves, by name. It leaves the table as it was but for the turn."""
    return [
        ("damage", f"hurt Brute {turn % 5 + 1} ½{'sdch'[turn % 4]}"),
        ("", "check Jot grit vs 7h"),
        ("a draw", "ok"),
        ("", "award"),
        ("undo", "undo"),
        ("next turn", "next"),
    ]
