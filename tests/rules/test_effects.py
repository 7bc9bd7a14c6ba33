"""What a shot sank and removed."""

from crokinole import Contact, Motion, Shot, ShotOutcome, clear_board, deal, judge
from crokinole.rules.effects import shot_effects

MINE, SHOT, THEIRS, OLD = 0, 1, 2, 3


def after_shot(hit, **ends):
    state = deal({"south": 0, "north": 1}, [2, 2])
    mine, shot, theirs, old = state.discs
    state = state.with_discs([mine.moved_to("bowl"), theirs.set_down(0, -150), old.moved_to("gutter")])
    rest = state.with_discs([shot.moved_to(ends["shot"]), *[theirs.moved_to(ends.get("theirs"))] * hit]).discs
    outcome = ShotOutcome("south", SHOT, Shot(speed=1), Motion(rest, 1, (Contact(0.1, SHOT, THEIRS),) * hit))
    ruling = judge(state, outcome)
    return [
        [disc.id for disc in it]
        for it in shot_effects(state, outcome, ruling, clear_board(state, outcome, ruling))
    ]


def test_a_twenty_with_a_take_out_counts_neither_earlier_twenties_nor_earlier_losses():
    assert after_shot(True, shot="hole", theirs="gutter") == [[SHOT], [THEIRS], []]


def test_a_disc_that_drops_on_a_foul_is_removed_and_is_no_twenty():
    assert after_shot(False, shot="hole") == [[], [SHOT], []]


def test_an_opposing_disc_that_is_sunk_is_a_twenty():
    assert after_shot(True, shot="gutter", theirs="hole") == [[THEIRS], [SHOT], []]
