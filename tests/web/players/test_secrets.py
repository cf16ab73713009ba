"""In random play, with a marker word in every secret, no reply to a player has the marker."""

import re
from contextlib import suppress
from random import Random

import pytest

from companion.engine.campaign import sheets
from companion.errors import Refused
from tests.moves import RULES, random_line

MARKER = "xyzzy"
LURKERS = ("Xyzzy {who}", "Xyzzy [a|b]")  # as a template would have them
SECRET_RULES = [
    *RULES,
    'all foes: mark "xyzzy is watching"; boost attacks -1 for 2 rounds',
    "all allies: boost armor +1 through my turn",
    "all foes: taunt until my turn; save agility; fail: inflict charmed",
    'free, self: add "Xyzzy [a|b]"',
]
SECRET_MOVES = [
    *["use {lurker} Xyzzy{n} on {hero} force", "use {lurker} Xyzzy{n} force"] * 3,
    *["attack {lurker} {hero} force", "attack {hero} {lurker} force", "turn {lurker}", "auto"],
    *["hurt {lurker} 9s 9d 9c 9h", "fight end force", "fight"],
    *["auto all", "auto turn", "correct 1s", "flee {lurker}", "land"],
    *["inflict {hero} charmed by {lurker}", "inflict {lurker} slowed by {hero}"],
    *['mark {lurker} "xyzzy"', "hurt {lurker} 1s 1h", "place {lurker} B"],
    *["attack {lurker},Sentry heroes force", "check {lurker},{hero} grit", "order {lurker}"],
    *["note xyzzy", "thread xyzzy {n}", "tick Xyzzy-clock 4", "again", "scar {hero} 9s minor"],
]
# What a player might type to make a refusal name someone.
GUESSES = ["attack x", "attack @{pk}", "use Jab on x", "use Jab", "use Parry", "propose x slowed"]
GUESSES += ["ok", "ok", "next", "go B", "attack Sentry", "retry charmed", "pay charmed", "land"]


def plant(game, rng):
    game.perform(lambda table: sheets.edit(table, table.heroes[0], {"gm_notes": MARKER}, {}))
    for name in LURKERS:
        game(f'enemy "{name}" 9 9 9 9')
        game(*(f'power "{name}" Xyzzy{n} {rng.choice(SECRET_RULES)}' for n in range(4)))
    game("clock Xyzzy-clock 4 hidden", "zones A, B, C", "add Sentry")
    game("power Tack Jab foes in a zone: attack", "power Tack Parry foe, when hit: attack")
    game(f'add "{LURKERS[0]}" hidden', f'add "{LURKERS[1]}" hidden ally', "fight")


def secret_line(table, rng):
    lurkers = [who for who in table.others if MARKER in who.name.lower()]
    if not lurkers:
        return f'add "{rng.choice(LURKERS)}" hidden'
    lurker, hero = (f"@{rng.choice(group).pk}" for group in (lurkers, table.heroes))
    return rng.choice(SECRET_MOVES).format(lurker=lurker, hero=hero, n=rng.randrange(4))


def gives_nothing_away(line, table):
    """The GM may show what they like, so those commands are left out."""
    secret = (f"@{who.pk}" for who in table.others if MARKER in who.name.lower())
    on_a_lurker = set(secret) & set(line.split())
    return not (line.startswith("reveal") and on_a_lurker)


@pytest.mark.parametrize("seed", range(4))
def test_no_marker_reaches_a_phone_or_the_display(game, visit, seed):
    rng = Random(seed)
    plant(game, rng)
    game(f"rule phone-moves {rng.choice(['play', 'propose'])}", "rule enemy-hp exact")
    game(f"rule pace {['step', 'quick'][seed % 2]}")
    phones = {game.url(f"phone/{h.pk}/"): visit(game, h.name) for h in game.table.heroes}
    reels = 0
    for _ in range(120):
        table = game.table
        line = rng.choice([secret_line, random_line, random_line])(table, rng)
        try:
            game(line if gives_nothing_away(line, table) else "ok")
        except Refused:
            continue
        url, player = rng.choice(list(phones.items()))
        guess = rng.choice(GUESSES).format(pk=rng.choice(table.characters).pk)
        replies = [
            player.get(url, {"version": ""}),
            player.get(game.url("display/"), {"version": ""}),
            player.post(url + "do/", {"line": guess}, headers={"HX-Request": "true"}),
        ]
        for reply in replies:
            assert not re.findall(f"(?i).{{0,80}}{MARKER}.{{0,40}}", reply.text), (line, guess)
        reels += replies[1].text.count("data-place=")
    assert reels > 50  # Beats and moments come with each page, and so were searched too.
    journal = game.journal
    assert not [entry.public for entry in journal if MARKER in entry.public.lower()]
    assert sum(MARKER in entry.text.lower() for entry in journal) > 15
    with suppress(Refused):
        game("session end")
    assert MARKER not in player.get(url).text.lower()


def test_no_beat_shows_a_face_down_card_or_a_hidden_enemys(game, visit):
    game("rule real-cards on", "award 7h", "flip 7h", "add Sentry hidden")
    game("award 9d", "fight Tack=ks Quill=4d Bastion=4h Sentry=qc", "skip", "attack Tack Sentry")
    game("ok qh 3s 4s", "ok", "swap 7h 8h")
    page = visit().get(game.url("display/")).text
    assert "Tack hits something unseen" in page.partition('id="reel"')[2]
    assert not re.findall("(?i)queen of clubs|Q♣|8 of hearts|eight of hearts|8♥|closest", page)
