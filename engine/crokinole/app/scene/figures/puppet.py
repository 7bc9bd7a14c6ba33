"""This module puts a head on the body that all figures share, and bends the body into poses."""

import math
from typing import Final

from panda3d.core import ColorBlendAttrib, LMatrix4, LPoint3, LVecBase3, LVector3, NodePath

from crokinole.app.scene import sizes
from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.figures.fit import Fit
from crokinole.app.scene.figures.heads import Carver, blend
from crokinole.app.scene.figures.lathe import WOOD, WOOL, Lathe, glued
from crokinole.app.scene.figures.poses import Mood, Pose
from crokinole.app.scene.meshes import square_mesh
from crokinole.play.characters import Figure

Sphere = tuple[LVecBase3, float]  # a centre and a radius

_HEAD_RADIUS: Final = 70.0

# Each pair is where a joint is while the figure sits, and while it leans over the table.
_NECK: Final = LPoint3(0, 584, 8), LPoint3(0, 492, 44)
_HIPS: Final = LPoint3(0, 690, -128), LPoint3(0, 656, -12)
_FOOT: Final = LPoint3(52, 590, -150), LPoint3(46, 690, -158)
_SEAT_Z: Final = sizes.FLOOR_Z + 485  # the top of a chair's own cushion
_CUSHION: Final = LPoint3(0, 690, _SEAT_Z + 40)
_TAIL: Final = LPoint3(0, 80, -165)  # from the neck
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
        self._head = self.root.attach_new_node("head")
        self._head.set_shader(shaders.get("figure", "HEAD"))
        self._faces: dict[Mood, NodePath] = {}
        self._torso, self._collar = self._make_torso(), self.root.attach_new_node("collar")
        lathe.add(self._collar, "ring", (53, 51, 13), LMatrix4.translate_mat(0, -6, -2), self._trim, WOOL)
        glued(self._collar)
        self._legs = self.root.attach_new_node("legs")
        self._pieces: dict[tuple[str, int], NodePath] = {}  # made late, since a portrait needs none

    def show_bust(self, mood: Mood) -> None:
        """Hold the head and shoulders upright, as for a portrait."""
        self._torso.set_pos(_NECK[0])
        self._place_head(_NECK[0], Pose(nod=4, look=-7, tilt=3, mood=mood))

    def take(self, pose: Pose, fit: Fit) -> tuple[list[Sphere], list[Sphere]]:
        """Bend the figure into a pose. Return spheres that hold its upper body, and its legs and cushion."""
        self._pieces = self._pieces or self._make_pieces()
        self.root.set_pos(0, fit.outwards, sizes.TABLE_Z * (1 - fit.scale))
        self.root.set_scale(fit.scale)
        # To get near a small board, it lies on the table with its feet still in the chair.
        to_chair = LVector3(*fit.to_figure((0, fit.table_edge, _SEAT_Z))) - (0, sizes.TABLE_RADIUS, _SEAT_Z)
        stretch = max(pose.lean, min(to_chair.y / 120, 1))
        neck = _NECK[0] + (_NECK[1] - _NECK[0]) * pose.lean + LVector3(0, 0, pose.rise)
        hips, foot = (sitting + (up - sitting) * stretch for sitting, up in (_HIPS, _FOOT))
        hips.y += 0.7 * to_chair.y
        foot += to_chair
        self._torso.set_pos(neck)
        self._torso.set_p(math.degrees(math.atan2(hips.y - neck.y, neck.z - hips.z)))
        self._place_head(neck, pose)
        head = self._head.get_pos()
        _lay_shadow(self._pieces["head shadow", 1], head, 112)
        self._pieces["cushion", 1].set_pos(to_chair)
        upper: list[Sphere] = [(head + LVector3(0, -10, 10), 116.0), ((neck + hips * 2) / 3, 110.0)]
        for side, paw in ((-1, pose.west_paw), (1, pose.east_paw)):
            upper += self._bend_arm(side, neck + LVector3(side * 56, 12, -14), LPoint3(*paw))
            own_foot = LPoint3(side * foot.x, foot.y, foot.z)
            _stretch(self._pieces["leg", side], hips + LVector3(side * 42, 0, -10), own_foot)
            self._pieces["foot", side].set_pos(own_foot)
        if self._carver.animal.tail:
            upper.append((self.root.get_relative_point(self._torso, _TAIL + LVector3(44, 10, 24)), 96.0))
        return upper, [(_CUSHION + to_chair, 126.0), (foot, 90.0)]

    def show_legs(self, shown: bool) -> None:
        """Show or hide the legs and the cushion, which need not be drawn when the table hides them."""
        if shown:
            self._legs.show()
        else:
            self._legs.hide()

    def _bend_arm(self, side: int, shoulder: LPoint3, paw: LPoint3) -> list[Sphere]:
        """Lay one arm from the shoulder to the paw, and return spheres that hold it and its shadow."""
        piece = {name: node for (name, own_side), node in self._pieces.items() if own_side == side}
        elbow = _elbow(shoulder, paw, side)
        over_rail = min(max((450 - math.hypot(paw.x, paw.y)) / 70, 0), 1)
        elbow.z = max(elbow.z, sizes.TABLE_Z + _ARM - 2 + 52 * over_rail)
        forwards = (paw - elbow).normalized()
        piece["shoulder"].set_pos(shoulder)
        piece["elbow"].set_pos(elbow)
        _stretch(piece["upper arm"], shoulder, elbow)
        _stretch(piece["forearm"], elbow, paw - forwards * 18)
        _stretch(piece["paw"], paw, paw + forwards)
        below = _lay_shadow(piece["paw shadow"], paw, 46), _lay_shadow(piece["arm shadow"], elbow, 50)
        return [(paw, 40), (elbow, 26), *((centre, 42) for centre in below)]

    def _place_head(self, neck: LPoint3, pose: Pose) -> None:
        """Set the head on the neck, turned as the pose says and with its expression."""
        if pose.mood not in self._faces:
            self._faces[pose.mood] = self._carver.head(pose.mood)
        self._head.node().remove_all_children()
        self._faces[pose.mood].instance_to(self._head)
        self._collar.set_pos_hpr(neck, (0, 0.6 * pose.nod, 0.5 * pose.tilt))
        animal = self._carver.animal
        scale = _HEAD_RADIUS / 100 * animal.size
        # It looks up a little, since it is seen from above.
        self._head.set_hpr_scale(pose.look, pose.nod - 10, pose.tilt, scale, scale, scale)
        self._head.set_pos(
            neck + self._head.get_quat().xform(LVector3(0, -16, 0.86 * scale * animal.head[2]))
        )
        self.root.set_shader_input("skull", (*self._head.get_pos(self.root.get_top()), 0.9 * _HEAD_RADIUS))

    def _make_torso(self) -> NodePath:
        """Make the jumper and the tail. They hang from the neck, at the origin."""
        torso, lathe = self.root.attach_new_node("torso"), self._lathe
        lathe.ball(torso, (0, 0, -105), (84, 74, 100), self._colour, WOOL)
        lathe.ball(torso, (0, 0, -44), (74, 54, 46), self._colour, WOOL)
        if self._carver.animal.tail:
            tail = torso.attach_new_node("tail")
            self._carver.add_part(tail, self._carver.animal.tail)
            tail.set_pos_hpr_scale(_TAIL, (0, -25, 0), (0.7, 0.7, 0.7))
        return glued(torso)

    @property
    def _trim(self) -> str:
        """Return the colour of the jumper's collar and cuffs."""
        return blend(self._colour, _CREAM, 0.42)

    def _make_pieces(self) -> dict[tuple[str, int], NodePath]:
        """Make the limbs, their shadows and a cushion to sit on, and return them by name and side."""
        lathe, paws = self._lathe, self._carver.animal.paws or self._carver.wood
        cushion, sleeve, leg, joint, paw, foot = models = [NodePath("piece") for _ in range(6)]
        lathe.add(cushion, "drum", (118, 118, 40), LMatrix4.translate_mat(_CUSHION), "#c9a35c", WOOL)
        forwards = LMatrix4.rotate_mat(-90, LVector3(1, 0, 0))
        from_origin = forwards * LMatrix4.translate_mat(0, 0.5, 0)
        lathe.add(sleeve, "rod", (_ARM, _ARM, 0.5), from_origin, self._colour, WOOL)
        lathe.add(leg, "rod", (26, 26, 0.5), from_origin, paws, WOOD)
        lathe.ball(joint, (0, 0, 0), (_ARM, _ARM, _ARM), self._colour, WOOL)
        lathe.add(paw, "ring", (26, 26, 9), forwards * LMatrix4.translate_mat(0, -18, 0), self._trim, WOOL)
        lathe.ball(paw, (0, 2, 0), (25, 26, 21), paws, WOOD)
        for x in (-13, 0, 13):
            lathe.ball(paw, (x, 21 - abs(x) / 3, -1), (9, 12, 12), paws, WOOD)
        lathe.ball(foot, (0, -10, 4), (31, 38, 30), paws, WOOD)
        for model in models:
            glued(model)
        shadow = soft_spot(self._shaders, (0.03, 0.015, 0.01, 0.6))
        pieces = {("cushion", 1): cushion.copy_to(self._legs), ("head shadow", 1): shadow.copy_to(self.root)}
        arm = {"upper arm": sleeve, "forearm": sleeve, "shoulder": joint, "elbow": joint, "paw": paw}
        arm |= {"paw shadow": shadow, "arm shadow": shadow}
        for side in (-1, 1):
            pieces |= {(name, side): model.copy_to(self.root) for name, model in arm.items()}
            pieces |= {("leg", side): leg.copy_to(self._legs), ("foot", side): foot.copy_to(self._legs)}
        return pieces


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
    """Return where an arm bends, outwards and downwards, on its way from the shoulder to the paw."""
    reach = paw - shoulder
    outwards = LVector3(side, 0.2, -0.45)
    outwards -= outwards.project(reach)
    bend = math.sqrt(max(_BONE**2 - reach.length_squared() / 4, 14**2))
    return shoulder + reach / 2 + outwards.normalized() * bend


def _stretch(limb: NodePath, start: LPoint3, end: LPoint3) -> None:
    """Lay a limb, which is 1 long in y, from `start` to `end`."""
    limb.set_pos(start)
    limb.look_at(end)
    limb.set_sy((end - start).length())


def _lay_shadow(spot: NodePath, over: LPoint3, radius: float) -> LPoint3:
    """Lay a shadow on the table or the board under the point `over`, and return its centre."""
    centre = LPoint3(over.x, over.y - 8, 0 if math.hypot(over.x, over.y) < 400 else sizes.TABLE_Z)
    spot.set_pos_hpr_scale(centre, (0, 0, 0), (radius, radius, 1))
    spot.set_alpha_scale(min(max(1.25 - over.z / (1.3 * radius), 0), 1))
    return centre
