"""This module finds room for a card where it hides no die and no bowl that has a 20 in it."""

from collections.abc import Iterator

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import bowl_places, dice_places
from crokinole.app.table.stage import Stage
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point


def clear_parts(canvas: Canvas, stage: Stage, column: Rect) -> Iterator[Rect]:
    """Yield the parts of `column` that lie above, between and below such things, from the top down."""
    state, board = stage.state, stage.board
    bowls = bowl_places(state.discs, state.seats, board)
    radius = sizes.bowl_floor_radius(board)
    things = [(at, radius) for side, at in bowls.items() if state.discs_at("bowl", side)]
    things += [(at, sizes.DIE_SIZE / 2) for at in dice_places(len(stage.dice), stage.camera.bearing, board)]
    areas = (_area_of(canvas, stage, at, reach) for at, reach in things)
    top = column.y
    for area in sorted(filter(column.overlaps, areas), key=lambda area: area.y):
        if area.y > top:
            yield column._replace(y=top, height=area.y - top)
        top = max(top, area.bottom)
    if column.bottom > top:
        yield column._replace(y=top, height=column.bottom - top)


def _area_of(canvas: Canvas, stage: Stage, at: Point, reach: float) -> Rect:
    """Return the area of the canvas that is taken by a thing of that `reach`, which stands on the table."""
    corners = [
        canvas.to_points(stage.context.table.to_screen((at[0] + dx, at[1] + dy, z)))
        for dx in (-reach, reach)
        for dy in (-reach, reach)
        for z in (sizes.TABLE_Z, sizes.TABLE_Z + sizes.DIE_SIZE)
    ]
    xs, ys = zip(*corners, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
