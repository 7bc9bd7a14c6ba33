"""From a preset to its referee, and to the numbers of seats that it can be played with."""

from collections.abc import Collection
from random import Random

import msgspec

from crokinole.board import BOARD, Board
from crokinole.catalogue.boards import playable
from crokinole.catalogue.preset import Preset, variant_fields
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, PluginError
from crokinole.files.fields import check_table
from crokinole.files.text import sentence
from crokinole.files.toml import error_context
from crokinole.rules.failures import FAILURES, cause_of
from crokinole.rules.referee import Referee
from crokinole.rules.variant import Variant
from crokinole.shots import SEATING
from crokinole.state import Options, State


def referee_for(preset: Preset, registry: PluginRegistry) -> Referee:
    chosen = [(registry.game(preset.game), preset.options)]
    chosen += [(registry.modifier(name), options) for name, options in preset.modifiers.items()]
    with error_context("[board]"):
        playable(preset.board)
    for variant, _ in chosen:
        if not (variant.any_board or preset.board.plays_like(BOARD)):
            raise BadInput(
                f"{variant.title} plays only on the standard board, since its plugin has not said that it "
                "can play on others (any_board in its variant.toml)"
            )
    return Referee({variant.name: configured(variant, options) for variant, options in chosen})


def configured(variant: Variant, options: dict[str, object]) -> Options:
    with error_context(variant.name):
        try:
            # An option that the plugin has gained since these were stored takes its default.
            return msgspec.convert(check_table(variant_fields(variant), options), variant.options)
        except msgspec.ValidationError as error:
            raise BadInput(str(error)) from error
        except BadInput:
            raise
        except FAILURES as error:
            raise PluginError(
                f"The plugin {variant.name!r} failed on its options: {cause_of(error)}"
            ) from error


def first_state(game: Variant, referee: Referee, players: int, lot: Random, board: Board) -> State:
    if players not in game.seats:
        *others, last = map(str, sorted(game.seats))
        counts = f"{', '.join(others)} or {last}" if others else last
        raise BadInput(f"{game.name} takes {counts} seat{'s' * (counts != '1')}, not {players}")
    with error_context(game.name):
        return referee.new_game(SEATING[players], lot, board)


def openings(preset: Preset, registry: PluginRegistry) -> dict[int, State]:
    """A first state for each number of players that the preset takes, the usual number first."""
    game, referee = registry.game(preset.game), referee_for(preset, registry)
    states, refusals = {}, []
    for players in game.seats:
        try:
            states[players] = first_state(game, referee, players, Random(0), preset.board)
        except BadInput as error:
            refusals.append(error)
    if not states:
        raise BadInput("; ".join(dict.fromkeys(map(str, refusals))))
    return states


def overridden(
    preset: Preset, registry: PluginRegistry, players: int, chosen: Collection[tuple[str, str]]
) -> list[str]:
    """A warning for each of the `chosen` options, by variant and key, that another one overrides."""
    return [
        sentence(f"{key} has no effect, because {why}")
        for name, found in referee_for(preset, registry).overridden(SEATING[players]).items()
        for key, why in found.items()
        if (name, key) in chosen
    ]
