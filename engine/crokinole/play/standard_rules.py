"""This module finds which standard rules hold in a game, by playing its first round with made-up shots."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.errors import PluginError
from crokinole.physics.spots import free_spot
from crokinole.rules.judging import clear_board, opposing, shooting_side
from crokinole.rules.referee import Referee
from crokinole.rules.rings import HOLE, INNER, STANDARD_VALUES, disc_value
from crokinole.rules.sample_shots import is_judged_as_usual, sample_short_outcome, sample_valid_outcome
from crokinole.shots import polar_point, seat_point
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Outcome, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome

_LONGEST_ROUND: Final = 200  # steps


class StandardRules(NamedTuple):
    """`StandardRules` says which standard rules hold in a game. One that was not shown to hold is False."""

    must_hit: bool = False  # with an opposing disc on the board, a shot that misses it is a foul
    open_shot: bool = False  # with none, the shot is judged as `centre_rule` says
    ring_values: bool = False  # a round's tally is the 20s and the rings, for ordinary discs


def standard_rules(referee: Referee, opening: State) -> StandardRules:
    """Return whether the game keeps the standard must-hit rule, open-shot rule and ring values.

    This is found by playing made-up shots through one round from the state `opening`.
    """
    must_hit = open_shot = ring_values = shot_seen = False
    if not opening.rules.ring_values[INNER]:
        # The made-up shots stop there, and tallies of 0 would prove nothing.
        opening = with_standard_values(opening)
    with suppress(PluginError):  # the shots are made up, so the plugin is not to blame
        for before, outcome, after in _first_round(referee, opening):
            if isinstance(outcome, ShotOutcome) and not shot_seen:
                shot_seen = True
                must_hit = _is_enforced(referee, before, outcome, with_a_target=True)
                open_shot = _is_enforced(referee, before, outcome, with_a_target=False)
            if after.round > before.round:
                ring_values = _counts_the_rings(referee, before, outcome, after)
    return StandardRules(must_hit, open_shot, ring_values)


def with_standard_values(state: State) -> State:
    """Return `state` with the rings counting 20, 15, 10 and 5."""
    return replace(state, rules=replace(state.rules, ring_values=STANDARD_VALUES))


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
    """Return whether the round that `outcome` ended was counted by the values of the rings."""
    if referee.has_hook("count_board"):
        return False
    if referee.has_hook("value_disc") and not _values_most_discs_as_usual(referee, before):
        return False
    if isinstance(outcome, ShotOutcome):
        before = clear_board(before, outcome, referee.judge(before, outcome))
    return bool(before.discs_at("board")) and after.rounds[-1].tally == referee.count(before)


def _values_most_discs_as_usual(referee: Referee, state: State) -> bool:
    """Return whether, in the bowl and in each ring, most of each side's plain discs count what they should.

    The rest are a variant's exceptions, such as a golden disc or a bonus spot. The discs are valued together,
    since what one counts may depend on the others.
    """
    board, votes = state.board, Counter[tuple[int, int]]()
    radii = (board.hole_radius, board.fifteen_line, board.ten_line, board.outer_line)
    owned = [disc for disc in state.discs if not disc.neutral]
    plain = [disc for disc in owned if disc.radius is None and disc.mass == 1] or owned
    for shift in range(3 * len(radii)):
        laid = {}
        for number, disc in enumerate(plain):
            ring = (number + shift) % len(radii)
            # The golden angle spreads any number of discs evenly.
            spot = polar_point((radii[ring - 1] + radii[ring]) / 2, 137.5 * (number + shift * len(plain)))
            laid[disc.moved_to("bowl") if ring == HOLE else disc.set_down(*spot)] = ring
        position = state.with_discs(laid)
        for disc, ring in laid.items():
            agrees = referee.value(position, disc) == disc_value(disc, state.rules, board)
            votes[disc.side, ring] += 1 if agrees else -1
    return all(margin > 0 for margin in votes.values())
