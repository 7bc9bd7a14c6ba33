"""This module carves a head from its pattern. A head faces south, and is 200 units wide."""

import math
from collections.abc import Iterator, Sequence
from typing import Final

from panda3d.core import LMatrix4, LVecBase4, LVector3, NodePath

from crokinole.app.scene.figures.lathe import GLASS, GLINT, PAINT, WOOD, Lathe, glued
from crokinole.app.scene.figures.patterns import Mark, Part, patterns
from crokinole.app.scene.figures.poses import Mood
from crokinole.app.scene.layout import Vec
from crokinole.app.scene.painting import rgb
from crokinole.board import Point
from crokinole.play.characters import Figure

_MARKS: Final = 6  # as many as the shader paints
_INK: Final = "#21140f"
_NO_MARK: Final = Mark((0, 1000), (1, 1), _INK)


def blend(one: str, other: str, share: float) -> str:
    """Return the colour that is `share` of the way from `one` to `other`."""
    parts = zip(rgb(one), rgb(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in parts).hex()


class Carver:
    """A `Carver` makes the wooden parts of one figure."""

    def __init__(self, lathe: Lathe, figure: Figure) -> None:
        self.animal = patterns().animal(figure.animal)
        self._lathe, self._carving = lathe, patterns().carving(figure.carving)
        self.wood = blend(self.animal.wood, self._carving.stain, self._carving.strength)
        self._skull = Part((0, 0, 0), self.animal.head)

    def head(self, mood: Mood) -> NodePath:
        """Return a new head with that expression, and with the shader input that paints its marks."""
        head, animal = NodePath("head"), self.animal
        for part in (self._skull, *animal.parts, *self._carving.parts):
            self.add_part(head, part, drooping=mood == "sad")
        if animal.trunk:
            self._lathe.cord(head, [(x, -y, z) for x, y, z in animal.trunk], (27, 13), self.wood, WOOD)
        for side in (-1, 1):
            self._add_eye(head, side, mood)
            if animal.whiskers:
                self._add_whiskers(head, side)
        if animal.mouth[0] and mood != "glad":
            self._add_lips(head, mood)
        if self._carving.glasses:
            self._add_glasses(head)
        marks = [*animal.marks, *self._expression_marks(mood), *[_NO_MARK] * _MARKS][:_MARKS]
        glued(head).set_shader_input("marks", [row for mark in marks for row in _shader_rows(mark)])
        return head

    def add_part(self, parent: NodePath, part: Part, drooping: bool = False) -> None:
        """Add a part to `parent`, with its lining and all its copies."""
        surface = WOOD if part.bare or not part.colour else PAINT
        across, deep, high = part.size
        for place in _places(part, drooping):
            self._lathe.add(parent, part.shape, part.size, place, part.colour or self.wood, surface)
            if part.lining:
                inset = LMatrix4.translate_mat(0, -0.58 * deep, 0) * place
                size = (0.66 * across, 0.56 * deep, 0.72 * high)
                self._lathe.add(parent, part.shape, size, inset, part.lining, PAINT)

    def _on_face(self, x: float, z: float, lift: float = 0.0) -> Vec:
        """Return the point that lies `lift` in front of the face's wood, at that place on it."""
        forward = 0.0
        for part in (self._skull, *self.animal.parts):
            if part.shape == "ball" and (part.bare or not part.colour) and not part.tilt:
                (px, py, pz), (across, deep, high) = part.at, part.size
                inside = 1 - ((abs(x) - px) / across) ** 2 - ((z - pz) / high) ** 2
                forward = max(forward, py + deep * math.sqrt(inside) if inside > 0 else 0)
        return x, -forward - lift, z

    def _draw(self, head: NodePath, points: Sequence[Point], radius: float) -> None:
        """Lay a dark line on the face through those points."""
        self._lathe.cord(head, [self._on_face(x, z, 0.5) for x, z in points], (radius, radius), _INK)

    def _add_eye(self, head: NodePath, side: int, mood: Mood) -> None:
        """Add the eye on one side: a glossy bead, under a worried brow if sad, or creased shut if glad."""
        x, z, size = side * self.animal.eyes[0], self.animal.eyes[1], self.animal.eye_size
        if mood == "glad":
            self._draw(head, _arc((x, z - 0.4 * size), 1.05 * size, size), 3.8)
            return
        _, y, _ = self._on_face(x, z, -1)
        self._lathe.ball(head, (x, y, z), (size, 0.7 * size, 1.16 * size), "#140d0b", GLASS)
        glint = (x - 0.3 * size, y - 0.56 * size, z + 0.46 * size)
        self._lathe.ball(head, glint, (0.3 * size, 0.16 * size, 0.3 * size), "#fffdf4", GLINT)
        if mood == "sad":
            brow = ((-11, 17), (1, 10), (15, 6))
            self._draw(head, [(x + side * out, z + size + up) for out, up in brow], 3.2)
            if side > 0:
                tear = LMatrix4.translate_mat(*self._on_face(x + 10, z - size - 15, 3))
                self._lathe.add(head, "cone", (8, 6, 12), tear, "#8fd8ff", GLASS)

    def _add_lips(self, head: NodePath, mood: Mood) -> None:
        """Add a closed mouth, which smiles unless the animal is sad."""
        half, z = self.animal.mouth
        depth = 4 + 0.22 * half
        self._draw(
            head, _arc((0, z - depth), half, depth) if mood == "sad" else _arc((0, z + 3), half, -depth), 2.7
        )

    def _add_whiskers(self, head: NodePath, side: int) -> None:
        """Add the whiskers on one side."""
        for start, end in ((-24, -16), (-33, -40)):
            x, y, z = self._on_face(side * 44, start, 1)
            self._lathe.cord(head, [(x, y, z), (side * 104, y + 6, end)], (1.7, 1.1), "#4a3428")

    def _add_glasses(self, head: NodePath) -> None:
        """Add a pair of round glasses."""
        (x, z), colour = self.animal.eyes, self._carving.glasses
        radius, y = min(x - 5, self.animal.eye_size + 18), self._on_face(x - 14, z, 9)[1]
        for side in (-1, 1):
            angles = [math.tau * k / 16 for k in range(17)]
            rim = [(side * x + radius * math.cos(a), y, z + radius * math.sin(a)) for a in angles]
            self._lathe.cord(head, rim, (4.8, 4.8), colour)
            arm = [
                (side * (x + radius), y, z),
                (side * (x + radius + 9), y + 24, z),
                (side * 0.8 * self.animal.head[0], 0, z),
            ]
            self._lathe.cord(head, arm, (3, 3), colour)
        self._lathe.cord(
            head, [(radius - x, y, z + 4), (0, y - 4, z + 9), (x - radius, y, z + 4)], (3.5, 3.5), colour
        )

    def _expression_marks(self, mood: Mood) -> Iterator[Mark]:
        """Yield the marks for a blush, and for the open mouth of a glad animal."""
        half, z = self.animal.mouth
        if self.animal.blush:
            yield Mark((0.66 * self.animal.head[0], -24), (24, 19), "#f4706c", soft=True)
        if mood == "glad":
            yield Mark((0, z + 3), (max(half + 6, 24), 29), "#4a1414", top=0)
            yield Mark((0, z - 16), (14, 8), "#f0707e")


def _arc(centre: Point, half_width: float, height: float) -> list[Point]:
    """Return points along most of the upper half of an ellipse, or the lower if `height` is negative."""
    angles = [0.25 + (math.pi - 0.5) * k / 8 for k in range(9)]
    return [(centre[0] + half_width * math.cos(a), centre[1] + height * math.sin(a)) for a in angles]


def _tilted(degrees: float) -> LMatrix4:
    """Return the matrix that leans a thing's top to the east."""
    return LMatrix4.rotate_mat(degrees, LVector3(0, 1, 0))


def _spaced(count: int, reach: float) -> list[float]:
    """Return `count` angles, evenly spaced from `-reach` to `reach`."""
    return [reach * (2 * k / max(count - 1, 1) - 1) for k in range(count)]


def _places(part: Part, drooping: bool) -> Iterator[LMatrix4]:
    """Yield the matrix that puts each copy of a part in its place."""
    (x, forward, z), move = part.at, LMatrix4.translate_mat
    petals = [_tilted(-90) * move(0, 0, 1.25 * part.size[0]) * _tilted(a) for a in _spaced(part.petals, 150)]
    for side in (1,) if part.single or not x else (1, -1):
        root = 0.8 * part.size[2]
        droop = move(0, 0, root) * _tilted(side * part.droop if drooping else 0) * move(0, 0, -root)
        turn = droop * LMatrix4.rotate_mat(part.tip, LVector3(1, 0, 0)) * _tilted(side * part.tilt)
        for petal in petals or [LMatrix4.ident_mat()]:
            for angle in _spaced(*part.fan):
                yield petal * turn * move(side * x, -forward, z) * _tilted(angle)


def _shader_rows(mark: Mark) -> list[LVecBase4]:
    """Return the three vectors that describe a mark to the shader."""
    (across, high), tilt = mark.size, math.radians(mark.tilt)
    return [
        LVecBase4(*mark.at, 1 / across, 1 / high),
        LVecBase4(*rgb(mark.colour), 0.5 if mark.soft else 1.0),
        LVecBase4(math.cos(tilt), math.sin(tilt), mark.top, 1.1 if mark.soft else min(across, high) / 2.5),
    ]
