"""A 20s shoot-out: open shots at the hole, on a board that is cleared after every one."""

from random import Random
from typing import Annotated

from msgspec import Meta

import crokinole as ck


class ShootOut(ck.Options, frozen=True, kw_only=True):
    shots: Annotated[int, Meta(ge=1, le=24, description="Shots for each player in a round.")]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        state = ck.deal({seat: side for side, seat in enumerate(seats)}, [self.shots] * len(seats))
        return state.with_turn(lot.choice(seats))

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        if state.leader is not None:
            return ck.Over(state.leader)
        if state.discs_at("hand"):
            return ck.Shoot(ck.shot_from_hand(state).picks, must="Sink a 20")
        return ck.Proceed("count")

    @ck.hookimpl
    def judge_shot(self, outcome: ck.ShotOutcome) -> ck.Ruling:
        sunk = outcome.motion.rest[outcome.disc].place == "hole"
        return ck.Ruling(True, "A 20." if sunk else "No 20, so the disc is cleared away.")

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        if isinstance(outcome, ck.ShotOutcome):
            state = ck.clear_board(state, outcome, referee.judge(state, outcome))
            missed = [disc.moved_to("gutter") for disc in state.discs_at("board")]
            return ck.pass_turn(state.with_discs(missed))
        twenties = [len(state.discs_at("bowl", side)) for side in range(state.sides)]
        # The turn is still with whoever shot last, so they start a repeat.
        return ck.gather(state.with_round(referee.count(state), twenties))

    @ck.hookimpl
    def narrate(self, outcome: ck.Outcome) -> list[ck.Moment]:
        missed = isinstance(outcome, ck.ShotOutcome) and outcome.motion.rest[outcome.disc].place != "hole"
        return [ck.Moment("Not a 20", colour="#ff7a62")] if missed else []

    @ck.hookimpl
    def describe(self, state: ck.State) -> list[str]:
        return ["Level: shoot again" if state.rounds and state.leader is None else "Only 20s count"]


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    return [ck.Variant.from_package(__name__, ShootOut)]
