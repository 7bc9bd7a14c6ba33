"""This module animates the carved figures that sit round the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from crokinole.app.scene.figures.poses import Pose
from crokinole.app.table.camera import ease
from crokinole.app.table.context import AppContext
from crokinole.app.table.gestures import Gesture, Key, blend_poses, keys_of, without_movement
from crokinole.board import Point
from crokinole.play.characters import Figure

__all__ = ["Company", "Gesture"]


@dataclass
class _Actor:
    """An `_Actor` is the movement of one figure, from the key that it last reached to those still to come."""

    reached: Pose = field(default_factory=Pose)
    keys: list[Key] = field(default_factory=list)
    elapsed: float = 0.0

    @property
    def pose(self) -> Pose:
        """Return the pose at this moment."""
        if not (self.keys and self.elapsed):
            return self.reached
        seconds, pose = self.keys[0]
        return blend_poses(self.reached, pose, ease(self.elapsed / seconds))

    def tick(self, seconds: float) -> None:
        """Let that much time pass."""
        self.elapsed += seconds
        while self.keys and self.elapsed >= self.keys[0].seconds:
            taken, self.reached = self.keys.pop(0)
            self.elapsed -= taken


class Company:
    """A `Company` is the figures that one stage has in the chairs, and what each is doing."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.figures: Mapping[str, Figure] = {}  # by seat
        self._colours: Mapping[str, str] = {}
        self._actors: dict[str, _Actor] = {}
        self._reseated = False  # the table does not know of the last call of `seat`

    @property
    def poses(self) -> dict[str, Pose]:
        """Return each figure's pose at this moment, by seat."""
        return {seat: actor.pose for seat, actor in self._actors.items()}

    def seat(self, figures: Mapping[str, Figure], colours: Mapping[str, str]) -> None:
        """Put a figure in the chair of each of these seats, wearing the colour of that seat's discs."""
        self.figures, self._colours, self._reseated = figures, colours, True
        self._actors = {seat: _Actor() for seat in figures}

    def put_on_table(self) -> None:
        """Show these figures on the shared 3D table, which has just been dressed."""
        self._reseated = False
        self._context.table.seat_figures(self.figures, self._colours)
        self._show_poses()

    def act(self, seat: str, gesture: Gesture, at: Point | None = None, radius: float | None = None) -> None:
        """Start a gesture of the figure at `seat`, if any. `at` and `radius` are those of its disc."""
        if seat in self._actors:
            keys = keys_of(gesture, seat, at, self._context.table.board, radius)
            keys = without_movement(keys) if self._context.settings.reduced_motion else list(keys)
            self._actors[seat] = _Actor(self._actors[seat].pose, keys)

    def tick(self, seconds: float) -> bool:
        """Move the gestures on by that much time, and return whether the picture changed."""
        before, reseated = self.poses, self._reseated
        for actor in self._actors.values():
            actor.tick(seconds)
        if reseated:
            self.put_on_table()
        self._show_poses()
        return reseated or self.poses != before

    def _show_poses(self) -> None:
        """Give the figures on the 3D table their present poses."""
        for seat, pose in self.poses.items():
            self._context.table.pose_figure(seat, pose)
