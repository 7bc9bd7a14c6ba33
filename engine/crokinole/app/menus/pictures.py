"""This module draws small pictures of a board from above, for cards and rows."""

from random import Random

from crokinole.app.scene.woods import WOODS, scale_brightness, surface_colour
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import BOARD, Board
from crokinole.look import Look, Stroke
from crokinole.shots import polar_point


def draw_game(look: Look, sides: int, board: Board, title: str, canvas: Canvas, rect: Rect) -> None:
    """Draw a game's card picture: its board with a few discs, between large discs of its first two sides.

    `title` seeds the places of the discs.
    """
    canvas.box(rect, style.mix_colours(look.lighting.room, "#140c08", 0.62), 7)
    radius = draw_board(board, look, canvas, rect)
    (x, y), scatter = rect.middle, Random(title)  # so that no two cards are alike
    for index in range(7):
        dx, dy = polar_point(radius * scatter.uniform(0.28, 0.72), 51 * index + 20 * scatter.random())
        livery = look.sides[index % sides]
        canvas.picture(Rect(x + dx - 6, y + dy - 6, 12, 12), livery.emblem, livery.colour, 6)
    size = min(rect.width / 2 - rect.height / 2 + 11, 46)
    corners = ((rect.x + 4, rect.bottom - 4 - size), (rect.right - 4 - size, rect.y + 4))
    for livery, (left, top) in zip(look.sides[:sides], corners, strict=False):
        canvas.picture(Rect(left, top, size, size), livery.emblem, livery.colour, size / 2)


def draw_board(board: Board, look: Look, canvas: Canvas, rect: Rect) -> float:
    """Draw a board from above, and return its radius on the canvas.

    The standard board fills `rect`. A smaller one is drawn to the same scale, and a larger one is shrunk.
    """
    (x, y), half = rect.middle, rect.height / 2 - 4
    scale = half / max(board.rail_radius, BOARD.rail_radius)
    rail, top = scale_brightness(WOODS[board.rail_wood], 0.8), surface_colour(board.surface_wood)

    def circle(centre: tuple[float, float], radius: float, fill: str, rim: str = "") -> None:
        canvas.box(
            Rect(x + centre[0] * scale - radius, y - centre[1] * scale - radius, 2 * radius, 2 * radius),
            fill,
            radius,
            rim,
        )

    if board.rail == "octagon":
        corners = tuple(
            polar_point(1.08 * board.rail_radius * scale / half, 22.5 + 45 * corner) for corner in range(8)
        )
        canvas.picture(
            Rect(x - half, y - half, 2 * half, 2 * half), (Stroke(corners, 0.01, rail, True),), None, 0
        )
    else:
        circle((0, 0), board.rail_radius * scale, rail)
    for radius in (board.surface_radius, board.ten_line, board.fifteen_line):
        circle((0, 0), radius * scale, style.mix_colours(top, look.lighting.lamp, 0.2), "#3a2a18")
    circle((0, 0), 1.6 * board.hole_radius * scale, "#6b4a26")
    for post in board.posts:
        circle(post, max(half / 24, 1), "#1c1410")
    return board.rail_radius * scale
