"""Saved matches with a known table, and a client's way of pressing their buttons."""

from companion.games.delve.models import Match
from companion.games.delve.rules import saves

HOME = "/games/delve/"


def saved(game, mode="easy", **fields):
    fields = {"owner": "gm", "names": ["Ada", "Bo"], "version": 1} | fields
    return Match.objects.create(mode=mode, state=saves.dump(game), **fields)


def fresh(match):
    return Match.objects.get(pk=match.pk)


def url(match, tail="", side="host"):
    return f"{HOME}{match.pk}/{side}/{tail}"


def press(client, match, do, *cards, side="host", version=None):
    data = {"do": do, "card": cards, "version": version or fresh(match).version}
    return client.post(url(match, "act/", side), data, headers={"HX-Request": "true"})
