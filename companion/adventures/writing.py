"""Bringing adventures into a campaign, from files or from the editor. Either is one undo."""

import re
from collections.abc import Mapping, Sequence

from companion import limits
from companion.adventures import documents, links, pictures, problems, syntax
from companion.adventures.bundles import Draft
from companion.adventures.problems import Problem
from companion.engine.campaign import adventures
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure
from companion.text.words import counted, fold

_NOT_UNICODE = (
    "This file is not Unicode, so it was read as Western European. If any letter looks wrong, "
    "save it as UTF-8, and bring that."
)


def bring(table: Table, drafts: Sequence[Draft]) -> None:
    """An action. An adventure that has the same title is replaced."""
    titles: dict[str, Draft] = {}
    for draft in drafts:
        if (other := titles.setdefault(fold(draft.title), draft)) is not draft:
            raise Refused(f"{other.file} and {draft.file} have the same title, {draft.title}.")
    _play_prep(table, drafts)
    for draft in drafts:
        _write(table, titled(table.campaign.pk, draft.title), draft)
    if len(drafts) > 1:
        table.label = f"{counted(len(drafts), 'adventure')} imported"
    _require_room(table)


def save(table: Table, adventure_id: int | None, text: str) -> Adventure:
    """An action. The title may change, but not to another adventure's."""
    old = table.fetch(Adventure, id=adventure_id) if adventure_id else []
    title = documents.read_new(text).title
    if old and title in ("", documents.read(old[0].text).title):
        title = old[0].title  # which may be its file's
    if not title:
        raise Refused("Begin with a title, on a line such as: # The Sunken Mill")
    if titled(table.campaign.pk, title) not in (None, adventure_id):
        raise Refused(f"There is already an adventure called {title}. Change the title.")
    draft = Draft(title, text, {}, {})
    _play_prep(table, [draft])
    adventure = _write(table, old[0].pk if old else None, draft)
    _require_room(table)
    return adventure


def titled(campaign_id: int, title: str) -> int | None:
    every = Adventure.objects.filter(campaign=campaign_id).values_list("pk", "title")
    return next((pk for pk, other in every if fold(other) == fold(title)), None)


def warnings(
    table: Table, adventure: Adventure, unreadable: Mapping[str, str] | None = None
) -> list[Problem]:
    """`adventure` need not be saved, but its preparation must have been played on the table."""
    document = documents.read(adventure.text)
    targets = links.Targets(table, adventure.pk, adventure.title, document.outline)
    keys = pictures.keys(table.campaign.pk, document.files, adventure.pictures)
    found = [
        *problems.unspaced_headings(document),
        *problems.dead_links(document, targets),
        *problems.missing_pictures(document, keys, unreadable or {}),
        *problems.unreadable_buttons(table, document),
    ]
    return sorted(set(found))


def warnings_after(table: Table, drafts: Sequence[Draft]) -> list[str]:
    """Of an import that has been saved."""
    found = []
    for draft in drafts:
        adventure = Adventure.objects.get(pk=titled(table.campaign.pk, draft.title) or 0)
        noticed = [*_doubtful_letters(draft), *warnings(table, adventure, draft.unreadable)]
        found += [_placed(draft, each) for each in noticed]
    return found


def _doubtful_letters(draft: Draft) -> list[Problem]:
    """At the first line that has any. Curly quotes and dashes are alike in every code page."""
    if draft.is_unicode:
        return []
    lines = enumerate(syntax.lines(draft.text), 1)
    return [Problem(n, _NOT_UNICODE) for n, line in lines if re.search("[\xa1-\u02ff]", line)][:1]


def _play_prep(table: Table, drafts: Sequence[Draft]) -> None:
    refused = [
        _placed(draft, problem)
        for draft in drafts
        for problem in problems.play_prep(table, documents.read(draft.text))
    ]
    if refused:
        raise Refused("\n".join([*refused[:20], "Nothing was saved."]))
    table.unsay()  # or each save would fill the journal with them


def _placed(draft: Draft, problem: Problem) -> str:
    return f"{draft.file}, line {problem.line}: {problem.text}" if draft.file else str(problem)


def _write(table: Table, adventure_id: int | None, draft: Draft) -> Adventure:
    campaign_id, document = table.campaign.pk, documents.read(draft.text)
    old = table.fetch(Adventure, id=adventure_id)[0] if adventure_id else None
    brought = {file: picture.keep(campaign_id) for file, picture in draft.pictures.items()}
    keys = pictures.keys(campaign_id, document.files, (old.pictures if old else {}) | brought)
    if document.prep:
        text = "{title}: {lines} {lines:line/lines} of preparation played."
        table.say(Kind.PREP, text, title=draft.title, lines=len(document.prep))
    return adventures.write(
        table, old, draft.title, draft.text, keys, document.outline, document.buttons
    )


def _require_room(table: Table) -> None:
    texts = dict(Adventure.objects.filter(campaign=table.campaign.pk).values_list("pk", "text"))
    texts |= {adventure.pk: adventure.text for adventure in table.all(Adventure)}
    validation.require_room(len(texts), limits.ADVENTURES, "adventures")
    if (size := sum(map(len, texts.values()))) > limits.ADVENTURES_TEXT:
        raise Refused(f"A campaign’s adventures can be {limits.ADVENTURES_TEXT:,} characters.")
    # An export that is dense with these is taken for junk, and what is written must be read.
    for mark, room in (("{", 100), ("[", 50), (",", 8)):
        if sum(text.count(mark) for text in texts.values()) > 50_000 + size // room:
            raise Refused("This is too crowded with brackets, braces and commas to be exported.")
