"""Classic crokinole: the higher side scores the difference, and the first to the target wins."""

from typing import Annotated

from msgspec import Meta

from crokinole import RoundPlay, State, Variant, hookimpl


class Classic(RoundPlay, frozen=True, kw_only=True):
    target: Annotated[
        int,
        Meta(title="Play to", ge=1, le=1000, description="The score that wins, checked after each round."),
    ]

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        cancelled = min(tally) if self.teams else 0
        return tuple(count - cancelled for count in tally)

    def is_over(self, state: State) -> bool:
        return max(state.score) >= self.target and state.leader is not None

    @hookimpl
    def describe(self, state: State) -> list[str]:
        number = len(state.rounds) if self.is_over(state) else state.round
        return [f"Round {number} · first to {self.target}"]


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, Classic)]
