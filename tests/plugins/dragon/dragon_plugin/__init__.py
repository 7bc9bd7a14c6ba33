"""This game is unlike crokinole in all that the screen might assume. Knights wear down a dragon."""

import crokinole as ck

LAIRS = {"North": (0, 160), "East": (160, 0), "West": (-160, 0)}
LONG_ANSWER = "Stand your ground and wait for the dragon to come down, however long that may take tonight"


class Dragon(ck.ShotRules, frozen=True, kw_only=True):
    knights: int = 2
    hit_points: int = 6

    @ck.hookimpl
    def new_game(self, seats):
        state = ck.deal(dict.fromkeys(seats, 0), (self.knights, 1), self)
        return state.with_notes(left=self.hit_points, due="roll")

    @ck.hookimpl
    def next_step(self, state):
        if not state.note("left", 0):
            return ck.Over(0, "The dragon is slain.")
        if not state.discs_at("hand", 0):
            return ck.Over(1, "The dragon burns the town, and the last of the knights rides away.")
        if state.note("due", "") == "roll":
            return ck.Roll("fly", (ck.Die("Flight", tuple(map(ck.Face, LAIRS))),), text="Where does it land?")
        if state.note("due", "") == "choose":
            return ck.Choose(
                "plan", (state.turn,), "What now?", (ck.Choice(LONG_ANSWER), ck.Choice("Charge"))
            )
        return ck.Shoot(ck.shot_from_hand(state).picks, ck.opposing(state, 0), "Strike the dragon.")

    @ck.hookimpl
    def apply_outcome(self, state, outcome, referee):
        dragon = state.discs[-1]
        if isinstance(outcome, ck.Rolled):
            spot = ck.free_spot([*LAIRS.values()][outcome.faces[0]], state.discs[:-1], state.board)
            return state.with_discs([dragon.set_down(*spot)]).with_notes(due="choose")
        if isinstance(outcome, ck.Chosen):
            return state.with_notes(due="shot")
        ruling = referee.judge(state, outcome)
        after = ck.pass_turn(ck.clear_board(state, outcome, ruling))
        return after.with_notes(left=state.note("left", 0) - ruling.valid, due="roll")

    @ck.hookimpl
    def count_board(self, state):
        return self.hit_points - state.note("left", 0), 0

    @ck.hookimpl
    def dress_table(self):
        return ck.Look((ck.Livery("Knights", "#c0c8d8"), ck.Livery("Dragon", "#901010")))

    @ck.hookimpl
    def score_cards(self, state):
        knights = ck.Card(0, len(state.discs_at("hand", 0)), ((self.knights, "rode out"),))
        return [knights, ck.Card(1, f"{state.note('left', 0)} HP")]


@ck.hookimpl
def crokinole_variants():
    rules = "Each hit costs the dragon a hit point."
    return [ck.Variant(api=1, name="dragon", title="Dragon", options=Dragon, seats=(1, 2), rules=rules)]
