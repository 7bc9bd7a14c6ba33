"""How a board plays: its speed by name, and its physics from what an owner has measured."""

import math
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of
from crokinole.files.toml import TomlTable, error_context, only_keys
from crokinole.motion import Physics
from crokinole.physics.constants import GRAVITY

SPEEDS: Final = {"dry": 0.16, "waxed": 0.12, "fast": 0.08}  # and their friction


class _Named(msgspec.Struct):
    speed: Literal["dry", "waxed", "fast"]


def speed_name(physics: Physics) -> str:
    """The name of the speed that it is nearest to."""
    return min(SPEEDS, key=lambda name: abs(SPEEDS[name] - physics.friction))


def friction_of(speed: object) -> float:
    return SPEEDS[fields_of(_Named)["speed"].check(speed)]


def physics_from(table: TomlTable, base: Physics) -> Physics:
    """A `[physics]` table, over `base`."""
    fields, table = fields_of(Physics, asdict(base)), dict(table)
    only_keys(table, (*fields, "speed"))
    if "speed" in table:
        if "friction" in table:
            raise BadInput("speed is a name for a friction, so give only one of the two")
        table["friction"] = friction_of(table.pop("speed"))
    return Physics(**check_table(fields, table))


def _mm(title: str, about: str) -> Meta:
    return Meta(title=f"{title} (mm)", ge=5, le=800, description=about)


def _seconds(title: str, about: str) -> Meta:
    return Meta(title=f"{title} (seconds)", ge=0.01, le=5, description=about)


class Measured(msgspec.Struct, frozen=True):
    """Three shots, filmed beside a ruler. Only the first is needed."""

    slide_mm: Annotated[float, _mm("It slid", "From a mark that it passed to where it stopped.")] | None = (
        None
    )
    slide_seconds: Annotated[float, _seconds("That took", "From that mark until it stopped.")] | None = None
    disc_run_mm: Annotated[float, _mm("It came", "From a mark until it touched the other disc.")] | None = (
        None
    )
    disc_run_seconds: Annotated[float, _seconds("That took", "From that mark to the touch.")] | None = None
    disc_sent_mm: Annotated[float, _mm("The other slid", "How far the struck disc went.")] | None = None
    post_run_mm: Annotated[float, _mm("It came", "From a mark until it touched the post.")] | None = None
    post_run_seconds: Annotated[float, _seconds("That took", "From that mark to the touch.")] | None = None
    post_sent_mm: Annotated[float, _mm("It came back", "How far it slid from the post.")] | None = None


def measured_physics(table: TomlTable, base: Physics) -> Physics:
    """A `[measured]` table, over `base`. Friction brakes a sliding disc evenly, which gives every speed."""
    given, found = check_table(fields_of(Measured), table), asdict(base)

    def shot(prefix: str, needed: bool) -> list[float]:
        keys = [key for key in given if key.startswith(prefix)]
        missing = [key for key in keys if given[key] is None]
        if missing and (needed or missing != keys):
            raise BadInput(f"{missing[0]} is missing")
        return [] if missing else [given[key] for key in keys]

    def keep(key: str, value: float, source: str) -> None:
        with error_context(f"{source} cannot be right"):
            found[key] = fields_of(Physics)[key].check(round(value, 3))

    way, seconds = shot("slide", needed=True)
    braking = 2 * way / seconds**2
    keep("friction", braking / GRAVITY, "slide_mm or slide_seconds")
    for struck in ("disc", "post"):
        if numbers := shot(struck, needed=False):
            way, seconds, sent = numbers
            share = math.sqrt(2 * braking * sent) / max(way / seconds - braking * seconds / 2, 1e-9)
            # A struck disc leaves with (1 + e) / 2 of the speed, and one off a post with e.
            bounce = 2 * share - 1 if struck == "disc" else share
            keep(
                f"{struck}_restitution", bounce, f"{struck}_run_mm, {struck}_run_seconds or {struck}_sent_mm"
            )
    return Physics(**found)
