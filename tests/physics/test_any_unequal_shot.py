"""What holds of every shot among unequal discs and extra posts. benchmarks/soak.py plays the same kind."""

import itertools
import math
from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from crokinole.physics import estimate, event_loop, simulate
from marks import slow
from physics.awkward import faults_of, timed, unequal_shots_on
from physics.shots import GRAVITY
from physics.test_any_shot import energy, lifted_at, places


@pytest.fixture(params=[range(3), *slow(range(3, 40))], ids=str, scope="module")
def played(request):
    """Each shot's case, and its traced motion."""
    shots = [shot for seed in request.param for shot in unequal_shots_on(seed)]
    traced = [simulate(*case[:3], True, *case[3:]) for case, _, _ in shots]
    assert [replace(it, tracks={}, knocks=()) for it in traced] == [motion for _, motion, _ in shots]
    return [(case, motion) for (case, _, _), motion in zip(shots, traced, strict=True)]


def test_every_shot_ends_at_rest_in_a_sound_position_with_the_same_kinds_of_disc(played):
    for case, motion in played:
        assert list(faults_of(motion, *case[2:])) == []
        assert [(it.radius, it.mass) for it in motion.rest] == [(it.radius, it.mass) for it in case[0]]


def test_energy_never_grows(played):
    """Frames also hold Bullet's mending of overlaps, so a middle value of several moments is compared."""
    for case, motion in played:
        discs, launch, _, board, _ = case
        kinds = {it.id: (it.mass, it.radius_on(board)) for it in discs}
        mass, radius = kinds[launch.disc]
        before = mass * (launch.vx**2 + launch.vy**2 + (launch.spin * radius) ** 2 / 2) / 2
        lifted = lifted_at(partial(timed, case))
        for start in np.arange(0, min(motion.seconds, lifted, *motion.left_at.values()) - 0.04, 0.04):
            now = np.median(
                [
                    sum(
                        kinds[it][0] * energy(track, t, board, kinds[it][1])
                        for it, track in motion.tracks.items()
                    )
                    for t in start + np.arange(9) * 0.004
                ]
            )
            assert now <= before + 0.01 * abs(before) + GRAVITY * 0.25 * max(
                kinds[it][0] for it in motion.tracks
            )
            before = min(before, now)


def test_nothing_passes_through_a_disc_or_a_post(played):
    for case, motion in played:
        discs, _, _, board, posts = case
        lifted = lifted_at(partial(timed, case))
        times = np.arange(0, min(motion.seconds, lifted, 0.4), 0.001)
        x, y, z = places(discs, motion, times, board).transpose(1, 0, 2)
        radii = np.array([it.radius_on(board) for it in discs])[:, None]
        flat = (abs(z - board.disc_height / 2) < 1e-6) & (np.hypot(x, y) < board.surface_radius)
        gaps = (
            np.hypot(x[:, None] - x, y[:, None] - y)
            - radii[:, None]
            - radii
            + 99 * np.eye(len(x))[:, :, None]
        )
        assert gaps[flat[:, None] & flat].min() > -0.5
        for px, py in (*board.posts, *posts):
            assert (np.hypot(x - px, y - py) - radii - board.post_radius)[flat].min() > -0.5


def test_an_estimate_leaves_no_disc_inside_another_or_a_post_or_in_a_hole_too_small(played):
    for case, _ in played:
        board, posts = case[3:]
        rest = estimate(*case).rest
        flat = [((it.x, it.y), it.radius_on(board)) for it in rest if it.place == "board" and not it.pose]
        fixed = [(post, board.post_radius) for post in (*board.posts, *posts)]
        for (one, radius), (other, other_radius) in itertools.combinations(flat + fixed, 2):
            assert math.dist(one, other) > radius + other_radius - 0.75
        assert all(it.radius_on(board) < board.hole_radius for it in rest if it.place == "hole")


@pytest.mark.slow
def test_the_fallback_leaves_a_sound_position(monkeypatch):
    monkeypatch.setattr(event_loop.EventLoop.__init__, "__defaults__", (3000,))
    ends = [(seed, case, motion) for seed in range(80) for case, motion, _ in unequal_shots_on(seed)]
    assert len(ends) > 400
    assert [(seed, it) for seed, case, motion in ends for it in faults_of(motion, *case[2:])] == []
