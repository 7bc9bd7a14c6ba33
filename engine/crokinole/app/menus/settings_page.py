"""The settings, each applied as soon as it is changed."""

from functools import partial
from typing import Any, Final

from crokinole.app.menus.keys_page import KeysPage
from crokinole.app.preferences import Preferences
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import option_row
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Gap, Row
from crokinole.files.fields import fields_of
from crokinole.shots import SEATS
from crokinole.storage.settings import Settings

_GROUPS: Final = (
    ("mouse", "flick_sensitivity", "hand", "aids", "one_view", "pace"),
    ("volume", "mute"),
    ("text_size", "quality", "full_screen", "close_ups", "reduced_motion"),
)
_LABELS: Final = {"mouse": "Mouse shot", "hand": "Usual hand", "aids": "Usual aids", "close_ups": "Close-ups"}


class SettingsPage(Page):
    title = "Settings"

    def __init__(self, display: Display, preferences: Preferences) -> None:
        super().__init__(display)
        self._preferences = preferences
        self._fields = fields_of(Settings)

    def rows(self) -> list[Row]:
        # Names are typed where the players are seated, for a new game.
        placed = {"keys", *(name for names in _GROUPS for name in names), *(f"{it}_name" for it in SEATS)}
        others = tuple(name for name in self._fields if name not in placed)
        groups = (*_GROUPS, others)
        return [row for names in groups if names for row in (Gap(), *map(self._row, names))][1:]

    def buttons(self) -> list[Button]:
        keys = partial(KeysPage, self.display, self._preferences)
        return [Button("Change the keys", lambda: self.display.push(keys()))]

    def _row(self, name: str) -> Row:
        return option_row(
            self._fields[name],
            lambda: getattr(self._preferences.settings, name),
            partial(self._change, name),
            _LABELS.get(name, ""),
        )

    def _change(self, name: str, value: Any) -> None:
        self._preferences.change(**{name: value})
