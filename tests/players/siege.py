"""A co-op game against a dragon, whose hit points are on its own score card and in no ring."""

from crokinole import (
    Card,
    Livery,
    Look,
    Over,
    ShotRules,
    clear_board,
    deal,
    free_spot,
    hookimpl,
    pass_turn,
    shot_from_hand,
)
from crokinole.rules.judging import involved

KNIGHTS, HIT_POINTS = 10, 8
DRAGON = KNIGHTS  # its disc
LAIRS = ((0, 160), (160, 0), (-160, 0), (0, -160))


class Siege(ShotRules, frozen=True, kw_only=True):
    """A hit costs the dragon a hit point, and a take-out one more. It then lands somewhere else."""

    @hookimpl
    def new_game(self, seats):
        state = deal(dict.fromkeys(seats, 0), (KNIGHTS, 1), self)
        return state.with_discs([state.discs[DRAGON].set_down(*LAIRS[0])]).with_notes(hp=HIT_POINTS)

    @hookimpl
    def next_step(self, state):
        if not state.note("hp", 0):
            return Over(0)
        return shot_from_hand(state) if state.discs_at("hand", 0) else Over(1)

    @hookimpl
    def apply_outcome(self, state, outcome, referee):
        after = clear_board(state, outcome, referee.judge(state, outcome))
        dragon, hp = after.discs[DRAGON], state.note("hp", 0) - (DRAGON in involved(outcome))
        if dragon.place != "board":
            spot = free_spot(LAIRS[hp % 4], after.discs_at("board"), state.board)
            after, hp = after.with_discs([dragon.set_down(*spot)]), hp - 1
        return pass_turn(after).with_notes(hp=max(hp, 0))

    @hookimpl
    def weigh_position(self, state):
        return 10.0 * (HIT_POINTS - state.note("hp", 0))

    @hookimpl
    def dress_table(self):
        return Look(sides=(Livery("Knights", "#c0c8d8"), Livery("Dragon", "#901010")))

    @hookimpl
    def score_cards(self, state):
        return [Card(0, len(state.discs_at("hand", 0))), Card(1, f"{state.note('hp', 0)} HP")]
