"""This module keeps track of who sits in which chair, and makes their models only when they are needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final

from panda3d.core import GraphicsOutput, NodePath

from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.figures.poses import Pose
from crokinole.app.scene.layout import BEARINGS
from crokinole.app.scene.quality import is_software
from crokinole.app.scene.view import Projection
from crokinole.board import Board

if TYPE_CHECKING:
    from crokinole.app.scene.figures.sitter import Sitter
    from crokinole.play.characters import Figure

_DETAIL: Final = 4.5  # of the models
_SOFTWARE_DETAIL: Final = 2.1 / 720  # for each pixel of the window's height


class Chairs:
    """`Chairs` are the four seats of a table, each of which may hold a figure in a pose."""

    def __init__(self, output: GraphicsOutput, moving: NodePath) -> None:
        self._output, self._moving, self._software = output, moving, is_software(output)
        self._seated: dict[str, tuple[Figure, str]] = {}
        self._poses: dict[str, Pose] = {}
        self._sitters: dict[tuple[str, Figure, str, Shaders], Sitter] = {}
        self._started = False
        self.settled = True  # the last frame showed every figure as it should be

    def seat(self, figures: "Mapping[str, Figure]", colours: Mapping[str, str]) -> None:
        """Put each figure at rest in its seat's chair, wearing its seat's colour, and empty the others."""
        self._seated = {seat: (figure, colours[seat]) for seat, figure in figures.items()}
        self._poses = {}
        self.invalidate()

    def pose(self, seat: str, pose: Pose) -> None:
        """Give the figure in that seat a pose."""
        if pose != self._poses.get(seat):
            self._poses[seat], self.settled = pose, False

    def invalidate(self) -> None:
        """Draw the figures afresh, because the light or the table has changed."""
        self.settled = False
        for sitter in self._sitters.values():
            sitter.invalidate()

    def update(self, projection: Projection, board: Board, shaders: Shaders, gliding: bool) -> None:
        """Get the figures ready for the next frame. The very first has none, so that it comes sooner."""
        if not self._started:
            self._started, self.settled = True, not self._seated
            return
        wanted = [(seat, figure, colour, shaders) for seat, (figure, colour) in self._seated.items()]
        for key in self._sitters.keys() - wanted:
            self._sitters.pop(key).cutout.close()
        wait = False
        for key in wanted:
            if key not in self._sitters:
                self._sitters[key] = self._new_sitter(*key, board)
            sitter = self._sitters[key]
            sitter.update(self._poses.get(key[0], Pose()), projection, gliding, wait)
            wait |= self._software and sitter.cutout.smoothing  # there, figures are smoothed one at a time
        self.settled = all(sitter.cutout.settled for sitter in self._sitters.values())

    def close(self) -> None:
        """Remove all the figures, and free their buffers."""
        while self._sitters:
            self._sitters.popitem()[1].cutout.close()

    def _new_sitter(
        self, seat: str, figure: "Figure", colour: str, shaders: Shaders, board: Board
    ) -> "Sitter":
        """Carve a figure, and return it in its chair. The code for that is loaded on first use."""
        from crokinole.app.scene.figures.cutout import Cutout
        from crokinole.app.scene.figures.lathe import Lathe
        from crokinole.app.scene.figures.puppet import Puppet
        from crokinole.app.scene.figures.sitter import Sitter

        detail = min(_SOFTWARE_DETAIL * max(self._output.get_y_size(), 720), 3) if self._software else _DETAIL
        puppet = Puppet(Lathe(detail), shaders, figure, colour)
        return Sitter(Cutout(self._output, self._moving, shaders), puppet, dict(BEARINGS)[seat], board)
