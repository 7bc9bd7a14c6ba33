"""This plugin is tournament crokinole: a round that is won earns 2 points, and a tie earns 1."""

from typing import Annotated, Literal

from msgspec import Meta

from crokinole import (
    BadInput,
    Card,
    HouseRules,
    Messages,
    Moment,
    Outcome,
    Referee,
    ShotOutcome,
    State,
    Step,
    Variant,
    hookimpl,
    join_text,
)
from crokinole_tournament import shoot_out
from crokinole_tournament.results import PossibleResults

words = Messages(__name__)


class Tournament(HouseRules, frozen=True, kw_only=True):
    """`Tournament` has the options and the rules of the tournament game, with its tie-breaks."""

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
                extra={"values": (None,), "labels": ("no limit",)},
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
        if not any(self.ring_values):
            raise BadInput(words.msg("{key} needs a number above 0, or nobody can win", key="ring_values"))
        if not self.rounds and max(self.head_start, default=0) >= self.target:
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
        """Return each side's points for a round: 2 for the highest tally, or 1 each if that is shared."""
        best = max(tally)
        earned = 2 if tally.count(best) == 1 else 1
        return tuple(earned if count == best else 0 for count in tally)

    def is_over(self, state: State) -> bool:
        """Return whether the rounds are over: the set number has been played, or a side has won."""
        if self.rounds:
            settled = state.leader is not None or self.tie_break != "extra-rounds"
            return len(state.rounds) >= self.rounds and settled
        if self.wimbledon and (extra := self._rounds_in_pairs(state)) is not None:
            return extra % 2 == 0 and state.leader is not None
        return max(state.score) >= self.target and state.leader is not None

    def _rounds_in_pairs(self, state: State) -> int | None:
        """Return how many rounds have been played in pairs to break a tie (the Wimbledon rule).

        That begins once the leaders are level at one below the target or more, and the answer is None before
        then.
        """
        # Go back from the present score, one round at a time, to the first time that the rule applied.
        scores = [state.score]
        for finished in reversed(state.rounds):
            scores.append(
                tuple(total - gain for total, gain in zip(scores[-1], finished.points, strict=True))
            )
        played_since = [
            played
            for played, score in enumerate(scores)
            if max(score) >= self.target - 1 and score.count(max(score)) > 1
        ]
        return max(played_since, default=None)

    def _shoot_out_state(self, state: State) -> State | None:
        """Return `state` if a tie-break shoot-out is on, a new shoot-out's state if one is due, or None."""
        if shoot_out.is_on(state):
            return state
        level = self.tie_break == "shoot-out" and state.leader is None
        return shoot_out.begin(state) if level and self.rounds and self.is_over(state) else None

    @hookimpl
    def next_step(self, state: State) -> Step:
        """Return the step that is due: that of the shoot-out if there is one, and otherwise of the round."""
        shoot_out_state = self._shoot_out_state(state)
        return shoot_out.next_step(shoot_out_state) if shoot_out_state else HouseRules.next_step(self, state)

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        """Return the state after a step of a round or of the shoot-out, which begins here if it is due."""
        if isinstance(outcome, ShotOutcome) and (shoot_out_state := self._shoot_out_state(state)):
            return shoot_out.after_shot(shoot_out_state, outcome, referee)
        after = HouseRules.apply_outcome(self, state, outcome, referee)
        return self._shoot_out_state(after) or after

    @hookimpl
    def break_tie(self, state: State) -> State | None:
        """Return the state from which a level game plays its tie-break, or None if it is a draw."""
        if self.tie_break == "shoot-out":
            return state if shoot_out.is_on(state) else shoot_out.begin(state)
        return state if self.tie_break == "extra-rounds" else None

    @hookimpl
    def query_score(
        self, state: State, score: tuple[int, ...], twenties: tuple[int, ...], cut_short: bool
    ) -> str:
        """Return why these rules cannot give this score or these 20s, or "" if they can."""
        possible = PossibleResults(
            start=state.score,
            discs=tuple(len(state.discs_at("hand", side)) for side in range(state.sides)),
            target=self.target,
            rounds=self.rounds,
            wimbledon=self.wimbledon,
            extra_rounds=self.tie_break == "extra-rounds",
            cut_short=cut_short,
        )
        return join_text(" ", [possible.query_points(score), possible.query_twenties(score, twenties)])

    @hookimpl
    def narrate(self, state: State, outcome: Outcome) -> list[Moment]:
        """Return the announcement of a miss in the shoot-out. Other steps have none."""
        if isinstance(outcome, ShotOutcome) and self._shoot_out_state(state):
            return shoot_out.narrate(outcome)
        return []

    @hookimpl
    def weigh_position(self, state: State, side: int) -> float | None:
        """Return what `state` is worth to `side` during a shoot-out, or None at any other time."""
        return shoot_out.weigh_position(state, side)

    @hookimpl
    def score_cards(self, state: State) -> list[Card] | None:
        """Return the cards that show each side's 20s during a shoot-out, or None for the usual cards."""
        shoot_out_state = self._shoot_out_state(state)
        return shoot_out.score_cards(shoot_out_state) if shoot_out_state else None

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        """Return the options that have no effect with these seats, each with the reason."""
        reasons = HouseRules.overridden_options(self, seats)
        if self.rounds:
            reason = words.msg(
                "{key} is set, so the game ends after {value}", key="rounds", value=self.rounds
            )
            return reasons | {"target": reason, "wimbledon": reason}
        return reasons | {"tie_break": words.msg("{key} is not set, so no game ends level", key="rounds")}

    @hookimpl
    def explain_rules(self) -> str:
        """Return the paragraphs on scoring, the game's end and taking turns, for the Rules page."""
        counting = words.msg(
            "When every disc has been shot, each side counts its bowl and its discs on the board."
        )
        if self.teams:
            earning = words.msg("The higher count earns 2 points, and a tie 1 each.")
        else:
            earning = words.msg("The highest count earns 2 points. Players who share it earn 1 each.")
        scoring = join_text(" ", [counting, earning])
        ending = join_text(" ", [self._explain_ending(), self._explain_tie_break()])
        return join_text("\n\n", [scoring, ending, self.explain_turns()])

    def _explain_ending(self) -> str:
        """Return the sentences on when the game ends, and who wins it."""
        if self.rounds:
            return words.plural(
                "A game is one round, and the most points win.",
                "A game is {count} rounds, and the most points win.",
                self.rounds,
            )
        if self.wimbledon:
            return words.msg(
                "The first to {target} wins. But once the leaders are level at {score} or more, rounds are "
                "played in pairs, until one side leads after a pair.",
                target=self.target,
                score=self.target - 1,
            )
        return words.msg(
            "The first to {target} wins. Leaders who are level at or past that play on.", target=self.target
        )

    def _explain_tie_break(self) -> str:
        """Return the sentence on a game that ends level, or "" if there is nothing to say."""
        if self.tie_break == "none":
            return words.msg("If it ends level, it is a draw.") if self.rounds else ""
        if self.tie_break == "extra-rounds":
            if self.rounds:
                return words.msg("If it ends level, more rounds are played until one side leads.")
            return words.msg(
                "If a game clock stops it while it is level, more rounds are played until one side leads."
            )
        if self.rounds:
            return words.msg(
                "If it ends level, there is a shoot-out of 12 open shots a side: more 20s wins, and a tie is "
                "shot again."
            )
        return words.msg(
            "If a game clock stops it while it is level, there is a shoot-out of 12 open shots a side: more "
            "20s wins, and a tie is shot again."
        )

    @hookimpl
    def describe(self, state: State) -> list[str]:
        """Return the banner's line, which gives the round and what is played for, or the shoot-out's shot."""
        if shoot_out_state := self._shoot_out_state(state):
            return [shoot_out.describe(shoot_out_state)]
        number = state.round
        is_in_pairs = self.wimbledon and not (self.rounds or self.is_over(state))
        if is_in_pairs and (extra := self._rounds_in_pairs(state)) is not None:
            if extra % 2 == 0:
                return [words.msg("Round {round} · first of a pair: lead after both to win", round=number)]
            return [words.msg("Round {round} · second of a pair: lead after both to win", round=number)]
        if self.is_over(state):
            number = len(state.rounds)
        elif self.rounds and len(state.rounds) >= self.rounds:
            return [words.msg("Round {round} · an extra one, since it is level", round=number)]
        if self.rounds:
            return [words.msg("Round {round} of {rounds}", round=number, rounds=self.rounds)]
        return [words.msg("Round {round} · first to {target}", round=number, target=self.target)]


@hookimpl
def crokinole_variants() -> list[Variant]:
    """Return a list of one variant: the tournament game, as its variant.toml describes it."""
    return [Variant.from_package(__name__, Tournament)]
