"""Zombies: Defend, the end of a night and of the game, and co-op."""

import pytest

from crokinole import BadInput, Choose, Disc, Over, Pose, Proceed, Shoot
from crokinole.errors import Refused
from crokinole.physics import unsteady
from rules.builders import OPEN_TWENTY, ZOMBIE, Scenario, defending, night, speed_for


def guttered(*heroes):
    return dict.fromkeys(heroes, "gutter")


def picks(game, seat=None):
    return {pick.disc: pick.cost for pick in game.step.picks if seat in (None, pick.seat)}


def shooters(game):
    return {pick.seat for pick in game.step.picks}


def to_the_count(game):
    """Play a night out, every hero finishing in the 15 and no zombie staying on the board."""
    while game.step != Proceed("count"):
        if isinstance(game.step, Shoot):
            game.put({disc.id: "gutter" if disc.side else "hand" for disc in game.state.discs_at("board")})
            game.shoot(50.0)
        else:
            game.game.play()
    return game


def after_nights(*tallies):
    game = night()
    for tally in tallies:
        to_the_count(game.put({0: "hand"})).count(*tally)
    return game


def test_the_player_sits_south_with_eight_heroes_and_eight_zombies_wait_in_the_gutter():
    state = Scenario("zombies").state
    assert state.seats == {"south": 0}
    assert [(disc.side, disc.place) for disc in state.discs] == [(0, "hand")] * 8 + [(1, "gutter")] * 8


@pytest.mark.parametrize(("settings", "nights", "waves"), [([], 4, 4), (["nights=2", "waves=3"], 2, 3)])
def test_nights_are_waves_of_incoming_two_shots_and_advance(settings, nights, waves):
    game = Scenario("zombies", *settings)
    while not isinstance(game.step, Over):
        if isinstance(game.step, Shoot):
            game.shoot("hole", hits=[(game.step.picks[0].disc, it) for it in game.step.targets])
        else:
            game.game.play()
    labels = [entry.outcome.label for entry in game.game.record.entries]
    assert labels == (["incoming", "shot", "shot", "advance"] * waves + ["count"]) * nights


def test_there_is_no_passing():
    with pytest.raises(Refused):
        defending().game.play()


def test_zombies_are_the_opposing_side():
    game = defending({ZOMBIE: 250.0})
    assert game.step.targets == (ZOMBIE,)
    assert not game.shoot((50.0, 0.0)).valid
    assert game.shoot(150.0, hits=[(1, ZOMBIE)]).valid


def test_with_no_zombie_on_the_board_the_shot_is_at_the_centre():
    game = defending()
    assert [game.shoot(119.0).valid, game.shoot(118.0).valid] == [False, True]


def test_the_three_choices_of_hero_and_what_each_costs():
    game = defending({1: 150.0, 2: 149.0, 3: "bowl", **guttered(4, 5, 6, 7)})
    assert picks(game) == {0: "", 2: "gives up its 10", 3: "gives up its 20"}
    for barred in (1, 4, ZOMBIE):
        with pytest.raises(Refused):
            game.flick(barred, speed=1)


def test_a_hero_from_the_bowl_gives_up_its_20():
    game = defending({3: "bowl"})
    game.flick(3, speed=speed_for(250))
    assert game.tally() == (15, 0)


def test_a_lifted_hero_is_in_nobodys_way_not_even_its_own():
    game = defending({3: (0.0, -280.0)})
    entry = game.flick(3, speed=OPEN_TWENTY)
    assert (entry.outcome.motion.contacts, game.places(3)) == ((), ["bowl"])


def test_a_disc_that_lay_on_a_lifted_hero_is_laid_flat_before_the_shot():
    on_top = Disc(0, 0, "board", 0.0, -152.0, Pose(14.2875, (1.0, 0.0, 0.0, 0.0)))
    game = defending({3: (0.0, -150.0), ZOMBIE: on_top})
    assert game.flick(3, speed=speed_for(50)).outcome.motion.rest[ZOMBIE].pose is None
    assert unsteady(game.state.discs, game.game.record.preset.physics) == []
    assert game.tally() == (0, 10)


@pytest.mark.parametrize(("stops", "hits"), [(150.0, []), ("gutter", [(0, ZOMBIE)]), (290.0, [(0, ZOMBIE)])])
def test_a_hero_that_fouls_leaves_or_stops_on_the_outer_line_is_guttered(stops, hits):
    game = defending({ZOMBIE: (200.0, 0.0)})
    game.shoot(stops, hits=hits)
    assert game.places(0) == ["gutter"]
    assert 0 not in picks(game)


def test_a_20_brings_one_guttered_hero_back_to_hand():
    game = defending(guttered(6, 7))
    game.flick(speed=OPEN_TWENTY)
    assert sorted(game.places(0, 6, 7)) == ["bowl", "gutter", "hand"]


def test_each_hero_sunk_saves_one():
    game = defending({1: 30.0, **guttered(5, 6, 7)})
    game.shoot("hole", {1: "hole"}, [(0, 1)])
    assert sorted(game.places(5, 6, 7)) == ["gutter", "hand", "hand"]


def test_a_20_saves_even_a_hero_lost_on_that_shot():
    game = defending({1: 30.0})
    game.shoot("gutter", {1: "hole"}, [(0, 1)])
    assert game.places(0, 1) == ["hand", "bowl"]


def test_a_20_with_nobody_to_save_is_not_kept_for_later():
    game = defending()
    game.shoot("hole")
    game.shoot("gutter")
    assert game.places(0, 1) == ["bowl", "gutter"]


@pytest.mark.parametrize("removes", ["involved", "shot-disc"])
def test_a_foul_saves_nobody(removes):
    game = defending({1: 30.0, 7: "gutter", ZOMBIE: 250.0}, f"foul_removes={removes}")
    game.shoot(150.0, {1: "hole"}, [(0, 1)])
    assert game.places(0, 7) == ["gutter", "gutter"]
    assert game.game.referee.report_fields(game.state)["twenties"] == 0


def test_a_zombie_in_the_hole_is_a_20_for_the_zombies_and_saves_nobody():
    game = defending({7: "gutter", ZOMBIE: 30.0})
    game.shoot(150.0, {ZOMBIE: "hole"}, [(0, ZOMBIE)])
    assert (game.places(7, ZOMBIE), game.tally()) == (["gutter", "bowl"], (10, 20))


def test_a_zombie_knocked_off_may_come_again():
    game = defending({ZOMBIE: 250.0}, "zombies=1")
    game.shoot((50.0, 0.0), {ZOMBIE: "gutter"}, [(0, ZOMBIE)])
    game.shoot("hole")
    game.game.play()
    assert game.places(ZOMBIE) == ["gutter"]
    game.game.play()
    assert game.places(ZOMBIE) == ["board"]


def test_with_a_shot_due_and_every_hero_guttered_this_night_and_the_rest_are_lost():
    game = after_nights((20, 0))
    game.put({0: "hand"}).game.play()
    game.shoot("gutter")
    game.game.play()
    assert [(done.tally, done.points) for done in game.state.rounds[1:]] == [((0, 0), (0, 2))] * 3
    assert (game.step.winner, game.state.score) == (1, (2, 6))


def test_the_last_hero_lost_on_a_nights_last_shot_still_lets_that_night_be_counted():
    game = Scenario("zombies", "waves=1", "heroes=2", "challenge=1N 1N 1N 1N")
    game.game.play()
    game.shoot("gutter", {2: "gutter"}, [(0, 2)])
    game.shoot("gutter")
    assert [game.game.play().outcome.label for _ in range(3)] == ["advance", "count", "forfeit"]
    assert game.state.score == (1, 7)


def test_a_hero_in_the_bowl_keeps_the_game_alive():
    assert picks(defending({0: "bowl", **guttered(*range(1, 8))})) == {0: "gives up its 20"}


@pytest.mark.parametrize(("tally", "points"), [((45, 40), (2, 0)), ((15, 20), (0, 2)), ((30, 30), (1, 1))])
def test_a_night_earns_2_or_1_each(tally, points):
    assert to_the_count(night()).count(*tally) == points


def test_at_dusk_guttered_heroes_stay_and_the_rest_go_home():
    game = to_the_count(night()).put({0: "gutter", 1: "bowl", 2: 150.0, 3: "hand", ZOMBIE: "bowl", 9: 250.0})
    game.game.play()
    assert game.places(*range(16)) == ["gutter"] + ["hand"] * 7 + ["gutter"] * 8


@pytest.mark.parametrize(("last", "winner"), [((20, 5), 0), ((5, 5), None), ((5, 20), 1)])
def test_after_four_nights_the_higher_total_wins_and_4_to_4_is_a_draw(last, winner):
    assert after_nights((20, 0), (0, 20), (5, 5), last).step.winner == winner


class TestCoOp:
    def test_partners_share_the_heroes(self):
        game = defending(seats=2)
        assert game.state.seats == {"south": 0, "north": 0}
        assert list(picks(game, "south")) == list(picks(game, "north")) == list(range(8))

    @pytest.mark.parametrize(("first", "second"), [("south", "north"), ("north", "south")])
    @pytest.mark.parametrize("colours", [1, 2])
    def test_they_take_one_shot_each_in_the_order_they_choose(self, first, second, colours):
        game = defending({}, f"colours={colours}", seats=2)
        game.shoot(50.0, seat=first)
        assert shooters(game) == {second}
        game.shoot("hole")
        assert game.tally() == (35, 0)
        game.game.play()
        game.game.play()
        assert shooters(game) == {"south", "north"}

    def test_with_two_colours_each_shoots_and_picks_up_only_their_own(self):
        game = defending({0: 50.0, 1: "bowl", 4: 250.0, 5: 150.0}, "colours=2", seats=2)
        assert [disc.owner for disc in game.state.discs[:8]] == ["south"] * 4 + ["north"] * 4
        assert (set(picks(game, "south")), set(picks(game, "north"))) == ({0, 1, 2, 3}, {5, 6, 7})

    def test_a_partners_hero_is_no_target(self):
        assert defending({4: 50.0}, "colours=2", seats=2).step.targets == ()

    @pytest.mark.parametrize("saved", [3, 7])
    def test_a_20_saves_a_hero_of_the_colour_that_they_choose(self, saved):
        game = defending(guttered(3, 7), "colours=2", seats=2)
        game.shoot("hole", seat="south")
        assert isinstance(game.step, Choose)
        assert game.step.seats == ("south", "north")
        game.game.play([choice.disc for choice in game.step.choices].index(saved))
        assert (game.places(saved, 10 - saved), shooters(game)) == (["hand", "gutter"], {"north"})

    def test_nobody_is_asked_when_there_is_no_choice(self):
        game = defending(guttered(6, 7), "colours=2", seats=2)
        game.shoot("hole", seat="south")
        assert (sorted(game.places(6, 7)), shooters(game)) == (["gutter", "hand"], {"north"})

    def test_a_player_with_no_hero_leaves_both_shots_to_the_partner(self):
        game = defending(guttered(0, 1, 2, 3), "colours=2", seats=2)
        for _ in range(2):
            assert shooters(game) == {"north"}
            game.shoot(50.0)
        assert game.step.label == "advance"

    def test_a_player_whose_hero_is_saved_takes_the_second_shot(self):
        game = defending(guttered(0, 1, 2, 3), "colours=2", seats=2)
        game.shoot("hole")
        assert shooters(game) == {"south"}

    @pytest.mark.parametrize(
        ("settings", "seats", "message"),
        [(["colours=2"], 1, "2 seats"), (["colours=2", "heroes=7"], 2, "even"), ([], 3, "1 or 2 seats")],
    )
    def test_what_cannot_be_shared_is_an_error(self, settings, seats, message):
        with pytest.raises(BadInput, match=message):
            Scenario("zombies", *settings, seats=seats)
