import os
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest
from panda3d.core import PNMImage, StringStream

from crokinole.app.scene import Fan, Line, Placement, Ring, View, photograph, resting_places, seat_view, sizes
from crokinole.app.scene.layout import dice_places
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.look import Die, Face, Lighting, Livery, Look, Stroke
from crokinole.shots import polar_point

SEATS = {"south": 0, "north": 1}
PLAIN = Look(sides=(Livery("Red", "#c02020"), Livery("Blue", "#2040c0")))
HALF = BOARD.disc_height / 2


def develop(table, output):
    """Draws until the picture is still, and gives a function from a point to the colour that shows there."""
    while True:
        table.update()
        output.get_engine().render_frame()
        if table.settled:
            break
    image = PNMImage()
    assert output.get_screenshot(image)
    return lambda x, y, z=0.0: image.get_xel(*map(int, table.to_screen((x, y, z))))


def hue(colour):
    """The part that is more than half again as strong as both others, if any."""
    _, (second, _), (first, name) = sorted(zip(colour, ("red", "green", "blue"), strict=True))
    return name if first > 1.5 * second else None


def close_above(x, y):
    return View((x, y, 400), (x, y, 0), 90, 4)


def test_discs_show_in_their_colours_wherever_they_lie(table, output):
    places = ("board", "gutter", "hand", "bowl")
    discs = [Disc(k, k % 2, places[k // 2], 60 * k - 90, 160) for k in range(8)] + [Disc(8, 1, "hole")]
    table.dress(PLAIN, SEATS, discs)
    seen = develop(table, output)
    for disc_id, place in resting_places(discs, SEATS).items():
        x, y, z = place.pos
        assert hue(seen(x, y, z + HALF)) == ("red", "blue")[discs[disc_id].side]


def test_lines_are_where_the_rules_put_them(table, output):
    for radius in (101.6, 203.2, 304.8):
        table.set_view(close_above(0, -radius))
        seen = develop(table, output)
        assert all(max(seen(0, -radius + off)) < 0.3 for off in (-0.5, 0, 0.5))
        assert all(max(seen(0, -radius + off)) > 0.6 for off in (-1.1, 1.1))
    table.set_view(close_above(*polar_point(203, 135)))
    seen = develop(table, output)
    assert max(seen(*polar_point(215, 135))) < 0.3
    assert max(seen(*polar_point(191, 135))) > 0.6


def test_the_hole_has_a_dark_far_wall_and_a_near_lip(table, output):
    table.set_view(View((-160, 0, 120), (0, 0, 0), 0, 2))
    seen = develop(table, output)
    surface = seen(-25, 0).x
    assert seen(BOARD.hole_radius, 0, -3).x < 0.6 * surface
    assert seen(-BOARD.hole_radius - 0.7, 0).x < 0.75 * surface


def test_shadow_reflection_and_halo_follow_a_disc(table, output):
    table.set_quality("medium")
    table.dress(PLAIN, SEATS, [Disc(0, 1)])
    table.set_view(View((0, -400, 170), (0, -150, 0), 90, 2))
    bare = develop(table, output)
    table.place(0, Placement((0, -150, HALF)))
    lying = develop(table, output)
    assert lying(17.5, -150).x < 0.9 * bare(17.5, -150).x
    mirrored = (0, -150 - BOARD.disc_radius, -6)
    assert lying(*mirrored).x < 0.9 * bare(*mirrored).x
    table.highlight({0: "#00ff00"})
    table.place(0, Placement((0, -150, 30)))
    lifted = develop(table, output)
    assert lifted(10, -158).x < 0.8 * bare(10, -158).x
    assert hue(lifted(21, -150, 28.5)) == "green"
    table.highlight({})
    assert hue(develop(table, output)(21, -150, 28.5)) is None


def test_the_rail_hides_the_foot_of_a_disc_behind_it(table, output):
    table.dress(PLAIN, SEATS, [Disc(0, 1, "gutter", 0, -364)])
    table.set_view(View((0, -600, 220), (0, -364, 0), 90, 2))
    seen = develop(table, output)
    top = -BOARD.gutter_depth + BOARD.disc_height
    assert hue(seen(0, -354, top)) == "blue"
    assert hue(seen(0, -376, top)) != "blue"


def test_guides_lie_under_discs_and_are_replaced(table, output):
    table.dress(PLAIN, SEATS, [Disc(0, 0, "board", 0, -150)])
    table.set_view(seat_view(270, 90))
    table.draw_guides([
        Line([(-90, -150), (90, -150), (90, -150), (90, -250)], 8, "#0000ff", arrow=True),
        Ring((0, 150), 30, 8, "#00ff00"),
        Fan((0, 0), -20, 20, 220, 280, "#00ff00"),
    ])  # fmt: skip
    seen = develop(table, output)
    marks = {(-50, -150): "blue", (90, -190): "blue", (0, -150): "red", (30, 150): "green", (0, 150): None}
    marks |= {polar_point(250, 17): "green", polar_point(250, 23): None}
    assert {at: hue(seen(*at)) for at in marks} == marks
    table.draw_guides([])
    assert hue(develop(table, output)(-50, -150)) is None


def test_a_die_shows_the_rolled_face_with_its_top_to_the_north(table, output):
    faces = tuple(Face(ink, (Stroke(((0, 0.5),), 0.7, ink),)) for ink in ("#ff0000", "#0000ff", "#00ff00"))
    table.set_view(seat_view(90))
    table.show_dice([(Die("Three", faces), 1)], 1.0, 90)
    (x, y), top = dice_places(1, 90, BOARD)[0], sizes.TABLE_Z + sizes.DIE_SIZE
    seen = develop(table, output)
    assert hue(seen(x, y + 12, top)) == "blue"
    assert min(seen(x, y - 12, top)) > 0.6
    table.show_dice([], 1.0, 90)
    assert develop(table, output)(x, y - 12, top).z < 0.4


def test_night_is_darker_but_the_board_stays_readable(table, output):
    day = develop(table, output)
    table.dress(Look(lighting=Lighting("#202848", "#8098ff", "#181c30")), SEATS, [])
    night = develop(table, output)
    for point in ((0, -150, 0), (-450, -200, sizes.TABLE_Z), (-800, 1480, -400)):
        assert night(*point).x < 0.75 * day(*point).x
    assert max(night(0, -150)) > 0.45


def test_a_new_game_leaves_nothing_behind(table, output):
    counts = []
    for _ in range(3):
        table.dress(Look(), SEATS, [Disc(k, k % 2) for k in range(4)])
        table.highlight({0: "#ffffff"})
        develop(table, output)
        counts.append(output.get_gsg().get_prepared_objects().get_num_prepared_textures())
    assert counts[2] <= counts[1]


@pytest.mark.usefixtures("output")
def test_a_photograph_is_a_png_of_that_size():
    png = photograph(PLAIN, SEATS, [Disc(0, 1, "board", 50, 0)], close_above(50, 0), (101, 75))
    image = PNMImage()
    assert png.startswith(b"\x89PNG")
    assert image.read(StringStream(png))
    assert tuple(image.get_size()) == (101, 75)
    assert hue(image.get_xel(50, 37)) == "blue"


@pytest.mark.slow
@pytest.mark.usefixtures("output")
@pytest.mark.parametrize(("version", "glsl"), [("2.1", "120"), ("3.2", "150")])
def test_it_draws_on_old_and_core_opengl_from_an_awkward_path(tmp_path, version, glsl):
    home = tmp_path / "Mes jeux d'été Ж"
    shutil.copytree(str(files("crokinole_models")), home / "crokinole_models")
    script = f"""
import sys, crokinole_models
from panda3d.core import load_prc_file_data
from crokinole.app.scene import *
from crokinole.discs import Disc
from crokinole.look import *
assert "Mes jeux" in crokinole_models.__file__
load_prc_file_data("", "gl-version 3 2" if {version!r} == "3.2" else "")
with offscreen((160, 90)) as output:
    table = Table(output, "medium")
    table.dress(Look(), {{"south": 0}}, [Disc(0, 0), Disc(1, 1, "board", 0, 150)])
    table.highlight({{0: "#ffffff"}})
    table.draw_guides([Ring((0, 0), 50, 2, "#ffffff")])
    table.show_dice([(Die("One", (Face("1"),)), 0)], 1, 270)
    while not table.settled:
        table.update()
        output.get_engine().render_frame()
    print(bytes(output.get_screenshot().get_ram_image_as("R"))[30 * 160 + 80])
    table.close()
"""
    overrides = {"MESA_GL_VERSION_OVERRIDE": version, "MESA_GLSL_VERSION_OVERRIDE": glsl}
    environment = {**os.environ, **overrides, "PYTHONPATH": f"{home}{os.pathsep}{os.environ['PYTHONPATH']}"}
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    assert "gsg" not in run.stderr
    assert int(run.stdout) > 150
