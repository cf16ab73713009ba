"""What the first two releases held only in names and sentences.

This is the one place that reads English that the app wrote. A migration and the export format's
upgrade both come here, so it must not change. A file's rows have not been checked yet.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

Record = dict[str, Any]
Records = Mapping[int, Record]  # by the number that other rows know each by

SECTIONS = ("characters", "effects", "proposals", "powers", "condition_kinds", "journal")

_SCAR = r"(?P<severity>\w+) Scar on (?P<card>\S+)"
_ONE, _SEVERAL = r"(?P<who>.+?)(?P<ally> \(ally\))?", r"(?P<several>.+?)(?P<ally> \(allies\))?"
_SENTENCES = {
    "fight": [
        ("arrival", rf"{_SEVERAL} (?:arrive|lurk, hidden)\."),
        ("reveal", rf"{_SEVERAL} are revealed\."),
        ("arrival", rf"{_ONE} (?:arrives|lurks, hidden)\."),
        ("reveal", rf"{_ONE} is revealed\."),
        ("defeat", rf"{_ONE} is defeated\."),
        ("fight_start", r"A fight begins\."),
        ("new_form", r"(?P<who>.+) becomes (?P<form>.+)\."),
        ("fight_end", r"The fight ends after (?P<rounds>[0-9]{1,9}) rounds?\."),
    ],
    "unfolding": [
        ("revival", r"(?P<who>.+) is revived\."),
        ("unfolding", r"(?P<who>.+?) begins to Unfold: .*"),
        (
            "deepening",
            r"Unfolding, turn .: (?P<who>.+)’s scar on (?P<card>\S+) "
            r"(?:stays|is now) (?P<severity>\w+)\.",
        ),
        ("stabilized", rf"(?P<who>.+?) is stabilized in (?P<suit>\w+)\.(?: The {_SCAR} stays\.)?"),
        ("unfolded", r"(?P<who>.+?) is Unfolded, for good\."),
        ("four_cards", r"(?P<who>.+) turns over .*, and is (?:saved|Unfolded)\."),
    ],
    "scar": [("scar_trigger", rf"(?P<who>.+)’s {_SCAR} triggers(?:: .*)?\.")],
    "hero": [
        ("attendance", r"(?P<who>.+) is (?:at the table|absent tonight)\."),
        ("new_hero", r"(?P<who>.+) joins the party\."),
    ],
    "item": [("item_gain", r"(?P<who>.+?) gets (?P<item>.+?)(?: ×(?P<count>[1-9][0-9]{0,8}))?\.")],
    "turn": [("round", r"Round (?P<round>[0-9]{1,9})\.")],
    "": [
        ("redo_lost", r"Redo is gone, since .+ moved from a phone\. It was: .*"),
        ("declined", r"The GM declines .+’s move\."),
        ("lapsed", r".+’s move lapses\. .*"),
        ("departure", r"(?P<who>.+) leaves the table\."),
    ],
}
_LONGEST = 8_000  # characters, of a sentence that names a hundred enemies
_MOST_COPIES = 100
_HEROES_TOPICS = ("unfolding", "scar", "hero", "item")


def upgrade(sections: Mapping[str, Records]) -> None:
    """Fills in the new fields of one campaign's rows."""
    characters = sections["characters"]
    ids = {str(row.get("name")): number for number, row in characters.items()}
    for row in characters.values():
        name = str(row.get("name"))
        row["copy_of"] = _stem(name) if row.get("kind") != "hero" and _stem(name) != name else ""
    for row in sections["effects"].values():
        row["unseen"] = _row(characters, row.get("user")).get("hidden") is True
    for row in sections["proposals"].values():
        _upgrade_proposal(row, sections, ids)
    for row in sections["journal"].values():
        _read_entry(row, ids)
    _add_the_named(sections["journal"], characters, ids)


def _upgrade_proposal(row: Record, sections: Mapping[str, Records], ids: Mapping[str, int]) -> None:
    def named(section: str, **same: Any) -> int | None:
        wanted = ({"name": row.get("subject")} | same).items()
        rows = sections[section].items()
        return next((n for n, each in rows if all(each.get(k) == v for k, v in wanted)), None)

    if isinstance(names := row.get("targets"), list):
        row["targets"] = [ids.get(str(name), name) for name in names]
    row["power"] = named("powers", hero=row.get("hero")) if row.get("verb") == "use" else None
    row["condition"] = named("condition_kinds") if row.get("verb") in ("retry", "pay") else None


def _read_entry(row: Record, ids: Mapping[str, int]) -> None:
    topic, text = str(row.get("topic")), str(row.get("text"))
    row |= {"kind": "draw" if row.get("verdict") else "", "people": [], "facts": {}}
    for kind, pattern in _SENTENCES.get(topic, []) if len(text) < _LONGEST else []:
        if not row["kind"] and (found := re.fullmatch(pattern, text)):
            public = re.fullmatch(pattern, str(row.get("public"))[:_LONGEST])
            row |= {"kind": kind, "facts": _facts(found)}
            row["people"] = list(_people(row, found, public, ids))


def _facts(found: re.Match[str]) -> dict[str, Any]:
    words = {name: text for name, text in found.groupdict().items() if text}
    facts: dict[str, Any] = {n: words[n] for n in ("item", "suit") if n in words}
    facts |= {name: int(words[name]) for name in ("round", "rounds", "count") if name in words}
    if "card" in words:
        facts["card"] = words["card"].translate(str.maketrans("♠♦♣♥", "SDCH"))
        facts["severity"] = words["severity"].lower()
    return facts


def _people(
    row: Record, found: re.Match[str], public: re.Match[str] | None, ids: Mapping[str, int]
) -> Iterator[Record]:
    """A name that is on the table now is taken for that character's."""
    of_hero = row["topic"] in _HEROES_TOPICS
    side = "hero" if of_hero else "ally" if found.groupdict().get("ally") else "enemy"
    for role in ("who", "form"):
        for name, seen in zip_longest(_names(found, role), _names(public, role), fillvalue=""):
            number = row.get("hero") if of_hero else ids.get(name)
            yield _person(role, number, name, seen, side)


def _names(found: re.Match[str] | None, role: str) -> list[str]:
    words = found.groupdict() if found else {}
    if role == "who" and "several" in words:
        return _several(words["several"])
    return [words[role]] if role in words else []


def _several(names: str) -> list[str]:
    if run := re.fullmatch(r"(.+) ([0-9]{1,5}) to \1 ([0-9]{1,5})", names):
        return [f"{run[1]} {n}" for n in range(int(run[2]), int(run[3]) + 1)[:_MOST_COPIES]]
    # Copies end in their numbers, which tells a list's "and" from that of Rank and File.
    copies = re.split(r"(?<=[0-9])(?:, | and )", names)
    alike = copies[1:] and len(set(map(_stem, copies))) == 1
    return copies if alike else re.split(r", | and ", names)


def _add_the_named(journal: Records, characters: Records, ids: Mapping[str, int]) -> None:
    """For the journal's filter: each entry's heroes, and any enemy whose name is in its text."""
    stems = {who["stem"]: who["side"] for row in journal.values() for who in row["people"]}
    for name, number in ids.items():
        if (side := str(characters[number].get("kind"))) == "hero":
            stems.pop(name, None)
        else:
            stems[_stem(name)] = side
    names = "|".join(map(re.escape, sorted(stems, key=len, reverse=True))) or "(?!)"
    mention = re.compile(rf"(?<!\w)({names})(?: [0-9]{{1,5}})?(?!\w)")
    for row in (each for each in journal.values() if each.get("topic") != "note"):
        named = [
            _person("named", row[key], str(hero.get("name")), "", "hero")
            for key in ("hero", "other_hero")
            if (hero := _row(characters, row.get(key)))
        ]
        for found in mention.finditer(str(row.get("text"))[:_LONGEST]):
            named.append(_person("named", ids.get(found[0]), found[0], "", stems[found[1]]))
        known = {who["character"] or who["name"] for who in row["people"]}
        others = {who["character"] or who["name"]: who for who in named}
        row["people"] += [who for key, who in others.items() if key not in known]


def _person(role: str, number: Any, name: str, public_name: str, side: str) -> Record:
    return {
        "role": role,
        "character": number if type(number) is int else None,
        "name": name,
        "public_name": public_name,
        "stem": name if side == "hero" else _stem(name or public_name),
        "side": side,
    }


def _row(rows: Records, number: Any) -> Record:
    return rows.get(number, {}) if type(number) is int else {}


def _stem(name: str) -> str:
    return re.sub(r" [0-9]{1,5}$", "", name)
