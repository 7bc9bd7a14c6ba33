"""What holds of every shot, tried on seeded positions from open to packed."""

import bisect
import itertools
import math
import random
import subprocess
import sys
from functools import partial

import msgspec
import numpy as np
import pytest
from panda3d.core import TransformState

from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.motion import Launch, Motion, Physics
from crokinole.physics import simulate, unsteady
from crokinole.physics.fallback import settle_by_fallback
from marks import slow
from physics.shots import (
    BOARDS,
    GRAVITY,
    SHOT,
    STANDARD,
    at_the_hole,
    scatter,
    shoot,
    wild_shot,
)


def position(seed, board=BOARD):
    rng = random.Random(seed)
    first = rng.choice(
        (
            [],
            [],
            [Disc(0, 0, "hole", 1.0, 0.0)],
            [Disc(0, 0, "board", 9 * board.heaviest_hanger / 14, 11 * board.heaviest_hanger / 14)],
        )
    )
    discs = scatter(rng, rng.choice((2, 7, 23, 23, 47)), rng.choice((140, 280)), first, board=board)
    extreme = Physics(rng.choice((0.05, 0.4)), rng.choice((0.1, 0.95)), rng.choice((0.1, 0.95)))
    return discs, wild_shot(rng, discs, board=board), extreme if seed % 6 == 0 else STANDARD


SLOW_SAMPLES = [("tournament", 50, 200), *((name, 0, 70) for name in BOARDS if name != "tournament")]


@pytest.fixture(
    params=[("tournament", 0, 50), *slow(*SLOW_SAMPLES)], ids="{0[0]}-{0[1]}".format, scope="module"
)
def sample(request):
    """A board's name, and the seed at which its positions begin and that before which they end."""
    return request.param


@pytest.fixture(scope="module")
def board(sample):
    return BOARDS[sample[0]]


@pytest.fixture(scope="module")
def played(board, sample):
    cases = [position(seed, board=board) for seed in range(*sample[1:])]
    return [
        (discs, shot, physics, shoot(discs, *shot, physics, trace=True, board=board))
        for discs, shot, physics in cases
    ]


def test_every_shot_comes_to_rest_by_itself_and_stays(played, board):
    for _, _, physics, motion in played:
        assert 0 < motion.seconds < 7  # the fallback stops whatever still moves at 6.4 s
        assert unsteady(motion.rest, physics, board=board) == []


def test_tracing_and_the_order_of_shots_and_discs_change_nothing(played, board):
    for discs, shot, physics, motion in reversed(played):
        again = shoot(discs[::-1], *shot, physics, board=board)
        rest = (*again.rest[-2::-1], again.rest[-1])
        assert msgspec.structs.replace(again, rest=rest) == msgspec.structs.replace(
            motion, tracks={}, knocks=()
        )


def test_a_fresh_process_gives_the_same_bits_and_prints_nothing_else(played, board):
    program = (
        "import sys, msgspec; from crokinole.physics import simulate; from crokinole.discs import Disc\n"
        "from crokinole.motion import Launch, Physics; from crokinole import Board\n"
        "Case = tuple[list[Disc], Launch, Physics, bool, Board]\n"
        "cases = msgspec.json.decode(sys.stdin.read(), type=list[Case])\n"
        "print(msgspec.json.encode([simulate(*case) for case in cases]).decode())"
    )
    some = played[::-7]
    cases = [
        ([*discs, Disc(SHOT, 0)], Launch(SHOT, *shot), physics, True, board)
        for discs, shot, physics, _ in some
    ]
    done = subprocess.run(
        [sys.executable, "-c", program], input=msgspec.json.encode(cases), capture_output=True, check=True
    )
    assert done.stderr == b""
    assert msgspec.json.decode(done.stdout, type=list[Motion]) == [motion for *_, motion in some]


def test_a_disc_moves_only_down_a_chain_of_contacts(played):
    for discs, _, _, motion in played:
        involved = {SHOT}
        for contact in motion.contacts:
            assert contact.a in involved
            involved.add(contact.b)
        assert [contact.t for contact in motion.contacts] == sorted(contact.t for contact in motion.contacts)
        assert set(motion.tracks) == set(motion.nearest) == involved - {"post", "rail"}
        assert all(
            after is before
            for before, after in zip(discs, motion.rest, strict=False)
            if before.id not in involved
        )


def places(discs, motion, times, board=BOARD):
    """Each disc's centre at those times, as playback would show it."""
    centres = {
        disc.id: [(0, disc.x, disc.y, board.disc_height / 2)] for disc in discs if disc.place == "board"
    } | motion.tracks
    tracks = [np.array(track) for track in centres.values()]
    return np.array([[np.interp(times, track[:, 0], track[:, k]) for k in (1, 2, 3)] for track in tracks])


def test_nothing_passes_through_a_disc_or_a_post(played, board):
    for discs, _, _, motion in played:
        x, y, z = places(discs, motion, np.arange(0, min(motion.seconds, 0.6), 0.001), board=board).transpose(
            1, 0, 2
        )
        flat = (abs(z - (board.disc_height / 2)) < 1e-6) & (np.hypot(x, y) < board.surface_radius)
        apart = np.hypot(x[:, None] - x, y[:, None] - y) + 99 * np.eye(len(x))[:, :, None]
        assert apart[flat[:, None] & flat].min() > 2 * board.disc_radius - 0.5
        assert (
            min((np.hypot(x - px, y - py)[flat].min() for px, py in board.posts), default=math.inf)
            > (board.disc_radius + board.post_radius) - 0.5
        )


def test_discs_at_rest_do_not_overlap(played, board):
    for *_, motion in played:
        flat = [(disc.x, disc.y) for disc in motion.rest if disc.place == "board" and disc.pose is None]
        assert all(math.dist(a, b) > 2 * board.disc_radius - 0.05 for a, b in itertools.combinations(flat, 2))
        assert all(
            math.dist(disc, post) > (board.disc_radius + board.post_radius) - 0.05
            for disc in flat
            for post in board.posts
        )
        assert [disc.place for disc in motion.rest].count("hole") <= 1


def energy(track, t, board, radius):
    """Per unit mass, from the frames either side of `t`."""
    index = bisect.bisect(track, t, key=lambda frame: frame[0])
    if index == len(track):
        return GRAVITY * (track[-1][3] - track[0][3])
    a, b = track[index - 1], track[index]
    span = b[0] - a[0]
    w, x, y, z = a[4:]
    turn = 4 * math.asin(math.dist(a[4:], b[4:]) / 2)
    about_axis = 2 * (w * b[7] - z * b[4] - x * b[6] + y * b[5])
    tilting = radius**2 / 4 + board.disc_height**2 / 12
    turning = tilting * turn**2 + (radius**2 / 2 - tilting) * about_axis**2
    return (math.dist(a[1:4], b[1:4]) ** 2 + turning) / span**2 / 2 + GRAVITY * (
        (a[3] + b[3]) / 2 - track[0][3]
    )


def lifted_at(play):
    """When the fallback first lays a disc in the shot that `play` plays, and so does work on it."""
    times = [math.inf]
    with pytest.MonkeyPatch.context() as patch:
        for module in ("event_loop", "settling"):
            patch.setattr(
                f"crokinole.physics.{module}.settle_by_fallback",
                lambda plane, pieces, t: (times.append(t), settle_by_fallback(plane, pieces, t)),
            )
        play()
    return min(times)


def test_energy_never_grows(played, board):
    """Frames also hold Bullet's mending of overlaps, so a middle value of several moments is compared."""
    for discs, shot, physics, motion in played:
        _, _, vx, vy, spin = shot
        before = (vx**2 + vy**2 + (spin * board.disc_radius) ** 2 / 2) / 2
        lifted = lifted_at(partial(shoot, discs, *shot, physics, board=board))
        end = min(motion.seconds, lifted, *motion.left_at.values())
        for start in np.arange(0, end - 0.04, 0.04):
            moments = start + np.arange(9) * 0.004
            now = np.median(
                [
                    sum(energy(track, t, board, board.disc_radius) for track in motion.tracks.values())
                    for t in moments
                ]
            )
            assert now <= before + 0.01 * abs(before) + GRAVITY * 0.25
            before = min(before, now)


def test_tracks_run_from_the_start_to_the_rest_in_small_turns(played, board):
    for discs, (x, y, *_), _, motion in played:
        for before, after in zip([*discs, Disc(SHOT, 0, "board", x, y)], motion.rest, strict=True):
            if track := motion.tracks.get(before.id):
                height = {
                    "board": (board.disc_height / 2),
                    "hole": (board.disc_height / 2) - board.hole_depth,
                    "gutter": (board.disc_height / 2) - board.gutter_depth,
                }
                assert track[0] == pytest.approx((0, before.x, before.y, height[before.place], 1, 0, 0, 0))
                z = after.pose.z if after.pose else height[after.place]
                assert track[-1][1:4] == pytest.approx((after.x, after.y, z), abs=1e-3)
                assert track[-1][0] <= motion.seconds
                assert all(
                    a[0] < b[0] and math.dist(a[4:], b[4:]) < 0.8 for a, b in itertools.pairwise(track)
                )
                alive = [frame for frame in track if frame[0] < motion.left_at.get(before.id, math.inf)]
                assert motion.nearest[before.id] <= min(math.hypot(*frame[1:3]) for frame in alive) + 1e-9


def test_discs_off_the_board_pass_through_and_the_shot_disc_is_lifted():
    discs = [Disc(3, 0, "hand"), Disc(1, 0, "bowl", 0.0, -250.0), Disc(7, 1, "gutter", 0.0, -200.0)]
    discs.insert(1, Disc(2, 0, "board", 0.0, -220.0, owner="south"))
    motion = simulate(discs, Launch(2, 0, -300, 0, 600), STANDARD)
    assert motion.contacts == ()
    assert [disc.id for disc in motion.rest] == [3, 2, 1, 7]
    assert all(motion.rest[k] is discs[k] for k in (0, 2, 3))
    assert motion.rest[1].owner == "south"


def test_shooting_a_disc_that_is_not_there_is_an_error():
    with pytest.raises(ValueError, match="no disc 4"):
        simulate([Disc(0, 0)], Launch(4, 0, -300, 0, 600), STANDARD)


def test_a_shot_leaves_no_transforms_behind():
    at_the_hole(300)
    before = TransformState.get_num_states()
    for speed in range(310, 400, 10):
        at_the_hole(speed)
    assert TransformState.get_num_states() <= before + 30
