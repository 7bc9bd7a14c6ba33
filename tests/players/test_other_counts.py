"""Games that count in other ways, of which the computer knows only the rules."""

import pytest
from msgspec.structs import replace

from crokinole import ShotRules, disc_value, hookimpl
from crokinole.play.shooting import preview_motion
from crokinole.players.coach import find_hint
from crokinole.players.counting import count_for
from crokinole.players.evaluation import Evaluator
from marks import slow
from players.other_counts import Golf, Nearest, NearestUnsaid, Outskirts, Zones, club_wins
from players.tables import THEIRS, OneRound, due, last_shot, meant_shot, registry_of, table

NORTH = 6  # its first disc in these games


def game_of(rules, discs=None, seats="club,club"):
    return table("mine", seats, discs, on=registry_of(rules))


def value_of(game, discs):
    """What south thinks of its first shot leaving these discs at these points, or in these places."""
    moved = [
        game.state.discs[disc].moved_to(where)
        if isinstance(where, str)
        else game.state.discs[disc].set_down(*where)
        for disc, where in discs.items()
    ]
    return Evaluator(game.referee, due(game)).evaluate(game.state.with_discs(moved).with_turn("north")).value


@pytest.mark.parametrize("variant", ["classic", "tournament"])
def test_an_ordinary_game_needs_no_learning(variant):
    game = table(variant, "club,club", {THEIRS: 60})
    assert not count_for(game.referee, game.state, 0).is_learned


def test_what_a_disc_and_a_20_are_worth_is_learned_on_any_scale():
    game = game_of(Outskirts)
    count = count_for(game.referee, game.state, 0)
    # The rings count 100, 200 and 300, so 200 is the usual 10, and an open shot stops in the inner ring.
    assert count.unit == pytest.approx(10 / 200)
    assert count.worth == (0, 10, 5)


def test_in_curling_a_20_is_a_lost_disc_and_nearer_is_better_than_near():
    game = game_of(Nearest)
    assert value_of(game, {0: "bowl"}) == value_of(game, {0: "gutter"})
    count = count_for(game.referee, game.state, 0)
    near, far = (game.state.with_discs([game.state.discs[0].set_down(0, y)]) for y in (30, 200))
    assert game.referee.count(near) == game.referee.count(far)
    assert count.lead(near) > count.lead(far) > 0


def test_a_disc_is_worth_what_it_adds_to_the_others():
    game = game_of(Zones, {0: (150, 40), 1: (200, 40), 2: (-150, 40)})
    count, discs = count_for(game.referee, game.state, 0), game.state.discs
    assert 2 * count.cost_of_losing(game.state, discs[1]) < count.cost_of_losing(game.state, discs[2])


def test_a_count_that_no_hook_tells_of_is_found_from_the_rounds():
    game = game_of(NearestUnsaid, {0: (0, 30), NORTH: (150, 0), NORTH + 1: (-150, 0)})
    assert game.referee.count(game.state) == (15, 20)
    assert count_for(game.referee, game.state, 0).lead(game.state) > 0


def test_points_that_the_tally_does_not_explain_are_played_for():
    class Farthest(OneRound, frozen=True, kw_only=True):
        @hookimpl
        def apply_outcome(self, state, outcome, referee):
            after = OneRound.apply_outcome(self, state, outcome, referee)
            if not after.rounds:
                return after
            far = [max((it.r for it in state.discs_at("board", side)), default=0) for side in (0, 1)]
            points = (int(far[0] > far[1]), int(far[1] > far[0]))
            return replace(after, rounds=()).with_round(after.rounds[0].tally, points)

    game = game_of(Farthest, {0: (0, 250), THEIRS: (50, 0), THEIRS + 1: (-50, 0)})
    assert count_for(game.referee, game.state, 0).lead(game.state) > 0


def test_where_the_lower_tally_wins_a_lower_one_is_wanted():
    game = game_of(Golf)
    assert value_of(game, {0: "bowl"}) > value_of(game, {0: (0, 250)}) > value_of(game, {0: "gutter"})


def test_rules_that_cannot_count_a_made_up_board_are_still_played():
    class Touchy(OneRound, frozen=True, kw_only=True):
        @hookimpl
        def count_board(self, state):
            assert state.discs_at("hand")

    game = game_of(Touchy)
    assert value_of(game, {0: "bowl"}) > value_of(game, {0: "gutter"})


@pytest.mark.parametrize("level", ["novice", "club", *slow("expert", "champion")])
def test_every_level_goes_where_the_ring_values_say(level):
    game = table("classic", f"{level},club", last_shot({}), "ring_values=[1,2,3,40]", 'centre_rule="off"')
    flick = meant_shot(game)
    rest = preview_motion(game.state, flick, due(game).physics).rest[flick.pick.disc]
    assert disc_value(rest, ShotRules()) == 5


@pytest.mark.slow
def test_the_coach_goes_there_too_and_says_only_what_is_true():
    game = table("classic", "human,club", last_shot({}), "ring_values=[1,2,3,40]", 'centre_rule="off"')
    hint = find_hint(game.referee, due(game))
    assert game.referee.value(game.state, hint.motion.rest[0]) == 40
    assert "hole" not in hint.why
    game = game_of(Nearest, {NORTH: (0, -60)})
    assert "Your count should go from 0 to 1." in find_hint(game.referee, due(game)).why


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nearest", "outskirts", "zones", "product"])
def test_club_beats_novice(name):
    """tests/benchmarks/counts.py plays enough games to give a share."""
    assert all(club_wins(name, seed)[0] for seed in (100_000, 100_001))
