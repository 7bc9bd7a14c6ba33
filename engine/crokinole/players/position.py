"""All that a player may know when a move is due."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from crokinole.motion import Physics
from crokinole.play.record import HUMAN, Record
from crokinole.players.levels import Level, hand_in_form
from crokinole.players.opponents import hand_of
from crokinole.state import State
from crokinole.steps import Shoot, Step


class Position(msgspec.Struct, frozen=True):
    """It holds no seed, so no search can work out the errors or the dice to come."""

    state: State
    step: Step  # of a shot, only this seat's picks
    seat: str
    hands: Mapping[str, Level]  # by seat
    physics: Physics
    stance: float = 0.0  # of equal starts, the `along` that this player would rather have

    @classmethod
    def of(cls, record: Record, state: State, step: Step, seat: str, measured: bool = False) -> "Position":
        """People are taken for club players, unless their own `measured` hands are asked for."""
        hands = {
            at: hand_in_form(player.form if measured else None)
            if player.level == HUMAN
            else hand_of(player.level)
            for at, player in record.players.items()
        }
        return cls(state, step, seat, hands, record.preset.physics).then(state, step, seat)

    def then(self, state: State, step: Step, seat: str) -> "Position":
        """Another position of the same game."""
        if isinstance(step, Shoot):
            step = replace(step, picks=tuple(pick for pick in step.picks if pick.seat == seat))
        return Position(state, step, seat, self.hands, self.physics)

    @property
    def side(self) -> int:
        return self.state.seats[self.seat]

    @property
    def hand(self) -> Level:
        return self.hands[self.seat]
