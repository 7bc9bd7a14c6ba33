"""This plugin adds a shot clock and a game clock to any game.

Time comes from each shot's recorded `took`, so a replay agrees with the game that was played.
"""

import math
from collections.abc import Generator, Mapping
from typing import Annotated

from msgspec import Meta

from crokinole import (
    Limit,
    Messages,
    Options,
    Outcome,
    Over,
    Referee,
    ShotOutcome,
    State,
    Step,
    Variant,
    hookimpl,
    join_text,
)

words = Messages(__name__)

_Reasons = Mapping[str, str]  # by option, why it has no effect


class Clock(Options, frozen=True, kw_only=True):
    """`Clock` has the options and the hooks of both clocks. It keeps three notes in the state.

    `clock_used` is the seconds that have gone. Once the game clock has run out, `clock_last_round` is the
    round that ends the game, and `clock_tie_break` says that this round is a tie-break.
    """

    shot_seconds: (
        Annotated[
            int,
            Meta(
                title="Seconds for a shot",
                ge=2,
                le=600,
                extra={"unit": "seconds", "values": (None,), "labels": ("no limit",)},
                description="The time for each shot.",
            ),
        ]
        | None
    )
    game_minutes: (
        Annotated[
            float,
            Meta(
                title="Minutes for the game",
                ge=0.1,
                le=240,
                extra={"unit": "minutes", "values": (None,), "labels": ("no limit",)},
                description="The time for everybody's shots.",
            ),
        ]
        | None
    )
    computer_seconds: Annotated[
        int,
        Meta(
            title="The computer's seconds",
            ge=0,
            le=60,
            extra={"unit": "seconds"},
            description="What a computer's shot takes off the game clock, however fast the machine.",
        ),
    ]

    @hookimpl
    def limit_shot(self) -> Limit | None:
        """Return the shot clock's limit on the time for a shot, or None if there is no shot clock."""
        return Limit(seconds=self.shot_seconds) if self.shot_seconds else None

    @hookimpl(wrapper=True)
    def apply_outcome(
        self, state: State, outcome: Outcome, referee: Referee
    ) -> Generator[None, State, State]:
        """Return the game's next state with a shot's time added to the game clock.

        Once the time is up, the round in play is the last. If that round ends level, any tie-break begins.
        """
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
        """Return the game's next step, or the end once the game clock's last round has been played."""
        step = yield
        if isinstance(step, Over) or not 0 < state.note("clock_last_round", 0) < state.round:
            return step
        if state.leader is None:
            return Over(None, words.msg("Time is up, and it is a draw"))
        return Over(state.leader)

    @hookimpl
    def query_score(
        self,
        state: State,
        score: tuple[int, ...],
        twenties: tuple[int, ...],
        cut_short: bool,
        referee: Referee,
    ) -> str | None:
        """Return any objection to a result that the game clock may have cut short, or None to pass."""
        if self.game_minutes and not cut_short:
            return referee.query_score(state, score, twenties, cut_short=True)
        return None

    @hookimpl
    def describe(self, state: State, elapsed: float) -> list[str] | None:
        """Return the banner's line on the game clock: the time that is left, or what happens now it is up."""
        if not self.game_minutes:
            return None
        if state.note("clock_tie_break", False):
            return [words.msg("Time is up and it is level, so the tie-break decides")]
        left = math.ceil(60 * self.game_minutes - state.note("clock_used", 0.0) - elapsed)
        if left > 0:
            return [words.msg("Game clock {minutes}:{seconds:02}", minutes=left // 60, seconds=left % 60)]
        return [words.msg("Time is up: the side that leads after this round wins")]

    @hookimpl(wrapper=True)
    def overridden_options(self) -> Generator[None, list[_Reasons], list[_Reasons]]:
        """Return every variant's options that have no effect, with reasons, adjusted for the game clock.

        With a game clock `tie_break` is dropped from them, and without one `computer_seconds` is added.
        """
        others = yield
        if not self.game_minutes:
            return [*others, {"computer_seconds": words.msg("{key} is not set", key="game_minutes")}]
        # The game clock can end any game level, so a game's tie-break always has a use.
        return [
            {option: why for option, why in reasons.items() if option != "tie_break"} for reasons in others
        ]

    @hookimpl
    def explain_rules(self) -> str:
        """Return a paragraph for each clock that is set, for the Rules page."""
        paragraphs = []
        if self.shot_seconds:
            paragraphs.append(_explain_shot_clock(self.shot_seconds))
        if self.game_minutes:
            paragraphs.append(_explain_game_clock(self.game_minutes, self.computer_seconds))
        return join_text("\n\n", paragraphs) or words.msg("No clock is set, so take your time.")


def _explain_shot_clock(seconds: int) -> str:
    """Return the Rules page's paragraph on a shot clock of so many `seconds`."""
    length = words.plural(
        "You have {count} second for each shot.", "You have {count} seconds for each shot.", seconds
    )
    running = words.msg(
        "The shot clock runs while your disc is at the line, and stops in a menu. If it runs out, that is a "
        "foul: the disc goes to the gutter unshot."
    )
    return join_text(" ", [length, running])


def _explain_game_clock(minutes: float, computer_seconds: int) -> str:
    """Return the Rules page's paragraph on a game clock of so many `minutes`."""
    if minutes == int(minutes):
        length = words.plural(
            "The game clock has one minute, and adds up everybody's time at the line.",
            "The game clock has {count} minutes, and adds up everybody's time at the line.",
            int(minutes),
        )
    else:
        length = words.msg(
            "The game clock has {minutes:g} minutes, and adds up everybody's time at the line.",
            minutes=minutes,
        )
    ending = words.msg(
        "A computer's shot takes {seconds} s. Once the clock has run out, the round in play is finished, and "
        "the side that leads then has won, whatever the rules above say. A level game goes to its tie-break "
        "if it has one, and is otherwise a draw.",
        seconds=computer_seconds,
    )
    return join_text(" ", [length, ending])


@hookimpl
def crokinole_variants() -> list[Variant]:
    """Return a list of one variant: the modifier with the clocks, as its variant.toml describes it."""
    return [Variant.from_package(__name__, Clock)]
