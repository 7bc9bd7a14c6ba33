"""This plugin is Zombies Crokinole: hold the board for four nights, alone or with a partner."""

from datetime import date

from msgspec.structs import replace

from crokinole import Variant, hookimpl
from crokinole_zombies.challenge import preset_of_the_day
from crokinole_zombies.game import Zombies


@hookimpl
def crokinole_variants() -> list[Variant]:
    """Return the Zombies game, with today's challenge added to its presets."""
    variant = Variant.from_package(__name__, Zombies)
    presets = {**variant.presets, "zombies-daily": preset_of_the_day(date.today())}
    return [replace(variant, presets=presets, daily="zombies-daily")]
