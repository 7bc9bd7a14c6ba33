"""This module makes a preset's referee, and finds the numbers of seats that the preset can be played with."""

from collections.abc import Collection
from random import Random

import msgspec

from crokinole.board import BOARD, Board
from crokinole.catalogue.boards import check_board
from crokinole.catalogue.preset import Preset, game_of, naming_other_versions, variant_fields, variants_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, PluginError
from crokinole.files.fields import check_table
from crokinole.files.text import with_full_stop
from crokinole.files.toml import error_context, text_without_places
from crokinole.messages import join_text, msg, or_list, plural
from crokinole.rules.failures import FAILURES, cause_of
from crokinole.rules.referee import Referee
from crokinole.rules.variant import Variant
from crokinole.shots import SEATING
from crokinole.state import Options, State


def referee_for(preset: Preset, registry: PluginRegistry) -> Referee:
    """Return the referee of a preset. Raise BadInput if a plugin is missing, or refuses a board or option."""
    variants = variants_of(preset, registry)
    with error_context("[board]"):
        check_board(preset.board)
    for variant in variants.values():
        if not (variant.any_board or preset.board.plays_like(BOARD)):
            raise BadInput(
                msg(
                    "{title} plays only on the standard board, since its plugin has not said that it "
                    "can play on others (any_board in its variant.toml)",
                    title=variant.title,
                )
            )
    values, rules = {preset.game: preset.options, **preset.modifiers}, {}
    for name, variant in variants.items():
        required = {name: preset.plugins[name]} if name in preset.plugins else {}
        with error_context(variant.name), naming_other_versions(required, registry):
            rules[name] = make_options(variant, values[name])
    return Referee(rules)


def make_options(variant: Variant, values: dict[str, object]) -> Options:
    """Return an instance of a variant's `Options` class, which has its rule hooks, set to these values.

    Raise BadInput if a value is refused, and PluginError if the plugin's code fails.
    """
    try:
        # An option that the plugin has gained since these were stored takes its default.
        return msgspec.convert(check_table(variant_fields(variant), values), variant.options)
    except msgspec.ValidationError as error:
        raise BadInput(str(error)) from error
    except BadInput:
        raise
    except FAILURES as error:
        raise PluginError(
            msg(
                "The plugin {plugin} failed on its options: {cause}",
                plugin=repr(variant.name),
                cause=cause_of(error),
            )
        ) from error


def first_state(game: Variant, referee: Referee, players: int, lot: Random, board: Board) -> State:
    """Return the state that a game starts in. Raise BadInput if it does not take that many players."""
    if players not in game.seats:
        raise BadInput(
            plural(
                "{game} takes {seats} seat, not {players}",
                "{game} takes {seats} seats, not {players}",
                max(game.seats),
                game=game.name,
                seats=or_list(map(str, sorted(game.seats))),
                players=players,
            )
        )
    with error_context(game.name):
        return referee.new_game(SEATING[players], lot, board)


def opening_states(preset: Preset, registry: PluginRegistry, chosen: int = 0) -> dict[int, State]:
    """Return a first state for each number of players that a preset takes, the usual number first.

    Raise BadInput if the preset cannot start with any number. If a number was `chosen`, the error has only
    the reason that holds for that.
    """
    game, referee = game_of(preset, registry), referee_for(preset, registry)
    states, refusals = {}, {}
    for players in game.seats:
        try:
            states[players] = first_state(game, referee, players, Random(0), preset.board)
        except BadInput as error:
            refusals[players] = error
    if not states:
        errors = [refusals[chosen]] if chosen in refusals else refusals.values()
        reasons = dict.fromkeys(text_without_places(error, [game.name]) for error in errors)
        with error_context(game.name), naming_other_versions(preset.plugins, registry):
            raise BadInput(join_text("; ", reasons))
    return states


def overridden_option_warnings(
    preset: Preset, registry: PluginRegistry, players: int, chosen: Collection[tuple[str, str]]
) -> list[str]:
    """Return a warning for each option that the user set, but that has no effect because of another.

    `chosen` holds the (variant name, key) of each option that the user set.
    """
    return [
        with_full_stop(msg("{key} has no effect, because {reason}", key=key, reason=reason))
        for name, reasons in referee_for(preset, registry).overridden_options(SEATING[players]).items()
        for key, reason in reasons.items()
        if (name, key) in chosen
    ]
