"""What a shot is, and which are refused."""

import math

import pytest

from crokinole import Shot, start_point
from crokinole.board import BOARD
from crokinole.errors import Refused
from crokinole.shots import shot_launch
from rules.builders import OPEN_TWENTY, THEIRS, Scenario, singles

# From the centre to each seat, and the direction of that player's right hand.
SEATS = {"south": (-1j, 1), "west": (-1, -1j), "north": (1j, -1), "east": (1, 1j)}


@pytest.mark.parametrize("seat", SEATS)
def test_along_is_to_the_shooters_right_and_depth_is_inward(seat):
    out, right = SEATS[seat]
    assert complex(*start_point(seat, 0)) == pytest.approx(304.8 * out)
    assert complex(*start_point(seat, 30, 10)) == pytest.approx(294.8 * (out * math.sqrt(3) + right) / 2)


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("along", [-48, 0, 20])
def test_aim_is_to_the_right_of_the_line_to_the_centre(seat, along):
    def velocity(aim):
        flick = shot_launch(seat, 0, Shot(along=along, aim=aim, speed=2), BOARD)
        return complex(flick.vx, flick.vy)

    inward = -complex(*start_point(seat, along)) / 304.8
    assert velocity(0) == pytest.approx(2000 * inward)
    assert velocity(90) == pytest.approx(2000 * inward * -1j)


def test_anticlockwise_spin_throws_a_struck_disc_to_the_left():
    def thrown(spin):
        game = singles({THEIRS: (0.0, -250.0)})
        return game.flick(speed=0.55, spin=spin).outcome.motion.rest[THEIRS].x

    assert thrown(100) < -1
    assert thrown(-100) > 1


@pytest.mark.parametrize("seat", SEATS)
def test_every_seat_has_an_open_lane_to_the_hole(seat):
    game = Scenario("classic", seats=4).put({}, turn=seat)
    entry = game.flick(speed=OPEN_TWENTY)
    assert entry.outcome.motion.contacts == ()
    assert game.places(entry.outcome.disc) == ["bowl"]


@pytest.mark.parametrize("sign", [-1, 1])
def test_the_ends_of_every_range_are_allowed(sign):
    game = singles()
    game.flick(along=48 * sign, depth=16 * sign, speed=6, spin=200 * sign)
    assert game.state.turn == "north"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("along", value) for value in (48.01, -48.01, math.nan)],
        *[("depth", value) for value in (16.01, -16.01, math.nan)],
        *[("aim", value) for value in (math.inf, math.nan)],
        *[("speed", value) for value in (0, -1, 6.01, math.nan)],
        *[("spin", value) for value in (200.1, -200.1, math.nan)],
    ],
)
def test_a_shot_outside_the_ranges_is_refused_with_a_reason_and_costs_no_turn(field, value):
    game = singles()
    before = game.game.record
    with pytest.raises(Refused, match=field):
        game.flick(**{"speed": 1, field: value})
    assert game.game.record == before


def test_a_start_that_overlaps_a_disc_is_refused_and_costs_no_turn():
    game = singles({THEIRS: (0.0, -280.0)})
    before = game.game.record
    with pytest.raises(Refused, match="in the way"):
        game.flick(depth=-6.9, speed=1)
    assert game.game.record == before
    assert game.flick(depth=-6.95, speed=1).ruling.valid


@pytest.mark.parametrize(("disc", "seat"), [(THEIRS, "north"), (THEIRS, "south"), (1, "south"), (2, "south")])
def test_only_a_disc_in_the_hand_of_the_player_whose_turn_it_is_may_be_shot(disc, seat):
    with pytest.raises(Refused, match="may not be shot"):
        singles({1: 50.0, 2: "bowl"}).flick(disc, seat, speed=1)
