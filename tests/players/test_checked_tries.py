"""The quick estimate stands in for the exact physics only where the two agree."""

import pytest
from msgspec.structs import replace

from crokinole.physics import estimate
from crokinole.play.shooting import Flick
from crokinole.players import sampling
from crokinole.players.checked_tries import checked_tries
from crokinole.players.coach import position_for_coaching
from crokinole.players.search import Search
from crokinole.players.tries import read_samples
from crokinole.shots import Shot
from players.tables import THEIRS, table

TAKE_OUT = Shot(along=45, speed=2)  # full on a disc at (150, -150)
LAY_UP = Shot(speed=0.6)


def search_and_flicks(*shots):
    game = table("classic", "club,club", {THEIRS: (150, -150)})
    position = position_for_coaching(game.record, game.state, game.step, "south")
    return Search(game.referee, position), [Flick(game.step.picks[0], shot) for shot in shots]


def test_a_plain_shot_needs_few_exact_tries(monkeypatch):
    search, flicks = search_and_flicks(TAKE_OUT)
    calls, simulate = [], sampling.simulate
    monkeypatch.setattr(
        sampling, "simulate", lambda *given, **named: calls.append(1) or simulate(*given, **named)
    )
    (tries,) = checked_tries(search, flicks)
    assert len(tries) == 150
    assert 10 <= len(calls) <= 30


@pytest.mark.slow
def test_only_a_shot_that_the_estimate_gets_wrong_is_tried_exactly(monkeypatch):
    def misses_every_hit(discs, launch, physics, **named):
        motion = estimate(discs, launch, physics, **named)
        if motion.contacts:
            return estimate(discs, launch, replace(physics, friction=50 * physics.friction), **named)
        return motion

    monkeypatch.setattr(sampling, "estimate", misses_every_hit)
    search, flicks = search_and_flicks(TAKE_OUT, LAY_UP)
    take_out, lay_up = checked_tries(search, flicks)
    assert [take_out] == search.fresh_tries(flicks[:1], range(100), read_samples, exactly=True)
    assert len(lay_up) == 150
    assert checked_tries(search, flicks[1:] * 2) == [lay_up, lay_up]
