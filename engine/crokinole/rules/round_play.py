"""The rounds of an ordinary game, leaving a variant to say what a round earns and when to stop."""

from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.rules.hooks import hookimpl
from crokinole.rules.judging import clear_board
from crokinole.rules.referee import Referee
from crokinole.rules.turns import gather, pass_turn, shot_from_hand, to_the_left
from crokinole.state import ShotRules, State, deal
from crokinole.steps import Outcome, Over, Proceed, ShotOutcome, Step


class RoundPlay(ShotRules, frozen=True, kw_only=True):
    """The base of a game played in rounds, as singles, doubles, or three or four for themselves.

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
        """The points that each side earns for a round with this tally."""
        raise NotImplementedError("a game built on RoundPlay must define points(tally)")

    def is_over(self, state: State) -> bool:
        """Whether the game ends here, at the end of a round."""
        raise NotImplementedError("a game built on RoundPlay must define is_over(state)")

    @hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> State:
        """Deal the discs, and draw who starts."""
        sides = 2 if self.teams else len(seats)
        each = self._discs_each(len(seats))
        state = deal(
            {seat: place % sides for place, seat in enumerate(seats)},
            [each * len(seats) // sides] * sides,
            self,
        )
        if len(seats) > sides:
            partners = [seat for side in range(sides) for seat in seats[side::sides]]
            state = state.with_discs(replace(disc, owner=partners[disc.id // each]) for disc in state.discs)
        return _start_with(state, seats[int(lot.random() * len(seats))])

    def _discs_each(self, players: int) -> int:
        if self.teams and players not in (2, 4):
            raise BadInput(f"teams = true takes 2 or 4 seats, not {players}; for three, set teams = false")
        if not self.teams and players not in (3, 4):
            raise BadInput(f"teams = false takes 3 or 4 seats, not {players}")
        key = "discs_per_pair" if self.teams and players == 4 and self.discs_per_pair else "discs_per_side"
        count: int = getattr(self, key)
        if 2 * count % players:
            multiple = 3 if players == 3 else 2
            raise BadInput(
                f"{key} = {count} cannot be shared evenly, since a player would get "
                f"{2 * count / players:.3g} discs; use a multiple of {multiple}"
            )
        return 2 * count // players

    @hookimpl
    def next_step(self, state: State) -> Step:
        """A shot while anyone has a disc, and then the count, until `is_over`."""
        if state.rounds and self.is_over(state):
            return Over(state.leader)
        return shot_from_hand(state) if state.discs_at("hand") else Proceed("count")

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        """Clear the board after a shot and pass the turn; or count, and pass the start to the left."""
        if isinstance(outcome, ShotOutcome):
            return pass_turn(clear_board(state, outcome, referee.judge(state, outcome)))
        tally = referee.count(state)
        starter = to_the_left(state, state.note("starter", state.turn))[0]
        return _start_with(gather(state.with_round(tally, self.points(tally))), starter)


def _start_with(state: State, seat: str) -> State:
    return state.with_turn(seat).with_notes(starter=seat)
