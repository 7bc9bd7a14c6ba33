"""This module simulates the opponent's reply to a shot.

The evaluation only estimates a reply, and sees no disc but the one that the opponent would shoot at.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from crokinole.play.shooting import Flick
from crokinole.players.candidates import Candidates
from crokinole.players.evaluation import Evaluation
from crokinole.players.novice import cheapest_first
from crokinole.players.sampling import Sample, SampledShot, Sampler
from crokinole.state import State
from crokinole.steps import Shoot, ShotOutcome

_TYPICAL_SAMPLES: Final = 4  # of each finalist, to which a reply is simulated
_REPLY_CANDIDATES: Final = 3
_BEST_REPLY_SAMPLES: Final = 6
_REPLY_WEIGHT: Final = 0.3  # so few samples are a noisy measure, so the estimate keeps the rest of the weight


def adjust_for_replies(sampler: Sampler, finalists: list[SampledShot]) -> None:
    """Adjust the scores of a search's last few shots by simulating the opponent's replies to each.

    Each one's `bonus` changes by how much better or worse they go than was estimated, unless there is only
    one shot.
    """
    if len(finalists) < 2:
        return
    typical = []
    for finalist in finalists:
        numbers = sorted(range(len(finalist.values)), key=finalist.values.__getitem__)
        # These are the middle samples of equal parts of the range.
        for part in range(_TYPICAL_SAMPLES):
            typical.append((finalist, numbers[len(numbers) * (2 * part + 1) // (2 * _TYPICAL_SAMPLES)]))
    replies = sampler.share_out(_simulate_replies, typical)
    sampler.simulated += sum(simulated for _, simulated in replies)
    for index, finalist in enumerate(finalists):
        own = replies[_TYPICAL_SAMPLES * index : _TYPICAL_SAMPLES * (index + 1)]
        finalist.bonus += _REPLY_WEIGHT * fmean([correction for correction, _ in own])


def _simulate_replies(
    sampler: Sampler, samples: Sequence[tuple[SampledShot, int]]
) -> list[tuple[float, int]]:
    """Return the `_reply_correction` of each shot's sample of the number beside it."""
    return [_reply_correction(sampler, sampler.sample_of(shot, number)) for shot, number in samples]


def _reply_correction(sampler: Sampler, sample: Sample) -> tuple[float, int]:
    """Return a sample's value after the opponent's best simulated reply, less its estimated value.

    With it comes how many shots that took. Both are 0 unless the only opposing side now has a disc to hit,
    since an open shot is estimated well.
    """
    referee, state = sampler.referee, sample.after
    step = referee.next_step(state)
    if not (isinstance(step, Shoot) and step.targets):
        return 0.0, 0
    pick = cheapest_first(state, step.picks)[0]
    if state.seats[pick.seat] == sampler.position.side or state.sides > 2:
        return 0.0, 0

    def opposite_objective(outcome: ShotOutcome, after: State) -> Evaluation:
        ours = sampler.objective(outcome, after)
        return Evaluation(-ours.value, -ours.lead)

    position = sampler.position.at_step(state, step, pick.seat)
    candidates = Candidates(referee, position, pick, step.targets).best(_REPLY_CANDIDATES, quick=True)
    if not candidates:
        return 0.0, 0
    replies = [SampledShot(Flick(pick, candidate.shot), candidate.limits) for candidate in candidates]
    reply_sampler = Sampler(referee, position, opposite_objective)
    reply_sampler.add_samples(replies, 2)
    best_reply = max(replies, key=lambda reply: reply.mean)
    reply_sampler.add_samples([best_reply], _BEST_REPLY_SAMPLES)
    return -best_reply.mean - sample.evaluation.value, reply_sampler.simulated
