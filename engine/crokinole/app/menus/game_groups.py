"""This module groups the listed games and presets, so that near-identical ones share a card."""

from contextlib import suppress
from typing import NamedTuple

from crokinole.catalogue.library import Listing, listings
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError


class Group(NamedTuple):
    """A `Group` is what one card offers: a game with its `kinds`, or a preset by itself.

    The kinds include the `head`. Those of a ladder come first, from easy to hard.
    """

    head: Listing
    kinds: list[Listing]


def game_groups(registry: PluginRegistry) -> list[Group]:
    """Return a group for each game, and then one for each preset that is no kind of a game.

    A game's kinds are its ladder, and the presets of it that its own plugin ships. A daily challenge and the
    user's own presets stand alone.
    """
    listed = {listing.name: listing for listing in listings(registry)}
    groups = []
    for head in (listing for listing in listed.values() if listing.kind == "game"):
        game = registry.game(head.name)
        own = [name for name in sorted(game.presets) if name in listed and _is_kind_of(listed[name], head)]
        names = dict.fromkeys([*game.ladder, head.name, *(name for name in own if name != game.daily)])
        groups.append(Group(head, [listed[name] for name in names if name in listed]))
    grouped = {kind.name for group in groups for kind in group.kinds}
    return groups + [Group(listing, [listing]) for name, listing in listed.items() if name not in grouped]


def group_of(name: str, groups: list[Group]) -> Group | None:
    """Return the group that has the game or preset of that name, if any has."""
    return next((group for group in groups if name in [kind.name for kind in group.kinds]), None)


def _is_kind_of(preset: Listing, game: Listing) -> bool:
    """Return whether a listed preset comes from the game's plugin, can be read, and plays that game."""
    with suppress(CrokinoleError):
        return preset.origin == game.origin and preset.load().game == game.name
    return False
