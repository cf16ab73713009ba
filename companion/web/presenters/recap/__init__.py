"""Looking back: a session's recap, and the journal's page."""

from companion.web.presenters.recap.document import lines, of, previous

__all__ = ["lines", "of", "previous"]
