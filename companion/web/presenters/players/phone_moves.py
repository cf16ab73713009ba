"""What a player can do from their phone. Only characters whom players can see are ever offered."""

from typing import NamedTuple

from django.utils.text import slugify

from companion.engine.fight import chances, economy, options, proposals
from companion.engine.fight.moves import Move
from companion.engine.fight.options import Option
from companion.engine.journal import secrets
from companion.engine.journal.phrases import phrase
from companion.engine.powers import abilities, targeting
from companion.engine.table import Table
from companion.models import Character
from companion.rules.odds import percent
from companion.text.words import listed, natural
from companion.web.presenters.gm import acting


class Pick(NamedTuple):
    """A button or a tick box, and the words that it adds to the command."""

    label: str
    words: str = ""
    note: str = ""


class Offer(NamedTuple):
    name: str
    line: str
    picks: tuple[Pick, ...]
    terms: str = ""
    does: str = ""
    obstacle: str = ""
    several: bool = False
    ways: tuple[Pick, ...] = ()  # to pay
    moment: str = ""  # the attack that a reaction answers

    @property
    def key(self) -> str:
        """For ids, so that what is ticked stays with its move when others come and go."""
        return slugify(self.line)


class Moves(NamedTuple):
    offers: tuple[Offer, ...] = ()
    zones: tuple[int, ...] = ()  # those that they can go to
    actions: tuple[tuple[str, bool], ...] = ()  # and whether each is left
    may_end: bool = False

    @property
    def usable(self) -> list[Offer]:
        return [offer for offer in self.offers if not (offer.obstacle or offer.moment)]

    @property
    def reactions(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.moment and not offer.obstacle]

    @property
    def barred(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.obstacle]


def of(table: Table, hero: Character) -> Moves:
    if not proposals.phones_may_move(table) or not hero.in_play:
        return Moves()
    every, fighting = options.of(table, hero, by_player=True), table.scene.fighting
    usable = [each.move for each in every if not each.obstacle]
    may_end = Move("next") in usable
    shown = (each for each in every if _is_worth_showing(each, fighting and may_end))
    counted = economy.COUNTED if fighting and not hero.is_unfolding else ()
    return Moves(
        tuple(_offer(each) for each in shown if not _is_waiting_reaction(each)),
        tuple(move.zone for move in usable if move.zone is not None),
        tuple((action.title(), action not in economy.spent(hero)) for action in counted),
        may_end,
    )


def _is_worth_showing(option: Option, has_turn: bool) -> bool:
    """On their own turn, a player is also told what cannot be done, and why."""
    scene = option.table.scene
    if option.move.verb in ("pay", "retry"):
        return not option.obstacle
    if option.move.verb == "attack":
        return not option.barred
    if option.move.verb != "use" or option.who.is_unfolding:
        return False
    if option.ability in (abilities.DASH, abilities.SHOVE) and not (scene.zones and scene.fighting):
        return False
    return has_turn or (not option.obstacle and (option.is_reaction or not scene.fighting))


def _is_waiting_reaction(option: Option) -> bool:
    """Reactions stay on offer while a move waits for the GM, but not the one that is that move."""
    asked = option.is_reaction and proposals.of(option.table, option.who)
    return bool(asked and proposals.move_of(option.table, asked)[:2] == option.move[:2])


def _offer(option: Option) -> Offer:
    verb, name = option.move[:2]
    line = f"{verb} {_handle(option, name)}"
    if verb == "pay":
        return Offer(f"Pay off {name}", line, (Pick("Pay"),), str(option.cost), ways=_ways(option))
    if verb == "retry":
        return Offer(f"Shake off {name}", line, (Pick("Repeat the save"),), "Major")
    if not (ability := option.ability):
        return Offer("Attack", verb, _people(option, "{}"), "Major", obstacle=option.obstacle)
    picks, several = _picks(option)
    words = acting.terms(option.who, ability), acting.does(ability), option.obstacle
    line += " on" * several
    return Offer(name, line, picks, *words, several, _ways(option), _moment(option))


def _moment(option: Option) -> str:
    """Players are told nothing else of a hidden enemy's attack."""
    if not option.rule or not option.moments:
        return ""
    attacker, defender, _ = option.moments[0]
    text = "[{attacker}|Something unseen] [{missed}misses|hits] {defender}."
    missed = option.rule.trigger == "when missed"
    return secrets.for_players(phrase(text, attacker=attacker, defender=defender, missed=missed))


def _picks(option: Option) -> tuple[tuple[Pick, ...], bool]:
    """A power's targets, and whether several can be ticked."""
    table, rule = option.table, option.rule
    if not rule or not targeting.is_aimed(rule) or not _in_sight(option):
        return (Pick("Use it"),), False
    if targeting.takes_a_zone(table, rule):
        caught = (
            (n, zone, [who.public_name for who in _in_sight(option) if who.zone == n])
            for n, zone in enumerate(table.scene.zones)
        )
        return tuple(Pick(zone, f"on @{n}", listed(who)) for n, zone, who in caught if who), False
    several = rule.aim.most != 1
    picks = _people(option, "{}," if several else "on {}")
    if option.is_reaction and not several:
        picks = tuple(pick._replace(label=f"Use it on {pick.label}") for pick in picks)
    return picks, several


def _people(option: Option, words: str) -> tuple[Pick, ...]:
    return tuple(
        Pick(who.public_name, words.format(_handle(option, who)), _odds(option, who))
        for who in _in_sight(option)
    )


def _in_sight(option: Option) -> list[Character]:
    seen = filter(secrets.known, option.targets)
    last = option.who.attacked if option.move.verb == "attack" else None  # who is offered first
    return sorted(seen, key=lambda who: (who is not last, natural(who.public_name)))


def _handle(option: Option, thing: Character | str) -> str:
    return f"@{secrets.handle(option.table.campaign, thing)}"


def _odds(option: Option, target: Character) -> str:
    """The chance that an enemy fails a save would tell their numbers."""
    assert option.rule
    chance = chances.of_rule(option.table, option.who, option.rule, target)
    return f"{percent(chance.value)} to hit" if chance and chance.of == "to hit" else ""


def _ways(option: Option) -> tuple[Pick, ...]:
    """A face-down card or another's Joker cannot be named, so only the best hand can have one."""
    ways = []
    for number, hand in enumerate(option.hands[:4]):
        if hand.cards and not hand.face_down and all(j is option.who for j in hand.jokers):
            ways.append(Pick(str(hand), f"paying {' '.join(card.code for card in hand.cards)}"))
        elif number == 0:
            ways.append(Pick(str(hand)))
    return tuple(ways)
