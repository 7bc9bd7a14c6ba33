"""Discs, posts and dice: boxes in which a shader traces the true shape, so edges are smooth at any size."""

from collections.abc import Mapping, Sequence
from typing import Final

from panda3d.core import (
    ColorBlendAttrib,
    LQuaternion,
    NodePath,
    OmniBoundingVolume,
    Texture,
)

from crokinole.app.scene import sizes
from crokinole.app.scene.assets import Shaders, grain
from crokinole.app.scene.guides import Guide, guide_mesh
from crokinole.app.scene.layout import Placement
from crokinole.app.scene.meshes import cube, square
from crokinole.app.scene.painting import paint, rgb
from crokinole.board import BOARD, POSTS
from crokinole.discs import Disc
from crokinole.look import Look

# Half the width, half the height, and the radius of the edges.
_DISC: Final = (BOARD.disc_radius, BOARD.disc_height / 2, BOARD.disc_edge)
# A post's foot is sunk in the surface, which hides its rounded end.
_POST: Final = (BOARD.post_radius, BOARD.post_height / 2 + 2, BOARD.post_radius - 1)
_DIE: Final = (sizes.DIE_SIZE / 2, sizes.DIE_SIZE / 2, sizes.DIE_SIZE / 11)

_SHADOWS, _REFLECTIONS, _GUIDES, _HALOS = range(4)


def blend(node: NodePath) -> None:
    """Lays the node over what is there. Its shader gives colour already multiplied by alpha."""
    keep = ColorBlendAttrib.O_one_minus_incoming_alpha
    node.set_attrib(ColorBlendAttrib.make(ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, keep))


class Pieces:
    """Everything that is drawn afresh in each frame, over the backdrop."""

    def __init__(self, parent: NodePath, shaders: Shaders) -> None:
        self._root = root = parent.attach_new_node("pieces")
        # The shaders move the vertices, so Panda3D cannot tell what is out of sight.
        root.node().set_bounds(OmniBoundingVolume())
        root.node().set_final(True)
        blend(root)
        root.set_shader_inputs(grain=grain("walnut"), glow=(0, 0, 0, 0), mirror=0.0, post=0.0)
        self._shaders = shaders
        self._solid, self._shadow = shaders.get("solid"), shaders.get("shadow")
        self._cube, self._square = NodePath(cube()), NodePath(square())
        self._discs: dict[int, NodePath] = {}
        self._halos: dict[int, NodePath] = {}
        self._reflections = True
        self._guides = self._flat(root.attach_new_node("guides"), _GUIDES)
        self._guides.set_shader(shaders.get("guide"))
        self._guides.set_two_sided(True)
        bare = paint((), 1, None)
        for x, y in POSTS:
            post = self._piece(_POST, "#201d1c", bare)
            post.set_shader_input("post", 1.0)
            post.set_pos(x, y, BOARD.post_height - _POST[1])

    def make_discs(self, look: Look, discs: Sequence[Disc]) -> None:
        """Replaces all the discs."""
        self.highlight({})
        for node in self._discs.values():
            node.remove_node()
        liveries = {disc.id: look.livery(disc.side, disc.owner) for disc in discs}
        emblems = {livery: paint(livery.emblem, 128, livery.colour) for livery in set(liveries.values())}
        self._discs = {key: self._piece(_DISC, it.colour, emblems[it], key) for key, it in liveries.items()}
        self.show_reflections(self._reflections)

    def make_die(self, colour: str, faces: Texture) -> NodePath:
        """A new die, for the caller to move and remove."""
        die = self._piece(_DIE, colour, faces)
        die.find("solid").set_shader(self._shaders.get("solid", "DIE"))
        die.find("shadow").set_shader(self._shaders.get("shadow", "DIE"))
        die.find("reflection").remove_node()
        return die

    def place(self, disc_id: int, placement: Placement) -> None:
        """Moves a disc. The shaders work out its shadow and reflection from where it is."""
        self._discs[disc_id].set_pos_quat(placement.pos, LQuaternion(*placement.quat))

    def highlight(self, colours: Mapping[int, str]) -> None:
        """Gives these discs a halo, and no others."""
        for key, halo in self._halos.items():
            halo.remove_node()
            self._discs[key].find("solid").clear_shader_input("glow")
        self._halos = {}
        for key, colour in colours.items():
            halo = self._halos[key] = self._flat(self._square.copy_to(self._discs[key]), _HALOS)
            halo.set_shader(self._shadow)
            for node in (halo, self._discs[key].find("solid")):
                node.set_shader_input("glow", (*rgb(colour), 1.0))

    def draw_guides(self, guides: Sequence[Guide]) -> None:
        """Replaces the marks on the surface."""
        self._guides.node().remove_all_children()
        if guides:
            self._guides.attach_new_node(guide_mesh(guides))

    def show_reflections(self, shown: bool) -> None:
        """Whether the lacquer mirrors the discs and posts."""
        self._reflections = shown
        for node in self._root.find_all_matches("*/reflection"):
            if shown:
                node.show()
            else:
                node.hide()

    def _piece(self, shape: tuple[float, float, float], colour: str, art: Texture, seed: int = 0) -> NodePath:
        piece = self._root.attach_new_node("piece")
        piece.set_shader(self._solid)
        piece.set_shader_inputs(shape=shape, stain=(*rgb(colour), seed * 0.381 % 1), art=art)
        solid = self._cube.copy_to(piece)
        solid.set_name("solid")
        solid.set_bin("transparent", 0)  # far to near, so that soft edges blend with what is behind
        reflection = self._flat(self._cube.copy_to(piece), _REFLECTIONS)
        reflection.set_name("reflection")
        reflection.set_shader_input("mirror", 1.0)
        shadow = self._flat(self._square.copy_to(piece), _SHADOWS)
        shadow.set_name("shadow")
        shadow.set_shader(self._shadow)
        return piece

    @staticmethod
    def _flat(node: NodePath, layer: int) -> NodePath:
        node.set_bin("background", layer)
        node.set_depth_test(False)
        node.set_depth_write(False)
        return node
