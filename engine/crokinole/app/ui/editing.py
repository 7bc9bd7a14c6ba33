"""What the keys do to text that is being typed."""

import sys
import unicodedata
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.ui.form import Draft
from crokinole.errors import BadInput

MAX_TYPED: Final = 4096  # characters


def edit(draft: Draft, event: InputEvent) -> bool:
    """Returns whether the event was one that edits."""
    text, caret = draft.text, draft.caret
    if event.kind == "text":
        # On Windows, AltGr reads as Ctrl, and Panda3D follows Ctrl+V by typing the clipboard's bytes.
        chord = event.control and (draft.just_pasted or sys.platform != "win32")
        # Enter and Backspace arrive as text too.
        if typed := not chord and unicodedata.category(event.key) not in ("Cc", "Cs"):
            insert(draft, event.key)
        return typed
    draft.just_pasted = event.control and event.key == "v"
    if event.control and event.pressed("a"):
        draft.selected = True
    elif event.control and event.pressed("c", "x"):
        copy(text)
        if event.key == "x":
            draft.text, draft.caret = "", 0
    elif (event.control and event.pressed("v")) or (event.shift and event.pressed("insert")):
        insert(draft, pasted())
    elif event.struck("backspace", "delete"):
        start, end = (max(caret - 1, 0), caret) if event.key == "backspace" else (caret, caret + 1)
        start, end = (0, len(text)) if draft.selected else (start, end)
        draft.text, draft.caret, draft.selected = text[:start] + text[end:], start, False
    elif event.struck("arrow_left", "arrow_right", "home", "end"):
        to = {"arrow_left": caret - 1, "arrow_right": caret + 1, "home": 0, "end": len(text)}[event.key]
        draft.caret, draft.selected = min(max(to, 0), len(text)), False
    else:
        return False
    return True


def insert(draft: Draft, typed: str) -> None:
    before, after = ("", "") if draft.selected else (draft.text[: draft.caret], draft.text[draft.caret :])
    if len(before) + len(typed) + len(after) > MAX_TYPED:
        raise BadInput(f"That is too long: a box holds at most {MAX_TYPED:,} characters.")
    # An accent that was typed or pasted apart from its letter joins it.
    before = unicodedata.normalize("NFC", before + typed)
    draft.text, draft.caret, draft.selected = before + after, len(before), False


def pasted() -> str:
    """The clipboard's text, on one line."""
    import pyperclip

    try:
        return " ".join(pyperclip.paste().replace("\t", " ").splitlines()).strip()
    except pyperclip.PyperclipException as error:
        raise _no_clipboard() from error
    except UnicodeError as error:
        raise BadInput("The clipboard holds no text.") from error


def copy(text: str) -> None:
    import pyperclip

    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException as error:
        raise _no_clipboard() from error


def _no_clipboard() -> BadInput:
    return BadInput("The clipboard cannot be reached. On Linux, install xclip or wl-clipboard.")
