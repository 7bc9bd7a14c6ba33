import math

import pytest

from crokinole.app.scene import paint
from crokinole.look import Stroke


def pixel(texture, x, y):
    size = texture.get_x_size()
    start = 4 * (int((y + 1) / 2 * size) * size + int((x + 1) / 2 * size))
    return tuple(bytes(texture.get_ram_image_as("RGBA"))[start : start + 4])


def test_later_strokes_cover_earlier_ones_and_y_is_up():
    triangle = Stroke(((-0.8, 0), (0.8, 0), (0, 0.9)), 0.02, "#ff0000", fill=True)
    texture = paint((triangle, Stroke(((0, 0.3),), 0.2, "#00ff00")), 64, "#0000ff")
    assert pixel(texture, 0, 0.3) == (0, 255, 0, 255)
    assert pixel(texture, 0.3, 0.2) == (255, 0, 0, 255)
    assert pixel(texture, 0.3, -0.2) == (0, 0, 255, 255)


def test_a_dot_has_its_area_and_a_soft_edge_with_no_fringe():
    drawing = (Stroke(((5, 5),), 0.1, "#000000"), Stroke(((0, 0),), 1.0, "#ffffff"))
    pixels = bytes(paint(drawing, 50, None).get_ram_image_as("RGBA"))
    alphas = pixels[3::4]
    assert sum(alphas) / 255 == pytest.approx(math.pi * 12.5**2, rel=0.03)
    assert len(set(alphas)) > 6
    assert {red for red, alpha in zip(pixels[::4], alphas, strict=True) if alpha} == {255}


def test_strokes_with_no_points_or_beyond_the_edge_do_no_harm():
    texture = paint((Stroke((), fill=True), Stroke(((-9, 0), (9, 0)), 0.5, "#ffffff")), 16, "#000000")
    assert pixel(texture, 0.99, 0) == (255, 255, 255, 255)
    assert pixel(texture, 0, 0.9) == (0, 0, 0, 255)
