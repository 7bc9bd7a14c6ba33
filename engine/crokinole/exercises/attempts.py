"""This module plays a setup's shots, each on its own from the same position."""

from dataclasses import dataclass

from crokinole.errors import Refused
from crokinole.exercises.setup import Attempt, Setup
from crokinole.play.game import seeded_random
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, take_shot
from crokinole.rules.judging import opposing
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Pick, Shoot


@dataclass(frozen=True)
class AttemptResult:
    """This class holds what came of one of a setup's shots: its `entry`, or else the rules' `refusal`."""

    attempt: Attempt
    before: State
    entry: Entry | None
    refusal: str = ""


def step_to_shoot_last_disc(state: State) -> Shoot:
    """Return the `Shoot` step that asks the seat in turn to shoot the state's last disc.

    The opposing discs on the board are its targets.
    """
    return Shoot((Pick(state.turn, state.discs[-1].id),), opposing(state, state.discs[-1].side))


def try_shot(setup: Setup, referee: Referee, number: int, trace: bool = False) -> AttemptResult:
    """Simulate the setup's shot that has this `number`, counting from 0, and return what came of it."""
    attempt = setup.attempts[number]
    before = setup.state_before(attempt)
    pick, luck = Pick(attempt.seat, before.discs[-1].id), seeded_random(setup.seed, number, "aim")
    flick = Flick(pick, attempt.shot)
    try:
        entry = take_shot(referee, before, Shoot((pick,)), flick, setup.preset.physics, luck, trace)
    except Refused as refusal:
        return AttemptResult(attempt, before, None, str(refusal))
    return AttemptResult(attempt, before, entry)
