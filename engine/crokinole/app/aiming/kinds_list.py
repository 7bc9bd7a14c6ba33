"""This module draws the list of the kinds of disc that a person may shoot, where they are unlike."""

import math
from functools import partial
from typing import Final

from crokinole.app.aiming.aiming import Aiming
from crokinole.app.aiming.kinds import Kind
from crokinole.app.scene import sizes
from crokinole.app.scene.faces import disc_face
from crokinole.app.table.hud import STRIP
from crokinole.app.table.regions import GAP, MARGIN
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.messages import msg

_ICON: Final = 32  # the width of the largest disc's picture
_SHORT_BUTTON: Final = 62  # the width of a button that has no room for its name
_LONGEST_NAME: Final = 150
_TAB: Final = 15  # the height of the tab on top of the list


def draw_kinds(canvas: Canvas, stage: Stage, aiming: Aiming, toolbar: Rect, beside: float) -> Rect | None:
    """Draw a button for each kind of disc, if there are several, and return the area that they take.

    The list stands at the left of the toolbar's strip if it leaves `beside` points free there, or else above
    the toolbar. It drops its names, and then the kinds farthest from the chosen one, rather than hide a disc
    or the board.
    """
    kinds, chosen = aiming.choices.kinds, aiming.choices.kind_of(aiming.stance.pick)
    if len(kinds) < 2:
        return None
    nearest = sorted(kinds, key=lambda kind: abs(kinds.index(kind) - kinds.index(chosen)))
    lists = [(kinds, True)]
    lists += [(sorted(nearest[:count], key=kinds.index), False) for count in range(len(kinds), 1, -1)]
    room = toolbar.x - GAP - MARGIN
    for shown, is_named in lists:
        widths = [_button_width(canvas, kind) if is_named else _SHORT_BUTTON for kind in shown]
        width = sum(widths) + 4 * len(widths) + 4
        panel = Rect(MARGIN, toolbar.y, width, STRIP)
        above = Rect(toolbar.right - width, toolbar.y - GAP - STRIP, width, STRIP)
        if width + beside <= room:
            break
        if above.x >= MARGIN and not _hides_anything(canvas, stage, _with_tab(above)):
            panel = above
            break
    canvas.panel(panel)
    x = panel.x + 4
    for kind, width in zip(shown, widths, strict=True):
        _draw_button(canvas, stage, aiming, kind, Rect(x, panel.y + 4, width, STRIP - 8), is_named)
        x += width + 4
    _draw_tab(canvas, panel, aiming.device)
    return _with_tab(panel)


def _with_tab(panel: Rect) -> Rect:
    """Return the area of the list's panel together with the tab on its top edge."""
    return panel._replace(y=panel.y - _TAB + 3, height=panel.height + _TAB - 3)


def _button_width(canvas: Canvas, kind: Kind) -> float:
    """Return the width of a kind's button when it has the kind's name."""
    words = max(canvas.measure(kind.name, 15, True), canvas.measure(_count_left(kind), 13))
    return _ICON + 16 + min(words, _LONGEST_NAME)


def _count_left(kind: Kind) -> str:
    """Return how many discs of a kind there are, in a few words."""
    return msg("{count} left", count=len(kind.picks))


def _draw_button(
    canvas: Canvas, stage: Stage, aiming: Aiming, kind: Kind, rect: Rect, is_named: bool
) -> None:
    """Draw the button that takes a disc of that kind: its picture to scale, its count and any name."""
    is_chosen = kind == aiming.choices.kind_of(aiming.stance.pick)
    hovered = canvas.hotspot(rect, partial(aiming.choose_kind, kind))
    canvas.box(rect, style.GOLD if is_chosen else style.HOVER if hovered else style.BUTTON, 7)
    disc = stage.state.discs[kind.picks[0].disc]
    largest = max(stage.radius_of(other.picks[0].disc) for other in aiming.choices.kinds)
    size, livery = _ICON * stage.radius_of(disc.id) / largest, stage.look.livery(disc.side, disc.owner)
    icon = Rect(rect.x + 4 + (_ICON - size) / 2, rect.middle[1] - size / 2, size, size)
    canvas.picture(icon, disc_face(livery, disc.mass), livery.colour, size / 2)
    x, colour = rect.x + _ICON + 9, style.DARK if is_chosen else style.TEXT
    if is_named:
        canvas.text(kind.name, x, rect.y + 10, 15, colour, bold=True, most=rect.right - x - 2)
        canvas.text(_count_left(kind), x, rect.y + 26, 13, colour if is_chosen else style.FAINT)
    else:
        canvas.text(str(len(kind.picks)), x, rect.middle[1], 17, colour, bold=True)


def _draw_tab(canvas: Canvas, panel: Rect, device: str) -> None:
    """Draw the tab on the list's top edge, which says how that device chooses."""
    words = msg("Click to choose")
    if device != "mouse":
        words = msg("{key} to choose", key=canvas.keys.name_for("tab") if device == "keys" else "Y")
    width = min(canvas.measure(words, 13, True) + 16, panel.width - 12)
    tab = Rect(panel.x + 6, _with_tab(panel).y, width, _TAB)
    canvas.box(tab, style.TEXT, 7)
    canvas.text(words, *tab.middle, 13, style.DARK, align="centre", bold=True, most=width - 4)


def _hides_anything(canvas: Canvas, stage: Stage, area: Rect) -> bool:
    """Return whether that area of the canvas lies over the board, inside its rail, or over a disc."""
    table, board = stage.context.table, stage.board
    for x in (area.x + area.width * k / 12 for k in range(13)):
        under = table.to_board(x * canvas.scale, area.y * canvas.scale)
        if under and math.hypot(*under) < sizes.board_reach(board):
            return True
    for disc, placement in stage.placements.items():
        (x, y, z), radius = placement.pos, stage.radius_of(disc)
        offsets = ((radius, 0), (-radius, 0), (0, radius), (0, -radius))
        if any(area.contains(canvas.to_points(table.to_screen((x + dx, y + dy, z)))) for dx, dy in offsets):
            return True
    return False
