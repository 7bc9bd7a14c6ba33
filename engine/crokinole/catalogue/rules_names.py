"""This module finds the name of the rules that a position is under, whose own title may be the position's."""

from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import Preset, same_rules, variants_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.messages import join_text


def has_same_rules(played: Preset, listed: Preset) -> bool:
    """Return whether a position has a listed preset's rules, at whatever speed of the board."""
    return same_rules(
        replace(played, physics=replace(played.physics, friction=listed.physics.friction)), listed
    )


class RulesNames:
    """`RulesNames` knows the games and presets that can be chosen. It reads them once, when first asked."""

    def __init__(self, registry: PluginRegistry) -> None:
        self._registry = registry

    @cached_property
    def choices(self) -> list[Preset]:
        """Return the games and presets that can be read, in the order of their list."""
        presets = []
        for listing in listings(self._registry):
            with suppress(CrokinoleError):
                presets.append(listing.load())
        return presets

    def choice_of(self, preset: Preset) -> Preset | None:
        """Return the one of the choices that has a preset's rules, if any has."""
        same = [one for one in self.choices if has_same_rules(preset, one)]
        return min(
            same, key=lambda one: (one.title != preset.title, one.physics != preset.physics), default=None
        )

    def title(self, preset: Preset) -> str:
        """Return the title of the choice that has a preset's rules, or else of its game and modifiers."""
        if choice := self.choice_of(preset):
            return choice.title
        return join_text(" + ", [variant.title for variant in variants_of(preset, self._registry).values()])
