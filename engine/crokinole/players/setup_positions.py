"""This module turns a setup into a position that the coach can search."""

import dataclasses
from contextlib import suppress

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.errors import BadInput, Refused
from crokinole.exercises.attempts import position_for, step_due
from crokinole.exercises.editing import Editor
from crokinole.exercises.setup import Setup
from crokinole.messages import msg
from crokinole.play.record import HUMAN
from crokinole.players.levels import ASSUMED_LEVEL, level_for_form
from crokinole.players.opponents import level_of
from crokinole.players.position import Position
from crokinole.rules.referee import Referee


def club_position(setup: Setup, referee: Referee, registry: PluginRegistry) -> Position:
    """Return a setup's position for a club player at south, or at the seat that a whole one has to shoot.

    Raise BadInput if the setup lacks the pieces that its game starts with.
    """
    if not setup.whole:
        side = setup.state.seats["south"]
        souths = tuple(one for one in setup.attempts if (one.seat, one.side) == ("south", side))
        setup = dataclasses.replace(setup, attempts=souths)
        # The rules score a whole position best, but a loose one may have more discs than a round does.
        with suppress(Refused):
            setup = setup if setup.play_first else Editor(registry).made_whole(setup)
    if not (setup.whole or setup.state.discs_at("board")):
        opening = next(iter(opening_states(setup.preset, registry).values()))
        if opening.discs_at("board"):
            raise BadInput(
                msg(
                    "this game starts with pieces on the board, and the setup lists none. "
                    "List them under [[discs]], or save a position from a game."
                )
            )
    seat, state = setup.shooter.seat, position_for(setup, referee, setup.shooter)
    levels = dict.fromkeys(state.seats, ASSUMED_LEVEL)
    for other, player in setup.players.items():
        if other != seat:
            levels[other] = level_for_form(player.form) if player.level == HUMAN else level_of(player.level)
    step = step_due(setup, referee, state)
    return Position(state, step, seat, levels, setup.preset.physics).at_step(state, step, seat)
