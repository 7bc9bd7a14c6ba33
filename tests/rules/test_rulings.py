"""Valid shots and fouls. Each example is ruled on a made-up motion, and then played on real physics."""

import pytest

from rules.builders import OPEN_TWENTY, THEIRS, Scenario, singles, speed_for

OWN = 1


def touched(entry):
    return [(contact.a, contact.b) for contact in entry.outcome.motion.contacts]


@pytest.mark.parametrize(
    ("line_call", "r", "valid"),
    [
        ("outline", 118.0, True),
        ("outline", 118.275, True),
        ("outline", 118.276, False),
        ("outline", 119.0, False),
        ("base", 115.275, True),
        ("base", 115.276, False),
    ],
)
def test_with_nothing_to_hit_a_disc_must_touch_the_15_line(line_call, r, valid):
    game = singles({}, f"line_call={line_call}")
    assert game.shoot(r).valid == valid
    assert game.tally() == (10 * valid, 0)


@pytest.mark.parametrize(("r", "valid"), [(118, True), (119, False)])
def test_a_real_shot_that_stops_by_the_15_line(r, valid):
    game = singles()
    entry = game.flick(speed=speed_for(304.8 - r))
    assert entry.outcome.motion.rest[0].r == pytest.approx(r)
    assert (entry.ruling.valid, game.places(0)) == (valid, ["board" if valid else "gutter"])


@pytest.mark.parametrize(("rule", "valid"), [("finish", False), ("enter", True)])
def test_passing_through_the_15_counts_only_by_the_enter_rule(rule, valid):
    game = singles({}, f"centre_rule={rule}")
    # Due north, 16 mm to the right of the centre: between the posts, and too wide to drop.
    entry = game.flick(along=3, aim=3, speed=speed_for(480))
    assert touched(entry) == []
    assert entry.outcome.motion.rest[0].r > 150
    assert entry.ruling.valid == valid


@pytest.mark.parametrize(
    ("line_call", "nearest", "valid"),
    [("outline", 118.275, True), ("outline", 118.3, False), ("base", 115.275, True), ("base", 115.3, False)],
)
def test_by_the_enter_rule_a_touch_of_the_15_line_is_enough(line_call, nearest, valid):
    game = singles({}, "centre_rule=enter", f"line_call={line_call}")
    assert game.shoot("gutter", nearest={0: nearest}).valid == valid


def test_by_the_enter_rule_any_involved_disc_will_do_and_no_other():
    def valid(hits):
        game = singles({OWN: 150.0}, "centre_rule=enter")
        return game.shoot(200.0, {OWN: 160.0}, hits, nearest={0: 170.0, OWN: 50.0}).valid

    assert (valid([(0, OWN)]), valid([])) == (True, False)


def test_the_enter_rule_is_no_excuse_for_missing_an_opposing_disc():
    assert not singles({THEIRS: 250.0}, "centre_rule=enter").shoot((50.0, 0.0), nearest={0: 50.0}).valid


def test_an_untouched_own_disc_in_the_15_does_not_help():
    game = singles({OWN: (50.0, 0.0)})
    entry = game.flick(speed=speed_for(150))
    assert (entry.ruling.valid, entry.ruling.removed) == (False, (0,))
    assert "15 line" in entry.ruling.reason
    assert game.places(0, OWN) == ["gutter", "board"]


def test_bumping_an_own_disc_into_the_15_is_valid_and_both_stay():
    game = singles({OWN: (0.0, -140.0)})
    assert game.flick(speed=speed_for(304.8 - 140 - 31.75, speed_for(80) / 0.9)).ruling.valid
    assert [disc.r for disc in game.state.discs[:2]] == pytest.approx([171, 60], abs=1)
    assert game.tally() == (25, 0)


def test_bumping_an_own_disc_short_of_the_15_loses_both():
    game = singles({OWN: (0.0, -180.0)})
    assert not game.flick(speed=speed_for(304.8 - 180 - 31.75, speed_for(20) / 0.9)).ruling.valid
    assert game.places(0, OWN) == ["gutter", "gutter"]


def test_a_20_that_misses_the_opposing_disc_is_a_foul_and_no_20():
    game = singles({THEIRS: (254.0, 0.0), 5: "bowl"})
    entry = game.flick(speed=OPEN_TWENTY)
    assert entry.outcome.motion.rest[0].place == "hole"
    assert (entry.ruling.valid, entry.ruling.reason) == (False, "No opposing disc was hit.")
    assert game.places(0, 5, THEIRS) == ["gutter", "bowl", "board"]
    assert game.tally() == (20, 5)


def test_an_own_disc_driven_into_the_opposing_one_is_valid_whatever_they_hit_next():
    game = singles({OWN: 150.0, 2: 150.0, THEIRS: 150.0, THEIRS + 3: 150.0})
    ruling = game.shoot(250.0, hits=[(0, OWN), (OWN, THEIRS), (OWN, 2), (THEIRS, THEIRS + 3)])
    assert (ruling.valid, ruling.removed) == (True, ())
    assert len(game.state.discs_at("board")) == 5


def test_a_real_shot_by_way_of_an_own_disc():
    game = singles({OWN: (0.0, -240.0), THEIRS: (0.0, -180.0)})
    entry = game.flick(speed=0.7)
    assert touched(entry) == [(0, OWN), (OWN, THEIRS)]
    assert entry.ruling.valid
    assert game.places(0, OWN, THEIRS) == ["board"] * 3


def test_a_real_shot_off_a_post():
    rebound = singles().flick(along=22.5, aim=1.5, speed=1.0).outcome.motion.rest[0]
    game = singles({THEIRS: (rebound.x, rebound.y)})
    entry = game.flick(along=22.5, aim=1.5, speed=1.0)
    assert touched(entry) == [(0, "post"), (0, THEIRS)]
    assert entry.ruling.valid


@pytest.mark.parametrize(("removes", "bumped"), [("involved", "gutter"), ("shot-disc", "bowl")])
def test_an_own_disc_bumped_into_the_hole_on_a_foul(removes, bumped):
    game = singles({OWN: (0.0, -40.0), THEIRS: (254.0, 0.0)}, f"foul_removes={removes}")
    entry = game.flick(speed=speed_for(304.8 - 40 - 31.75, 0.42))
    assert entry.outcome.motion.rest[OWN].place == "hole"
    assert not entry.ruling.valid
    assert game.places(0, OWN, THEIRS) == ["gutter", bumped, "board"]


def test_a_foul_takes_the_whole_chain_and_no_other_disc():
    game = singles({OWN: 150.0, 2: 150.0, 3: 150.0, THEIRS: 150.0})
    assert game.shoot(250.0, hits=[(0, "post"), (0, OWN), (2, OWN)]).removed == (0, OWN, 2)
    assert game.places(0, OWN, 2, 3, THEIRS) == ["gutter"] * 3 + ["board"] * 2


def test_after_a_foul_nothing_is_put_back():
    game = singles({OWN: 150.0, THEIRS: 150.0}, "foul_removes=shot-disc")
    assert game.shoot(250.0, {OWN: (60.0, 0.0)}, hits=[(0, OWN)]).removed == (0,)
    assert (game.state.discs[OWN].x, game.tally()) == (60, (15, 10))


def test_a_hit_that_takes_both_discs_off_is_valid():
    game = singles({THEIRS: (22.0, -240.0)})
    entry = game.flick(speed=2.5)
    assert set(entry.outcome.motion.left_at) == {0, THEIRS}
    assert (entry.ruling.valid, game.places(0, THEIRS)) == (True, ["gutter", "gutter"])


@pytest.mark.parametrize(("aside", "valid"), [(31.74, True), (31.76, False)])
def test_the_faintest_graze_is_a_hit(aside, valid):
    assert singles({THEIRS: (aside, -200.0)}).flick(speed=speed_for(240)).ruling.valid == valid


def test_contacts_of_one_instant_make_a_chain_in_any_order():
    game = singles({OWN: 150.0, THEIRS: 150.0})
    assert game.shoot(250.0, hits=[(1.0, THEIRS, OWN), (1.0, OWN, 0)]).valid


@pytest.mark.parametrize("place", ["hand", "bowl", "gutter"])
def test_an_opposing_disc_off_the_board_need_not_be_hit(place):
    game = singles({THEIRS: place})
    assert game.step.targets == ()
    assert game.shoot(50.0).valid


def test_a_partners_disc_is_an_own_disc():
    game = Scenario("classic", seats=4)
    partners = next(disc.id for disc in game.state.discs if disc.owner == "north")
    game.put({partners: 150.0, THEIRS: 150.0}, turn="south")
    assert game.step.targets == (THEIRS,)
    assert game.shoot(250.0, hits=[(0, partners)]).removed == (0, partners)


@pytest.mark.parametrize("target", [8, 16])
def test_playing_for_themselves_every_other_colour_opposes(target):
    game = Scenario("cutthroat", seats=3).put({8: (150.0, 0.0), 16: (0.0, 150.0)}, turn="south")
    assert game.step.targets == (8, 16)
    assert game.shoot(250.0, hits=[(0, target)]).valid


class TestDeadDiscs:
    def test_a_hit_after_the_rail_is_no_hit_but_what_it_moved_stays_moved(self):
        game = singles({THEIRS: 250.0})
        ruling = game.shoot(240.0, {THEIRS: (0.0, 60.0)}, [(0, "rail"), (0, THEIRS)], dead={0: 0.5})
        assert (ruling.valid, ruling.removed) == (False, (0,))
        assert (game.places(0), game.tally()) == (["gutter"], (0, 15))

    def test_a_disc_that_it_moves_is_not_involved_and_keeps_its_20(self):
        game = singles({OWN: 50.0})
        assert not game.shoot(60.0, {OWN: "hole"}, [(0, "rail"), (0, OWN)], dead={0: 0.5}).valid
        assert game.places(0, OWN) == ["gutter", "bowl"]

    def test_it_starts_no_chain(self):
        game = singles({OWN: 250.0, THEIRS: 200.0})
        assert not game.shoot(60.0, hits=[(0, "rail"), (0, OWN), (OWN, THEIRS)], dead={0: 0.5}).valid
        assert game.places(OWN, THEIRS) == ["board", "board"]

    @pytest.mark.parametrize("ends", [50.0, "hole"])
    @pytest.mark.parametrize("rule", ["finish", "enter"])
    def test_it_cannot_come_back_to_the_centre(self, ends, rule):
        game = singles({}, f"centre_rule={rule}")
        assert not game.shoot(ends, hits=[(0, "rail")], dead={0: 0.5}, nearest={0: 200.0}).valid
        assert game.places(0) == ["gutter"]

    @pytest.mark.parametrize("ends", [50.0, "hole"])
    def test_a_hit_before_it_left_still_counts_and_it_goes_to_the_gutter(self, ends):
        game = singles({THEIRS: 250.0})
        ruling = game.shoot((150.0, 0.0), {THEIRS: ends}, [(0, THEIRS), (THEIRS, "rail")], dead={THEIRS: 1.5})
        assert (ruling.valid, game.places(0, THEIRS)) == (True, ["board", "gutter"])

    def test_a_real_disc_that_comes_back_off_the_rail(self):
        # Straight at the near rail, and back across the board.
        game = singles({THEIRS: (0.0, -200.0)})
        entry = game.flick(aim=180, speed=5)
        assert touched(entry)[:2] == [(0, "rail"), (0, THEIRS)]
        assert not entry.ruling.valid
        assert game.places(0) == ["gutter"]
        assert game.state.discs[THEIRS].y > -190
