"""Classic crokinole: the higher side scores the difference, and the first to the target wins."""

from typing import Annotated, Literal

from msgspec import Meta

from crokinole import BadInput, HouseRules, State, Variant, hookimpl


class Classic(HouseRules, frozen=True, kw_only=True):
    target: Annotated[
        int,
        Meta(title="Play to", ge=1, le=1000, description="The score that wins, checked after each round."),
    ]
    scoring: Annotated[
        Literal["difference", "total"],
        Meta(
            title="A round scores",
            extra={"labels": ("the difference", "all that you count")},
            description="The higher side scores the difference, or each side adds its whole tally.",
        ),
    ] = "difference"

    def __post_init__(self) -> None:
        if max(self.head_start, default=0) >= self.target:
            raise BadInput(f"head_start must be below target ({self.target}), not {max(self.head_start)}")

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        cancelled = min(tally) if self.teams and self.scoring == "difference" else 0
        return tuple(count - cancelled for count in tally)

    def is_over(self, state: State) -> bool:
        return max(state.score) >= self.target and state.leader is not None

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        whole = {} if self.teams else {"scoring": "with teams off, each adds their whole tally"}
        return HouseRules.overridden_options(self, seats) | whole

    @hookimpl
    def explain_rules(self) -> str:
        if self.teams and self.scoring == "difference":
            scoring = "The higher side scores the difference: 55 against 25 gives 30 and 0."
        else:
            scoring = "Each side adds its whole count to its score."
        return (
            "When every disc has been shot, each side counts its bowl and its discs on the board. "
            f"{scoring} The first to {self.target} wins. Leaders who are level at or past that play on.\n\n"
            f"{self.explain_turns()}"
        )

    @hookimpl
    def describe(self, state: State) -> list[str]:
        number = len(state.rounds) if self.is_over(state) else state.round
        return [f"Round {number} · first to {self.target}"]


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, Classic)]
