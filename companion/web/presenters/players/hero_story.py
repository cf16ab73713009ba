"""A hero's story, as their own player may know it: to come back to, and to take home."""

import base64
from typing import NamedTuple

from companion.adventures import pictures
from companion.cards import Card, Suit
from companion.engine.campaign import applicants
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import BoundCard, Character, GameSession, JournalEntry, ScarEvent, Showing
from companion.rules.amounts import show_amount
from companion.store import pictures as stored
from companion.text.words import counted, listed
from companion.web.presenters import recap
from companion.web.presenters.players import retired
from companion.web.presenters.players.retired import Milestone
from companion.web.presenters.players.sheet import OwnSheet
from companion.web.presenters.recap.document import Told

PICTURE = 800  # pixels on the longer side
_CHANGES = (Kind.LEVEL, Kind.SCAR, Kind.ITEM_GAIN, Kind.ITEM_LOSS, Kind.SUCCESSION)
_MOST_CHANGES = 12


class Handout(NamedTuple):
    text: str
    picture: str  # a data: address


class Evening(NamedTuple):
    told: Told
    handouts: list[Handout]


class Story(NamedTuple):
    name: str
    player: str
    campaign: str
    portrait: str
    fate: str  # if it has ended
    card: Card | None  # on which they were Unfolded
    last_words: str
    follows: str
    successor: str
    hp: list[tuple[Suit, str]]
    sheet: OwnSheet
    deeds: list[str]
    history: tuple[Milestone, ...]
    evenings: list[Evening]


class Previously(NamedTuple):
    told: Told
    changes: list[str]


def of(table: Table, hero: Character, with_handouts: bool) -> Story:
    own, successor = retired.of(table, hero), applicants.successor(table, hero)
    sessions = GameSession.objects.filter(campaign=hero.campaign_id).order_by("number")
    attended = [each for each in sessions if hero.name in each.attendance]
    is_unfolded = hero.status == Character.UNFOLDED
    return Story(
        hero.name,
        hero.player,
        table.campaign.name,
        _inline(hero.campaign_id, hero.portrait),
        "Unfolded" if is_unfolded else "Retired" * hero.retired,
        _card(hero) if is_unfolded else None,
        hero.last_words if hero.has_ended else "",
        hero.follows.name if hero.follows else "",
        successor.name if successor else "",
        [(suit, show_amount(hp.sheet)) for suit, hp in zip(Suit, table.health(hero), strict=True)],
        own.sheet,
        _deeds(hero, len(attended)),
        own.history,
        [
            Evening(recap.of(each, for_players=True), _handouts(each) if with_handouts else [])
            for each in attended
        ],
    )


def previously(table: Table, hero: Character) -> Previously | None:
    """Until the evening's play is under way."""
    sessions = GameSession.objects.filter(campaign=hero.campaign_id).exclude(ended=None)
    played = JournalEntry.objects.filter(session=table.session, kind=Kind.DRAW)
    under_way = table.session and (table.scene.round or played.exists())
    if under_way or not (last := sessions.order_by("number").last()):
        return None
    theirs = JournalEntry.objects.filter(hero=hero.pk, kind__in=_CHANGES, at__gte=last.started)
    changes = theirs.exclude(public="").order_by("-pk").values_list("public", flat=True)
    found = Previously(recap.of(last, for_players=True), list(changes[:_MOST_CHANGES])[::-1])
    return found if found.told or found.changes else None


def _card(hero: Character) -> Card | None:
    bound = BoundCard.objects.filter(hero=hero.pk).first()
    end = bound or ScarEvent.objects.filter(hero=hero.pk, kind="unfolded").last()
    return end.card if end else None


def _deeds(hero: Character, evenings: int) -> list[str]:
    events = ScarEvent.objects.filter(campaign=hero.campaign_id).exclude(helpers=[])
    saved = {each.hero.name: None for each in events if hero.name in each.helpers}
    back = JournalEntry.objects.filter(hero=hero.pk, kind=Kind.STABILIZED).count()
    deeds = [
        evenings and f"Sat at the table for {counted(evenings, 'evening')}.",
        hero.level > 1 and f"Reached level {hero.level}.",
        saved and f"Helped to bring {listed(saved)} back from Unfolding.",
        back and f"Came back from Unfolding {'once' if back == 1 else f'{back} times'}.",
    ]
    return [each for each in deeds if isinstance(each, str)]


def _handouts(session: GameSession) -> list[Handout]:
    shown = Showing.objects.filter(campaign=session.campaign_id, at__gte=session.started)
    shown = shown.filter(at__lte=session.ended) if session.ended else shown
    once = dict.fromkeys(shown.order_by("pk").values_list("text", "picture"))
    found = ((text, key, _inline(session.campaign_id, key)) for text, key in once)
    return [Handout(text, picture) for text, key, picture in found if picture or not key]


def _inline(campaign_id: int, key: str) -> str:
    """Empty if there is no such picture, or no longer."""
    picture = stored.of(campaign_id).filter(key=key).first() if key else None
    if not picture:
        return ""
    data = pictures.scale(picture.name, bytes(picture.data), PICTURE).data
    return f"data:image/webp;base64,{base64.b64encode(data).decode()}"
