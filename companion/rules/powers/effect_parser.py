"""Reading one effect of a rule."""

import difflib
import re
from collections.abc import Callable, Sequence

from companion import limits
from companion.errors import Refused
from companion.rules.amounts import NOTHING, Amounts, parse_amount, parse_amounts
from companion.rules.powers import effects
from companion.rules.powers.effects import BOOSTED, DURATIONS, ROUNDS, AnyEffect, Duration
from companion.rules.sheets import ATTRIBUTES, DRAWN
from companion.text.line import Line
from companion.text.words import listed, whole_number

_SIGNED = re.compile(r"[-+−][0-9]+")
_ALSO = {"attack": "attacks", "save": "saves", "check": "checks", "draw": "draws"}
_ALSO |= {"armour": "armor"}


def unexpected(typed: str, wanted: str, options: Sequence[str]) -> Refused:
    if not typed:
        return Refused(f"Expected {wanted}: {listed(options, 'or')}.")
    close = difflib.get_close_matches(typed.lower(), options, 2, 0.7)
    hint = f"{listed(close, 'or')}?" if close else f"It could be {listed(options, 'or')}."
    return Refused(f"“{typed}” is not {wanted}. {hint}")


def parse_effect(line: Line) -> tuple[AnyEffect, bool]:
    """The effect, and whether it is turned on the user."""
    verb = _word_of(line, "an effect", list(_READERS))
    me = line.take("me")
    effect = _READERS[verb](line, verb)
    if line:
        raise Refused(f"“{line.text}” was not expected after “{effect}”. Put ; between effects.")
    if me and isinstance(effect, effects.OnlyOnce | effects.Taunt):
        raise Refused(f"“me” cannot go with “{verb}”.")
    return effect, me


def read_name(line: Line, wanted: str) -> str:
    name = line.phrase().strip()
    if not name:
        raise Refused(f"Expected the name of {wanted}.")
    if len(name) > limits.NAME or ('"' in name and "”" in name):
        raise Refused(f"“{name}” cannot be the name of {wanted}.")
    return name


def _word_of(line: Line, wanted: str, options: Sequence[str]) -> str:
    word = line.peek()
    known = word if word in options else _ALSO.get(word, word)
    if known not in options:
        raise unexpected(word or line.text, wanted, options)
    line.word("")
    return known


def _attack(line: Line, verb: str) -> effects.Attack:
    modifier, cards, hands, extra = "", 0, set(), NOTHING
    while line:
        if _SIGNED.fullmatch(line.peek()):
            cards = _cards(str(cards + _cards(line.word(""))))
        elif line.take("extra"):
            amounts = re.match(r"(?i).*?(?= upper| lower| extra| [-+−]|$)", line.text)
            assert amounts
            line.mark(amounts[0].lower())
            more = _some(parse_amounts(amounts[0]))
            extra = tuple(min(a + b, limits.HP) for a, b in zip(extra, more, strict=True))
        elif not line.take("with", "and", "hand"):
            options = ("upper", "lower", "+1", "-1", "extra 1s", *(() if modifier else DRAWN))
            word = _word_of(line, "a part of an attack", options)
            hands.add(word)
            modifier = word if word in DRAWN else modifier
        line.mark(",")
    return effects.Attack(modifier, cards, "upper" in hands, "lower" in hands, extra)


def _save(line: Line, verb: str) -> effects.Save:
    attributes = [_word_of(line, "an attribute", ATTRIBUTES)]
    if line.take("or"):
        attributes.append(_word_of(line, "an attribute", ATTRIBUTES))
    return effects.Save(tuple(dict.fromkeys(attributes)))


def _heal(line: Line, verb: str) -> effects.Heal:
    if re.fullmatch(r"[0-9.,½/ ]+", line.text):
        return effects.Heal(anywhere=_some((parse_amount(line.rest()),))[0])
    return effects.Heal(_some(parse_amounts(line.rest())))


def _boost(line: Line, verb: str) -> effects.Boost:
    what = _word_of(line, "something to boost", BOOSTED)
    is_draw = what not in ("armor", "speed")
    if is_draw and (hand := line.peek()) in ("upper", "lower"):
        line.word("")
        line.take("hand")
        return effects.Boost(what, hand=hand, duration=_duration(line))
    change = re.match(r"([-+−]) ?([0-9½]+(?:[.,/][0-9]+)?)(?= |$)", line.text)
    if not change:
        changes = ("+1", "-1", "upper", "lower")[: 4 if is_draw else 2]
        raise unexpected(line.peek(), f"a change to {what}", changes)
    line.mark(change[0])
    size = _some((parse_amount(change[2]) if what == "armor" else _cards(change[2]),))[0]
    return effects.Boost(what, size if change[1] == "+" else -size, duration=_duration(line))


def _mark(line: Line, verb: str) -> effects.Mark:
    text = line.word("the reminder, in quotes").strip()
    if not text or len(text) > limits.LINE or ('"' in text and "”" in text):
        raise Refused(f"A reminder is 1 to {limits.LINE} characters, in quotes.")
    return effects.Mark(text, _duration(line))


def _add(line: Line, verb: str) -> effects.Add:
    name, *count = re.split(r"(?i) [x×] ?([0-9]+)$", line.rest())
    copies = whole_number(count[0] if count else "1", "The number of copies", 1, limits.ENEMIES)
    return effects.Add(read_name(Line(name), "a bestiary entry"), copies)


def _shift(line: Line, verb: str) -> effects.Shift:
    return effects.Shift(verb, whole_number(line.rest() or "1", "The zones", 1, limits.ZONES))


def _duration(line: Line) -> Duration:
    words = line.rest().lower()
    if found := re.fullmatch(r"for ([0-9]+|a) rounds?", words):
        return Duration(ROUNDS, whole_number(found[1].replace("a", "1"), "Rounds", 1, limits.USES))
    if words and words not in DURATIONS:
        raise unexpected(words, "a duration", (*DURATIONS, "for 2 rounds"))
    return Duration(words)


def _cards(text: str) -> int:
    return whole_number(text, "A change", -limits.CARDS_IN_A_DRAW, limits.CARDS_IN_A_DRAW)


def _some(amounts: Amounts) -> Amounts:
    if not any(amounts):
        raise Refused("“0” would change nothing. Give an amount of ½ or more.")
    return amounts


def _condition(line: Line, verb: str) -> effects.ConditionChange:
    return effects.ConditionChange(verb, read_name(line, "a condition"))


_READERS: dict[str, Callable[[Line, str], AnyEffect]] = {
    "attack": _attack,
    "save": _save,
    "hurt": lambda line, _: effects.Hurt(_some(parse_amounts(line.rest()))),
    "heal": _heal,
    "inflict": _condition,
    "afflict": _condition,
    "cure": _condition,
    "boost": _boost,
    "taunt": lambda line, _: effects.Taunt(_duration(line)),
    "mark": _mark,
    "push": _shift,
    "pull": _shift,
    "award": lambda line, _: effects.Award(),
    "add": _add,
    "become": lambda line, _: effects.Become(read_name(line, "a bestiary entry")),
}
