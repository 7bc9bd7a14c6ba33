"""A shot clock and a game clock. Time comes from each shot's recorded `took`, so a replay agrees."""

import math
from collections.abc import Generator, Mapping
from typing import Annotated

from msgspec import Meta

from crokinole import Limit, Options, Outcome, Over, Referee, ShotOutcome, State, Step, Variant, hookimpl

_Reasons = Mapping[str, str]  # by option, why it has no effect


class Clock(Options, frozen=True, kw_only=True):
    """The clocks keep three notes in the state.

    `clock_used` is the seconds that have gone. Once the game clock has run out, `clock_last_round` is the
    round that ends the game, and `clock_tie_break` says that this round is a tie-break.
    """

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
    def apply_outcome(
        self, state: State, outcome: Outcome, referee: Referee
    ) -> Generator[None, State, State]:
        after = yield
        if not self.game_minutes:
            return after
        used, last = state.note("clock_used", 0.0), state.note("clock_last_round", 0)
        if isinstance(outcome, ShotOutcome):
            used += self.computer_seconds if outcome.took is None else outcome.took
        if not last and used >= 60 * self.game_minutes:
            last = state.round
        if 0 < last < after.round and after.leader is None and (tied := referee.break_tie(after)):
            after, last = tied.with_notes(clock_tie_break=True), tied.round
        return after.with_notes(clock_used=used, clock_last_round=last)

    @hookimpl(wrapper=True)
    def next_step(self, state: State) -> Generator[None, Step, Step]:
        step = yield
        if isinstance(step, Over) or not 0 < state.note("clock_last_round", 0) < state.round:
            return step
        return Over(state.leader, "" if state.leader is not None else "Time is up, and it is a draw")

    @hookimpl
    def describe(self, state: State, elapsed: float) -> list[str] | None:
        if not self.game_minutes:
            return None
        if state.note("clock_tie_break", False):
            return ["Time is up and it is level, so the tie-break decides"]
        left = math.ceil(60 * self.game_minutes - state.note("clock_used", 0.0) - elapsed)
        if left > 0:
            return [f"Game clock {left // 60}:{left % 60:02}"]
        return ["Time is up: the side that leads after this round wins"]

    @hookimpl(wrapper=True)
    def overridden_options(self) -> Generator[None, list[_Reasons], list[_Reasons]]:
        others = yield
        if not self.game_minutes:
            return [*others, {"computer_seconds": "game_minutes is not set"}]
        # The game clock can end any game level, so a game's tie-break always has a use.
        return [{option: why for option, why in found.items() if option != "tie_break"} for found in others]

    @hookimpl
    def explain_rules(self) -> str:
        paragraphs = []
        if self.shot_seconds:
            paragraphs.append(
                f"You have {self.shot_seconds} seconds for each shot. The shot clock runs while your disc is "
                "at the line, and stops in a menu. If it runs out, that is a foul: the disc goes to the "
                "gutter unshot."
            )
        if self.game_minutes:
            minutes = "one minute" if self.game_minutes == 1 else f"{self.game_minutes:g} minutes"
            paragraphs.append(
                f"The game clock has {minutes}, and adds up everybody's time at the line. A computer's shot "
                f"takes {self.computer_seconds} s. Once the clock has run out, the round in play is "
                "finished, and the side that leads then has won, whatever the rules above say. A level game "
                "goes to its tie-break if it has one, and is otherwise a draw."
            )
        return "\n\n".join(paragraphs) or "No clock is set, so take your time."


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, Clock)]
