"""An adventure to test with, and pictures."""

import io
import zipfile

from PIL import Image

from companion.adventures import documents, drafts, importing
from companion.models import Adventure, BestiaryEntry, Picture

MILL = """\
---
level: 2
---
# The Sunken Mill

Nobody has seen [[Marl]] since the thaw.

```prep
enemy "Mud Imp" 1 0 2 0 agility 3
power "Mud Imp" "Splatter" foe: attack; hit: inflict slowed
```

## The Weir

> Water *roars* over the stones,
> and [[Marl|someone]] is singing.

> [!secret] The singer
> It is the wheel.

Listening is `check heroes detection`, and the sign says `KEEP OUT`.

![The race](race.png)

- [ ] Find the miller's key

### Marl

The miller, white with flour.

## The Wheel

```play
add "Mud Imp" x2
clock Flood 4 rounds
```

Ask [[Marl]], [[Tack]] or a [[Mud Imp]] about [[Unfolding]] and being [[Slowed]].
"""

# Pieces of Markdown's syntax, and of an adventure's, to be joined in any order.
PIECES = ["# ", "## ", "> ", "- ", "- [ ] ", "[!a]", "[[", "]]", "!", "`", "```", "play", "prep"]
PIECES += ["rest", "%%", "==", "---", "<aside>", "</aside>", "(a.md)", "[", "]", "\n", "\r", "  "]
PIECES += ["***", "~~", "1. ", "\\", "&amp;", "|a|\n|-|\n", "<http://a.example>", "[a]: b\n"]
PIECES += [
    "<div>",
    "</div>",
    "<table><td>",
    "<b>",
    "</li>",
    "[^1]",
    "[^1]: ",
    "[!read]",
    "^[",
    "^a",
]
PIECES += ["![[#a]]", "# a\n", "{{a ", "}}", "<script>", "</script>", "<img src=a.png>", "<!--"]


def picture(size=(60, 40), colour="teal", kind="PNG", mode="RGB", **options):
    data = io.BytesIO()
    Image.new(mode, size, colour).save(data, kind, **options)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def bring(game, text=MILL, name="mill.md", **pictures):
    """Imports it, with race.png unless other pictures are named, and returns the warnings."""
    files = {f"{stem}.png": data for stem, data in (pictures or {"race": picture()}).items()}
    return deliver(game, drafts.from_files([(name, text.encode()), *files.items()]), True).said


def deliver(game, delivery, replace=False):
    """The report, with its warnings as `said`."""
    reports = []
    game.perform(lambda table: reports.append(importing.bring(table, delivery, replace)))
    reports[0].said = [str(each) for each in reports[0].warnings(game.table)]
    return reports[0]


def vault(game, files, **options):
    return deliver(game, drafts.from_files([("vault.zip", zipped(files))], game.pk), **options)


def note(game, path):
    return Adventure.objects.get(campaign=game.pk, path=path)


def newest(game):
    return Adventure.objects.filter(campaign=game.pk).latest("pk")


def button(game, kind, number=0):
    """What such a button of the newest adventure sends."""
    adventure = newest(game)
    found = [each for each in documents.of(adventure).buttons.values() if each.kind == kind]
    return f"{adventure.pk} {found[number].key}"


def furnish(game):
    bring(game, "# The Ford\n\n## Wading\n\n> Cold.\n\n![](race.png)\n")


def blanks(game):
    """For the routes of a furnished campaign."""
    return {
        "<id:adventure_id>": newest(game).pk,
        "<id:entry_id>": BestiaryEntry.objects.filter(campaign=game.pk).earliest("pk").pk,
        "pictures/<slug:key>": f"pictures/{Picture.objects.filter(campaign=game.pk).first().key}",
    }
