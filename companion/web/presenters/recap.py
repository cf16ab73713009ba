"""A game session, told from its journal."""

import re
from typing import NamedTuple

from django.utils import dateformat, timezone

from companion.models import GameSession, JournalEntry
from companion.text.words import listed


class Chapter(NamedTuple):
    title: str
    lines: list[JournalEntry]


def chapters(session: GameSession, for_players: bool) -> list[Chapter]:
    """One for each scene. For players, an entry's text is what they were told."""
    told = [Chapter("", [])]
    topics = set(JournalEntry.TOPICS) - {"session"}
    for entry in JournalEntry.objects.filter(session=session, topic__in=topics).order_by("pk"):
        if for_players:
            entry.text = entry.public
        if entry.topic == "scene":
            lines = [] if entry.new_scene else told.pop().lines
            told.append(Chapter(entry.scene or "A new scene", lines))
        elif entry.text:
            told[-1].lines.append(entry)
    return [chapter for chapter in told if chapter.title or chapter.lines]


def markdown(session: GameSession) -> str:
    """The players' version."""
    date = dateformat.format(timezone.localtime(session.started), "j F Y")
    present = f", with {listed(session.attendance)}" if session.attendance else ""
    blocks = [f"# {_text(str(session))}", f"{date}{_text(present)}."]
    for chapter in chapters(session, for_players=True):
        blocks.append(chapter.title and f"## {_text(chapter.title)}")
        blocks.append("\n".join(f"- {_text(entry.text)}" for entry in chapter.lines))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(text: str) -> str:
    """What people typed stays text in Markdown too."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&]|^[-+=]", r"\\\g<0>", text.replace("\n", " "))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", escaped)
