"""Changing one thing about a position."""

from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from crokinole.discs import Disc
from crokinole.errors import Refused
from crokinole.exercises.editing import Editor
from crokinole.exercises.setup import Setup
from crokinole.exercises.setup_writing import essentials, setup_text
from crokinole.shots import polar_point
from exercises.positions import DISC, give_up_the_round, loosely_played, read_back, typed
from players.fresh_positions import registry_for


@pytest.fixture
def editor(registry):
    return Editor(registry)


def turn(editor, setup):
    standing = editor.standing(setup)
    return standing.to_shoot, standing.discs_left, standing.hammer


def with_disc(editor, setup, side, **kind):
    lying = setup.state.discs_at("board")
    spots = (polar_point(230, 20 * number) for number in range(18))
    spot = next(spot for spot in spots if spot not in [(disc.x, disc.y) for disc in lying])
    return editor.with_board(setup, [*lying, Disc(-1, side, "board", *spot, **kind)], setup.state.posts)


def test_each_change_moves_only_what_must_follow(editor, registry):
    setup = typed(registry, "discs_left = 2")
    assert turn(editor, editor.with_discs_left(setup, 0, 5)) == ("south", (5, 5), "north")
    assert turn(editor, editor.with_discs_left(setup, 1, 0)) == ("south", (1, 0), "south")
    assert turn(editor, editor.with_discs_left(setup, 0, 0)) == ("north", (0, 1), "north")
    assert turn(editor, hammer := editor.with_hammer(setup, "south")) == ("south", (2, 1), "south")
    assert turn(editor, north := editor.with_shooter(setup, "north")) == ("north", (1, 2), "north")
    assert turn(editor, editor.with_hammer(hammer, "north")) == turn(editor, setup)
    assert turn(editor, editor.with_shooter(north, "south")) == turn(editor, setup)


def test_a_disc_or_a_20_at_the_start_of_a_round_moves_the_round_on(editor, registry):
    setup = typed(registry, "discs_left = 12")
    assert turn(editor, with_disc(editor, setup, 1)) == ("south", (11, 11), "north")
    assert turn(editor, editor.with_twenties(setup, 0, 3)) == ("south", (9, 9), "north")
    with pytest.raises(Refused, match="no disc to spare"):
        editor.with_twenties(setup, 0, 12)
    with pytest.raises(Refused, match="no disc to spare"):
        editor.with_discs_left(editor.with_twenties(setup, 0, 3), 0, 10)


@pytest.mark.parametrize("text", ["", "discs_left = 2\nscore = [2, 0]\n"])
def test_moving_the_discs_keeps_the_20s(editor, registry, text):
    setup = typed(registry, f"{text}twenties = [2, 1]\n{DISC}")
    (disc,) = setup.state.discs_at("board")
    for lying in ([disc.set_down(150, 0)], [], [disc, Disc(-1, 0, "board", 150, 0, neutral=True)]):
        moved = editor.with_board(setup, lying, [(0, -150)])
        assert editor.standing(read_back(moved, registry)) == editor.standing(setup)
        assert len(moved.state.discs_at("board")) == len(lying)


@pytest.mark.slow
def test_the_score_steps_through_those_that_the_rules_can_give(editor, registry):
    def steps(setup, side, direction):
        with suppress(Refused):
            while True:
                yield (setup := editor.with_score_stepped(setup, side, direction)).state.score

    assert [*steps(typed(registry, "score = [85, 20]", "classic"), 0, 1)] == [(90, 20), (95, 20)]
    assert [*steps(typed(registry, "score = [4, 2]"), 0, 1)] == [(5, 3), (6, 2), (7, 3)]
    assert [*steps(typed(registry, "score = [4, 2]"), 1, -1)] == [(5, 1), (4, 0)]


def test_a_loose_position_becomes_the_last_shot_of_a_real_round(editor, registry):
    game = editor.game(typed(registry, f"twenties = [1, 0]\n{DISC}", "classic"), {})
    assert (give_up_the_round(game), game.state.score) == (["south"], (10, 0))
    assert len(game.state.discs_at("hand")) == 24
    with pytest.raises(Refused, match="more discs here than a round"):
        editor.game(typed(registry, "twenties = [12, 0]"), {})


def test_other_rules_keep_the_turn_and_any_score_that_they_can(editor, registry):
    setup = typed(registry, f"discs_left = [3, 4]\ntwenties = [1, 0]\nscore = [2, 4]\n{DISC}")
    classic = editor.under(setup, typed(registry, "", "classic").preset)
    assert editor.standing(classic) == editor.standing(setup)._replace(score=(0, 0))
    longer = editor.under(setup, typed(registry, "[options]\ntarget = 9").preset)
    assert editor.standing(longer) == editor.standing(setup)


def test_zombies_offers_no_turns_and_keeps_its_notes(editor):
    game = loosely_played("zombies", 2)
    setup = Setup.from_game_state(game.record.preset, game.state, game.step.picks[0].seat)
    assert editor.standing(setup)[2:] == (None,) * 4
    with pytest.raises(Refused, match="not an ordinary round"):
        editor.with_discs_left(setup, 0, 2)
    more = with_disc(editor, setup, 1).state
    assert (more.notes, len(more.discs)) == (game.state.notes, len(game.state.discs))
    assert len(more.discs_at("board", 1)) == len(game.state.discs_at("board", 1)) + 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["heavyweights", "power-ups", "thicket"])
def test_a_plugins_round_can_be_edited_and_played_on(kind):
    registry, game = registry_for(kind), loosely_played(kind, 7)
    editor, setup = Editor(registry), Setup.from_game_state(game.record.preset, game.state, game.state.turn)
    setup = editor.with_score_stepped(editor.with_twenties(editor.at_next_shot(setup), 1, 2), 0, 1)
    setup = editor.with_discs_left(editor.with_hammer(editor.with_shooter(setup, "south"), "north"), 0, 2)
    setup = editor.with_board(setup, [], [])
    again = editor.game(read_back(setup, registry), {})
    assert give_up_the_round(again) == ["south", "north"] * 2
    assert len(again.state.discs) == len(game.state.discs)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "teams"), [(2, "true"), (4, "true"), (3, "true"), (3, "false")])
def test_any_order_of_changes_gives_a_position_that_a_round_can_have(editor, registry, players, teams):
    start = typed(registry, f"players = {players}\n[options]\nteams = {teams}\ndiscs_per_side = 6")
    seats, sides = start.state.seats, start.state.sides
    order = ["south", "west", "north", "west"] if (players, sides) == (3, 2) else list(seats)
    a_side, a_seat = st.integers(0, sides - 1), st.sampled_from(list(seats))

    class Table(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.setup, self.twenties, self.lying = start, [0] * sides, [0] * sides

        def change(self, method, *values):
            with suppress(Refused):
                self.setup = method(self.setup, *values)
                return editor.standing(self.setup)

        @rule(side=a_side, count=st.integers(0, 7))
        def set_twenties(self, side, count):
            if self.change(editor.with_twenties, side, count):
                self.twenties[side] = count

        @rule(side=a_side, count=st.integers(0, 7))
        def set_discs_left(self, side, count):
            standing = self.change(editor.with_discs_left, side, count)
            assert not standing or standing.discs_left[side] == count

        @rule(seat=a_seat)
        def set_hammer(self, seat):
            standing = self.change(editor.with_hammer, seat)
            assert not standing or standing.hammer == seat

        @rule(seat=a_seat)
        def set_shooter(self, seat):
            standing = self.change(editor.with_shooter, seat)
            assert not standing or standing.to_shoot == seat

        @rule(side=a_side, direction=st.sampled_from([1, -1]))
        def step_score(self, side, direction):
            before = self.setup.state.score[side]
            standing = self.change(editor.with_score_stepped, side, direction)
            assert not standing or (standing.score[side] - before) * direction in (1, 2)

        @rule(side=a_side)
        def add_disc(self, side):
            if self.change(lambda setup: with_disc(editor, setup, side)):
                self.lying[side] += 1

        @rule()
        def take_disc_away(self):
            if lying := self.setup.state.discs_at("board"):
                assert self.change(editor.with_board, lying[1:], ())
                self.lying[lying[0].side] -= 1

        @invariant()
        def the_counts_are_the_models(self):
            state = self.setup.state
            assert [len(state.discs_at("bowl", side)) for side in range(sides)] == self.twenties
            assert [len(state.discs_at("board", side)) for side in range(sides)] == self.lying
            assert [(it.side, it.owner) for it in state.discs] == [
                (it.side, it.owner) for it in start.state.discs
            ]

        def teardown(self):
            standing, whole_round = editor.standing(self.setup), len(start.state.discs)
            shots = give_up_the_round(editor.game(editor.with_board(self.setup, [], ()), {}))
            rounds = [(order * whole_round)[first : first + whole_round] for first in range(len(order))]
            assert any(one[-len(shots) :] == shots for one in rounds)
            assert (shots[0], shots[-1], len(shots)) == (
                standing.to_shoot,
                standing.hammer,
                sum(standing.discs_left),
            )
            assert essentials(read_back(self.setup, registry).state) == essentials(self.setup.state)
            assert sides < players or "every_disc" not in setup_text(self.setup, registry)

    quick = settings(max_examples=6, stateful_step_count=15, deadline=None, derandomize=True, database=None)
    run_state_machine_as_test(Table, settings=quick)
