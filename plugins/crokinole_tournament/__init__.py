"""Tournament crokinole: 2 points for a round won, and 1 for a tie."""

from typing import Annotated, Literal

from msgspec import Meta

from crokinole import (
    BadInput,
    Card,
    HouseRules,
    Moment,
    Outcome,
    Referee,
    ShotOutcome,
    State,
    Step,
    Variant,
    hookimpl,
)
from crokinole_tournament import shoot_out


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
    wimbledon: Annotated[
        bool,
        Meta(
            title="Wimbledon rule",
            description="From level at one short of the target, play rounds in pairs until a side leads.",
        ),
    ] = False
    tie_break: Annotated[
        Literal["none", "shoot-out", "extra-rounds"],
        Meta(
            title="If the game ends level",
            extra={"labels": ("a draw", "a shoot-out", "extra rounds")},
            description="A draw, 12 open shots a side, or more rounds until a side leads.",
        ),
    ] = "none"

    def __post_init__(self) -> None:
        if not self.rounds and max(self.head_start, default=0) >= self.target:
            raise BadInput(f"head_start must be below target ({self.target}), not {max(self.head_start)}")

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        best = max(tally)
        earned = 2 if tally.count(best) == 1 else 1
        return tuple(earned if count == best else 0 for count in tally)

    def is_over(self, state: State) -> bool:
        if self.rounds:
            settled = state.leader is not None or self.tie_break != "extra-rounds"
            return len(state.rounds) >= self.rounds and settled
        if (extra := self._rounds_in_pairs(state)) is not None:
            return extra % 2 == 0 and state.leader is not None
        return max(state.score) >= self.target and state.leader is not None

    def _rounds_in_pairs(self, state: State) -> int | None:
        """How many have been played under the Wimbledon rule, if it has begun."""
        score = state.score
        found = None
        for played, done in enumerate((None, *reversed(state.rounds)) if self.wimbledon else ()):
            score = tuple(now - gain for now, gain in zip(score, done.points, strict=True)) if done else score
            if max(score) >= self.target - 1 and score.count(max(score)) > 1:
                found = played
        return found

    def _shooting_out(self, state: State) -> State | None:
        """The state within the shoot-out, if the game has come to one."""
        if shoot_out.is_on(state):
            return state
        level = self.tie_break == "shoot-out" and state.leader is None
        return shoot_out.begin(state) if level and self.rounds and self.is_over(state) else None

    @hookimpl
    def next_step(self, state: State) -> Step:
        within = self._shooting_out(state)
        return shoot_out.next_step(within) if within else HouseRules.next_step(self, state)

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        if isinstance(outcome, ShotOutcome) and (within := self._shooting_out(state)):
            return shoot_out.after_shot(within, outcome, referee)
        after = HouseRules.apply_outcome(self, state, outcome, referee)
        return self._shooting_out(after) or after

    @hookimpl
    def break_tie(self, state: State) -> State | None:
        if self.tie_break == "shoot-out":
            return state if shoot_out.is_on(state) else shoot_out.begin(state)
        return state if self.tie_break == "extra-rounds" else None

    @hookimpl
    def narrate(self, state: State, outcome: Outcome) -> list[Moment]:
        if isinstance(outcome, ShotOutcome) and self._shooting_out(state):
            return shoot_out.moments(outcome)
        return []

    @hookimpl
    def weigh_position(self, state: State, side: int) -> float | None:
        return shoot_out.weight(state, side)

    @hookimpl
    def score_cards(self, state: State) -> list[Card] | None:
        within = self._shooting_out(state)
        return shoot_out.cards(within) if within else None

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        fixed = dict.fromkeys(("target", "wimbledon"), f"rounds is set, so the game ends after {self.rounds}")
        fixed = fixed if self.rounds else {"tie_break": "rounds is not set, so no game ends level"}
        return HouseRules.overridden_options(self, seats) | fixed

    @hookimpl
    def explain_rules(self) -> str:
        earning = (
            "The higher count earns 2 points, and a tie 1 each."
            if self.teams
            else "The highest count earns 2 points. Players who share it earn 1 each."
        )
        if self.rounds:
            length = f"A game is {self.rounds} rounds" if self.rounds > 1 else "A game is one round"
            ending = f"{length}, and the most points win."
        elif self.wimbledon:
            ending = (
                f"The first to {self.target} wins. But once the leaders are level at {self.target - 1} or "
                "more, rounds are played in pairs, until one side leads after a pair."
            )
        else:
            ending = f"The first to {self.target} wins. Leaders who are level at or past that play on."
        if_level = "If it ends level" if self.rounds else "If a game clock stops it while it is level"
        level = {
            "none": "If it ends level, it is a draw." if self.rounds else "",
            "shoot-out": f"{if_level}, there is a shoot-out of {shoot_out.SHOTS} open shots a side: "
            "more 20s wins, and a tie is shot again.",
            "extra-rounds": f"{if_level}, more rounds are played until one side leads.",
        }[self.tie_break]
        counting = "When every disc has been shot, each side counts its bowl and its discs on the board."
        return f"{counting} {earning}\n\n{f'{ending} {level}'.strip()}\n\n{self.explain_turns()}"

    @hookimpl
    def describe(self, state: State) -> list[str]:
        if within := self._shooting_out(state):
            return [shoot_out.describe(within)]
        if (extra := self._rounds_in_pairs(state)) is not None and not self.rounds:
            return [
                f"Round {state.round} · {('first', 'second')[extra % 2]} of a pair: lead after both to win"
            ]
        if self.rounds and len(state.rounds) >= self.rounds and not self.is_over(state):
            return [f"Round {state.round} · an extra one, since it is level"]
        goal = f"of {self.rounds}" if self.rounds else f"· first to {self.target}"
        number = len(state.rounds) if self.is_over(state) else state.round
        return [f"Round {number} {goal}"]


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, Tournament)]
