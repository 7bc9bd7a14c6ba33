"""This module gives a board's physics from the name of a speed, or from shots that its owner measured."""

import math
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of
from crokinole.files.toml import TomlTable, error_context, refuse_unknown_keys
from crokinole.messages import msg, or_list
from crokinole.motion import Physics
from crokinole.physics.constants import GRAVITY

SPEEDS: Final = {"dry": 0.16, "waxed": 0.12, "fast": 0.08}  # the friction of each


class _NamedSpeed(msgspec.Struct):
    """A `_NamedSpeed` declares the `speed` key, so that it is checked like any option."""

    speed: Literal["dry", "waxed", "fast"]


def speed_name(physics: Physics) -> str:
    """Return the name of the board speed, such as "waxed", whose friction is nearest to that of `physics`."""
    return min(SPEEDS, key=lambda name: abs(SPEEDS[name] - physics.friction))


def friction_of(speed: object) -> float:
    """Return the friction of a named board speed, such as "waxed". Raise BadInput for any other value."""
    return SPEEDS[fields_of(_NamedSpeed)["speed"].check(speed)]


def physics_from(table: TomlTable, base: Physics) -> Physics:
    """Return `base` with the values in a `[physics]` table, which may give `speed` in place of `friction`."""
    fields, table = fields_of(Physics, asdict(base)), dict(table)
    refuse_unknown_keys(table, (*fields, "speed"))
    if "speed" in table:
        if "friction" in table:
            raise BadInput(msg("speed is a name for a friction, so give only one of the two"))
        table["friction"] = friction_of(table.pop("speed"))
    return Physics(**check_table(fields, table))


_Distance = Annotated[float, Meta(ge=5, le=800)]
_Seconds = Annotated[float, Meta(ge=0.01, le=5)]


class Measured(msgspec.Struct, frozen=True):
    """A `Measured` has the figures of three shots filmed beside a ruler. Only the slide is needed."""

    slide_mm: (
        Annotated[
            _Distance,
            Meta(title="It slid (mm)", description="From a mark that it passed to where it stopped."),
        ]
        | None
    ) = None
    slide_seconds: (
        Annotated[_Seconds, Meta(title="That took (seconds)", description="From that mark until it stopped.")]
        | None
    ) = None
    disc_run_mm: (
        Annotated[
            _Distance, Meta(title="It came (mm)", description="From a mark until it touched the other disc.")
        ]
        | None
    ) = None
    disc_run_seconds: (
        Annotated[_Seconds, Meta(title="That took (seconds)", description="From that mark to the touch.")]
        | None
    ) = None
    disc_sent_mm: (
        Annotated[_Distance, Meta(title="The other slid (mm)", description="How far the struck disc went.")]
        | None
    ) = None
    post_run_mm: (
        Annotated[_Distance, Meta(title="It came (mm)", description="From a mark until it touched the post.")]
        | None
    ) = None
    post_run_seconds: (
        Annotated[_Seconds, Meta(title="That took (seconds)", description="From that mark to the touch.")]
        | None
    ) = None
    post_sent_mm: (
        Annotated[_Distance, Meta(title="It came back (mm)", description="How far it slid from the post.")]
        | None
    ) = None


def measured_physics(table: TomlTable, base: Physics) -> Physics:
    """Return `base` with friction and restitution worked out from test shots measured on a real board.

    Friction brakes a sliding disc evenly, so a distance and a time give its speed at every point.
    """
    measured, physics = check_table(fields_of(Measured), table), asdict(base)
    slide = _figures_of_shot(measured, "slide", is_needed=True)
    distance, seconds = slide.values()
    deceleration = 2 * distance / seconds**2
    physics["friction"] = _check_derived("friction", deceleration / GRAVITY, slide)
    for struck in ("disc", "post"):
        if figures := _figures_of_shot(measured, struck, is_needed=False):
            distance, seconds, distance_after = figures.values()
            speed_before = max(distance / seconds - deceleration * seconds / 2, 1e-9)
            speed_ratio = math.sqrt(2 * deceleration * distance_after) / speed_before
            # A struck disc leaves with (1 + e) / 2 of the speed, and one off a post with e.
            restitution = 2 * speed_ratio - 1 if struck == "disc" else speed_ratio
            key = f"{struck}_restitution"
            physics[key] = _check_derived(key, restitution, figures)
    return Physics(**physics)


def _figures_of_shot(measured: TomlTable, shot: str, is_needed: bool) -> dict[str, float]:
    """Return the distances and time that a [measured] table gives for one test shot, or {} if it has none.

    Raise BadInput if only some are given, or if none is and the shot `is_needed`.
    """
    figures = {key: value for key, value in measured.items() if key.startswith(shot)}
    missing = [key for key, value in figures.items() if value is None]
    if missing and (is_needed or len(missing) < len(figures)):
        raise BadInput(msg("{key} is missing", key=missing[0]))
    return {} if missing else figures


def _check_derived(key: str, value: float, figures: dict[str, float]) -> float:
    """Return `value`, worked out from measured shots for the `Physics` field `key`, rounded to 3 places.

    If it is out of range, raise BadInput that names the measurements in `figures`.
    """
    with error_context(msg("{keys} cannot be right", keys=or_list(figures))):
        return float(fields_of(Physics)[key].check(round(value, 3)))
