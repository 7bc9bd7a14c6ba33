"""This plugin is the one-cheek rule: the player stays seated, so some angles are hard or out of reach."""

from typing import Annotated

from msgspec import Meta

from crokinole import BadInput, Eye, Limit, Messages, Options, Point, Variant, aim_at, hookimpl, seat_point

words = Messages(__name__)

_OUT_OF_REACH = words.msg(
    "Out of reach: you would have to leave your chair. Aim inside the fan, or move the disc."
)


class OneCheek(Options, frozen=True, kw_only=True):
    """`OneCheek` has the options and the hooks that keep a player in their chair."""

    lean_mm: Annotated[
        float,
        Meta(
            title="How far you lean",
            ge=0,
            le=600,
            extra={"unit": "mm"},
            description="How far you can lean to either side, in mm.",
        ),
    ]
    chair_mm: Annotated[
        float,
        Meta(
            title="How far back you sit",
            ge=400,
            le=1200,
            extra={"unit": "mm"},
            description="How far your shoulder is from the board's centre, in mm.",
        ),
    ]
    easy_deg: Annotated[
        float,
        Meta(
            title="Easy angle",
            ge=0,
            le=90,
            extra={"unit": "deg"},
            description="How many degrees off your arm's natural line a shot stays easy.",
        ),
    ]
    limit_deg: Annotated[
        float,
        Meta(
            title="Widest angle",
            ge=0,
            le=90,
            extra={"unit": "deg"},
            description="How many degrees off that line a shot is out of reach.",
        ),
    ]
    wobble_deg: Annotated[
        float,
        Meta(
            title="Wobble at full stretch",
            ge=0,
            le=10,
            extra={"unit": "deg"},
            description="The aim's error at the limit of reach, in degrees.",
        ),
    ]

    def __post_init__(self) -> None:
        if self.easy_deg > self.limit_deg:
            raise BadInput(
                words.msg(
                    "{key} must be at most {other_key} ({most:g}), not {value:g}",
                    key="easy_deg",
                    other_key="limit_deg",
                    most=self.limit_deg,
                    value=self.easy_deg,
                )
            )

    @hookimpl
    def limit_shot(self, seat: str, start: Point) -> Limit:
        """Return the angles that a seated player can reach from `start`, and which of them are easy."""
        shoulders = [seat_point(seat, side * self.lean_mm, -self.chair_mm) for side in (-1, 1)]
        # The arm's natural line runs from the shoulder through the disc and on.
        low, high = sorted(aim_at(start, (2 * start[0] - x, 2 * start[1] - y)) for x, y in shoulders)
        return Limit(
            allowed=(low - self.limit_deg, high + self.limit_deg),
            easy=(low - self.easy_deg, high + self.easy_deg),
            wobble=self.wobble_deg,
            eye=Eye(self.lean_mm, self.chair_mm),
            reason=_OUT_OF_REACH,
        )


@hookimpl
def crokinole_variants() -> list[Variant]:
    """Return a list of one variant: the one-cheek modifier, as its variant.toml describes it."""
    return [Variant.from_package(__name__, OneCheek)]
