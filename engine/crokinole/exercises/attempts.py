"""This module plays a setup's shots, each on its own from the same position."""

from collections.abc import Sequence
from dataclasses import dataclass

from crokinole.errors import Refused
from crokinole.exercises.goals import goal_shortfall, points_shortfall
from crokinole.exercises.setup import Attempt, Setup
from crokinole.play.game import seeded_random
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, take_shot
from crokinole.rules.judging import opposing
from crokinole.rules.referee import Referee
from crokinole.rules.turns import in_hand
from crokinole.state import State
from crokinole.steps import Outcome, Pick, Proceed, Proceeded, Roll, Rolled, Shoot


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


def automatic_steps(referee: Referee, state: State, count: int, faces: Sequence[int] = ()) -> list[Entry]:
    """Return the game's next `count` steps from `state`, or as many as come before a player must move.

    Dice show `faces`, or else those that the rules drew beforehand, or else their first.
    """
    entries = []
    for _ in range(count):
        outcome: Outcome
        match step := referee.next_step(state):
            case Proceed():
                outcome = Proceeded(step.label)
            case Roll():
                outcome = Rolled(step.label, tuple(faces) or step.faces or (0,) * len(step.dice))
            case _:
                break
        state = referee.apply(state, outcome)
        entries.append(Entry(step, outcome, state))
    return entries


def position_for(setup: Setup, referee: Referee, attempt: Attempt) -> State:
    """Return the state from which an attempt is shot, once the game has taken the steps that come first."""
    state = setup.state_before(attempt)
    first = automatic_steps(referee, state, setup.play_first)
    return first[-1].state.with_turn(attempt.seat) if first else state


def step_due(setup: Setup, referee: Referee, state: State) -> Shoot:
    """Return the step that asks for a setup's shot from `state`.

    In a whole position, or if the goal names the disc, the player chooses among those that the rules offer.
    """
    by_the_rules = setup.whole or (setup.goal and setup.goal.shoots is not None)
    if by_the_rules and isinstance(step := referee.next_step(state), Shoot):
        return step
    return step_to_shoot_last_disc(state)


def flick_of(setup: Setup, attempt: Attempt) -> Flick:
    """Return an attempt as a flick: of the disc that the goal names, or else of the one in hand."""
    named = setup.goal.shoots if setup.goal else None
    if named is None and setup.whole:
        held = (disc.id for disc in in_hand(setup.state, attempt.seat))
        named = next(held, 0) if attempt.disc is None else attempt.disc
    return Flick(Pick(attempt.seat, len(setup.state.discs) if named is None else named), attempt.shot)


def try_shot(setup: Setup, referee: Referee, number: int, trace: bool = False) -> AttemptResult:
    """Simulate the setup's shot that has this `number`, counting from 0, and return what came of it."""
    attempt = setup.attempts[number]
    before, luck = position_for(setup, referee, attempt), seeded_random(setup.seed, number, "aim")
    step, flick = Shoot(step_due(setup, referee, before).picks), flick_of(setup, attempt)
    try:
        entry = take_shot(referee, before, step, flick, setup.preset.physics, luck, trace)
    except Refused as refusal:
        return AttemptResult(attempt, before, None, str(refusal))
    return AttemptResult(attempt, before, entry)


def shortfall(setup: Setup, referee: Referee, tried: AttemptResult) -> str:
    """Return why a shot was refused, or what it lacks of the setup's goal, or "" if it solves the setup."""
    if not (tried.entry and setup.goal):
        return tried.refusal
    end = [tried.entry, *automatic_steps(referee, tried.entry.state, setup.play_on)][-1].state
    fault = goal_shortfall(setup.goal, tried.before, tried.entry)
    return fault or points_shortfall(setup.goal, tried.before, end)
