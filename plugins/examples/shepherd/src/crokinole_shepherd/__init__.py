"""This plugin is a solitaire: name a pen, then knock a disc into it. Its words are plain `str`."""

import math
from random import Random
from typing import Annotated

from msgspec import Meta

import crokinole as ck

PENS = {"Far pen": (0.0, 0.7), "Left pen": (-0.5, -0.1), "Right pen": (0.5, -0.1)}
PEN_RADIUS, GRAZING = 0.15, (0.3, -0.55)  # all lengths are shares of the outer line's radius


class Shepherd(ck.Options, frozen=True, kw_only=True):
    """`Shepherd` is a game for one player, in which a choice is only as good as the shot that follows it."""

    flock: Annotated[int, Meta(title="Flock", ge=1, le=12, description="Sheep to pen, one shot for each.")]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        sides = tuple(lot.choice((-1, 1)) for _ in range(self.flock))
        return ck.deal({seats[0]: 0}, [self.flock] * 2).with_notes(sides=sides, penned=0, pen="")

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        if state.rounds:
            return ck.Over(0 if 2 * state.score[0] >= self.flock else None, f"{state.score[0]} sheep penned")
        if not state.discs_at("board"):
            done = not state.discs_at("hand")
            return ck.Proceed("count", counted=False) if done else ck.Proceed("sheep", "A sheep strays")
        if not state.note("pen", ""):
            return ck.Choose("pen", (state.turn,), "Which pen?", tuple(map(ck.Choice, PENS)))
        return ck.Shoot(ck.shot_from_hand(state).picks, ck.opposing(state, 0), "Nudge the sheep into the pen")

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        penned, size = state.note("penned", 0), state.board.outer_line
        if isinstance(outcome, ck.Chosen):
            return state.with_notes(pen=outcome.choice.text)
        if isinstance(outcome, ck.ShotOutcome):
            dog, sheep = (outcome.motion.rest[disc] for disc in (outcome.disc, *ck.opposing(state, 0)))
            gap = math.dist((sheep.x / size, sheep.y / size), PENS[state.note("pen", "")])
            is_penned = sheep.place == "board" and gap <= PEN_RADIUS and referee.judge(state, outcome).valid
            state = state.with_discs([dog.moved_to("gutter"), sheep.moved_to("gutter")])
            return state.with_notes(penned=penned + 1 if is_penned else penned, pen="")
        if outcome.label == "count":
            return state.with_round([penned, 0], [penned, 0])
        (sheep, *others), sides = state.discs_at("hand", 1), state.note("sides", (1,))
        return state.with_discs([sheep.set_down(sides[len(others)] * GRAZING[0] * size, GRAZING[1] * size)])

    @ck.hookimpl
    def narrate(self, state: ck.State, outcome: ck.Outcome, after: ck.State) -> list[ck.Moment]:
        if after.note("penned", 0) > state.note("penned", 0):
            return [ck.Moment("Penned!", "That is a point.")]
        return [ck.Moment("The sheep got away", colour="#ff7a62")] if outcome.label == "shot" else []

    @ck.hookimpl
    def weigh_position(self, state: ck.State) -> float:
        return 20.0 * state.note("penned", 0)

    @ck.hookimpl
    def mark_board(self, state: ck.State) -> list[ck.Marker]:
        size, named = state.board.outer_line, state.note("pen", "")
        pens = [(name, (x * size, y * size)) for name, (x, y) in PENS.items() if named in ("", name)]
        return [ck.Marker(at, "#1f9d55", text=name, radius=PEN_RADIUS * size) for name, at in pens]

    @ck.hookimpl
    def dress_table(self) -> ck.Look:
        return ck.Look((ck.Livery("Dogs", "#3a2a20"), ck.Livery("Sheep", "#f4f1e8", gait="walk")))

    @ck.hookimpl
    def score_cards(self, state: ck.State) -> list[ck.Card]:
        return [ck.Card(0, state.note("penned", 0), ((len(state.discs_at("hand", 0)), "to shoot"),))]


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    return [ck.Variant.from_package(__name__, Shepherd)]
