"""This module chooses what the novice shoots for, where a game rewards something other than hits and 20s.

The novice simulates nothing and forecasts nothing: it goes by the count as it would be just after the shot.
"""

from msgspec.structs import replace

from crokinole.play.shooting import Flick
from crokinole.players.candidates import Candidates
from crokinole.players.counting import Count
from crokinole.players.evaluation import Evaluation
from crokinole.players.novice import most_open_shot
from crokinole.players.position import Position
from crokinole.players.pushes import pushable_discs, wanted_pushes
from crokinole.players.resting_spots import RestingSpots, has_other_goals
from crokinole.players.sampling import Objective, Sampler
from crokinole.rules.referee import Referee
from crokinole.rules.rings import MIDDLE
from crokinole.state import State
from crokinole.steps import Shoot, ShotOutcome


def shot_without_search(referee: Referee, position: Position, step: Shoot) -> Flick:
    """Return the least obstructed shot, or else a push or a slide that the variant rewards more."""
    state = position.state
    step = _with_handiest_disc_first(state, step)
    most_open = most_open_shot(referee, state, step, position.physics, position.preferred_along)
    pick = most_open.pick
    must_hit = bool(step.targets) and not any(
        disc.id in step.targets for disc in pushable_discs(state, pick, step.targets)
    )
    if must_hit or not has_other_goals(referee, position):
        return most_open
    sampler = Sampler(referee, position, _count_after_shot(referee, position))
    spots, candidates = RestingSpots(sampler, pick), Candidates(referee, position, pick, step.targets)
    at_centre, wasted = spots.value_at_centre(), spots.value_if_wasted()
    pushes = wanted_pushes(sampler, pick, step.targets)
    for push in candidates.for_pushes(pushes, 1):
        expected_gain = push.priority * max(wanted.gain for wanted in pushes)
        if step.targets or expected_gain > position.level.twenties * (at_centre - wasted):
            return Flick(pick, push.shot)
    if step.targets or (at_centre > wasted and not spots.may_beat(at_centre)):
        return most_open
    for spot in spots.better_than(at_centre):
        if slides := candidates.slides_to(spot):
            return Flick(pick, slides[0].shot)
    return most_open


def _with_handiest_disc_first(state: State, step: Shoot) -> Shoot:
    """Return `step` with its picks in order: the heaviest first for a hit, or the smallest for the hole."""
    if step.targets:
        picks = sorted(step.picks, key=lambda pick: -state.discs[pick.disc].mass)
    else:
        picks = sorted(step.picks, key=lambda pick: state.discs[pick.disc].radius_on(state.board))
    return replace(step, picks=tuple(picks))


def _count_after_shot(referee: Referee, position: Position) -> Objective:
    """Return an objective that is the variant's own weight, or else the lead just after the shot."""
    before, side = position.state, position.side
    count = Count(referee, before, side)

    def evaluate(outcome: ShotOutcome, after: State) -> Evaluation:
        if (value := referee.weigh(after, side)) is not None:
            return Evaluation(value, value)
        if len(after.rounds) > len(before.rounds):
            lead = count.final_lead(after)
        else:
            # A disc that comes back to hand is as good as one in the middle ring.
            is_back = after.discs[outcome.disc].place == "hand"
            lead = count.lead(after) + is_back * before.rules.ring_values[MIDDLE]
        return Evaluation(lead, lead)

    return evaluate
