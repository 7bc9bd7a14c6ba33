"""This module lets the player change the keys that are used at the table."""

import re
from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.preferences import Preferences
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.keymap import Keymap
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.messages import msg
from crokinole.storage.settings import DEFAULT_KEYS, KEY_NAME

_ACTION_NAMES: Final = {
    "shoot": msg("Shoot"),
    "slide_left": msg("Slide left"),
    "slide_right": msg("Slide right"),
    "aim_left": msg("Aim left"),
    "aim_right": msg("Aim right"),
    "slide_in": msg("Slide in"),
    "slide_out": msg("Slide out"),
    "softer": msg("Softer"),
    "harder": msg("Harder"),
    "spin_left": msg("Spin left"),
    "spin_right": msg("Spin right"),
    "other_disc": msg("Other disc"),
    "partner_first": msg("Partner first"),
    "coach": msg("Coach"),
    "undo": msg("Undo"),
    "redo": msg("Redo"),
    "last_shot": msg("Last shot"),
    "rules": msg("Rules"),
    "scorecard": msg("Scorecard"),
    "help": msg("Help"),
    "view_from_above": msg("View from above"),
    "look_left": msg("Look left"),
    "look_right": msg("Look right"),
}


class KeysPage(Page):
    """The `KeysPage` lists every action with its key, and binds the next key pressed to a chosen action."""

    title = msg("Keys")
    width = 480.0

    def __init__(self, display: Display, preferences: Preferences) -> None:
        super().__init__(display)
        self._preferences = preferences
        self._changing = ""  # the action that is waiting for its new key

    def rows(self) -> list[Row]:
        """Return a button for each action, which shows its present key."""
        about = msg("Choose it, and press its new key. If that key is in use, the two change places.")
        return [
            Button(
                _ACTION_NAMES[action],
                partial(setattr, self, "_changing", action),
                msg("press a key…") if action == self._changing else self.display.keys.name_for(usual),
                about,
                tint=style.GOLD,
            )
            for action, usual in DEFAULT_KEYS.items()
        ]

    def buttons(self) -> list[Button]:
        """Return the button that restores the default keys."""
        return [Button(msg("The usual keys"), partial(self._preferences.change, keys={}))]

    def handle(self, event: InputEvent) -> None:
        """Take a key press as the new key if an action is waiting for one, and otherwise act as any page."""
        if not self._changing or event.kind in ("move", "up"):
            super().handle(event)
        elif event.kind == "down":
            action, self._changing = self._changing, ""
            if event.pad is None and re.search(KEY_NAME, event.key):
                self._bind(action, event.key)
            elif event.key != "escape":
                self.form.error = msg("That one is needed elsewhere. Choose another key.")

    def _bind(self, action: str, key: str) -> None:
        """Give `key` to `action`, and save every binding that then differs from the default."""
        keys = Keymap(self._preferences.settings.keys)
        keys.bind(action, key)
        moved = {
            name: keys.key_for(usual) for name, usual in DEFAULT_KEYS.items() if keys.key_for(usual) != usual
        }
        self.form.error = ""
        self._preferences.change(keys=moved)
