"""The settings, each applied as soon as it is changed."""

from functools import partial
from typing import Any, Final

from crokinole.app.preferences import Preferences
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import option_row
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Gap, Row
from crokinole.files.fields import fields_of
from crokinole.shots import SEATS
from crokinole.storage.settings import Settings

_GROUPS: Final = (
    ("mouse", "flick_sensitivity", "aids", "human_error", "pace"),
    ("volume", "mute"),
    ("quality", "full_screen", "close_ups", "reduced_motion"),
)
_LABELS: Final = {"mouse": "Mouse shot", "aids": "Aiming aids", "close_ups": "Close-ups"}


class SettingsPage(Page):
    title = "Settings"

    def __init__(self, display: Display, preferences: Preferences) -> None:
        super().__init__(display)
        self._preferences = preferences
        self._fields = fields_of(Settings)

    def rows(self) -> list[Row]:
        # Names are typed where the players are seated, for a new game.
        placed = {*(name for names in _GROUPS for name in names), *(f"{it}_name" for it in SEATS)}
        others = tuple(name for name in self._fields if name not in placed)
        return [row for names in (*_GROUPS, others) if names for row in (Gap(), *map(self._row, names))][1:]

    def _row(self, name: str) -> Row:
        return option_row(
            self._fields[name],
            lambda: getattr(self._preferences.settings, name),
            partial(self._change, name),
            _LABELS.get(name, ""),
        )

    def _change(self, name: str, value: Any) -> None:
        self._preferences.change(**{name: value})
