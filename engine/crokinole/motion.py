"""This module defines what the physics is given for a shot, and what it returns."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from crokinole.discs import Disc


class Physics(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `Physics` says how the board plays. It is the `[physics]` table of a preset or a setup.

    `friction` is the surface's coefficient. `disc_restitution` and `post_restitution` are the shares of the
    closing speed that a rebound keeps.
    """

    friction: Annotated[
        float,
        Meta(
            title="Board's grip",
            ge=0.05,
            le=0.4,
            extra={
                "values": (0.05, 0.08, 0.12, 0.16, 0.25, 0.4),
                "labels": ("icy", "fast", "waxed", "dry", "dusty", "sticky"),
            },
            description="The board's grip: the less it has, the further a disc slides.",
        ),
    ] = 0.12
    disc_restitution: Annotated[
        float,
        Meta(
            title="Bounce off discs",
            ge=0.1,
            le=0.95,
            extra={
                "values": (0.1, 0.4, 0.65, 0.8, 0.95),
                "labels": ("dead", "dull", "soft", "usual", "lively"),
            },
            description="How lively discs are against each other.",
        ),
    ] = 0.80
    post_restitution: Annotated[
        float,
        Meta(
            title="Bounce off posts",
            ge=0.1,
            le=0.95,
            extra={
                "values": (0.1, 0.3, 0.5, 0.65, 0.85),
                "labels": ("dead", "dull", "soft", "usual", "lively"),
            },
            description="How lively the posts are.",
        ),
    ] = 0.65


class Launch(msgspec.Struct, frozen=True):
    """A `Launch` says how the disc whose id is `disc` leaves the finger, flat on the surface.

    `x` and `y` are in mm, `vx` and `vy` in mm/s, and `spin` in rad/s, anticlockwise from above.
    """

    disc: int
    x: float
    y: float
    vx: float
    vy: float
    spin: float = 0.0


class Contact(msgspec.Struct, frozen=True):
    """A `Contact` says that disc `a` strikes `b`, which is a disc's id, "post" or "rail".

    The two meet `t` seconds into the shot, closing at `speed` m/s. If `b` is "post", then `post` is its
    index in `State.all_posts`. It is None otherwise, and in a game that was saved without it.
    """

    t: float
    a: int
    b: int | Literal["post", "rail"]
    speed: float = 0.0
    post: int | None = None


class Knock(msgspec.Struct, frozen=True):
    """A `Knock` says that a `disc` lands `on` the wood `t` seconds into the shot, at `speed` m/s.

    Playback makes a sound for it, and no rule uses it.
    """

    t: float
    disc: int
    on: Literal["surface", "hole", "gutter"]
    speed: float


# One moment of a disc's track: the time, then the centre x, y, z (mm) and the rotation w, x, y, z.
Frame = tuple[float, float, float, float, float, float, float, float]


class Motion(msgspec.Struct, frozen=True):
    """A `Motion` is the result of a whole shot, from the finger to rest, which took `seconds`.

    `rest` is every disc as physics left it, in the order given. `contacts` are in order of time, and a
    lasting contact is listed once. `left_at` is when each dead disc left the surface, and `nearest` is each
    moved disc's least distance from the centre while it was alive. Both are keyed by disc id.

    Only a traced shot has `knocks`, and `tracks`: frames of each moved disc, close enough to join with
    straight lines.
    """

    rest: tuple[Disc, ...]
    seconds: float
    contacts: tuple[Contact, ...] = ()
    left_at: dict[int, float] = {}
    nearest: dict[int, float] = {}
    tracks: dict[int, tuple[Frame, ...]] = {}
    knocks: tuple[Knock, ...] = ()


# A function that plays a shot. It takes the discs, the launch, the physics and whether to trace.
Simulator = Callable[[Sequence[Disc], Launch, Physics, bool], Motion]
