"""The order of play in a round, and classic scoring."""

from collections import Counter

import pytest

from crokinole import BadInput, Over, Proceed, Shoot
from rules.builders import THEIRS, Scenario, start

ORDER = ["south", "west", "north", "east"]


def shoot_a_round(game):
    """The seat and the disc of each shot."""
    shots = []
    while isinstance(game.step, Shoot):
        assert len({pick.seat for pick in game.step.picks}) == 1
        shots.append((game.step.picks[0].seat, game.step.picks[0].disc))
        game.shoot("gutter")
    return shots


@pytest.mark.parametrize(
    ("variant", "settings", "sides", "each"),
    [
        ("classic", [], {"south": 0, "north": 1}, 12),
        ("classic", [], {"south": 0, "west": 1, "north": 0, "east": 1}, 6),
        ("classic", ["discs_per_side=8"], {"south": 0, "west": 1, "north": 0, "east": 1}, 4),
        ("classic", ["discs_per_pair=4"], {"south": 0, "west": 1, "north": 0, "east": 1}, 2),
        ("classic", ["discs_per_pair=4"], {"south": 0, "north": 1}, 12),
        ("classic", ["teams=false"], {"south": 0, "west": 1, "north": 2}, 8),
        ("classic", ["teams=false", "discs_per_pair=4"], {"south": 0, "west": 1, "north": 2, "east": 3}, 6),
        ("tournament", [], {"south": 0, "north": 1}, 12),
        ("nca", [], {"south": 0, "north": 1}, 8),
        ("nca", [], {"south": 0, "west": 1, "north": 0, "east": 1}, 6),
        ("cutthroat", [], {"south": 0, "west": 1, "north": 2}, 8),
    ],
)
def test_play_goes_to_the_left_and_each_disc_is_shot_once(variant, settings, sides, each):
    game = Scenario(variant, *settings, seats=len(sides))
    assert game.state.seats == sides
    seats = list(sides)
    first = seats.index(game.state.turn)
    shots = shoot_a_round(game)
    assert [seat for seat, _ in shots] == (seats[first:] + seats[:first]) * each
    assert sorted(disc for _, disc in shots) == list(range(len(sides) * each))
    assert all(game.state.discs[disc].side == sides[seat] for seat, disc in shots)
    assert game.step == Proceed("count")


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "seats"), [("classic", 2), ("classic", 4), ("cutthroat", 3)])
def test_the_first_shooter_is_drawn_by_lot(variant, seats):
    drawn = Counter(start(variant, seats=seats, seed=seed).state.turn for seed in range(60))
    assert len(drawn) == seats
    assert min(drawn.values()) > 30 / seats


@pytest.mark.parametrize(("variant", "seats"), [("classic", 2), ("tournament", 4), ("cutthroat", 3)])
def test_the_start_moves_one_player_to_the_left_each_round(variant, seats):
    game = Scenario(variant, "discs_per_side=6", seats=seats)
    order, starters = list(game.state.seats), []
    for _ in range(5):
        starters.append(order.index(shoot_a_round(game)[0][0]))
        game.game.play()
        assert {disc.place for disc in game.state.discs} == {"hand"}
    assert starters == [(starters[0] + number) % seats for number in range(5)]


def test_a_side_tallies_its_bowl_and_its_discs_on_the_board():
    discs = {0: "bowl", 1: 50.0, 2: 150.0, 3: 250.0, 4: 190.0, THEIRS: "bowl", THEIRS + 1: 250.0}
    game = Scenario("classic").put(dict.fromkeys(range(24), "gutter") | discs)
    game.game.play()
    assert (game.state.rounds[0].tally, game.state.score) == ((55, 25), (30, 0))


@pytest.mark.parametrize(("tally", "points"), [((55, 25), (30, 0)), ((5, 60), (0, 55)), ((35, 35), (0, 0))])
@pytest.mark.parametrize("seats", [2, 4])
def test_the_higher_side_scores_the_difference(tally, points, seats):
    assert Scenario("classic", seats=seats).count(*tally) == points


@pytest.mark.parametrize(("settings", "target"), [([], 100), (["target=50"], 50)])
def test_the_first_to_the_target_wins(settings, target):
    game = Scenario("classic", *settings)
    game.count(0, target - 5)
    game.count(target - 5, 0)
    assert isinstance(game.step, Shoot)
    game.count(10, 15)
    assert (game.step, game.state.score) == (Over(1), (target - 5, target))
    assert game.game.referee.describe(game.state) == [f"Round 3 · first to {target}"]


def test_the_target_is_checked_only_at_the_end_of_a_round():
    game = Scenario("classic").put(dict.fromkeys(range(12), "bowl"), turn="north")
    assert game.tally() == (240, 0)
    assert isinstance(game.step, Shoot)


def test_playing_for_themselves_each_adds_the_whole_tally():
    assert Scenario("classic", "teams=false", seats=3).count(55, 25, 10) == (55, 25, 10)
    assert Scenario("classic", "teams=false", seats=4).count(5, 25, 0, 25) == (5, 25, 0, 25)


def test_leaders_level_at_or_past_the_target_play_on():
    game = Scenario("classic", "teams=false", seats=3)
    game.count(105, 105, 100)
    assert isinstance(game.step, Shoot)
    game.count(0, 5, 15)
    assert game.step == Over(2)


def test_cutthroat_is_classic_for_themselves_to_120():
    game = Scenario("cutthroat", seats=4)
    assert game.game.record.preset.game == "classic"
    game.count(115, 0, 20, 5)
    assert isinstance(game.step, Shoot)
    game.count(5, 0, 0, 0)
    assert game.step == Over(0)


@pytest.mark.parametrize(
    ("settings", "seats", "message"),
    [
        (["discs_per_side=7"], 3, "discs_per_side = 7 .* multiple of 2"),
        ([], 1, "seats, not 1"),
        ([], 5, "seats, not 5"),
        (["teams=false"], 2, "takes 3 or 4 seats"),
        (["teams=false", "discs_per_side=8"], 3, "discs_per_side = 8 .* multiple of 3"),
        (["discs_per_side=7"], 4, "discs_per_side = 7 .* multiple of 2"),
        (["discs_per_side=11"], 4, "a player would get 5.5 discs"),
        (["discs_by_side=150,0"], 2, r"at most 4, each a whole number from 1 to 24, not \[150, 0\]$"),
        (["discs_per_pair=5"], 4, "discs_per_pair = 5 .* multiple of 2"),
    ],
)
@pytest.mark.parametrize("variant", ["classic", "tournament"])
def test_seats_and_discs_that_do_not_fit_are_an_error(variant, settings, seats, message):
    with pytest.raises(BadInput, match=message):
        start(variant, *settings, seats=seats)
