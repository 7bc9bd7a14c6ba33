"""This module holds the parts of the program that every screen at the table shares."""

from dataclasses import dataclass, field

from crokinole.app.background.physics import BackgroundPhysics
from crokinole.app.preferences import Preferences
from crokinole.app.scene import Table
from crokinole.app.sound import Sounds
from crokinole.app.ui.display import Display
from crokinole.storage.gestures import KnownGestures
from crokinole.storage.settings import Settings


@dataclass
class AppContext:
    """The `AppContext` holds the one 3D table, the display over it, the sound, and the preferences."""

    display: Display
    table: Table
    sounds: Sounds
    preferences: Preferences
    physics: BackgroundPhysics = field(default_factory=BackgroundPhysics)
    table_owner: object = None  # the stage or showcase that the table now shows
    gestures: KnownGestures = field(default_factory=KnownGestures)

    @property
    def settings(self) -> Settings:
        """Return the settings that are in force."""
        return self.preferences.settings
