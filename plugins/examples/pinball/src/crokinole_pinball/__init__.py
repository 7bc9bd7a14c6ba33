"""Pinball: a point for each time that a disc rings a post. The computer learns that from `count_board`."""

from random import Random
from typing import Annotated

from msgspec import Meta

import crokinole as ck


class Pinball(ck.Options, frozen=True, kw_only=True):
    shots: Annotated[int, Meta(ge=1, le=24, description="Discs for each player.")]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        state = ck.deal({seat: side for side, seat in enumerate(seats)}, [self.shots] * 2)
        return state.with_turn(lot.choice(seats))

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        if state.rounds:
            return ck.Over(state.leader)
        if state.discs_at("hand"):
            return ck.Shoot(ck.shot_from_hand(state).picks, must="Ring the posts, and stay on the board")
        return ck.Proceed("count")

    @ck.hookimpl
    def judge_shot(self, state: ck.State, outcome: ck.ShotOutcome) -> ck.Ruling:
        if outcome.motion.rest[outcome.disc].place != "board" or outcome.disc in outcome.motion.left_at:
            return ck.foul(state, outcome, "The disc did not stay on the board.", "stay")
        return ck.Ruling(True, f"Posts rung: {_rung(outcome)}.")

    @ck.hookimpl
    def count_board(self, state: ck.State) -> list[int]:
        return [state.note(f"rung {side}", 0) for side in range(state.sides)]

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        if not isinstance(outcome, ck.ShotOutcome):
            return state.with_round(referee.count(state), referee.count(state))
        key, disc = f"rung {state.seats[outcome.seat]}", outcome.motion.rest[outcome.disc]
        rung = state.note(key, 0) + _rung(outcome) * referee.judge(state, outcome).valid
        return ck.pass_turn(state.with_discs([disc.moved_to("gutter")]).with_notes(**{key: rung}))


def _rung(outcome: ck.ShotOutcome) -> int:
    return sum(contact.b == "post" for contact in outcome.motion.contacts)


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    return [ck.Variant.from_package(__name__, Pinball)]
