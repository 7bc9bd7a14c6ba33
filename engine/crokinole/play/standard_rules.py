"""This module finds which standard rules hold in a game, by playing its first round with made-up shots."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from crokinole.errors import PluginError
from crokinole.physics.spots import free_spot
from crokinole.rules.judging import clear_board, opposing, shooting_side
from crokinole.rules.referee import Referee
from crokinole.rules.sample_shots import is_judged_as_usual, sample_short_outcome, sample_valid_outcome
from crokinole.shots import seat_point
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Outcome, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome

_LONGEST_ROUND: Final = 200  # steps


class StandardRules(NamedTuple):
    """`StandardRules` says which standard rules hold in a game. One that was not shown to hold is False."""

    must_hit: bool = False  # with an opposing disc on the board, a shot that misses it is a foul
    open_shot: bool = False  # with none, the shot is judged as `centre_rule` says
    ring_values: bool = False  # a round's tally is the 20s and the rings


def standard_rules(referee: Referee, opening: State) -> StandardRules:
    """Return whether the game keeps the standard must-hit rule, open-shot rule and ring values.

    This is found by playing made-up shots through one round from the state `opening`.
    """
    must_hit = open_shot = ring_values = shot_seen = False
    with suppress(PluginError):  # the shots are made up, so the plugin is not to blame
        for before, outcome, after in _first_round(referee, opening):
            if isinstance(outcome, ShotOutcome) and not shot_seen:
                shot_seen = True
                must_hit = _is_enforced(referee, before, outcome, with_a_target=True)
                open_shot = _is_enforced(referee, before, outcome, with_a_target=False)
            if after.round > before.round:
                ring_values = _counts_the_rings(referee, before, outcome, after)
    return StandardRules(must_hit, open_shot, ring_values)


def _first_round(referee: Referee, state: State) -> Iterator[tuple[State, Outcome, State]]:
    """Play one round with made-up valid shots, and yield (state before, outcome, state after) per step."""
    first_round = state.round
    for _ in range(_LONGEST_ROUND):
        outcome: Outcome
        match step := referee.next_step(state):
            case Shoot():
                outcome = sample_valid_outcome(state, step)
            case Roll():
                outcome = Rolled(step.label, step.faces or (0,) * len(step.dice))
            case Choose():
                outcome = Chosen(step.label, 0, step.choices[0])
            case Proceed():
                outcome = Proceeded(step.label)
            case _:
                return
        before, state = state, referee.apply_unchecked(state, outcome)
        yield before, outcome, state
        if state.round > first_round:
            return


def _is_enforced(referee: Referee, state: State, shot: ShotOutcome, with_a_target: bool) -> bool:
    """Return whether the game judges and punishes fouls in the standard way, by trying made-up shots.

    `with_a_target` tests the rule that an opposing disc must be hit, and otherwise the rule for an open shot
    is tested.
    """
    step = referee.next_step(state)
    assert isinstance(step, Shoot)
    side = shooting_side(state, shot.seat, shot.disc)
    if not with_a_target:
        state = state.with_discs(state.discs[disc].moved_to("gutter") for disc in opposing(state, side))
    elif not opposing(state, side):
        if not (other_discs := [disc for disc in state.discs if disc.side != side and not disc.neutral]):
            return False
        spot = seat_point(shot.seat, 0, (state.board.fifteen_line + state.board.ten_line) / 2)
        target = other_discs[-1]
        spot = free_spot(spot, state.discs, state.board, target.radius, state.posts)
        state = state.with_discs([target.set_down(*spot)])
    step = Shoot(step.picks, opposing(state, side))
    if not is_judged_as_usual(referee.judge, state, step):
        return False
    short = sample_short_outcome(state, step)
    try:
        return (
            referee.judge(state, short).valid
            or referee.apply_unchecked(state, short).discs[short.disc].place == "gutter"
        )
    except PluginError:
        return False  # the game never has such a position


def _counts_the_rings(referee: Referee, before: State, outcome: Outcome, after: State) -> bool:
    """Return whether the round that `outcome` ended was counted by the standard values of the rings."""
    if referee.has_hook("value_disc", "count_board"):
        return False
    if isinstance(outcome, ShotOutcome):
        before = clear_board(before, outcome, referee.judge(before, outcome))
    return bool(before.discs_at("board")) and after.rounds[-1].tally == referee.count(before)
