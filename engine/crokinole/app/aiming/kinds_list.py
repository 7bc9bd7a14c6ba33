"""This module draws the list of the kinds of disc that a person may shoot, where they are unlike."""

import math
from functools import partial
from itertools import product
from typing import Final, NamedTuple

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
_SHORT_BUTTON: Final = 64  # the width, with its gap, of a button that has no room for its name
_LONGEST_NAME: Final = 150
_MOST_ROWS: Final = 4
_ROW: Final = STRIP - 4  # the height of a button, with the gap below it
_TAB: Final = 15  # the height of the tab on top of the list


class _Layout(NamedTuple):
    """A `_Layout` says which kinds are listed, in how many columns of what width, and whether by name."""

    kinds: list[Kind]
    columns: int
    width: float  # of a button, with the gap after it
    is_named: bool

    def panel(self, bottom: float) -> Rect:
        """Return the area of the list, at the left of the window and down to the y value `bottom`."""
        height = math.ceil(len(self.kinds) / self.columns) * _ROW + 4
        return Rect(MARGIN, bottom - height, self.columns * self.width + 4, height)


def draw_kinds(canvas: Canvas, stage: Stage, aiming: Aiming, toolbar: Rect, beside: float) -> Rect | None:
    """Draw a button for each kind of disc, if there are several, and return the area that they take.

    The list stands in the bottom left corner. If it can, it leaves `beside` points free up to the toolbar.
    """
    if len(aiming.choices.kinds) < 2:
        return None
    layout = _choose_layout(canvas, stage, aiming, toolbar, beside)
    canvas.panel(panel := layout.panel(toolbar.bottom))
    for number, kind in enumerate(layout.kinds):
        row, column = divmod(number, layout.columns)
        x, y = panel.x + 4 + column * layout.width, panel.y + 4 + row * _ROW
        _draw_button(canvas, stage, aiming, kind, Rect(x, y, layout.width - 4, _ROW - 4), layout.is_named)
    _draw_tab(canvas, panel, aiming.device)
    return _with_tab(panel)


def _choose_layout(canvas: Canvas, stage: Stage, aiming: Aiming, toolbar: Rect, beside: float) -> _Layout:
    """Return the fullest layout that hides nothing: with names if they fit, and in the fewest rows.

    Failing that it is one row beside the toolbar, of the kinds round the chosen one.
    """
    kinds, room = aiming.choices.kinds, toolbar.x - GAP - MARGIN
    named_width = max(_button_width(canvas, kind) for kind in kinds) + 4
    for is_named, rows in product((True, False), range(1, _MOST_ROWS + 1)):
        layout = _Layout(
            kinds, math.ceil(len(kinds) / rows), named_width if is_named else _SHORT_BUTTON, is_named
        )
        panel = layout.panel(toolbar.bottom)
        if panel.width + beside <= room and not _hides_anything(canvas, stage, _with_tab(panel)):
            return layout
    count = min(max(int((room - 4) // _SHORT_BUTTON), 1), len(kinds))
    chosen = kinds.index(aiming.choices.kind_of(aiming.stance.pick))
    first = min(max(chosen - count // 2, 0), len(kinds) - count)
    return _Layout(kinds[first : first + count], count, _SHORT_BUTTON, False)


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
    width = min(canvas.measure(words, 13, True) + 16, max(panel.width - 12, 110))
    tab = Rect(panel.x + 6, _with_tab(panel).y, width, _TAB)
    canvas.box(tab, style.TEXT, 7)
    canvas.text(words, *tab.middle, 13, style.DARK, align="centre", bold=True, most=width - 4)


def _hides_anything(canvas: Canvas, stage: Stage, area: Rect) -> bool:
    """Return whether that area of the canvas lies over a panel, the board, a disc or a die."""
    table, board = stage.context.table, stage.board
    # Dice lie to the viewer's left, just above the toolbar's strip.
    if (stage.dice and area.height > STRIP + _TAB) or any(map(area.overlaps, canvas.panels)):
        return True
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
