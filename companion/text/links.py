"""`[[Name|words]]`, wherever it is typed."""

import re

WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")


def unlinked(text: str) -> str:
    """With each link as its words."""
    return WIKILINK.sub(lambda link: "" if link[1] else link[3] or link[2], text)


def linkable(name: str) -> str:
    """Without the marks that would end a link early. Links ignore them."""
    return " ".join(re.sub(r"[\[\]|#^\\/]", "", name).split())
