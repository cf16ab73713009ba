"""`companion run`, `companion import` and `companion export`."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from django.db import transaction

from companion import limits
from companion.adventures import bundles
from companion.adventures.drafts import Delivery
from companion.cli import adventures
from companion.cli.data import open_data
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import exports, json_format, roster, roster_file, snapshot
from companion.exchange.format_versions import Document
from companion.models import Campaign, Character
from companion.store import actions, campaigns, tables, undo
from companion.store.transactions import writing
from companion.text import files
from companion.text.line import match
from companion.text.words import listed


def run(arguments: Namespace) -> None:
    lines = re.split(r"\r\n|\r|\n", files.decode(_read(arguments.file)))
    campaign = chosen_campaign(arguments.campaign)
    rng = None if arguments.seed is None else Random(arguments.seed)
    for number, line in enumerate(lines, 1):
        try:
            news = actions.run(campaign.pk, line, rng=rng).news
        except Refused as refusal:
            raise Refused(f"Line {number}: {refusal}") from None
        if news and not arguments.json:
            print("\n".join(news), flush=True)
    if arguments.json:
        print(json.dumps(snapshot.of(tables.load(campaign.pk)), indent=2))


def import_file(arguments: Namespace) -> None:
    data = b"" if bundles.is_adventure(arguments.file) else _read(arguments.file)
    open_data()
    if delivery := adventures.read(arguments.file, data, _likely_id(arguments.campaign)):
        bring = partial(_import_adventures, delivery)
    elif arguments.file.lower().endswith(".json") or re.match(rb"[\0\s\x80-\xff]*\{", data):
        bring = partial(_import_export, json_format.parse(data))
    else:
        bring = partial(_import_roster, roster_file.load(data))
    with writing():
        news = bring(arguments)
        if arguments.dry_run:
            transaction.set_rollback(True)
            news.append("This was a dry run: nothing was changed.")
    print("\n".join(news))


def export(arguments: Namespace) -> None:
    table = tables.load(chosen_campaign(arguments.campaign).pk)
    as_pack = (arguments.file or "").lower().endswith(".zip")
    if arguments.roster:
        content = roster.export(table, _wants_workbook(arguments.file or ""))
    elif arguments.adventure is not None:
        content = adventures.export(table, arguments.adventure, as_pack)
    elif arguments.enemy is not None:
        content = adventures.export_enemy(table, arguments.enemy, as_pack)
    elif arguments.hero:
        hero = match(arguments.hero, {hero.name: hero for hero in table.heroes}, "No hero called")
        content = _hero(table, hero, arguments.file or "")
    else:
        content = _in_ascii(exports.export_campaign(table.campaign.pk))
    if arguments.file:
        write_new(Path(arguments.file), content)
    else:
        sys.stdout.buffer.write(content)


def _hero(table: Table, hero: Character, file: str) -> bytes:
    if not file.lower().endswith(".html"):
        return _in_ascii(exports.export_hero(hero))
    from companion.web.views import hero_story  # only this needs the pages' code

    return hero_story.as_file(table, hero).encode()


def _wants_workbook(file: str) -> bool:
    if file.lower().endswith((".xls", ".ods")):
        raise Refused("A roster is written as .xlsx or .csv. Any spreadsheet opens those.")
    return file.lower().endswith(".xlsx")


def _in_ascii(document: str) -> bytes:
    """PowerShell re-encodes what is redirected. Escapes must not make it too large to import."""
    escaped = re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], document)
    return (escaped if len(escaped) <= limits.UPLOAD_BYTES else document).encode()


def write_new(path: Path, content: bytes) -> None:
    """Whole or not at all, and never over another file."""
    if path.exists():
        raise Refused(f"{path}: File exists.")
    partial_file = path.with_name(f".{path.name}.partial")
    try:
        with partial_file.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        partial_file.replace(path)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}. Nothing was written.") from None
    finally:
        with suppress(OSError):
            partial_file.unlink()


def _import_adventures(delivery: Delivery, arguments: Namespace) -> list[str]:
    return adventures.bring(delivery, partial(_into, arguments.campaign), arguments.overwrite)


def _likely_id(name: str | None) -> int:
    """Of the campaign that an import will go into, or 0 if that is yet to be made."""
    with suppress(Refused):
        return _found(name).pk
    return 0


def _import_export(document: Document, arguments: Namespace) -> list[str]:
    if document["format"] == json_format.CAMPAIGN:
        return [f"Imported as {exports.import_campaign(document, arguments.campaign or '').name}."]
    return _into(arguments.campaign, lambda t: exports.import_hero(t, document, arguments.name))


def _import_roster(read: roster_file.Roster, arguments: Namespace) -> list[str]:
    for warning in read.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    update = (lambda change: True) if arguments.overwrite else arguments.update
    news = _into(arguments.campaign, lambda table: roster.import_roster(table, read, update))
    return news or ["Everyone already exists, and the roster has nothing new for them."]


def _into(name: str | None, bring: Callable[[Table], None]) -> list[str]:
    """Into that campaign, made if it is new."""
    if not name or campaigns.named(name):
        return actions.perform(_found(name).pk, bring).news
    made = campaigns.create(name)
    news = actions.perform(made.pk, bring).news
    undo.forget(made.pk)
    return news


def _read(file: str) -> bytes:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        data = stream.read(limits.UPLOAD_BYTES + 1)
    if len(data) > limits.UPLOAD_BYTES:
        raise Refused(f"A file can be {limits.UPLOAD_BYTES >> 20} MB at most.")
    return data


def chosen_campaign(name: str | None) -> Campaign:
    open_data()
    return _found(name)


def _found(name: str | None) -> Campaign:
    every = list(Campaign.objects.order_by("name"))
    names = listed(each.name for each in every)
    if name:
        if campaign := campaigns.named(name):
            return campaign
        raise Refused(f"No campaign called {name}." + (f" There is {names}." if every else ""))
    if not every:
        raise Refused("There is no campaign yet. Import a roster with --campaign NAME to make one.")
    current = [each for each in every if not each.archived] or every
    if len(current) > 1:
        raise Refused(f"Say which with --campaign: there are {names}.")
    return current[0]
