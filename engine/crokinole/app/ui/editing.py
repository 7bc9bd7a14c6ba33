"""This module edits the text in a box by the keyboard, and reads and writes the clipboard."""

import sys
import unicodedata
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.ui.form import Draft
from crokinole.errors import BadInput
from crokinole.messages import msg, plural

MAX_TYPED: Final = 4096  # characters


def edit(draft: Draft, event: InputEvent) -> bool:
    """Apply a typed character or an editing key to a text box's `draft`, and return whether it was one.

    Raise BadInput if the text gets too long, or if the clipboard cannot be used.
    """
    text, caret = draft.text, draft.caret
    if event.kind == "text":
        # On Windows, AltGr reads as Ctrl, and Panda3D follows Ctrl+V by typing the clipboard's bytes.
        is_shortcut = event.control and (draft.just_pasted or sys.platform != "win32")
        # Enter and Backspace arrive as text too.
        if typed := not is_shortcut and unicodedata.category(event.key) not in ("Cc", "Cs"):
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
        insert(draft, clipboard_text())
    elif event.pressed_or_repeated("backspace", "delete"):
        start, end = (max(caret - 1, 0), caret) if event.key == "backspace" else (caret, caret + 1)
        start, end = (0, len(text)) if draft.selected else (start, end)
        draft.text, draft.caret, draft.selected = text[:start] + text[end:], start, False
    elif event.pressed_or_repeated("arrow_left", "arrow_right", "home", "end"):
        target = {"arrow_left": caret - 1, "arrow_right": caret + 1, "home": 0, "end": len(text)}[event.key]
        draft.caret, draft.selected = min(max(target, 0), len(text)), False
    else:
        return False
    return True


def insert(draft: Draft, typed: str) -> None:
    """Insert `typed` at the caret, or in place of the selection. Raise BadInput if the text gets too long."""
    before, after = ("", "") if draft.selected else (draft.text[: draft.caret], draft.text[draft.caret :])
    if len(before) + len(typed) + len(after) > MAX_TYPED:
        raise BadInput(
            plural(
                "That is too long: a box holds at most {count:,} character.",
                "That is too long: a box holds at most {count:,} characters.",
                MAX_TYPED,
            )
        )
    # An accent that was typed or pasted apart from its letter joins it.
    before = unicodedata.normalize("NFC", before + typed)
    draft.text, draft.caret, draft.selected = before + after, len(before), False


def clipboard_text() -> str:
    """Return the clipboard's text as one line. Raise BadInput if it cannot be read."""
    return " ".join(whole_clipboard().replace("\t", " ").splitlines()).strip()


def whole_clipboard() -> str:
    """Return the clipboard's text with its lines and tabs. Raise BadInput if it cannot be read."""
    import pyperclip

    try:
        return pyperclip.paste()
    except pyperclip.PyperclipException as error:
        raise _no_clipboard_error() from error
    except UnicodeError as error:
        raise BadInput(msg("The clipboard holds no text.")) from error


def copy(text: str) -> None:
    """Put `text` on the clipboard. Raise BadInput if the clipboard cannot be reached."""
    import pyperclip

    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException as error:
        raise _no_clipboard_error() from error


def _no_clipboard_error() -> BadInput:
    """Return the error that tells the player that the clipboard cannot be reached."""
    return BadInput(msg("The clipboard cannot be reached. On Linux, install xclip or wl-clipboard."))
