"""The settings that are in force."""

from collections.abc import Callable

from msgspec.structs import replace

from crokinole.storage.settings import Settings, save_settings


class Preferences:
    def __init__(self, settings: Settings, changed: Callable[[Settings, str], object]) -> None:
        """`changed` is given the settings as they were, and a warning if the new ones were not saved."""
        self.settings, self._changed = settings, changed

    def change(self, **values: object) -> None:
        before, self.settings = self.settings, replace(self.settings, **values)
        self._changed(before, save_settings(self.settings))
