"""This module draws discs, posts and dice as impostors.

An impostor is a flat card on which a shader ray-traces the true shape, so edges are smooth at any size.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Final

from panda3d.core import (
    ColorBlendAttrib,
    GeomNode,
    LQuaternion,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Texture,
)

from crokinole.app.scene import sizes
from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.faces import disc_face
from crokinole.app.scene.guides import Guide, GuideMesher
from crokinole.app.scene.layout import Placement, Vec
from crokinole.app.scene.meshes import mesh, square_mesh, vertex_format
from crokinole.app.scene.painting import paint, rgb
from crokinole.app.scene.stacking import far_to_near
from crokinole.app.scene.theming import FACE_PIXELS, ThemeArt
from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.look import POST_COLOUR, Livery, Look

# A shape is half the width, half the height, and the radius of the edges.
_DIE_SHAPE: Final = (sizes.DIE_SIZE / 2, sizes.DIE_SIZE / 2, sizes.DIE_SIZE / 11)

# The layers, in drawing order. In the backdrop the shadows must follow the woodwork.
_SHADOWS, _REFLECTIONS, _GUIDES, _HALOS, _SOLIDS = range(50, 55)


class Impostor:
    """An `Impostor` is one disc, post or die as it is drawn: a card each for body, shadow and reflection."""

    def __init__(self, parent: NodePath, card: NodePath, shaders: Shaders) -> None:
        self.node = parent.attach_new_node("impostor")
        self.solid = card.copy_to(self.node)
        self.reflection = card.copy_to(self.node)
        self.reflection.set_shader_input("mirror", 1.0)
        self.reflection.set_bin("fixed", _REFLECTIONS)
        self.shadow = card.copy_to(self.node)
        self.shadow.set_bin("fixed", _SHADOWS)
        self.radius = 0.0
        self.pos: Vec = (0.0, 0.0, 0.0)
        self.layer = 0
        self.variant = ""
        self._shaders = shaders

    def style(self, shape: Vec, colour: str, art: Texture, seed: int = 0) -> None:
        """Give this drawn disc, post or die that shape, colour and art. `seed` varies its wood grain."""
        self.radius = shape[0]
        self.node.set_shader_inputs(shape=shape, stain=(*rgb(colour), seed * 0.381 % 1), art=art)

    def move(self, placement: Placement, variant: str) -> None:
        """Move this drawn disc, post or die to a position and rotation, and select its shader `variant`.

        The "FLAT" variant, for a piece that lies level on the board, hides its own shadow.
        """
        self.pos = placement.pos
        self.node.set_pos_quat(placement.pos, LQuaternion(*placement.quat))
        if variant != self.variant:
            self.variant = variant
            self.node.set_shader(self._shaders.get("solid", variant))
            if variant == "FLAT":
                self.shadow.stash()
            else:
                self.shadow.unstash()
                self.shadow.set_shader(self._shaders.get("shadow", variant))


class Impostors:
    """An `Impostors` holds what is drawn over the backdrop in every frame: discs, posts, dice and guides."""

    def __init__(self, moving: NodePath, still: NodePath, shaders: Shaders, board: Board) -> None:
        self._root, self.board = new_overlay(moving), board
        # A post's foot is sunk in the surface, which hides its rounded end.
        self._post_shape = (board.post_radius, board.post_height / 2 + 2, board.post_radius - 1)
        self._look, self._faces = Look(), dict[tuple[int, Livery, float], Texture]()
        self._art: ThemeArt | None = None
        self._extra_posts: list[Impostor] = []
        self._shaders = shaders
        self._card = NodePath(square_mesh())
        self._discs: dict[int, Impostor] = {}
        self._dice: list[Impostor] = []
        self._halos: dict[int, NodePath] = {}
        self._reflections = True
        self._mesher = GuideMesher()
        self._guides = self._root.attach_new_node("guides")
        self._guides.set_bin("fixed", _GUIDES)
        self._guides.set_shader(shaders.get("guide"))
        self._guides.set_two_sided(True)
        backdrop = new_overlay(still)
        self._no_art = paint((), 1, None)
        self._posts = self._make_posts(backdrop)
        self._shadows, post_shadows = (root.attach_new_node("shadows") for root in (self._root, backdrop))
        for shadows in (self._shadows, post_shadows):
            shadows.set_bin("fixed", _SHADOWS)
            shadows.set_shader(shaders.get("footprint"))
        post_shadows.attach_new_node(_flat_shadows_mesh(self._posts))

    def _make_posts(self, backdrop: NodePath) -> list[Impostor]:
        """Make the posts' impostors, with their reflections under `backdrop`, and return them.

        Only a post itself can hide a disc. Its reflection never changes, so it is drawn with the backdrop.
        """
        posts = [self._new_post(POST_COLOUR) for _ in self.board.posts]
        for post, (x, y) in zip(posts, self.board.posts, strict=True):
            self._move_post(post, (x, y, 0.0))
            foot = backdrop.attach_new_node("post")
            foot.set_state(post.node.get_state())
            foot.set_transform(post.node.get_transform())
            post.reflection.reparent_to(foot)
        return posts

    def _new_post(self, colour: str) -> Impostor:
        """Return the impostor of a new post, which has yet to be moved to its place."""
        post = self._new_impostor(self._post_shape, colour, self._no_art)
        post.node.set_shader_input("post", 1.0)
        return post

    def _move_post(self, post: Impostor, foot: Vec) -> None:
        """Move a post's foot to that point, which may be above the surface or sunk in it."""
        x, y, z = foot
        centre = (x, y, z + self.board.post_height - self._post_shape[1])
        post.move(Placement(centre), "PLAIN" if z > 0 else "FLAT")

    def place_extra_posts(self, feet: Sequence[Vec]) -> None:
        """Draw one post with its foot at each of these points, beside the board's own."""
        while len(self._extra_posts) > len(feet):
            self._extra_posts.pop().node.remove_node()
        self._extra_posts += [self._new_post(self._look.post_colour) for _ in feet[len(self._extra_posts) :]]
        for post, foot in zip(self._extra_posts, feet, strict=True):
            self._move_post(post, foot)

    def make_discs(self, look: Look, discs: Sequence[Disc], art: ThemeArt | None) -> None:
        """Replace the impostors of all discs with new ones, painted as `look` and any theme's `art` say."""
        self.highlight({})
        self.place_extra_posts(())  # they have the last look's colour
        for impostor in self._discs.values():
            impostor.node.remove_node()
        self._look, self._art, self._faces = look, art, {}
        self._discs = {disc.id: Impostor(self._root, self._card, self._shaders) for disc in discs}
        for disc in discs:
            self.restyle(disc)
        self.show_reflections(self._reflections)

    def restyle(self, disc: Disc) -> None:
        """Give the impostor of a disc that disc's size, colour and face."""
        board, livery = self.board, self._look.livery(disc.side, disc.owner)
        if (kind := (disc.side, livery, disc.mass)) not in self._faces:
            face = self._art.face(*kind) if self._art else None
            face = self._faces[kind] = face or paint(disc_face(livery, disc.mass), FACE_PIXELS, livery.colour)
            # Blending two levels costs much in software, and shows little.
            face.set_minfilter(SamplerState.FT_linear_mipmap_nearest)
        shape = (disc.radius_on(board), board.disc_height / 2, board.disc_edge)
        self._discs[disc.id].style(shape, livery.colour, self._faces[kind], disc.id)

    def make_dice(self, dice: Sequence[tuple[str, Texture]]) -> Sequence[Impostor]:
        """Replace the impostors of all dice, and return the new ones. Each die is a colour and its faces."""
        for die in self._dice:
            die.node.remove_node()
        self._dice = [self._new_impostor(_DIE_SHAPE, colour, faces) for colour, faces in dice]
        for die in self._dice:
            die.reflection.hide()
        return self._dice

    def place(self, disc_id: int, placement: Placement) -> None:
        """Move and rotate a drawn disc. One that lies level inside the outer line gets cheaper shaders."""
        (x, y, z), (_, tip, roll, _) = placement.pos, placement.quat
        disc = self._discs[disc_id]
        flat = (
            abs(z - self.board.disc_height / 2) < 0.3
            and abs(tip) + abs(roll) < 0.01
            and math.hypot(x, y) + disc.radius < self.board.outer_line + self.board.disc_radius
        )
        disc.move(placement, "FLAT" if flat else "PLAIN")

    def update(self, eye: Vec) -> None:
        """Rebuild the shadows of the pieces that stand level, and sort all to be drawn back to front.

        `eye` is the camera's position.
        """
        self._shadows.node().remove_all_children()
        movable = [*self._extra_posts, *self._discs.values()]
        # A post that has sunk by half casts no shadow to speak of.
        level = [piece for piece in movable if piece.variant == "FLAT" and piece.pos[2] > 0]
        self._shadows.attach_new_node(_flat_shadows_mesh(level))
        impostors = [*self._posts, *movable, *self._dice]
        order = far_to_near([(impostor.pos, impostor.radius) for impostor in impostors], eye, self.board)
        for layer, index in enumerate(order, _SOLIDS):
            if impostors[index].layer != layer:
                impostors[index].layer = layer
                impostors[index].solid.set_bin("fixed", layer)

    def highlight(self, colours: Mapping[int, str]) -> None:
        """Give each disc in `colours`, by id, a halo of its colour, and remove all other halos."""
        for disc_id, halo in self._halos.items():
            halo.remove_node()
            self._discs[disc_id].solid.clear_shader_input("glow")
        self._halos = {}
        for disc_id, colour in colours.items():
            halo = self._halos[disc_id] = self._card.copy_to(self._discs[disc_id].node)
            halo.set_bin("fixed", _HALOS)
            halo.set_shader(self._shaders.get("halo"))
            for node in (halo, self._discs[disc_id].solid):
                node.set_shader_input("glow", (*rgb(colour), 1.0))

    def draw_guides(self, guides: Sequence[Guide]) -> None:
        """Replace the lines and shapes, such as aiming arrows, that are drawn on the playing surface."""
        self._guides.node().remove_all_children()
        if guides:
            self._guides.attach_new_node(self._mesher.mesh(guides))

    def show_reflections(self, shown: bool) -> None:
        """Show or hide the discs' reflections in the lacquer."""
        self._reflections = shown
        for disc in self._discs.values():
            if shown:
                disc.reflection.show()
            else:
                disc.reflection.hide()

    def _new_impostor(self, shape: Vec, colour: str, art: Texture) -> Impostor:
        """Return a new impostor of that shape, colour and art."""
        impostor = Impostor(self._root, self._card, self._shaders)
        impostor.style(shape, colour, art)
        return impostor


def _flat_shadows_mesh(impostors: Sequence[Impostor]) -> GeomNode:
    """Return one mesh of the shadows of these drawn pieces, all of which are level on the playing surface.

    One mesh is much quicker to draw than many.
    """
    vertices: list[float] = []
    for impostor in impostors:
        for corner in ((-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)):
            vertices += (*corner, *impostor.pos, impostor.radius)
    corners = [4 * k + corner for k in range(len(impostors)) for corner in (0, 1, 2, 0, 2, 3)]
    return mesh("footprints", vertex_format(outline=4), vertices, corners)


def new_overlay(parent: NodePath) -> NodePath:
    """Return a new child of `parent` whose contents are blended over what is drawn, with no depth test.

    The contents' colours must be multiplied by their alpha already.
    """
    root = parent.attach_new_node("impostors")
    # The shaders move the vertices, so Panda3D cannot tell what is out of sight.
    root.node().set_bounds(OmniBoundingVolume())
    root.node().set_final(True)
    keep: Final = ColorBlendAttrib.O_one_minus_incoming_alpha
    root.set_attrib(ColorBlendAttrib.make(ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, keep))
    root.set_depth_test(False)
    root.set_depth_write(False)
    root.set_shader_inputs(glow=(0, 0, 0, 0), mirror=0.0, post=0.0)
    return root
