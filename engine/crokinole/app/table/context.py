"""What every screen at the table shares."""

from dataclasses import dataclass, field

from crokinole.app.background.physics import BackgroundPhysics
from crokinole.app.preferences import Preferences
from crokinole.app.scene import Table
from crokinole.app.sound import Sounds
from crokinole.app.ui.display import Display
from crokinole.storage.settings import Settings


@dataclass
class AppContext:
    """The one table, the display over it, the loudspeaker, and the settings for all three."""

    display: Display
    table: Table
    sounds: Sounds
    preferences: Preferences
    physics: BackgroundPhysics = field(default_factory=BackgroundPhysics)
    table_owner: object = None  # who last set out the table, so that others know to do it again
    controls_shown_to: set[str] = field(default_factory=set)  # the people who have been shown their controls

    @property
    def settings(self) -> Settings:
        return self.preferences.settings
