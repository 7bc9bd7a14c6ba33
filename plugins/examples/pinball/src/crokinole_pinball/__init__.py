"""This plugin is Pinball: a point for each post rung. The computer learns that from `count_board`."""

from random import Random
from typing import Annotated

from msgspec import Meta

import crokinole as ck

words = ck.Messages(__name__)


class Pinball(ck.Options, frozen=True, kw_only=True):
    """`Pinball` is a game of one round for two players, who score by striking the posts."""

    shots: Annotated[int, Meta(title="Shots", ge=1, le=24, description="Discs for each player.")]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        """Return the first state, with each player's discs in hand and the starter drawn by lot."""
        state = ck.deal({seat: side for side, seat in enumerate(seats)}, [self.shots] * 2)
        return state.with_turn(lot.choice(seats))

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        """Return the next step: a shot while any disc is in hand, then the scoring, and then the end."""
        if state.rounds:
            return ck.Over(state.leader)
        if state.discs_at("hand"):
            must = words.msg("Ring the posts, and stay on the board")
            return ck.Shoot(ck.shot_from_hand(state).picks, must=must)
        return ck.Proceed("count")

    @ck.hookimpl
    def judge_shot(self, state: ck.State, outcome: ck.ShotOutcome) -> ck.Ruling:
        """Return a foul if the shot disc left the board or fell in the hole. Any other shot is valid."""
        if outcome.motion.rest[outcome.disc].place != "board" or outcome.disc in outcome.motion.left_at:
            return ck.foul(state, outcome, words.msg("The disc did not stay on the board."), "stay")
        return ck.Ruling(True, words.msg("Posts rung: {count}.", count=_posts_rung(outcome)))

    @ck.hookimpl
    def count_board(self, state: ck.State) -> list[int]:
        """Return each side's tally, which is how many times its valid shots have struck a post."""
        return [state.note(f"rung {side}", 0) for side in range(state.sides)]

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        """Score the round, or tally a valid shot's hits on posts, gutter its disc and pass the turn."""
        if not isinstance(outcome, ck.ShotOutcome):
            return state.with_round(referee.count(state), referee.count(state))
        key, disc = f"rung {state.seats[outcome.seat]}", outcome.motion.rest[outcome.disc]
        rung = state.note(key, 0)
        if referee.judge(state, outcome).valid:
            rung += _posts_rung(outcome)
        return ck.pass_turn(state.with_discs([disc.moved_to("gutter")]).with_notes(**{key: rung}))


def _posts_rung(outcome: ck.ShotOutcome) -> int:
    """Return how many times a disc struck a post during the shot."""
    return sum(contact.b == "post" for contact in outcome.motion.contacts)


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    """Return a list of one variant: the Pinball game, as its variant.toml describes it."""
    return [ck.Variant.from_package(__name__, Pinball)]
