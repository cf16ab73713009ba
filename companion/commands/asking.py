"""Asking the cards."""

import difflib
import re

from django.utils.module_loading import import_string

from companion import limits
from companion.commands.registry import NEVER, Handler, command
from companion.engine.campaign import asking, bound_cards
from companion.engine.table import Table
from companion.errors import Refused
from companion.text.line import Line
from companion.text.words import whole_number

_CARD = r"(10|[2-9tjqka]) ?[sdch♠♦♣♥]\ufe0f?"
_KINDS = ("person", "place", "reward", "complication")
_DEAL_ME = rf"(?:me )?(?:an? )?({'|'.join(_KINDS)})\b"


def _of_the_notes(name: str) -> Handler:
    """These read notes, whose code knows the commands and is slow to import."""
    return lambda table, line: import_string(f"companion.adventures.{name}")(table, line)


@command(
    "deal [N | CARDS | person | place | reward | complication]",
    "Turns over cards of a fresh deck, or makes something up",
    plays=False,
    span=rf"[0-9]*|({_CARD}[ ,]*)+|{_DEAL_ME}",
)
def deal(table: Table, line: Line) -> None:
    if wanted := re.match(_DEAL_ME, line.text.lower()):
        line.text = line.text[wanted.start(1) :]
        _of_the_notes("deal_me.deal")(table, line)
    elif re.fullmatch(r"[-+]?[0-9.]*", line.text):
        count = whole_number(line.rest() or "1", "The number of cards", 1, limits.DEALT)
        asking.deal(table, count, ())
    elif close := difflib.get_close_matches(line.peek(), _KINDS, 1):
        raise Refused(f"“{line.peek()}” is not a card. Did you mean deal {close[0]}?")
    else:
        cards = line.cards()
        asking.deal(table, len(cards) or 1, cards)


@command("ask [likely|unlikely] QUESTION? [CARDS]", "Yes or no", plays=False, span=r".+\?.*")
def ask(table: Table, line: Line) -> None:
    is_asked = re.match(r"(?i)(un)?likely to ", line.text)  # “Likely to rain?” gives no odds
    odds = next((word for word in ("likely", "unlikely") if not is_asked and line.take(word)), "")
    question, mark, cards = line.rest().replace("？", "?").rpartition("?")
    if not mark and re.search(rf"(?i)(^| ){_CARD}$|^$", cards):
        raise Refused("End the question with a question mark, as in: ask likely Is it locked?")
    if not mark:
        question, cards = cards, ""
    real = Line(cards.lstrip('"”!')).cards()
    asking.ask(table, question.strip(' ,:?"“'), odds, real)


command(
    "roll TABLE [CARD|NUMBER]",
    "Draws a row of a table or a list in the notes",
    plays=False,
    span=r"(?![0-9]*d[0-9%]+(?![0-9]* ?[a-z])).+",
)(_of_the_notes("rolling.roll"))

command("keep [HERO]", "Makes a note of what was last dealt, or gives it to a hero", span=NEVER)(
    _of_the_notes("deal_me.keep")
)


@command("bind CARD TEXT", "Makes a card stand for something", plays=False, span=f"{_CARD},? .+")
def bind(table: Table, line: Line) -> None:
    bound_cards.bind(table, line.card(), line.phrase())


@command("unbind CARD", "Makes it only a card again", plays=False, span=_CARD)
def unbind(table: Table, line: Line) -> None:
    bound_cards.unbind(table, line.card())
