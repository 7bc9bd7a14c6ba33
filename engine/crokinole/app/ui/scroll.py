"""This module scrolls a page by whole strips, so that no row or line of text is ever cut off."""

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect


class Scroll:
    """A `Scroll` is the scroll position and the scroll bar of a list of strips."""

    def __init__(self) -> None:
        self.first = 0  # the index of the top strip on show
        self.dragging = False
        self._heights: list[float] = []
        self._visible_height = 0.0
        self._track = Rect(0, 0, 1, 1)

    @property
    def shown(self) -> range:
        """Return the indexes of the list's rows that are wholly visible at the present scroll position."""
        end, used = self.first, 0.0
        while end < len(self._heights) and used + self._heights[end] <= self._visible_height + 0.01:
            used, end = used + self._heights[end], end + 1
        return range(self.first, end)

    def fit(self, heights: list[float], visible_height: float) -> None:
        """Store the heights of the list's rows and of its visible area, and keep the scroll within range."""
        self._heights, self._visible_height = heights, visible_height
        self.by(0)

    def by(self, strips: int) -> bool:
        """Scroll down by that many rows, or up if negative. Return whether the position changed."""
        before, self.first = self.first, max(min(self.first + strips, self._max_first()), 0)
        return self.first != before

    def reveal(self, strip: int) -> None:
        """Scroll just far enough to show the row with that index, and if possible the one above it."""
        # The strip above is often its heading.
        self.first = min(self.first, max(strip - 1, 0))
        while strip not in self.shown and self.first < strip and self.by(1):
            pass

    def drag(self, y: float) -> None:
        """Drag the scroll bar, so that its thumb is centred on height `y`."""
        self.dragging = True
        thumb = self._thumb_height()
        share = (y - self._track.y - thumb / 2) / max(self._track.height - thumb, 1)
        self.by(round(share * self._max_first()) - self.first)

    def draw(self, canvas: Canvas, track: Rect) -> None:
        """Draw the scroll bar in the rectangle `track`, unless the whole list fits without scrolling."""
        self._track = track
        if max_first := self._max_first():
            grip = Rect(track.x - 6, track.y, track.width + 12, track.height)
            hovered = canvas.hotspot(grip, lambda: self.drag(canvas.pointer[1]))
            top = track.y + (track.height - self._thumb_height()) * self.first / max_first
            canvas.box(track, style.BUTTON, 3)
            colour = style.GOLD if hovered or self.dragging else style.FAINT
            canvas.box(Rect(track.x, top, track.width, self._thumb_height()), colour, 3)

    def _thumb_height(self) -> float:
        """Return the height of the scroll bar's thumb, in points."""
        return max(
            self._track.height * self._visible_height / max(sum(self._heights), self._visible_height), 30
        )

    def _max_first(self) -> int:
        """Return the index of the top visible row when the list is scrolled to its end."""
        first, used = len(self._heights), 0.0
        while first and used + self._heights[first - 1] <= self._visible_height + 0.01:
            used, first = used + self._heights[first - 1], first - 1
        return first
