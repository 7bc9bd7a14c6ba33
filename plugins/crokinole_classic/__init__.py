"""This plugin is classic crokinole: the higher side scores the difference, up to a winning target."""

from typing import Annotated, Literal

from msgspec import Meta

from crokinole import BadInput, HouseRules, Messages, State, Variant, hookimpl, join_text
from crokinole_classic.results import PossibleResults

words = Messages(__name__)


class Classic(HouseRules, frozen=True, kw_only=True):
    """`Classic` has the options and the rules of the classic game."""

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
        if not any(self.ring_values):
            raise BadInput(words.msg("{key} needs a number above 0, or nobody can win", key="ring_values"))
        if max(self.head_start, default=0) >= self.target:
            raise BadInput(
                words.msg(
                    "{key} must be below {other_key} ({target}), not {value}",
                    key="head_start",
                    other_key="target",
                    target=self.target,
                    value=max(self.head_start),
                )
            )

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        """Return each side's points for a round: its tally, less the lower tally if scoring by difference."""
        cancelled = min(tally) if self.teams and self.scoring == "difference" else 0
        return tuple(count - cancelled for count in tally)

    def is_over(self, state: State) -> bool:
        """Return whether one side has reached the target and leads alone."""
        return max(state.score) >= self.target and state.leader is not None

    @hookimpl
    def query_score(
        self, state: State, score: tuple[int, ...], twenties: tuple[int, ...], cut_short: bool
    ) -> str:
        """Return why these rules cannot give this score or these 20s, or "" if they can."""
        possible = PossibleResults(
            start=state.score,
            discs=tuple(len(state.discs_at("hand", side)) for side in range(state.sides)),
            ring_values=state.rules.ring_values,
            target=self.target,
            adds_whole_tally=self.scoring == "total",
            cut_short=cut_short,
        )
        return join_text(" ", [possible.query_points(score), possible.query_twenties(score, twenties)])

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        """Return the options that have no effect with these seats, each with the reason."""
        reasons = HouseRules.overridden_options(self, seats)
        if not self.teams:
            reasons["scoring"] = words.msg("with {key} off, each adds their whole tally", key="teams")
        return reasons

    @hookimpl
    def explain_rules(self) -> str:
        """Return the paragraphs on scoring, winning and taking turns, for the Rules page."""
        if self.teams and self.scoring == "difference":
            scoring = words.msg("The higher side scores the difference: 55 against 25 gives 30 and 0.")
        else:
            scoring = words.msg("Each side adds its whole count to its score.")
        counting = words.msg(
            "When every disc has been shot, each side counts its bowl and its discs on the board."
        )
        ending = words.msg(
            "The first to {target} wins. Leaders who are level at or past that play on.", target=self.target
        )
        return join_text("\n\n", [join_text(" ", [counting, scoring, ending]), self.explain_turns()])

    @hookimpl
    def describe(self, state: State) -> list[str]:
        """Return the banner's line, which gives the round and the target."""
        number = len(state.rounds) if self.is_over(state) else state.round
        return [words.msg("Round {round} · first to {target}", round=number, target=self.target)]


@hookimpl
def crokinole_variants() -> list[Variant]:
    """Return a list of one variant: the classic game, as its variant.toml describes it."""
    return [Variant.from_package(__name__, Classic)]
