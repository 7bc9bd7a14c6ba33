"""Users' text, made safe to show."""

import unicodedata

from crokinole.messages import join_text


def printable(text: str) -> str:
    """A user's text with its control characters shown as escapes, so that none of them acts."""
    return "".join(repr(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def folded(name: str) -> str:
    """A name as it is compared: in any letter case, and however the file system spells an accent."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def sentence(text: str) -> str:
    """Return the text with a full stop after it, unless it is empty or already ends like a sentence."""
    if text != text.rstrip():
        text = text.rstrip()
    if not text or text.rstrip("\"'”’)").endswith((".", "!", "?", "…")):
        return text
    return join_text("", [text, "."])
