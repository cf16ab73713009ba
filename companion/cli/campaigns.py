"""`companion run`, `companion import` and `companion export`."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from random import Random

from companion import limits
from companion.cli.data import open_data
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import exports, json_format, roster, roster_file, snapshot
from companion.exchange.format_versions import Document
from companion.models import Campaign
from companion.store import actions, campaigns, tables, undo
from companion.store.transactions import writing
from companion.text import files
from companion.text.line import match
from companion.text.words import listed


def run(arguments: Namespace) -> None:
    lines = re.split(r"\r\n|\r|\n", files.decode(_read(arguments.file)))
    campaign = _campaign(arguments.campaign)
    rng = None if arguments.seed is None else Random(arguments.seed)
    for number, line in enumerate(lines, 1):
        try:
            news = actions.run(campaign.pk, line, rng=rng).news
        except Refused as refusal:
            raise Refused(f"Line {number}: {refusal}") from None
        if news and not arguments.json:
            print("\n".join(news), flush=True)
    if arguments.json:
        print(json.dumps(snapshot.of(tables.load(campaign.pk)), indent=2, ensure_ascii=False))


def import_file(arguments: Namespace) -> None:
    data = _read(arguments.file)
    open_data()
    if arguments.file.lower().endswith(".json") or re.match(rb"[\0\s\x80-\xff]*\{", data):
        news = _import_export(json_format.parse(data), arguments)
    else:
        news = _import_roster(roster_file.read(roster_file.decode(data)), arguments)
    print("\n".join(news))


def export(arguments: Namespace) -> None:
    table = tables.load(_campaign(arguments.campaign).pk)
    if arguments.roster:
        content = roster.export(table)
    elif arguments.hero:
        hero = match(arguments.hero, {hero.name: hero for hero in table.heroes}, "No hero called")
        content = exports.export_hero(hero).encode()
    else:
        content = exports.export_campaign(table.campaign.pk).encode()
    if arguments.file:
        with Path(arguments.file).open("xb") as stream:
            stream.write(content)
    else:
        sys.stdout.buffer.write(content)


def _import_export(document: Document, arguments: Namespace) -> list[str]:
    if document["format"] == json_format.CAMPAIGN:
        return [f"Imported as {exports.import_campaign(document, arguments.campaign or '').name}."]
    return _into(arguments.campaign, lambda t: exports.import_hero(t, document, arguments.name))


def _import_roster(read: roster_file.Roster, arguments: Namespace) -> list[str]:
    for warning in read.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    news = _into(
        arguments.campaign, lambda table: roster.import_roster(table, read, arguments.update)
    )
    return news or ["Everyone already exists, with these very values."]


def _into(name: str | None, bring: Callable[[Table], None]) -> list[str]:
    """Into that campaign, made if it is new. A bad file leaves no empty one behind."""
    if not name or campaigns.named(name):
        return actions.perform(_found(name).pk, bring).news
    with writing():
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


def _campaign(name: str | None) -> Campaign:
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
