"""Letters on the screen, for typing with a gamepad."""

from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.editing import edit, insert, pasted
from crokinole.app.ui.form import Draft
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Bar, Button, Paragraph, Row

_ALPHABETS: Final = {
    "Latin": "abcdefghijklmnopqrstuvwxyz-'._/~:\\[]",
    "Accents": "áàâäåæçčéèêëíîïłñóôöøřšßúùûüýžãõąęśż",
    "Greek": "αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώϊϋ-.",
    "Cyrillic": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє",
}
_ACROSS: Final = 12


class KeyboardPage(Page):
    centred = True

    def __init__(self, display: Display, title: str, draft: Draft, done: Action) -> None:
        super().__init__(display)
        self.title, self._draft, self._done = title, draft, done
        self._alphabet, self._capitals = "Latin", not draft.text

    def rows(self) -> list[Row]:
        keys = "1234567890.," + _ALPHABETS[self._alphabet]
        keys = "".join(key.upper() if self._capitals and key != "ß" else key for key in keys)
        bars = [
            Bar(f"keys {at}", [Button(key, partial(self._type, key)) for key in keys[at : at + _ACROSS]])
            for at in range(0, len(keys), _ACROSS)
        ]
        edits = [
            Button("Small" if self._capitals else "Capital", self._shift),
            Button("Space", partial(self._type, " ")),
            Button("Delete", partial(edit, self._draft, InputEvent("down", "backspace"))),
            Button("Paste", lambda: self._type(pasted())),
        ]
        names = {name: name for name in _ALPHABETS}
        return [
            Paragraph(f"{self._draft.text[-32:]}|", style.TEXT, style.HEADING),
            *bars,
            Bar("edits", edits),
            Chooser("Letters", names, self._alphabet, partial(setattr, self, "_alphabet")),
        ]

    def foot(self) -> list[Button]:
        return [Button("Done", self.back, main=True)]

    def back(self) -> None:
        super().back()
        self._done()

    def shortcut(self, event: InputEvent) -> None:
        if (event.kind, event.key) != ("text", " "):
            edit(self._draft, event)

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _type(self, text: str) -> None:
        insert(self._draft, text)
        self._capitals &= not text.isalpha()
