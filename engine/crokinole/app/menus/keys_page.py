"""Changing the keys that are used at the table."""

import re
from functools import partial

from crokinole.app.input.events import InputEvent
from crokinole.app.preferences import Preferences
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.keymap import Keymap
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.storage.settings import KEY_NAME, USUAL_KEYS


class KeysPage(Page):
    title = "Keys"
    width = 480.0

    def __init__(self, display: Display, preferences: Preferences) -> None:
        super().__init__(display)
        self._preferences, self._changing = preferences, ""

    def rows(self) -> list[Row]:
        about = "Choose it, and press its new key. If that key is in use, the two change places."
        return [
            Button(
                action.replace("_", " ").capitalize(),
                partial(setattr, self, "_changing", action),
                "press a key…" if action == self._changing else self.display.keys.cap(usual),
                about,
                tint=style.GOLD,
            )
            for action, usual in USUAL_KEYS.items()
        ]

    def buttons(self) -> list[Button]:
        return [Button("The usual keys", partial(self._preferences.change, keys={}))]

    def handle(self, event: InputEvent) -> None:
        if not self._changing or event.kind in ("move", "up"):
            super().handle(event)
        elif event.kind == "down":
            action, self._changing = self._changing, ""
            if event.pad is None and re.search(KEY_NAME, event.key):
                self._bind(action, event.key)
            elif event.key != "escape":
                self.form.error = "That one is needed elsewhere. Choose another key."

    def _bind(self, action: str, key: str) -> None:
        keys = Keymap(self._preferences.settings.keys)
        keys.bind(action, key)
        moved = {it: keys.key_for(usual) for it, usual in USUAL_KEYS.items() if keys.key_for(usual) != usual}
        self.form.error = ""
        self._preferences.change(keys=moved)
