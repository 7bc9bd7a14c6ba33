"""Which key does what at the table. The code speaks of the usual keys, and this stands between."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.storage.settings import USUAL_KEYS

_CAPS: Final = {"escape": "Esc", "arrow_left": "←", "arrow_right": "→", "arrow_up": "↑", "arrow_down": "↓"}


class Keymap:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        """`chosen` has a key for some of the actions."""
        self._pressed: dict[str, str] = {}  # for each usual key that has moved
        for action, key in chosen.items():
            self.bind(action, key)

    def bind(self, action: str, key: str) -> None:
        """What that key used to do moves to the one that is set free."""
        usual, ousted = USUAL_KEYS[action], self._usual(key)
        self._pressed[ousted], self._pressed[usual] = self.key_for(usual), key

    def key_for(self, usual: str) -> str:
        return self._pressed.get(usual, usual)

    def heard(self, event: InputEvent) -> InputEvent:
        """The event as if the keys were the usual ones."""
        return (
            event
            if event.pad is not None or event.kind == "text"
            else replace(event, key=self._usual(event.key))
        )

    def cap(self, usual: str) -> str:
        """What is written on the key."""
        key = self.key_for(usual)
        return _CAPS.get(key, key.replace("_", " ").capitalize())

    def worded(self, text: str) -> str:
        """One of the game's own sentences, with the keys that it names changed to the player's."""
        usual = {cap: key for key, cap in _CAPS.items()}
        return re.sub(
            r"\b(Space|Tab|[A-Z])\b|[←→↑↓]", lambda it: self.cap(usual.get(it[0], it[0].lower())), text
        )

    def _usual(self, key: str) -> str:
        return next((usual for usual, pressed in self._pressed.items() if pressed == key), key)
