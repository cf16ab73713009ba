"""Writing one note, from a file or from the editor. The table keeps its place in it."""

from collections.abc import Iterable, Mapping

from django.db.models.functions import Length

from companion import limits
from companion.adventures import catalogue, documents, paths, pictures, preparation, renames
from companion.adventures.documents import Document
from companion.adventures.drafts import digest
from companion.adventures.finder import Written
from companion.adventures.problems import Checker, Problem
from companion.engine.campaign import adventures, prep
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library as powers
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Heading, UsedButton
from companion.text.words import fold


def save(table: Table, adventure_id: int | None, text: str) -> Adventure:
    """An action. A title may change, but not to another note's."""
    old = next(iter(table.fetch(Adventure, id=adventure_id)), None) if adventure_id else None
    title, document = read_as(old, text)
    if not title:
        raise Refused("Begin with a title, on a line such as: # The Sunken Mill")
    is_new_title = not old or fold(title) != fold(old.title)
    if is_new_title and titled(table.campaign.pk, title):
        raise Refused(f"There is already an adventure called {title}. Change the title.")
    before = old.digest or digest(old.text) if old else digest("")
    adventure = _rewrite(table, old, title, text, document)
    adventure.digest = before  # which now differs from its text's, so a file does not replace it
    return adventure


def start(table: Table, text: str) -> Adventure:
    """A note that is made in passing, so the GM screen stays where it is."""
    document = documents.read_new(text)
    adventure = put(table, None, document.title or "Untitled", text, document)
    adventure.digest = digest("")
    adventures.refresh(table)
    table.say(Kind.PREP, "{title} has a note.", title=adventure.title)
    require_room(table)
    return adventure


def settle(table: Table, adventure: Adventure, keep: str) -> None:
    """An action. Of a note and its file that differ, keep `mine`, `theirs` or `both`."""
    if not (text := adventure.theirs):
        raise Refused(f"That choice has been made for {adventure.title}.")
    title, document = read_as(adventure, text)
    if not adventure.path or is_edited(adventure):  # or else it came alone, and is not its file
        adventure.digest = digest(text)
    adventure.theirs = ""
    if keep == "theirs":
        _rewrite(table, adventure, title or adventure.title, text, document)
    elif keep == "both":
        title = f"{adventure.title[: limits.LINE - 20]} (from the file)"
        _rewrite(table, None, title, text, document, adventure.pictures)
    else:
        table.say(Kind.PREP, "{title} stays as it is here.", title=adventure.title)


def is_edited(adventure: Adventure) -> bool:
    return adventure.digest not in ("", digest(adventure.text))


def settle_enemy(table: Table, adventure: Adventure, name: str, keep: str) -> None:
    """An action. The same choice, between an enemy and the one of its name that a note has."""
    if name not in adventure.clashes:
        raise Refused(f"That choice has been made for {name}.")
    asking = Adventure.objects.filter(campaign=table.campaign.pk).exclude(clashes={})
    for note in (table.get(Adventure, pk) for pk in asking.values_list("pk", flat=True)):
        others = {each: kept for each, kept in note.clashes.items() if each != name}
        note.clashes = others | {name: True} if keep == "mine" and name in note.clashes else others
    if keep != "mine":
        every = documents.or_empty(adventure).prep
        lines = [line for line in every if preparation.enemy_in(table, line) == name]
        if keep == "both" and (mine := powers.entry_named(table, name)):
            prep.save_entry(table, mine, {"name": f"{name[: limits.NAME - 7]} (mine)"})
        require_prepared(table, map(str, preparation.play(table, lines)))
    outcome = {"theirs": "is replaced", "both": f"is written in, beside {name} (mine)"}
    table.say(
        Kind.PREP, "{name} {outcome}.", name=name, outcome=outcome.get(keep, "stays as it is")
    )


def read_as(old: Adventure | None, text: str) -> tuple[str, Document]:
    """A new text for a note, and its title, which stays unless the text changes what gave it."""
    document = documents.read_new(text, old.headed if old else True)
    if old and (keeps_title(old, document) or not (old.path or document.title)):
        return old.title, document
    if old and old.path:
        document = documents.read_new(text, None)
        return title_of(document, old.path), document
    return document.title, documents.read_new(text)


def keeps_title(old: Adventure, new: Document) -> bool:
    before = documents.or_empty(old)
    return (before.front.title, before.title) == (new.front.title, new.title)


def title_of(document: Document, path: str) -> str:
    return document.front.title or (document.title if document.headed else paths.title_of(path))


def titled(campaign_id: int, title: str) -> int | None:
    every = catalogue.of(campaign_id).notes.values()
    return next((note.pk for note in every if fold(note.title) == fold(title)), None)


def warnings(table: Table, adventure: Adventure) -> list[Problem]:
    return Checker(table).warnings(adventure, documents.of(adventure))


def put(
    table: Table, old: Adventure | None, title: str, text: str, document: Document
) -> Adventure:
    """The current scene, and what has been played and used, stay wherever they still can."""
    adventure, before = old or table.add(Adventure), documents.or_empty(old)
    renamed = renames.headings(before, old.text, document, text) if old else {}
    headings = table.load(Heading, adventure_id=old.pk) if old else []
    adventures.write_outline(table, adventure, headings, document.outline, renamed)
    if used := table.load(UsedButton, adventure_id=old.pk) if old else []:
        keys = renames.buttons(before, document, [each.key for each in used], renamed)
        for each in used:
            each.key = keys.get(each.key, "")
            if not each.key:
                table.drop(each)
    adventure.added = [
        line | {"anchor": renamed.get(line["anchor"], line["anchor"])}
        for line in adventure.added
        if as_item(line) not in text  # where the GM has taken it into the file
    ]
    adventure.title, adventure.text, adventure.aliases = title, text, list(document.front.aliases)
    if document.title or not old:
        adventure.headed = document.headed or not document.title
    return adventure


def as_item(added: Mapping[str, str]) -> str:
    return f"- {added['date']}: {added['text']}"


def due_in(table: Table, old: Adventure | None, document: Document) -> list[Written]:
    spared = old.clashes if old else {}
    return preparation.due(table, document.prep, documents.or_empty(old).prep, spared)


def require_prepared(table: Table, refused: Iterable[str]) -> None:
    """`refused` is to play the preparation, and name each line of it that cannot be played."""
    if reasons := list(refused):
        raise Refused("\n".join([*reasons[:20], "Nothing was saved."]))
    table.unsay()  # or each save would fill the journal with them


def tell(table: Table, adventure: Adventure, is_new: bool, prepared: int) -> None:
    if prepared:
        text = "{title}: {lines} {lines:line/lines} of preparation played."
        table.say(Kind.PREP, text, title=adventure.title, lines=prepared)
    news = "is written into the adventures" if is_new else "is rewritten"
    table.label = f"{adventure.title} {news}"
    table.say(Kind.PREP, "{news}.", news=table.label)


def require_room(table: Table) -> None:
    notes, loaded = Adventure.objects.filter(campaign=table.campaign.pk), table.all(Adventure)
    sizes = dict(notes.values_list("pk", Length("text"))) | {n.pk: len(n.text) for n in loaded}
    validation.require_room(len(sizes), limits.ADVENTURES, "notes")
    if sum(sizes.values()) > limits.ADVENTURES_TEXT:
        raise Refused(f"A campaign’s notes can be {limits.ADVENTURES_TEXT:,} characters.")
    stored = Heading.objects.filter(campaign=table.campaign.pk)
    added = sum(heading._state.adding for heading in table.all(Heading))
    validation.require_room(stored.count() + added, limits.ALL_HEADINGS, "headings")


def _rewrite(
    table: Table,
    old: Adventure | None,
    title: str,
    text: str,
    document: Document,
    keys: Mapping[str, str] | None = None,
) -> Adventure:
    due = due_in(table, old, document)
    require_prepared(table, map(str, preparation.play(table, due)))
    adventure = put(table, old, title, text, document)
    library = pictures.Library(table.campaign.pk)
    waiting = adventure.pictures if adventure.theirs else {}
    adventure.pictures = waiting | library.keys(document.files, keys or adventure.pictures)
    adventures.turn_to(table, adventure)
    tell(table, adventure, not old, len(due))
    require_room(table)
    return adventure
