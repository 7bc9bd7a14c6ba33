"""This module holds all that a computer player may know when its move is due."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from crokinole.motion import Physics
from crokinole.play.record import HUMAN, Record
from crokinole.players.levels import Level, level_for_form
from crokinole.players.opponents import built_in_level, level_of
from crokinole.state import State
from crokinole.steps import Shoot, Step


class Position(msgspec.Struct, frozen=True):
    """A `Position` is a game as the player at `seat` knows it when they must move.

    A position holds no seed, so no search can work out the errors or the dice to come.
    """

    state: State
    step: Step  # if a shot is due, it has only this seat's picks
    seat: str
    levels: Mapping[str, Level]  # by seat
    physics: Physics
    preferred_along: float = 0.0  # where on the shooting line this player starts, if the choice is free
    by_form: tuple[str, ...] = ()  # the seats of people whose level stands for their form

    @classmethod
    def from_record(
        cls, record: Record, state: State, step: Step, seat: str, use_form: bool = False
    ) -> "Position":
        """Return what the computer needs to choose a move for `seat` at one step of a recorded game.

        That is the state, the step, the physics and each player's skill.

        A person is assumed to be a club player, unless `use_form` asks for their measured form.
        """
        levels, by_form = {}, []
        for player_seat, player in record.players.items():
            if player.level == HUMAN:
                levels[player_seat] = level_for_form(player.form if use_form else None)
                if use_form and player.form is not None:
                    by_form.append(player_seat)
            else:
                levels[player_seat] = level_of(built_in_level(player))
        position = cls(state, step, seat, levels, record.preset.physics, by_form=tuple(by_form))
        return position.at_step(state, step, seat)

    def at_step(self, state: State, step: Step, seat: str) -> "Position":
        """Return a copy of this position for `seat` to move in another `state` and `step` of the game.

        Of the discs that may be shot, only that seat's are kept.
        """
        if isinstance(step, Shoot):
            step = replace(step, picks=tuple(pick for pick in step.picks if pick.seat == seat))
        return Position(state, step, seat, self.levels, self.physics, by_form=self.by_form)

    @property
    def side(self) -> int:
        """Return the side of the player who must move."""
        return self.state.seats[self.seat]

    @property
    def level(self) -> Level:
        """Return the level of the player who must move."""
        return self.levels[self.seat]
