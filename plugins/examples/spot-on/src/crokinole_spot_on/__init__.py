"""This plugin is a solitaire: stop each disc on a spot. The computer learns that from `weigh_position`."""

import math
from random import Random
from typing import Annotated

from msgspec import Meta

import crokinole as ck

words = ck.Messages(__name__)


class SpotOn(ck.Options, frozen=True, kw_only=True):
    """`SpotOn` is a game for one player, who wins by stopping at least half the discs in a marked ring."""

    shots: Annotated[int, Meta(title="Shots", ge=1, le=24, description="Discs to shoot.")]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        bearings = tuple(round(lot.uniform(-20, 200)) for _ in range(self.shots))
        return ck.deal({seats[0]: 0}, [self.shots]).with_notes(bearings=bearings, made=0)

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        if state.rounds:
            made = state.note("made", 0)
            text = words.msg("{made} of {shots} spot on", made=made, shots=self.shots)
            return ck.Over(0 if 2 * made >= self.shots else None, text)
        if state.discs_at("hand"):
            return ck.Shoot(ck.shot_from_hand(state).picks, must=words.msg("Stop in the ring"))
        return ck.Proceed("count", counted=False)

    @ck.hookimpl
    def judge_shot(self) -> ck.Ruling:
        return ck.Ruling(True, words.msg("Any shot stands."))

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        made = state.note("made", 0)
        if not isinstance(outcome, ck.ShotOutcome):
            return state.with_round([made], [made])
        disc, (spot, radius) = outcome.motion.rest[outcome.disc], _target_ring(state)
        in_ring = disc.place == "board" and math.dist((disc.x, disc.y), spot) <= radius
        if in_ring and referee.judge(state, outcome).valid:
            made += 1
        return state.with_discs([disc.moved_to("gutter")]).with_notes(made=made)

    @ck.hookimpl
    def narrate(self, state: ck.State, outcome: ck.Outcome, after: ck.State) -> list[ck.Moment]:
        if after.note("made", 0) > state.note("made", 0):
            return [ck.Moment(words.msg("Spot on!"), words.msg("That is a point."))]
        return [ck.Moment(words.msg("Not in the ring"), colour="#ff7a62")] if outcome.label == "shot" else []

    @ck.hookimpl
    def weigh_position(self, state: ck.State) -> float:
        return 20.0 * state.note("made", 0)

    @ck.hookimpl
    def mark_board(self, state: ck.State) -> list[ck.Marker]:
        spot, radius = _target_ring(state)
        return [ck.Marker(spot, "#1f9d55", radius=radius)]

    @ck.hookimpl
    def score_cards(self, state: ck.State) -> list[ck.Card]:
        return [ck.Card(0, state.note("made", 0), ((len(state.discs_at("hand")), words.msg("to shoot")),))]


def _target_ring(state: ck.State) -> tuple[ck.Point, float]:
    """Return the middle and the radius of this shot's ring, which lies in the near half of the 10."""
    bearings: tuple[int, ...] = state.note("bearings", ())
    turn = math.radians(bearings[len(state.discs_at("hand")) - 1])
    r = (state.board.fifteen_line + state.board.ten_line) / 2
    return (r * math.cos(turn), -r * math.sin(turn)), 2 * state.board.disc_radius


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    return [ck.Variant.from_package(__name__, SpotOn)]
