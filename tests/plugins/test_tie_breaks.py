"""The Wimbledon rule, the shoot-out and extra rounds."""

import pytest
from msgspec.structs import replace

from crokinole import Over, Shoot
from crokinole.cli.printing import say_game
from crokinole.play.figures import player_stats_by_seat
from crokinole.play.scorecard import tie_break_twenties, twenties_of
from crokinole.players.computer import all_computer_loop
from players.tables import table
from rules.builders import Scenario

TALLIES = {"S": (20, 0), "N": (0, 20), "=": (0, 0)}


def winner_after(rounds, *settings, variant="tournament"):
    """It fails if the game ends before the last of these."""
    game = Scenario(variant, *settings)
    for it in rounds:
        assert isinstance(game.step, Shoot)
        game.count(*TALLIES[it])
    return game.step.winner if isinstance(game.step, Over) else "playing"


@pytest.mark.parametrize(
    ("rounds", "winner"),
    [
        ("SSSSS", 0),
        ("SSSSNNN=", 0),  # 9 to 7: never level at 8
        ("SSSSNNNNS", "playing"),
        ("SSSSNNNNS=", 0),
        ("SSSSNNNN=N", 1),
        ("SSSSNNNNSN", "playing"),
        ("SSSSNNNNSNN", "playing"),
        ("SSSSNNNN==NN", 1),
        ("SSSNNN=S", 0),  # level at 7 is not one short
    ],
)
def test_a_final_is_a_race_to_nine_and_from_eight_all_goes_in_pairs(rounds, winner):
    assert winner_after(rounds, variant="nca-final") == winner


def test_without_the_rule_the_next_round_decides_and_a_head_start_can_bring_it_on():
    assert winner_after("SSSSNNNNS", "target=9") == 0
    assert winner_after("S", "target=9", "wimbledon=true", "head_start=8,8") == "playing"


@pytest.mark.parametrize(
    ("tie_break", "rounds", "winner"),
    [
        ("none", "SN", None),
        ("shoot-out", "S=", 0),
        ("extra-rounds", "SN=", "playing"),
        ("extra-rounds", "SN=N", 1),
    ],
)
def test_a_tie_break_comes_only_to_a_level_game(tie_break, rounds, winner):
    assert winner_after(rounds, "rounds=2", f"tie_break={tie_break}") == winner


@pytest.mark.parametrize(("seats", "discs"), [(2, 1), (2, 8), (3, 2), (4, 12)])
def test_a_shoot_out_is_twelve_a_side_shot_again_on_a_tie_and_adds_nothing(seats, discs):
    game = Scenario("tournament", "rounds=1", "tie_break=shoot-out", f"discs_per_side={discs}", seats=seats)
    game.count(0, 0)
    for sunk in ({0: 12, 1: 12}, {0: 3, 1: 4}):
        sides = []
        for _ in range(24):
            assert game.step.targets == ()
            sides.append(side := game.state.seats[game.step.picks[0].seat])
            game.shoot("hole" if sides.count(side) <= sunk[side] else 50.0)
            assert game.state.discs_at("board") == ()
        assert sides == sides[:2] * 12
        assert set(sides) == {0, 1}
    assert (game.step, game.state.score, len(game.state.rounds)) == (Over(1), (1, 1), 1)
    assert twenties_of(game.game.record) == (0, 0)
    assert tie_break_twenties(game.game.record) == (15, 16)
    assert {it.shots for it in player_stats_by_seat(game.game.record).values()} == {0}


def test_a_disc_that_comes_back_off_the_rail_into_the_hole_is_called_a_miss():
    game = Scenario("tournament", "rounds=1", "tie_break=shoot-out")
    game.count(0, 0)
    before = game.state
    game.shoot("hole")
    sunk = game.game.record.entries[-1].outcome
    dead = replace(sunk, motion=replace(sunk.motion, left_at={sunk.disc: 0.1}))
    assert [moment.text for moment in game.game.referee.narrate(before, dead, before)] == ["Not a 20"]


@pytest.mark.parametrize(("rest", "said"), [("hole", []), (50.0, ["Not a 20"])])
def test_a_miss_in_a_shoot_out_is_called_one(rest, said):
    game = Scenario("tournament", "rounds=1", "tie_break=shoot-out")
    game.count(0, 0)
    before = game.state
    game.shoot(rest)
    moments = game.game.referee.narrate(before, game.game.record.entries[-1].outcome, game.state)
    assert [moment.text for moment in moments] == said


def test_the_terminal_says_when_a_winner_was_level_on_points(capsys):
    game = Scenario("tournament", "rounds=1", "tie_break=shoot-out")
    game.count(0, 0)
    for shot in range(24):
        game.shoot("hole" if shot == 0 else 50.0)
    say_game(game.game.record, game.game.referee, as_json=False)
    assert "wins · Red 1, Blue 1 · with a tie-break" in capsys.readouterr().out


@pytest.mark.slow
def test_the_computer_goes_for_the_hole_in_it_even_with_one_disc():
    game = table(
        "tournament",
        "champion,expert",
        {0: "gutter", 1: "gutter"},
        "rounds=1",
        "tie_break=shoot-out",
        "discs_per_side=1",
    )
    all_computer_loop(game).run()
    assert sum(tie_break_twenties(game.record)) > 0.65 * (len(game.record.entries) - 1)


@pytest.mark.parametrize("target", [1, 3, 5, 8, 9])
@pytest.mark.parametrize("wimbledon", ["true", "false"])
def test_the_label_speaks_of_pairs_only_while_rounds_are_played_in_pairs(target, wimbledon):
    game = Scenario("tournament", f"target={target}", f"wimbledon={wimbledon}")
    for _ in range(target - 1):
        game.count(*TALLIES["="])
    assert ("first of a pair" in game.game.referee.describe(game.state)[0]) == (wimbledon == "true")
    while isinstance(game.step, Shoot):
        game.count(*TALLIES["S"])
    last = target + (wimbledon == "true")
    assert list(game.game.referee.describe(game.state)) == [f"Round {last} · first to {target}"]
