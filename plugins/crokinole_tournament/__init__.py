"""Tournament crokinole: 2 points for a round won, and 1 for a tie."""

from typing import Annotated

from msgspec import Meta

from crokinole import BadInput, HouseRules, State, Variant, hookimpl


class Tournament(HouseRules, frozen=True, kw_only=True):
    target: Annotated[
        int, Meta(title="Play to", ge=1, le=100, description="The points that win, once one side leads.")
    ]
    rounds: (
        Annotated[
            int,
            Meta(
                title="Number of rounds",
                ge=1,
                le=100,
                description="Play exactly this many rounds, and not to the target.",
            ),
        ]
        | None
    ) = None

    def __post_init__(self) -> None:
        if not self.rounds and max(self.head_start, default=0) >= self.target:
            raise BadInput(f"head_start must be below target ({self.target}), not {max(self.head_start)}")

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        best = max(tally)
        earned = 2 if tally.count(best) == 1 else 1
        return tuple(earned if count == best else 0 for count in tally)

    def is_over(self, state: State) -> bool:
        if self.rounds:
            return len(state.rounds) >= self.rounds
        return max(state.score) >= self.target and state.leader is not None

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        fixed = {"target": f"rounds is set, so the game ends after {self.rounds}"} if self.rounds else {}
        return HouseRules.overridden_options(self, seats) | fixed

    @hookimpl
    def describe(self, state: State) -> list[str]:
        goal = f"of {self.rounds}" if self.rounds else f"· first to {self.target}"
        number = len(state.rounds) if self.is_over(state) else state.round
        return [f"Round {number} {goal}"]


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, Tournament)]
