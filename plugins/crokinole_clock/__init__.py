"""A shot clock and a game clock. Time comes from each shot's recorded `took`, so a replay agrees."""

import math
from collections.abc import Generator
from typing import Annotated

from msgspec import Meta

from crokinole import Limit, Options, Outcome, Over, ShotOutcome, State, Step, Variant, hookimpl


class Clock(Options, frozen=True, kw_only=True):
    """Notes: `clock_used`, in seconds, and `clock_last_round`, once the game clock has run out."""

    shot_seconds: (
        Annotated[int, Meta(title="Seconds for a shot", ge=2, le=600, description="The time for each shot.")]
        | None
    )
    game_minutes: (
        Annotated[
            float,
            Meta(title="Minutes for the game", ge=0.1, le=240, description="The time for everybody's shots."),
        ]
        | None
    )
    computer_seconds: Annotated[
        int,
        Meta(
            title="The computer's seconds",
            ge=0,
            le=60,
            description="What a computer's shot takes off the game clock, however fast the machine.",
        ),
    ]

    @hookimpl
    def limit_shot(self) -> Limit | None:
        return Limit(seconds=self.shot_seconds) if self.shot_seconds else None

    @hookimpl(wrapper=True)
    def apply_outcome(self, state: State, outcome: Outcome) -> Generator[None, State, State]:
        after = yield
        if not self.game_minutes:
            return after
        used, last = state.note("clock_used", 0.0), state.note("clock_last_round", 0)
        if isinstance(outcome, ShotOutcome):
            used += self.computer_seconds if outcome.took is None else outcome.took
        if not last and used >= 60 * self.game_minutes:
            last = state.round
        return after.with_notes(clock_used=used, clock_last_round=last)

    @hookimpl(wrapper=True)
    def next_step(self, state: State) -> Generator[None, Step, Step]:
        step = yield
        if isinstance(step, Over) or not 0 < state.note("clock_last_round", 0) < state.round:
            return step
        return Over(state.leader, "" if state.leader is not None else "Time is up, and it is a draw")

    @hookimpl
    def describe(self, state: State) -> list[str] | None:
        if not self.game_minutes:
            return None
        left = math.ceil(60 * self.game_minutes - state.note("clock_used", 0.0))
        return [
            f"Game clock {left // 60}:{left % 60:02}" if left > 0 else "Time is up: this round is the last"
        ]

    @hookimpl
    def overridden_options(self) -> dict[str, str]:
        return {} if self.game_minutes else {"computer_seconds": "game_minutes is not set"}


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, Clock)]
