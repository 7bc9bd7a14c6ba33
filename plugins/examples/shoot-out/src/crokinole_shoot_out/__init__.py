"""This plugin is a 20s shoot-out: open shots at the hole, on a board that is cleared after every one."""

from random import Random
from typing import Annotated

from msgspec import Meta

import crokinole as ck

words = ck.Messages(__name__)


class ShootOut(ck.Options, frozen=True, kw_only=True):
    """`ShootOut` is a game in which only 20s score, and a level round is shot again."""

    shots: Annotated[int, Meta(title="Shots", ge=1, le=24, description="Shots for each player in a round.")]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        """Return the first state, with each player's discs in hand and the starter drawn by lot."""
        state = ck.deal({seat: side for side, seat in enumerate(seats)}, [self.shots] * len(seats))
        return state.with_turn(lot.choice(seats))

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        """Return the next step: a shot while any disc is in hand, then the scoring, then the end.

        The game ends only once one side leads.
        """
        if state.leader is not None:
            return ck.Over(state.leader)
        if state.discs_at("hand"):
            return ck.Shoot(ck.shot_from_hand(state).picks, must=words.msg("Sink a 20"))
        return ck.Proceed("count")

    @ck.hookimpl
    def judge_shot(self, outcome: ck.ShotOutcome) -> ck.Ruling:
        """Return a valid ruling for every shot, which says whether it was a 20."""
        if outcome.motion.rest[outcome.disc].place == "hole":
            return ck.Ruling(True, words.msg("A 20."))
        return ck.Ruling(True, words.msg("No 20, so the disc is cleared away."))

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        """Return the state with the board emptied after a shot, or with each side's 20s scored."""
        if isinstance(outcome, ck.ShotOutcome):
            state = ck.clear_board(state, outcome, referee.judge(state, outcome))
            missed = [disc.moved_to("gutter") for disc in state.discs_at("board")]
            return ck.pass_turn(state.with_discs(missed))
        twenties = [len(state.discs_at("bowl", side)) for side in range(state.sides)]
        # The turn is still with whoever shot last, so they start a repeat.
        return ck.gather(state.with_round(referee.count(state), twenties))

    @ck.hookimpl
    def narrate(self, outcome: ck.Outcome) -> list[ck.Moment]:
        """Return the announcement of a miss, which would otherwise be praised as a valid shot."""
        missed = isinstance(outcome, ck.ShotOutcome) and outcome.motion.rest[outcome.disc].place != "hole"
        return [ck.Moment(words.msg("Not a 20"), colour="#ff7a62")] if missed else []

    @ck.hookimpl
    def describe(self, state: ck.State) -> list[str]:
        """Return the banner's line, which says that only 20s count or that a level round is shot again."""
        is_level = state.rounds and state.leader is None
        return [words.msg("Level: shoot again") if is_level else words.msg("Only 20s count")]


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    """Return a list of one variant: the Shoot-out game, as its variant.toml describes it."""
    return [ck.Variant.from_package(__name__, ShootOut)]
