import pytest

from crokinole.app.scene import View, resting_places, seat_view, sizes
from crokinole.app.scene.layout import bowl_places
from crokinole.app.scene.view import Projection
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.shots import polar_point

RIM = [
    (*polar_point(sizes.board_radius(BOARD), a), z)
    for a in range(0, 360, 5)
    for z in (sizes.TABLE_Z, BOARD.rail_height)
]


@pytest.mark.parametrize("size", [(400, 1600), (800, 800), (800, 600), (1280, 720), (5120, 1080)])
@pytest.mark.parametrize("pitch", [15, 35, 60, 90])
def test_the_whole_board_fits_and_leaves_room_for_the_hud(size, pitch):
    sight = Projection(seat_view(180, pitch), size)
    for x, y in map(sight.to_screen, RIM):
        assert 0 < x < size[0]
        assert 0.1 * size[1] < y < 0.91 * size[1]


@pytest.mark.parametrize("seats", [{"south": 0, "north": 1}, {"south": 0, "west": 1, "north": 2, "east": 3}])
@pytest.mark.parametrize("width", [1280, 960])
def test_every_bowl_and_ones_own_hand_show_from_a_seat(seats, width):
    discs = [Disc(k, k % len(seats)) for k in range(24)]
    places = resting_places(discs, seats)
    for seat, side in seats.items():
        sight = Projection(seat_view({"south": 270, "west": 180, "north": 90, "east": 0}[seat]), (width, 720))
        points = [places[disc.id].pos for disc in discs if disc.side == side]
        points += [(*bowl, sizes.BOWL_FLOOR_Z) for bowl in bowl_places(discs, seats, BOARD).values()]
        for x, y in map(sight.to_screen, points):
            assert 25 < x < width - 25
            assert 70 < y < 0.91 * 720


@pytest.mark.parametrize(
    "view", [seat_view(270), seat_view(33, 90), View((80, -200, 150), (5, 5, 0), 90, 2.5)]
)
@pytest.mark.parametrize("point", [(0, 0, 0), (120, -60, 0), (-40, 250, 9.5)])
def test_to_board_undoes_to_screen(view, point):
    sight = Projection(view, (1000, 700))
    assert sight.to_board(*sight.to_screen(point), point[2]) == pytest.approx(point[:2], abs=1e-6)


def test_the_sky_is_not_on_the_board():
    assert Projection(seat_view(270, 5), (1280, 720)).to_board(640, 0) is None


@pytest.mark.parametrize("bearing", [0, 90, 180, 270])
def test_from_above_ones_own_seat_is_at_the_bottom(bearing):
    x, y = Projection(seat_view(bearing, 90), (800, 800)).to_screen((*polar_point(300, bearing), 0))
    assert x == pytest.approx(400)
    assert y > 600
