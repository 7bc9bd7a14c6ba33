"""Which strips of a long list are on show. Only whole strips are, so nothing is ever cut."""

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect


class Scroll:
    def __init__(self) -> None:
        self.first = 0
        self.dragging = False
        self._heights: list[float] = []
        self._room = 0.0
        self._track = Rect(0, 0, 1, 1)

    @property
    def shown(self) -> range:
        end, used = self.first, 0.0
        while end < len(self._heights) and used + self._heights[end] <= self._room + 0.01:
            used, end = used + self._heights[end], end + 1
        return range(self.first, end)

    def fit(self, heights: list[float], room: float) -> None:
        self._heights, self._room = heights, room
        self.by(0)

    def by(self, strips: int) -> bool:
        """Returns whether it moved."""
        before, self.first = self.first, max(min(self.first + strips, self._furthest()), 0)
        return self.first != before

    def reveal(self, strip: int) -> None:
        # The strip above is often its heading.
        self.first = min(self.first, max(strip - 1, 0))
        while strip not in self.shown and self.first < strip and self.by(1):
            pass

    def drag(self, y: float) -> None:
        self.dragging = True
        thumb = self._thumb()
        share = (y - self._track.y - thumb / 2) / max(self._track.height - thumb, 1)
        self.by(round(share * self._furthest()) - self.first)

    def draw(self, canvas: Canvas, track: Rect) -> None:
        self._track = track
        if furthest := self._furthest():
            grip = Rect(track.x - 6, track.y, track.width + 12, track.height)
            hovered = canvas.hotspot(grip, lambda: self.drag(canvas.pointer[1]))
            top = track.y + (track.height - self._thumb()) * self.first / furthest
            canvas.box(track, style.BUTTON, 3)
            colour = style.GOLD if hovered or self.dragging else style.FAINT
            canvas.box(Rect(track.x, top, track.width, self._thumb()), colour, 3)

    def _thumb(self) -> float:
        return max(self._track.height * self._room / max(sum(self._heights), self._room), 30)

    def _furthest(self) -> int:
        """The first strip on show when the last one is."""
        first, used = len(self._heights), 0.0
        while first and used + self._heights[first - 1] <= self._room + 0.01:
            used, first = used + self._heights[first - 1], first - 1
        return first
