"""This module puts a head on the body that all figures share, and bends the body into poses."""

import math
from typing import Final

from panda3d.core import ColorBlendAttrib, LMatrix4, LPoint3, LVector3, NodePath

from crokinole.app.scene import sizes
from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.figures.heads import Carver, blend
from crokinole.app.scene.figures.lathe import WOOD, WOOL, Lathe, glued
from crokinole.app.scene.figures.poses import Mood, Pose
from crokinole.app.scene.meshes import square_mesh
from crokinole.play.characters import Figure

HEAD_RADIUS: Final = 70.0

# Each pair is where a joint is while the figure sits, and while it leans over the table.
_NECK: Final = LPoint3(0, 584, 8), LPoint3(0, 492, 44)
_HIPS: Final = LPoint3(0, 690, -128), LPoint3(0, 656, -12)
_FOOT: Final = LPoint3(52, 590, -150), LPoint3(46, 690, -158)
_BONE: Final = 72.0  # the length of each half of an arm, unless it has to stretch
_ARM: Final = 21.0  # its radius
_CREAM: Final = "#f6ecd8"


class Puppet:
    """A `Puppet` is the model of one figure, in a jumper of the given colour, under its own `root`."""

    def __init__(self, lathe: Lathe, shaders: Shaders, figure: Figure, colour: str) -> None:
        self._lathe, self._shaders, self._colour = lathe, shaders, colour
        self._carver = Carver(lathe, figure)
        self.root = NodePath("figure")
        self.root.set_shader(shaders.get("figure", "BODY"))
        self.head = self.root.attach_new_node("head")
        self.head.set_shader(shaders.get("figure", "HEAD"))
        self._faces: dict[Mood, NodePath] = {}
        self._torso, self._collar = self._make_torso(), self.root.attach_new_node("collar")
        lathe.add(self._collar, "ring", (53, 51, 13), LMatrix4.translate_mat(0, -6, -2), self._trim, WOOL)
        glued(self._collar)
        self._limbs: list[NodePath] = []  # those that a portrait does not need are made on the first pose
        self.outline: list[tuple[LPoint3, float]] = []  # spheres that hold the posed figure and its shadows

    def show_bust(self, mood: Mood) -> None:
        """Hold the head and shoulders upright, as for a portrait."""
        self._torso.set_pos(_NECK[0])
        self._place_head(_NECK[0], Pose(nod=4, look=-7, tilt=3, mood=mood))

    def take(self, pose: Pose) -> None:
        """Bend the whole figure into a pose. The caller moves `root` round the table."""
        self._limbs = self._limbs or self._make_limbs()
        neck, hips, foot = (sitting + (up - sitting) * pose.lean for sitting, up in (_NECK, _HIPS, _FOOT))
        neck.z += pose.rise
        self._torso.set_pos(neck)
        self._torso.set_p(math.degrees(math.atan2(hips.y - neck.y, neck.z - hips.z)))
        self._place_head(neck, pose)
        self.outline = [(self.head.get_pos() + LVector3(0, 0, 12), 116), (hips, 135)]
        limbs = iter(self._limbs)
        _lay_shadow(next(limbs), self.head.get_pos(), 125)
        for side, (x, y, z) in ((-1, pose.west_paw), (1, pose.east_paw)):
            shoulder, paw = neck + LVector3(side * 56, 12, -14), LPoint3(x, y, z)
            elbow = _elbow(shoulder, paw, side)
            forwards = (paw - elbow).normalized()
            _stretch(next(limbs), shoulder, elbow)
            _stretch(next(limbs), elbow, paw - forwards * 18)
            _stretch(next(limbs), hips + LVector3(side * 42, 0, -10), LPoint3(side * foot.x, foot.y, foot.z))
            next(limbs).set_pos(shoulder)
            next(limbs).set_pos(elbow)
            _stretch(next(limbs), paw, paw + forwards)
            next(limbs).set_pos(side * foot.x, foot.y, foot.z)
            _lay_shadow(next(limbs), paw, 46)
            _lay_shadow(next(limbs), (elbow * 2 + paw) / 3, 56)
            self.outline += [(paw, 52), (elbow, 58)]

    def _place_head(self, neck: LPoint3, pose: Pose) -> None:
        """Set the head on the neck, turned as the pose says and with its expression."""
        if pose.mood not in self._faces:
            self._faces[pose.mood] = self._carver.head(pose.mood)
        self.head.node().remove_all_children()
        self._faces[pose.mood].instance_to(self.head)
        self._collar.set_pos_hpr(neck, (0, 0.6 * pose.nod, 0.5 * pose.tilt))
        animal = self._carver.animal
        scale = HEAD_RADIUS / 100 * animal.size
        # It looks up a little, since it is seen from above.
        self.head.set_hpr_scale(pose.look, pose.nod - 10, pose.tilt, scale, scale, scale)
        self.head.set_pos(neck + self.head.get_quat().xform(LVector3(0, -16, 0.86 * scale * animal.head[2])))
        self.root.set_shader_input("skull", (*self.head.get_pos(self.root.get_top()), 0.9 * HEAD_RADIUS))

    def _make_torso(self) -> NodePath:
        """Make the jumper and the tail. They hang from the neck, at the origin."""
        torso, lathe = self.root.attach_new_node("torso"), self._lathe
        lathe.ball(torso, (0, 0, -105), (84, 74, 100), self._colour, WOOL)
        lathe.ball(torso, (0, 0, -44), (74, 54, 46), self._colour, WOOL)
        if self._carver.animal.tail:
            tail = torso.attach_new_node("tail")
            self._carver.add_part(tail, self._carver.animal.tail)
            tail.set_pos_hpr_scale((0, 80, -165), (0, -25, 0), (0.7, 0.7, 0.7))
        return glued(torso)

    @property
    def _trim(self) -> str:
        """Return the colour of the jumper's collar and cuffs."""
        return blend(self._colour, _CREAM, 0.42)

    def _make_limbs(self) -> list[NodePath]:
        """Make a cushion to sit on, and return the moving pieces in the order in which `take` places them."""
        lathe, paws = self._lathe, self._carver.animal.paws or self._carver.wood
        cushion, sleeve, leg, joint, paw, foot = pieces = [NodePath("piece") for _ in range(6)]
        lathe.add(cushion, "drum", (118, 118, 40), LMatrix4.translate_mat(0, 690, -228), "#c9a35c", WOOL)
        forwards = LMatrix4.rotate_mat(-90, LVector3(1, 0, 0))
        for rod, radius, colour, surface in ((sleeve, _ARM, self._colour, WOOL), (leg, 26, paws, WOOD)):
            lathe.add(
                rod,
                "rod",
                (radius, radius, 0.5),
                forwards * LMatrix4.translate_mat(0, 0.5, 0),
                colour,
                surface,
            )
        lathe.ball(joint, (0, 0, 0), (_ARM, _ARM, _ARM), self._colour, WOOL)
        lathe.add(paw, "drum", (25, 25, 9), forwards * LMatrix4.translate_mat(0, -18, 0), self._trim, WOOL)
        lathe.ball(paw, (0, 2, 0), (25, 26, 21), paws, WOOD)
        for x in (-13, 0, 13):
            lathe.ball(paw, (x, 21 - abs(x) / 3, -1), (9, 12, 12), paws, WOOD)
        lathe.ball(foot, (0, -10, 4), (31, 38, 30), paws, WOOD)
        for piece in pieces:
            glued(piece)
        cushion.reparent_to(self.root)
        shadow = soft_spot(self._shaders, (0.03, 0.015, 0.01, 0.55))
        one_side = (sleeve, sleeve, leg, joint, joint, paw, foot, shadow, shadow)
        return [piece.copy_to(self.root) for piece in (shadow, *one_side, *one_side)]


def soft_spot(shaders: Shaders, ink: tuple[float, float, float, float]) -> NodePath:
    """Return a flat round spot of radius 1 that fades towards its edge, and is drawn behind the figure."""
    spot = NodePath(square_mesh())
    spot.set_shader(shaders.get("figure", "SPOT"))
    spot.set_shader_input("ink", ink)
    keep: Final = ColorBlendAttrib.O_one_minus_incoming_alpha
    spot.set_attrib(ColorBlendAttrib.make(ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, keep))
    spot.set_bin("background", 0)
    spot.set_depth_write(False)
    return spot


def _elbow(shoulder: LPoint3, paw: LPoint3, side: int) -> LPoint3:
    """Return where an arm bends on its way from the shoulder to the paw: outwards, and above the table."""
    reach = paw - shoulder
    outwards = LVector3(side, 0.2, -0.45)
    outwards -= outwards.project(reach)
    bend = math.sqrt(max(_BONE**2 - reach.length_squared() / 4, 14**2))
    elbow = shoulder + reach / 2 + outwards.normalized() * bend
    elbow.z = max(elbow.z, sizes.TABLE_Z + _ARM - 2)
    return elbow


def _stretch(limb: NodePath, start: LPoint3, end: LPoint3) -> None:
    """Lay a limb, which is 1 long in y, from `start` to `end`."""
    limb.set_pos(start)
    limb.look_at(end)
    limb.set_sy((end - start).length())


def _lay_shadow(spot: NodePath, over: LPoint3, radius: float) -> None:
    """Lay a shadow on the table, or on the board, under the point `over`."""
    spot.set_alpha_scale(min(max(1.25 - over.z / (1.3 * radius), 0), 1))
    on_board = math.hypot(over.x, over.y) < 400
    spot.set_pos_hpr_scale(
        (over.x, over.y - 8, 0 if on_board else sizes.TABLE_Z), (0, 0, 0), (radius, radius, 1)
    )
