"""A board's measurements, in millimetres from the centre of its surface (x east, y north), and its woods."""

import math
from functools import cached_property
from importlib.resources import files
from typing import Annotated, Final, Literal

import msgspec
import tomli
from msgspec import Meta
from msgspec.structs import replace

Point = tuple[float, float]
"""(x, y) in millimetres from the centre of the board, with x east and y north."""

Wood = Literal["maple", "birch", "oak", "cherry", "mahogany", "walnut"]

LIP_ROUNDING: Final = 0.3
_LOOKS: Final = ("title", "surface_wood", "rail_wood", "disc_colours")


def _mm(title: str, least: float, most: float, about: str) -> Meta:
    return Meta(title=title, ge=least, le=most, description=f"{about}, in mm.")


class Board(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True, cache_hash=True):
    """A board and its discs, as `state.board` has them.

    The radii are `surface_radius`, `hole_radius`, `post_radius` and `disc_radius`, and to the middle of each
    line `fifteen_line`, `ten_line` and `outer_line`. The other sizes are `gutter_width`, `gutter_depth`,
    `rail_height`, `line_width`, `hole_depth`, `post_height`, `disc_height` and `disc_edge`. It has
    `post_count` posts, and a `rail` that is "round" or an "octagon". `title`, `surface_wood`, `rail_wood` and
    `disc_colours` change only how it looks.
    """

    surface_radius: Annotated[float, _mm("Surface radius", 150, 400, "From the centre to the surface's edge")]
    gutter_width: Annotated[float, _mm("Gutter width", 25, 90, "From the edge to the rail, where narrowest")]
    gutter_depth: Annotated[float, _mm("Gutter depth", 6, 20, "How far the gutter is below the surface")]
    rail_height: Annotated[float, _mm("Rail height", 8, 30, "How far the rail's top is above the surface")]
    fifteen_line: Annotated[float, _mm("15 line radius", 45, 200, "From the centre to the 15 line")]
    ten_line: Annotated[float, _mm("10 line radius", 80, 320, "From the centre to the 10 line")]
    outer_line: Annotated[float, _mm("Outer line radius", 130, 390, "From the centre to the outer line")]
    line_width: Annotated[float, _mm("Line width", 0.5, 4, "How wide the lines are")]
    hole_radius: Annotated[float, _mm("Hole radius", 10, 30, "Half the width of the hole")]
    hole_depth: Annotated[float, _mm("Hole depth", 4, 12, "How deep the hole is")]
    post_count: Annotated[Literal[0, 4, 8], Meta(title="Posts", description="How many stand on the 15 line.")]
    post_radius: Annotated[float, _mm("Post radius", 2, 8, "Half the width of a post")]
    post_height: Annotated[float, _mm("Post height", 12, 30, "How tall a post is")]
    disc_radius: Annotated[float, _mm("Disc radius", 9, 20, "Half the width of a disc")]
    disc_height: Annotated[float, _mm("Disc height", 6, 13, "How thick a disc is")]
    disc_edge: Annotated[float, _mm("Disc's rounding", 1, 4, "The radius of a disc's rounded edge")]
    rail: Annotated[Literal["round", "octagon"], Meta(description="The shape of the rail.")] = "round"
    surface_wood: Annotated[Wood, Meta(description="The wood of the playing surface.")] = "maple"
    rail_wood: Annotated[Wood, Meta(description="The wood of the rail and the gutter.")] = "walnut"
    disc_colours: Annotated[
        tuple[Annotated[str, Meta(max_length=20)], ...],
        Meta(
            title="Disc colours",
            max_length=4,
            description='A colour\'s name or "#rrggbb" for each side, where a game has none.',
        ),
    ] = ()
    title: Annotated[str, Meta(max_length=60, description="What the board is called.")] = ""

    @property
    def rail_radius(self) -> float:
        """The radius of the rail's inner face; of an octagon, to the middle of a side."""
        return self.surface_radius + self.gutter_width

    @cached_property
    def posts(self) -> tuple[Point, ...]:
        """The centres of the posts, anticlockwise from just north of east."""
        angles = (math.tau * (k + 0.5) / self.post_count for k in range(self.post_count))
        return tuple((self.fifteen_line * math.cos(it), self.fifteen_line * math.sin(it)) for it in angles)

    @cached_property
    def heaviest_hanger(self) -> float:
        """A disc laid flat this far from the centre still stays up, with a millimetre to spare."""
        # Nearer than this, the wood under its base no longer surrounds its centre.
        tips = math.sqrt((self.hole_radius + LIP_ROUNDING) ** 2 - (self.disc_radius - self.disc_edge) ** 2)
        # Friction on a sliding disc moves its weight forward by most of a millimetre.
        return round(tips + 0.8, 1) + 1

    @cached_property
    def max_depth(self) -> float:
        """The most `depth` that a shot may have either way: its disc touches the line, and is on the wood."""
        room = min(self.disc_radius + self.line_width / 2, self.surface_radius - self.outer_line - 1)
        return float(math.floor(room))

    def rail_stretch(self, x: float, y: float) -> float:
        """How many times farther off the rail is in this direction than where it is nearest."""
        if self.rail == "round":
            return 1.0
        return 1 / math.cos(math.remainder(math.atan2(y, x), math.pi / 4))

    def plays_like(self, other: "Board") -> bool:
        """Whether the two differ in nothing but their looks."""
        return replace(self, **{name: getattr(other, name) for name in _LOOKS}) == other


BOARD: Final = msgspec.convert(
    tomli.loads(files("crokinole_models").joinpath("board.toml").read_text("utf-8")), Board
)
"""The standard board. A game's own is `state.board`."""

POSTS: Final = BOARD.posts
"""The centres of the standard board's posts."""

HEAVIEST_HANGER: Final = BOARD.heaviest_hanger
"""The standard board's `heaviest_hanger`: 14."""
