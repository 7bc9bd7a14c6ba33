"""This module draws the pictures on the cards of themes."""

from crokinole.app.scene.woods import WOODS, scale_brightness, surface_colour
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import BOARD
from crokinole.messages import msg
from crokinole.themes.theme import Theme


def draw_theme(theme: Theme | None, is_in_use: bool, canvas: Canvas, rect: Rect) -> None:
    """Draw the picture of a theme, or with None that of the plain look, and mark the one that is in use."""
    # The picture that came with a theme is out of date once the player has changed the theme.
    if theme and theme.preview and not theme.is_own:
        canvas.photo(rect, theme.preview, 7)
    else:
        _draw_from_above(theme or Theme("", ""), canvas, rect)
    if is_in_use:
        label = msg("In use")
        badge = Rect(
            rect.x + 4, rect.y + 4, min(canvas.measure(label, style.SMALL, True) + 18, rect.width), 22
        )
        canvas.box(badge, style.GOLD, 11)
        canvas.text(
            label, *badge.middle, style.SMALL, style.DARK, align="centre", bold=True, most=badge.width
        )


def draw_invitation(canvas: Canvas, rect: Rect) -> None:
    """Draw the picture of the card that asks for a photo: an empty board with a plus on it."""
    canvas.box(rect, "#00000050", 7)
    (x, y), radius = rect.middle, rect.height / 2 - 12
    canvas.box(_square(rect, radius), style.BUTTON, radius, style.GOLD, 2)
    canvas.box(Rect(x - 17, y - 2, 34, 4), style.GOLD, 2)
    canvas.box(Rect(x - 2, y - 17, 4, 34), style.GOLD, 2)


def _draw_from_above(theme: Theme, canvas: Canvas, rect: Rect) -> None:
    """Draw the standard board on its table, in a theme's woods and with its picture."""
    canvas.box(rect, scale_brightness(_colour(theme.table_wood or "walnut"), 0.5), 7)
    scale = (rect.height / 2 - 3) / BOARD.rail_radius
    rail, surface = BOARD.rail_radius * scale, BOARD.surface_radius * scale
    canvas.box(_square(rect, rail), scale_brightness(_colour(theme.rail_wood or BOARD.rail_wood), 0.85), rail)
    canvas.box(_square(rect, surface), surface_colour(theme.surface_wood or BOARD.surface_wood), surface)
    if theme.board:
        canvas.photo(_square(rect, surface), theme.board, surface)
    for line in (BOARD.outer_line, BOARD.ten_line, BOARD.fifteen_line):
        canvas.box(_square(rect, line * scale), "#3a2a1800", line * scale, "#3a2a18b0")
    canvas.box(_square(rect, 3.5), "#4a3018", 3.5)


def _colour(wood: str) -> str:
    """Return the colour of a wood that a theme gives by its name, or by the colour of its stain."""
    return WOODS.get(wood, wood)


def _square(rect: Rect, radius: float) -> Rect:
    """Return the square round a circle of that radius in the middle of `rect`."""
    return Rect(rect.middle[0] - radius, rect.middle[1] - radius, 2 * radius, 2 * radius)
