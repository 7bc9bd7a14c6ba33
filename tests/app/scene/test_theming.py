"""A theme is drawn where it holds, with its pictures the right way up."""

import pytest
from msgspec.structs import replace
from panda3d.core import PNMImage, StringStream

from app.scene.test_picture import HALF, SEATS, close_above, develop, hue
from crokinole.app.scene import seat_view
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.look import Lighting, Livery, Look, Stroke
from crokinole.themes.theme import Theme


def picture(colour_at, width=64, height=64, channels=3, most=255, kind="png"):
    image, stream = PNMImage(width, height, channels, most), StringStream()
    for x in range(width):
        for y in range(height):
            image.set_xel_a(x, y, *(*colour_at(x, y), 1)[:4])
    image.write(stream, f"picture.{kind}")
    return stream.get_data()


def flat(*colour, **how):
    return picture(lambda x, y: colour, 4, 4, **how)


GREEN = Theme("green", "Green", board=flat(0.1, 0.8, 0.1), discs=(flat(0.1, 0.1, 0.9),), rail_wood="#1010c0")


@pytest.mark.slow
def test_a_theme_holds_at_once_and_only_in_a_game_with_no_look_of_its_own(table, output):
    named = Look(sides=(Livery("Cats", "#c02020", (Stroke(((0, 0),), 1, "#c02020"),)),) * 2)
    painted = Look(board_art=(Stroke(((0, 250),)),))
    rail, disc = (0, -BOARD.rail_radius - 7, BOARD.rail_height), Disc(0, 0, "board", 0, -150)
    table.dress(Look(), SEATS, [disc])
    table.set_theme(GREEN)
    table.set_view(close_above(0, -150))
    seen = develop(table, output)
    assert [hue(seen(x, -150, 2 * HALF)) for x in (0, -12.5, -30)] == ["blue", "red", "green"]
    table.dress(named, SEATS, [disc])
    seen = develop(table, output)
    assert [hue(seen(x, -150, 2 * HALF)) for x in (0, -30)] == ["red", "green"]
    for look in (painted, Look(lighting=Lighting(lamp="#ffffff"))):
        table.dress(look, SEATS, [])
        assert (table.shown_theme, hue(develop(table, output)(-30, -150))) == (None, None)
    table.set_view(close_above(*rail[:2]))
    for board, is_stained in ((BOARD, True), (replace(BOARD, rail_wood="oak"), False)):
        table.dress(Look(), SEATS, [], board)
        assert (hue(develop(table, output)(*rail)) == "blue") == is_stained


def test_the_middle_of_a_picture_lies_north_up_and_its_clear_parts_show_wood(table, output):
    def colours(x, y):
        return (1, 0, 0, 1) if not 16 <= x < 48 else (0, 0, 1, 1) if y < 16 else (0, 1, 0, x < 32)

    table.set_view(seat_view(270, 90))
    wood = develop(table, output)(130, -90)
    table.set_theme(Theme("wide", "Wide", board=picture(colours, 64, 32, 4, 65535)))
    seen = develop(table, output)
    assert [hue(seen(*at)) for at in ((-240, 70), (240, 70), (-130, -90))] == ["blue", "blue", "green"]
    assert list(seen(130, -90)) == pytest.approx(list(wood), abs=0.06)
    table.set_theme(Theme("grey", "Grey", board=flat(0.1, 0.1, 0.1, channels=1, kind="jpg")))
    assert max(develop(table, output)(130, -90)) < 0.25
