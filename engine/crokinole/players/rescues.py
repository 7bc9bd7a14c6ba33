"""This module looks for a shot that saves a round which is all but lost.

Such a shot works too seldom for the usual search to notice. So this one first finds shots that work when they
are struck perfectly, and then asks which of those works most often.
"""

from itertools import product
from typing import Final

from msgspec.structs import replace

from crokinole.play.shooting import Flick
from crokinole.players.candidates import Candidates, Rewards
from crokinole.players.contenders import as_playable
from crokinole.players.crew import Crew
from crokinole.players.position import Position
from crokinole.players.sampling import NO_ERRORS, REFINING_ERRORS, Sampler
from crokinole.rules.referee import Referee
from crokinole.steps import Shoot

_LINES: Final = 16  # that geometry proposes
_FOR_TWENTIES: Final = Rewards(twenty=30.0)
_AIM_CHANGES: Final = (0.0, 0.4, -0.4, 0.9, -0.9, 1.6, -1.6)  # as shares of the player's error in aim
_SPEED_FACTORS: Final = (1.0, 0.85, 0.7)
_LEAST_GAIN: Final = 3.0  # tally points by which a perfect shot must beat the usual advice's mean
_MOST_SAMPLED: Final = 32
_BUDGET: Final = 900


def rescues(
    referee: Referee, position: Position, usual: Flick, to_beat: float, crew: Crew | None
) -> list[Flick]:
    """Return up to two shots that do far better than the value `to_beat` when perfect, the likeliest first.

    `usual` is the shot that the usual search found.
    """
    assert isinstance(position.step, Shoot)
    sampler, pick = Sampler(referee, position, crew=crew), usual.pick
    proposed = Candidates(referee, position, pick, position.step.targets, _FOR_TWENTIES).best(_LINES)
    lines = [usual.shot, *(candidate.shot for candidate in proposed)]
    varied = (
        replace(shot, aim=shot.aim + change * position.level.aim_error, speed=shot.speed * factor)
        for change, factor, shot in product(_AIM_CHANGES, _SPEED_FACTORS, lines)
    )
    playable = dict.fromkeys(as_playable(referee, position, Flick(pick, shot)) for shot in varied)
    shots = [sampler.new_shot(flick, REFINING_ERRORS) for flick in playable if flick]
    perfect = dict(zip(shots, sampler.values_with_errors([(shot, NO_ERRORS) for shot in shots]), strict=True))
    working = [shot for shot in shots if perfect[shot] > to_beat + _LEAST_GAIN][:_MOST_SAMPLED]
    sampler.add_samples(working, 12)
    return [shot.flick for shot in sampler.narrow_down(working, _BUDGET, keep=2)]
