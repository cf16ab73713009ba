"""A game session's recap: what the GM has written, and then the rest from the journal."""

import re
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import dateformat, timezone
from django.utils.safestring import SafeString, mark_safe

from companion.adventures import notes
from companion.engine.campaign import sessions
from companion.engine.table import Table
from companion.models import GameSession, JournalEntry, Recap
from companion.text.links import unlinked
from companion.text.words import listed
from companion.web.presenters.recap import chapters

_LOOK_BACK = 5  # sessions, for one in which something happened
_GM_ONLY = "[GM only]"  # ends a line of an edited recap


class Told(NamedTuple):
    session: GameSession
    written: str  # Markdown
    chapters: list[chapters.Chapter]
    links_into: int | None = None  # the campaign, unless it is for players

    def __bool__(self) -> bool:
        return bool(self.written or self.chapters)

    @property
    def written_html(self) -> SafeString:
        """A mark counts only at the end of a line, where it cannot be within a tag."""
        mark = rf"{re.escape(_GM_ONLY)}(?=</p>|</li>|<br>)"
        chip = '<span class="chip muted">GM only</span>'
        return mark_safe(re.sub(mark, chip, notes.html(self.written)))

    @property
    def body(self) -> str:
        """All of it as Markdown."""
        return self._markdown(mark="") if self.links_into else unlinked(self._markdown(mark=""))

    @property
    def draft(self) -> str:
        """The same for the editor, where a line must say for itself that it is the GM's alone."""
        return self._markdown(mark=f" {_GM_ONLY}")

    def _markdown(self, mark: str) -> str:
        blocks = [self.written]
        for chapter in self.chapters:
            blocks.append(chapter.title and f"## {_text(chapter.title)}")
            blocks += [_text(p.text) + mark * p.secret for p in chapter.paragraphs]
        return "\n\n".join(filter(None, blocks))

    @property
    def file(self) -> str:
        date = dateformat.format(timezone.localtime(self.session.started), "j F Y")
        present = f", with {listed(self.session.attendance)}" if self.session.attendance else ""
        blocks = [f"# {_text(str(self.session))}", f"{date}{_text(present)}.", self.body]
        return "\n\n".join(filter(None, blocks)) + "\n"


def lines(session: GameSession) -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(session=session).order_by("pk")


def _chapters(session: GameSession, for_players: bool, after: int = 0) -> list[chapters.Chapter]:
    """Told from the session's journal, but for its first `after` lines."""
    untold = lines(session).values("pk")[after:]
    entries = lines(session).filter(chapters.NEEDED, pk__in=untold)
    return chapters.chapters(entries, for_players)


def of(session: GameSession, for_players: bool) -> Told:
    written = Recap.objects.filter(session=session, for_players=for_players).first() or Recap()
    told = _chapters(session, for_players, written.covers)
    return Told(session, written.text, told, None if for_players else session.campaign_id)


def previous(table: Table) -> Told | None:
    """The GM's, of the last evening."""
    latest = GameSession.objects.filter(campaign=table.campaign).order_by("-number")[:_LOOK_BACK]
    over = (session for session in latest if _is_over(table, session))
    return next(filter(None, (of(session, for_players=False) for session in over)), None)


def _is_over(table: Table, session: GameSession) -> bool:
    """One that was left open overnight counts too."""
    if session.ended:
        return True
    last = lines(session).last()
    return bool(last and sessions.is_idle(table, last.at))


def _text(text: str) -> str:
    """What people typed stays text in Markdown too, but for their links."""
    marks = r"(\[\[[^\[\]\\`*_<>~&]+\]\])|[\\`*_\[\]<>#|~&]|^[-+=]"
    escaped = re.sub(marks, lambda mark: mark[1] or f"\\{mark[0]}", text.replace("\n", " "))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", escaped)
