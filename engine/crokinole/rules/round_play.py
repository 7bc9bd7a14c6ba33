"""This module plays the rounds of an ordinary game. A variant says what a round earns, and when to stop."""

from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.rules.hooks import hookimpl
from crokinole.rules.judging import clear_board
from crokinole.rules.referee import Referee
from crokinole.rules.turns import gather, pass_turn, shot_from_hand, to_the_left
from crokinole.state import ShotRules, State, deal
from crokinole.steps import Outcome, Over, Proceed, ShotOutcome, Step


class RoundPlay(ShotRules, frozen=True, kw_only=True):
    """`RoundPlay` is the base of a game in rounds: singles, doubles, or three or four for themselves.

    Define `points` and `is_over`, and it has all the hooks that a game needs. It adds the options
    `discs_per_side`, `discs_per_pair` and `teams`.
    """

    discs_per_side: Annotated[
        int,
        Meta(title="Discs for each side", ge=1, le=24, description="Discs that each side shoots in a round."),
    ] = 12
    discs_per_pair: (
        Annotated[
            int,
            Meta(
                title="Discs for a pair",
                ge=2,
                le=24,
                description="In doubles, a pair's discs, if not the same.",
            ),
        ]
        | None
    ) = None
    teams: Annotated[
        bool,
        Meta(
            title="Two sides",
            description="Two sides: singles or doubles. Off, three or four play for themselves.",
        ),
    ] = True

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        """Return the points that each side earns for a round with this `tally`. A game must define this."""
        raise NotImplementedError("a game built on RoundPlay must define points(tally)")

    def is_over(self, state: State) -> bool:
        """Return whether the game ends in `state`, at the end of a round. A game must define this."""
        raise NotImplementedError("a game built on RoundPlay must define is_over(state)")

    @hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> State:
        """Return the first state, with the discs dealt to the players and a starter chosen at random."""
        sides = 2 if self.teams else len(seats)
        per_player = self._discs_per_player(len(seats))
        state = deal(
            {seat: place % sides for place, seat in enumerate(seats)},
            [per_player * len(seats) // sides] * sides,
            self,
        )
        if len(seats) > sides:
            partners = [seat for side in range(sides) for seat in seats[side::sides]]
            state = state.with_discs(
                replace(disc, owner=partners[disc.id // per_player]) for disc in state.discs
            )
        return _with_starter(state, seats[int(lot.random() * len(seats))])

    def _discs_per_player(self, players: int) -> int:
        """Return how many discs each player has. Raise BadInput if the options do not suit `players`."""
        if self.teams and players not in (2, 4):
            raise BadInput(
                msg(
                    "{setting} takes 2 or 4 seats, not {seats}; for three, set {other_setting}",
                    setting="teams = true",
                    other_setting="teams = false",
                    seats=players,
                )
            )
        if not self.teams and players not in (3, 4):
            raise BadInput(
                msg("{setting} takes 3 or 4 seats, not {seats}", setting="teams = false", seats=players)
            )
        key = "discs_per_pair" if self.teams and players == 4 and self.discs_per_pair else "discs_per_side"
        count: int = getattr(self, key)
        if 2 * count % players:
            raise BadInput(
                msg(
                    "{setting} cannot be shared evenly, since a player would get {share:.3g} discs; "
                    "use a multiple of {multiple}",
                    setting=f"{key} = {count}",
                    share=2 * count / players,
                    multiple=3 if players == 3 else 2,
                )
            )
        return 2 * count // players

    @hookimpl
    def next_step(self, state: State) -> Step:
        """Return the next step: a shot while anyone has a disc, and then the scoring of the round.

        Once `is_over` says so after a round, it is the end of the game.
        """
        if state.rounds and self.is_over(state):
            return Over(state.leader)
        shot = shot_from_hand(state)
        return shot if shot.picks or state.discs_at("hand") else Proceed("count")

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        """Return the state after a shot, or after the scoring of a round.

        After a shot, the board is cleared and the turn passes. After the count, the round is scored and the
        start passes to the left.
        """
        if isinstance(outcome, ShotOutcome):
            return pass_turn(clear_board(state, outcome, referee.judge(state, outcome)))
        tally = referee.count(state)
        starter = to_the_left(state, state.note("starter", state.turn))[0]
        return _with_starter(gather(state.with_round(tally, self.points(tally))), starter)


def _with_starter(state: State, seat: str) -> State:
    """Return `state` with `seat` to shoot, and noted as the round's starter."""
    return state.with_turn(seat).with_notes(starter=seat)
