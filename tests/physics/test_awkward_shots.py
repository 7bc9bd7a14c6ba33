"""Crowds, heaps and wedges. benchmarks/soak.py plays the same kind by the thousand."""

import math
from pathlib import Path

import pytest

from cli.running import complaint
from crokinole import Disc
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.setup import read_setup
from crokinole.motion import Launch, Physics
from crokinole.physics import event_loop, simulate
from crokinole.shots import shot_launch
from physics.awkward import faults_of, shots_on

SETUPS = Path(__file__).parent / "setups"


def played(name):
    setup = read_setup(SETUPS / f"{name}.toml", PluginRegistry())
    (attempt,), preset = setup.attempts, setup.preset
    discs = setup.state_before(attempt).discs
    launched = shot_launch(attempt.seat, discs[-1].id, attempt.shot, preset.board)
    return simulate(discs, launched, preset.physics), preset


@pytest.mark.parametrize("name", ["wedged-spinner", "never-rests", "leaner-inside-a-disc"])
def test_a_shot_that_once_went_wrong_ends_in_a_sound_position(name):
    motion, preset = played(name)
    assert list(faults_of(motion, preset.physics, preset.board)) == []


def test_a_spinning_disc_between_two_others_jams_and_does_not_tap_for_ever(monkeypatch):
    impacts, strike = [], event_loop.Plane.collide
    monkeypatch.setattr(event_loop.Plane, "collide", lambda *given: (impacts.append(1), strike(*given)))
    played("wedged-spinner")
    assert 10 < len(impacts) < 200


def test_two_discs_that_are_not_flat_cannot_share_a_spot():
    assert "overlap" in complaint("shot", SETUPS / "two-on-one-spot.toml")


@pytest.mark.slow
@pytest.mark.parametrize("effort", [event_loop.EFFORT_BUDGET, 3000], ids=["by themselves", "by fallback"])
def test_awkward_shots_end_in_sound_positions(effort, monkeypatch):
    monkeypatch.setattr(event_loop.EventLoop.__init__, "__defaults__", (effort,))
    ends = [(seed, case, motion) for seed in range(40) for case, motion, _ in shots_on(seed)]
    assert len(ends) > 200
    assert [(seed, it) for seed, case, motion in ends for it in faults_of(motion, *case[2:])] == []


def test_a_shot_that_is_ended_by_the_fallback_still_slides_as_far_as_friction_lets_it(monkeypatch):
    monkeypatch.setattr(event_loop.EventLoop.__init__, "__defaults__", (1,))
    (disc,) = simulate([Disc(0, 0)], Launch(0, 0, -304.8, 0, 500), Physics()).rest
    assert math.dist((disc.x, disc.y), (0, -304.8 + 500**2 / (2 * 0.12 * 9810))) < 1e-6
