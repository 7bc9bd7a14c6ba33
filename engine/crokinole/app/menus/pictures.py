"""This module draws small pictures of a board from above, for cards and rows."""

from collections.abc import Sequence
from itertools import cycle
from random import Random
from typing import Final

from crokinole.app.scene.faces import disc_face
from crokinole.app.scene.woods import WOODS, scale_brightness, surface_colour
from crokinole.app.ui import badges, style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.portraits import draw_portrait
from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.look import POST_COLOUR, Look, Stroke
from crokinole.play.characters import PEOPLES_ANIMALS, Figure, character
from crokinole.rules.colours import COLOUR_NAMES
from crokinole.rules.variant import Variant
from crokinole.shots import polar_point
from crokinole.state import State

_CLOTHS: Final = ("#b46a2c", "#1f5444", "#5a2c48", "#28486a", "#6a5a22")  # behind the games' pictures


def draw_poster(game: Variant, look: Look, state: State, number: int, canvas: Canvas, rect: Rect) -> None:
    """Draw the large picture of a game, which is that `number` in the list: its board, and who plays.

    A game in the dark has a moon, and one that can settle a playoff has a cup.
    """
    is_night = sum(bytes.fromhex(look.lighting.room[1:])) < 300
    cloth = (
        style.mix_colours(look.lighting.room, "#0c0c18", 0.3) if is_night else _CLOTHS[number % len(_CLOTHS)]
    )
    canvas.box(rect, cloth, 10)
    (x, y), size, scatter = rect.middle, 0.36 * rect.height, Random(game.name)
    if is_night:
        for _ in range(26):
            across, down = scatter.uniform(0.03, 0.96), scatter.uniform(0.04, 0.94)
            canvas.box(Rect(rect.x + across * rect.width, rect.y + down * rect.height, 2, 2), "#dfe6ff90", 1)
    glow = 0.485 * rect.height
    canvas.box(Rect(x - glow, y - glow + 2, 2 * glow, 2 * glow), "#00000038", glow)
    area = Rect(rect.x, rect.y + 3, rect.width, rect.height - 6)
    radius = draw_board(state.board, look, canvas, area, state.posts)
    _draw_discs(look, _kinds_in(state), state.board, scatter, canvas, area, radius)
    near = Rect(rect.x + 6, rect.bottom - 6 - size, size, size)
    far = Rect(rect.right - 6 - size, rect.y + 6, size, size)
    if is_night:
        canvas.picture(Rect(rect.x + 8, rect.y + 8, 0.62 * size, 0.62 * size), badges.MOON, None, 0)
    if game.decisive:
        canvas.picture(far, badges.CUP, None, 0)
        draw_portrait(canvas, near, character("champion").figure, look.sides[0].colour)
    elif look.sides[0].name in COLOUR_NAMES.values() and state.sides > 1:
        draw_portrait(canvas, near, Figure(next(iter(PEOPLES_ANIMALS))), look.sides[0].colour, "glad")
        draw_portrait(canvas, far, character("novice").figure, look.sides[1].colour)
    else:
        for livery, corner in zip(look.sides[: state.sides], (near, far), strict=False):
            canvas.picture(corner, livery.emblem, livery.colour, size / 2)


def draw_token(look: Look, sides: int, canvas: Canvas, rect: Rect) -> None:
    """Draw the small, square picture of a preset: a disc of each of its first two sides."""
    canvas.box(rect, style.mix_colours(look.lighting.room, "#140c08", 0.62), 9)
    size = 0.58 * rect.width
    corners = ((rect.x + 3, rect.bottom - 3 - size), (rect.right - 3 - size, rect.y + 3))
    for livery, (left, top) in zip(look.sides[:sides], corners, strict=False):
        canvas.picture(Rect(left, top, size, size), livery.emblem, livery.colour, size / 2)


def draw_game(look: Look, sides: int, board: Board, title: str, canvas: Canvas, rect: Rect) -> None:
    """Draw a game's card picture: its board with a few discs, between large discs of its first two sides.

    `title` seeds the places of the discs.
    """
    canvas.box(rect, style.mix_colours(look.lighting.room, "#140c08", 0.62), 7)
    kinds = [Disc(side, side) for side in range(sides)]
    _draw_discs(look, kinds, board, Random(title), canvas, rect, draw_board(board, look, canvas, rect))
    size = min(rect.width / 2 - rect.height / 2 + 11, 46)
    corners = ((rect.x + 4, rect.bottom - 4 - size), (rect.right - 4 - size, rect.y + 4))
    for livery, (left, top) in zip(look.sides[:sides], corners, strict=False):
        canvas.picture(Rect(left, top, size, size), livery.emblem, livery.colour, size / 2)


def _kinds_in(state: State) -> list[Disc]:
    """Return one disc of each side, size and mass that a game has, with the sides taking turns."""
    kinds = {(disc.mass, disc.radius or 0, disc.side): disc for disc in state.discs}
    return [kinds[key] for key in sorted(kinds)]


def _draw_discs(
    look: Look,
    kinds: Sequence[Disc],
    board: Board,
    scatter: Random,
    canvas: Canvas,
    rect: Rect,
    radius: float,
) -> None:
    """Draw a few discs like `kinds` on a board of that `radius` in `rect`, in places drawn by `scatter`."""
    x, y = rect.middle
    for index, disc in zip(range(7), cycle(kinds)):
        dx, dy = polar_point(radius * scatter.uniform(0.36, 0.72), 51 * index + 20 * scatter.random())
        livery, size = (
            look.livery(disc.side),
            max(radius / 5.5, 12) * disc.radius_on(board) / board.disc_radius,
        )
        square = Rect(x + dx - size / 2, y + dy - size / 2, size, size)
        canvas.picture(square, disc_face(livery, disc.mass), livery.colour, size / 2)


def draw_board(board: Board, look: Look, canvas: Canvas, rect: Rect, posts: Sequence[Point] = ()) -> float:
    """Draw a board from above with any extra `posts`, and return its radius on the canvas.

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
    for post in (*board.posts, *posts):
        circle(post, max(half / 24, 1), look.post_colour if post in posts else POST_COLOUR)
    return board.rail_radius * scale
