import math

import pytest
from msgspec.structs import replace

from crokinole import BadInput, Contact, Motion, Proceed, Shot, ShotOutcome, aim_at, start_point
from crokinole.testing import Bench

WITH = {"power-ups": {}}


def gifts(bench):
    return [disc for disc in bench.state.discs_at("board") if disc.neutral]


def at_the_gift(bench, radius):
    gift = next(gift for gift in gifts(bench) if gift.y < 0 and gift.radius == pytest.approx(radius, abs=0.1))
    return Shot(aim=aim_at(start_point("south", 0), (gift.x, gift.y)), speed=1.0)


@pytest.fixture
def bench(example):
    bench = Bench(example("power-ups"), "classic", options={"discs_per_side": 2}, modifiers=WITH)
    bench.proceed()
    bench.arrange(bench.state.with_discs([bench.state.discs[3].set_down(0, 150)]).with_turn("south"))
    return bench


def test_opposite_players_see_the_same_gifts(bench):
    assert len(gifts(bench)) == 4
    for gift in gifts(bench):
        opposite = min(gifts(bench), key=lambda other: math.dist((-gift.x, -gift.y), (other.x, other.y)))
        assert (-opposite.x, -opposite.y, opposite.mass) == pytest.approx((gift.x, gift.y, gift.mass))


def test_a_gift_stands_for_a_hit_and_gives_the_disc_back_changed(bench):
    ruling = bench.shoot(at_the_gift(bench, 24.6))
    assert (ruling.valid, ruling.reason, len(gifts(bench))) == (True, "A gift was hit.", 3)
    assert bench.state.turn == "north"
    bench.arrange(bench.state.with_turn("south"))
    assert [pick.name for pick in bench.step.picks] == ["Giant", ""]


def test_a_disc_that_drops_after_a_gift_is_a_twenty_and_leaves_the_gift(bench):
    state, gift = bench.state, gifts(bench)[0].id
    rest = state.with_discs([replace(state.discs[0], place="hole")]).discs
    outcome = ShotOutcome("south", 0, Shot(speed=1), Motion(rest, 1, (Contact(0.2, 0, gift),)))
    after = bench._loop.game.referee.apply_unchecked(state, outcome)
    assert (after.discs[0].place, after.discs[gift].place) == ("bowl", "board")


def test_a_shot_that_hits_nothing_is_still_a_foul(bench):
    assert not bench.shoot(Shot(speed=0.5)).valid
    assert len(gifts(bench)) == 4


def test_a_giant_counts_double_and_is_plain_again_in_the_next_round(bench):
    bench.shoot(at_the_gift(bench, 24.6))
    giant, *others = bench.state.discs[:4]
    bench.arrange(
        bench.state.with_discs([giant.set_down(0, -150), *(it.moved_to("gutter") for it in others)])
    )
    bench.proceed()
    assert bench.state.score == (20, 0)
    assert (bench.state.discs[0].radius, bench.state.discs[0].mass, gifts(bench)) == (None, 1, [])
    bench.proceed()
    assert len(gifts(bench)) == 4


@pytest.mark.parametrize("players", [2, 3])
def test_the_rounds_last_disc_is_shot_again_if_it_wins_a_gift(players, example):
    bench = Bench(example("power-ups"), "classic", modifiers=WITH, players=players)
    bench.proceed()
    spent = [disc.moved_to("gutter") for disc in bench.state.discs_at("hand")[1:]]
    bench.arrange(bench.state.with_discs(spent).with_turn("south"))
    bench.shoot(at_the_gift(bench, 10.5))
    assert not isinstance(bench.step, Proceed)
    assert [(pick.seat, pick.name) for pick in bench.step.picks] == [("south", "Tiny")]


def test_a_game_with_no_opponent_is_refused(example):
    with pytest.raises(BadInput, match="players oppose each other"):
        Bench(example("power-ups"), "zombies", modifiers=WITH)
