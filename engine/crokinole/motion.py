"""What physics is given for a shot, and what it hands back."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from crokinole.discs import Disc


class Physics(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How the board plays: the `[physics]` table of a preset or a setup."""

    friction: Annotated[
        float, Meta(ge=0.05, le=0.4, description="The board's grip: low is fast and waxed, high is slow.")
    ] = 0.12
    disc_restitution: Annotated[
        float, Meta(ge=0.1, le=0.95, description="How lively discs are against each other.")
    ] = 0.80
    post_restitution: Annotated[float, Meta(ge=0.1, le=0.95, description="How lively the posts are.")] = 0.65


class Launch(msgspec.Struct, frozen=True):
    """A disc as it leaves the finger, flat on the surface: mm, mm/s and rad/s (+ anticlockwise)."""

    disc: int
    x: float
    y: float
    vx: float
    vy: float
    spin: float = 0.0


class Contact(msgspec.Struct, frozen=True):
    """Disc `a` meets `b`, `t` seconds into the shot, closing at `speed` m/s."""

    t: float
    a: int
    b: int | Literal["post", "rail"]
    speed: float = 0.0


class Knock(msgspec.Struct, frozen=True):
    """A disc lands on or strikes the wood at `speed` m/s. No rule depends on it; it makes a sound."""

    t: float
    disc: int
    on: Literal["surface", "hole", "gutter"]
    speed: float


# t, then the centre x, y, z (mm) and the rotation w, x, y, z.
Frame = tuple[float, float, float, float, float, float, float, float]


class Motion(msgspec.Struct, frozen=True):
    """A whole shot, from the finger to rest."""

    rest: tuple[Disc, ...]  # every disc, in the order given, as physics left it
    seconds: float
    contacts: tuple[Contact, ...] = ()  # in order, a lasting one once
    left_at: dict[int, float] = {}  # when each dead disc left the surface
    nearest: dict[int, float] = {}  # each moved disc's least distance from the centre while alive
    # Only when traced: frames of each moved disc, close enough to join with straight lines.
    tracks: dict[int, tuple[Frame, ...]] = {}
    knocks: tuple[Knock, ...] = ()


# discs, launch, physics, whether to trace
Simulator = Callable[[Sequence[Disc], Launch, Physics, bool], Motion]
