"""The whole picture, behind one small interface."""

import math
from collections.abc import Mapping, Sequence
from typing import Final

from panda3d.core import (
    AntialiasAttrib,
    Camera,
    CullFaceAttrib,
    DepthTestAttrib,
    GraphicsOutput,
    GraphicsWindow,
    LMatrix4,
    NodePath,
    PerspectiveLens,
    RenderState,
    TransformState,
)

from crokinole.app.scene.assets import Shaders, grain
from crokinole.app.scene.backdrop import Backdrop
from crokinole.app.scene.dice import Dice
from crokinole.app.scene.guides import Guide
from crokinole.app.scene.impostors import Impostors
from crokinole.app.scene.layout import Placement, Vec, bowl_places, resting_places
from crokinole.app.scene.lights import lights
from crokinole.app.scene.quality import Quality, effort, is_software
from crokinole.app.scene.room import Room
from crokinole.app.scene.strip_backdrop import StripBackdrop
from crokinole.app.scene.view import NEAR_FAR, Sight, View, seat_view
from crokinole.app.scene.woodwork import build_woodwork
from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.look import Die, Lighting, Look

_NOWHERE: Final = (1e4, 1e4)  # for the bowls of sides that are not playing


class Table:
    """A crokinole board on a table in a room, drawn into `output` under display regions of sort above 0.

    Call `update` before each frame, and keep drawing frames until `settled`.
    """

    def __init__(self, output: GraphicsOutput, quality: Quality) -> None:
        self._output = output
        self._cleared = output.get_clear_color_active()
        output.set_clear_color_active(False)  # the backdrop covers every pixel
        self._shaders = Shaders(output)
        self._lens = PerspectiveLens()
        self._lens.set_near_far(*NEAR_FAR)
        self._still, self._moving = self._roots = NodePath("still"), NodePath("moving")
        self._cameras = [root.attach_new_node(Camera("eye", self._lens)) for root in self._roots]
        for root in self._roots:
            root.set_attrib(CullFaceAttrib.make_default())
            root.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less))
        self._still.set_antialias(AntialiasAttrib.M_multisample)
        self._still.set_shader_input("grain", grain("walnut"))
        self._room = Room(self._still, self._shaders)
        self._effort = effort(quality, output)
        self._parts: list[NodePath] = []
        self._build(BOARD)
        self._region = output.make_display_region()
        self._region.set_sort(-5)
        self._region.set_camera(self._cameras[1])
        self._backdrop = self._new_backdrop()
        self._sight = Sight(seat_view(270), self._size())
        self._drawn: Sight | None = None
        self._placements: dict[int, Placement] = {}
        self._busy = False
        self._scenery: object = None  # what the backdrop was drawn with
        self.dress(Look(), {}, ())

    @property
    def settled(self) -> bool:
        """False while more frames would sharpen the picture, as they do for a moment after the view moves."""
        return self._backdrop.settled and self._drawn is self._current_sight()

    def dress(
        self, look: Look, seats: Mapping[str, int], discs: Sequence[Disc], board: Board = BOARD
    ) -> None:
        """Sets out a game: its board, its lighting, its bowls, and its discs in their resting places."""
        if board != self._impostors.board:
            self._build(board)
        self._impostors.make_discs(look, discs)
        self._dice.show((), 1.0, 0.0)
        self._impostors.draw_guides(())
        self._placements = {}
        for disc_id, placement in resting_places(discs, seats, board).items():
            self.place(disc_id, placement)
        bowls = list(bowl_places(discs, seats, board).values())
        self._bowls.node().remove_all_children()
        for k, (x, y) in enumerate(bowls):
            self._bowl.copy_to(self._bowls).set_pos_hpr((x, y, 0), (35 + 70 * k, 0, 0))
        xs, ys = zip(*(bowls + [_NOWHERE] * 4)[:4], strict=True)
        for root in self._roots:
            root.set_shader_inputs(bowls_x=xs, bowls_y=ys, **lights(look.lighting))
        self._drawn = None
        if self._scenery != (scenery := (bowls, look.lighting, board)):
            self._scenery = scenery
            self._backdrop.spoil()

    def relight(self, lighting: Lighting) -> None:
        """Changes the light, until the table is next dressed."""
        for root in self._roots:
            root.set_shader_inputs(**lights(lighting))
        self._scenery = self._drawn = None
        self._backdrop.spoil()

    def set_view(self, view: View) -> None:
        """Moves the eye."""
        if view != self._sight.view:
            self._sight = Sight(view, self._size())

    def place(self, disc_id: int, placement: Placement) -> None:
        """Moves a disc, with its shadow, reflection and halo."""
        if placement != self._placements.get(disc_id):
            self._impostors.place(disc_id, placement)
            self._placements[disc_id] = placement
            self._busy = True

    def highlight(self, colours: Mapping[int, str]) -> None:
        """Gives these discs a glowing halo, and no others."""
        self._impostors.highlight(colours)

    def draw_guides(self, guides: Sequence[Guide]) -> None:
        """Replaces the marks on the surface."""
        self._impostors.draw_guides(guides)

    def show_dice(self, dice: Sequence[tuple[Die, int]], progress: float, bearing: float) -> None:
        """Shows each die with that face up, left of the seat at `bearing`. They tumble until progress 1."""
        self._dice.show(dice, progress, bearing)
        self._busy |= bool(dice) and progress < 1

    def to_screen(self, point: Vec) -> Point:
        """Where a point is in the window, in pixels from the top left."""
        return self._current_sight().to_screen(point)

    def to_board(self, px: float, py: float, z: float = 0.0) -> Point | None:
        """The point at height `z` under that pixel, or None if the pixel is beyond the horizon."""
        return self._current_sight().to_board(px, py, z)

    def set_quality(self, quality: Quality) -> None:
        """Changes how much work goes into the picture."""
        wanted = effort(quality, self._output)
        if wanted != self._effort:
            self._effort = wanted
            self._backdrop.close()
            self._backdrop = self._new_backdrop()
            self._impostors.show_reflections(wanted.reflections)

    def update(self, busy: bool = False) -> None:
        """Prepares the next frame. If the player is `busy`, a slow renderer puts off smoothing."""
        sight = self._current_sight()
        # The first frame is a quick one too, so that the window opens sooner.
        gliding = self._drawn is None or sight.view != self._drawn.view
        if sight is not self._drawn:
            self._aim(sight)
        self._impostors.update(sight.view.eye)
        self._backdrop.update(sight, gliding, self._busy or busy)
        self._drawn, self._busy = sight, False
        # Without ShowBase nothing else does this, and every state ever used would be kept.
        TransformState.garbage_collect()
        RenderState.garbage_collect()

    def close(self) -> None:
        """Takes the picture out of its output and frees it."""
        self._backdrop.close()
        self._output.remove_display_region(self._region)
        self._output.set_clear_color_active(self._cleared)
        for root in self._roots:
            root.node().remove_all_children()

    def _build(self, board: Board) -> None:
        """Puts that board on the table, in place of any other."""
        for part in self._parts:
            part.remove_node()
        still, moving = self._parts = [root.attach_new_node("board") for root in self._roots]
        shaders = self._shaders if board == BOARD else Shaders(self._output, board)
        self._bowl = build_woodwork(still, shaders, board)
        self._bowls = still.attach_new_node("bowls")
        self._impostors = Impostors(moving, still, shaders, board)
        self._impostors.show_reflections(self._effort.reflections)
        self._dice = Dice(self._impostors)

    def _new_backdrop(self) -> Backdrop | StripBackdrop:
        stalls = isinstance(self._output, GraphicsWindow) and is_software(self._output)
        return (StripBackdrop if stalls else Backdrop)(
            self._output, self._cameras[0], self._shaders, self._effort
        )

    def _size(self) -> tuple[int, int]:
        return max(self._output.get_x_size(), 1), max(self._output.get_y_size(), 1)

    def _current_sight(self) -> Sight:
        if self._sight.size != self._size():
            self._sight = Sight(self._sight.view, self._size())
        return self._sight

    def _aim(self, sight: Sight) -> None:
        eye = sight.view.eye
        self._lens.set_fov(*(2 * math.degrees(math.atan(t)) for t in (sight.half_width, sight.half_height)))
        film = self._lens.get_film_size()
        self._lens.set_film_offset(-sight.view.shift * film.x, sight.view.drop * film.y)
        for root, camera in zip(self._roots, self._cameras, strict=True):
            camera.set_mat(LMatrix4(*sight.right, 0, *sight.forward, 0, *sight.up, 0, *eye, 1))
            root.set_shader_inputs(eye=eye, pixel=sight.pixel)
        self._room.clear_the_view(eye)
