"""The one-cheek rule, at every seat and with every game."""

import math
import statistics

import pytest

from crokinole import BadInput, Eye, Limit, Shot, ShotOutcome, start_point
from crokinole.errors import Refused
from crokinole.limits import Limits
from crokinole.players.computer import all_computer_loop
from rules.builders import Scenario, speed_for, start

TABLES = [
    *[("classic", 4, seat) for seat in ("south", "west", "north", "east")],
    ("tournament", 2, "north"),
    ("cutthroat", 3, "west"),
    ("zombies", 1, "south"),
    ("zombies", 2, "north"),
]


def seated(variant="classic", seats=2, seat="south", *settings, seed=0):
    game = Scenario(variant, *settings, seats=seats, modifiers=["one-cheek"], seed=seed)
    if variant == "zombies":
        game.game.play()
    return game.put({}, turn=seat)


def limits(game, seat, along, depth=0):
    return game.game.referee.limits(game.state, seat, start_point(seat, along, depth))


def over(along, aim, depth=0, lean=200, chair=620):
    """By the rule's own words, for the south seat, with headings clockwise from north."""
    r, angle = 304.8 - depth, math.radians(along)
    x, y = r * math.sin(angle), -r * math.cos(angle)
    left, right = (math.degrees(math.atan2(x - shoulder, y + chair)) for shoulder in (lean, -lean))
    return max(left - (aim - along), (aim - along) - right, 0)


@pytest.mark.parametrize(
    ("along", "aim", "degrees"),
    [(0, 0, 0), (30, 0, 22.4), (45, 0, 47.2), (45, -10, 57.2), (-45, 10, 57.2), (45, 30, 17.2)],
)
def test_the_examples_lie_so_far_outside_the_natural_headings(along, aim, degrees):
    low, high = limits(seated("classic", 2, "south", "one-cheek.easy_deg=0"), "south", along).easy
    assert max(low - aim, aim - high, 0) == pytest.approx(degrees, abs=0.05)
    assert over(along, aim) == pytest.approx(degrees, abs=0.05)


@pytest.mark.parametrize(("variant", "seats", "seat"), TABLES)
class TestEverywhere:
    @pytest.mark.parametrize(("along", "aim"), [(0, 0), (30, 0), (45, 30)])
    def test_a_normal_shot_has_no_error(self, variant, seats, seat, along, aim):
        entry = seated(variant, seats, seat).flick(seat=seat, along=along, aim=aim, speed=0.5)
        assert entry.outcome.aim_error == 0

    def test_a_strained_shot_has(self, variant, seats, seat):
        game = seated(variant, seats, seat)
        assert limits(game, seat, 45).error(0) == pytest.approx(0.89, abs=0.005)
        assert game.flick(seat=seat, along=45, speed=0.5).outcome.aim_error != 0

    @pytest.mark.parametrize(("along", "aim"), [(45, -10), (-45, 10), (45, 350), (0, 180)])
    def test_a_shot_out_of_reach_is_refused_at_no_cost(self, variant, seats, seat, along, aim):
        game = seated(variant, seats, seat)
        before = game.game.record
        with pytest.raises(Refused, match="chair"):
            game.flick(seat=seat, along=along, aim=aim, speed=0.5)
        assert game.game.record == before

    def test_the_error_grows_in_a_line_from_easy_to_the_limit(self, variant, seats, seat):
        game = seated(variant, seats, seat)
        for along, depth in ((-48, 0), (-20, 16), (0, 0), (33, -16)):
            here = limits(game, seat, along, depth)
            assert here.eye == Eye(200, 620)
            for aim in range(-170, 171, 5):
                degrees = over(along, aim, depth)
                assert bool(here.refusal(Shot(aim=aim, speed=1))) == (degrees > 50)
                if degrees <= 50:
                    assert here.error(aim) == pytest.approx(max(degrees - 25, 0) / 25)


def test_every_measure_is_an_option():
    options = ["lean_mm=100", "chair_mm=700", "easy_deg=10", "limit_deg=70", "wobble_deg=3"]
    here = limits(seated("classic", 2, "south", *(f"one-cheek.{it}" for it in options)), "south", 45)
    assert here.eye == Eye(100, 700)
    assert here.error(0) == pytest.approx(3 * (over(45, 0, lean=100, chair=700) - 10) / 60)


def test_easy_cannot_reach_past_the_limit():
    with pytest.raises(BadInput, match="easy_deg must be at most limit_deg"):
        seated("classic", 2, "south", "one-cheek.easy_deg=60")


def test_without_the_modifier_nothing_is_limited():
    here = limits(Scenario("classic"), "south", 45)
    assert (here.refusal(Shot(aim=-170, speed=1)), here.error(-10), here.eye) == ("", 0, None)


@pytest.mark.slow
def test_the_error_is_normal_and_comes_from_the_seed():
    def error(seed):
        return seated(seed=seed).flick(along=45, speed=0.2).outcome.aim_error

    errors = [error(seed) for seed in range(150)]
    assert statistics.mean(errors) == pytest.approx(0, abs=0.2)
    assert statistics.stdev(errors) == pytest.approx(0.89, rel=0.15)
    assert error(7) == errors[7]


def test_an_undo_cannot_draw_the_error_again():
    game = seated()
    first = game.flick(along=45, speed=0.5)
    game.game.rewind(0)
    assert game.flick(along=45, speed=0.5) == first


def test_the_disc_really_goes_where_the_error_sends_it():
    outcome = seated().flick(along=45, speed=speed_for(150)).outcome
    (x, y), end = start_point("south", 45), outcome.motion.rest[0]
    assert math.degrees(math.atan2(end.x - x, end.y - y)) == pytest.approx(-45 + outcome.aim_error)


@pytest.mark.parametrize(("variant", "setting"), [("tournament", "rounds=1"), ("zombies", "nights=1")])
def test_the_computer_is_bound_by_it(variant, setting):
    tight = ["one-cheek.lean_mm=0", "one-cheek.easy_deg=0", "one-cheek.limit_deg=10"]
    game = start(variant, setting, *tight, modifiers=["one-cheek"])
    all_computer_loop(game).run()
    shots = [entry.outcome for entry in game.record.entries if isinstance(entry.outcome, ShotOutcome)]
    assert max(over(it.shot.along, it.shot.aim, it.shot.depth, lean=0) for it in shots) <= 10 + 1e-6
    assert all(it.aim_error for it in shots)


def test_two_limits_are_intersected():
    first = Limit(allowed=(-10, 30), easy=(-5, 0), wobble=9, eye=Eye(200, 620), reason="First.")
    second = Limit(allowed=(-40, 20), easy=(-30, 0), wobble=8, eye=Eye(300, 700), reason="Second.")
    both = Limits((first, second))
    assert (both.allowed, both.easy, both.eye) == ((-10, 20), (-5, 0), Eye(200, 700))
    assert [both.refusal(Shot(aim=aim, speed=1)) for aim in (-11, 0, 21)] == ["First.", "", "Second."]
    assert both.error(10) == pytest.approx(5)
