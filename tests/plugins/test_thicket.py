import math

import pytest

from crokinole import Shot
from crokinole.testing import Bench
from rules.builders import speed_for


@pytest.fixture
def bench(example):
    def south_to_shoot(trees, opposing=None):
        bench = Bench(example("thicket"), "thicket")
        placed = [bench.state.discs[-1].set_down(*opposing)] if opposing else []
        bench.arrange(bench.state.with_posts(trees).with_discs(placed).with_turn("south"))
        return bench

    return south_to_shoot


@pytest.mark.slow
@pytest.mark.parametrize("board", ["tournament", "octagon", "small", "no-posts"])
@pytest.mark.parametrize("trees", [4, 8, 12])
def test_the_wood_is_alike_from_every_seat(trees, board, example):
    for seed in range(3):
        wood = Bench(
            example("thicket"), "thicket", options={"trees": trees}, seed=seed, board=board
        ).state.posts
        assert len(wood) == trees
        assert all(min(math.dist((-y, x), tree) for tree in wood) < 1e-6 for x, y in wood)


def test_a_tree_turns_the_disc_back_and_falls(bench):
    game = bench([(0, -200), (150, 150)])
    game.shoot(Shot(speed=0.6))
    assert game.state.posts == ((150, 150),)
    assert game.state.discs[0].y < -220


def test_a_post_of_the_board_fells_no_tree(bench):
    game = bench([(150, 150)])
    game.shoot(Shot(speed=0.9, aim=10.4))  # at the post beside the lane
    assert game.state.posts == ((150, 150),)


def test_a_tree_grows_near_where_a_disc_was_taken_out(bench):
    game = bench([], opposing=(0, -150))
    assert game.shoot(Shot(speed=2.5, aim=3)).valid
    assert game.state.discs[-1].place == "gutter"
    (tree,) = game.state.posts
    assert math.dist(tree, (0, -150)) <= 60


def test_no_tree_grows_for_a_disc_that_is_only_nudged(bench):
    game = bench([], opposing=(0, -150))
    assert game.shoot(Shot(speed=speed_for(123, 0.3))).valid
    assert (game.state.discs[-1].place, game.state.posts) == ("board", ())


def test_each_round_has_a_whole_new_wood(example):
    game = Bench(example("thicket"), "thicket", options={"discs_per_side": 1})
    first = game.state.posts
    game.arrange(game.state.with_posts(()).with_discs(disc.moved_to("gutter") for disc in game.state.discs))
    game.proceed()
    assert len(game.state.posts) == 8
    assert not set(first) & set(game.state.posts)


def test_the_last_rounds_wood_stays_for_the_result(example):
    game = Bench(example("thicket"), "thicket", options={"discs_per_side": 1, "target": 20})
    sunk, lost = game.state.discs
    game.arrange(game.state.with_discs([sunk.moved_to("bowl"), lost.moved_to("gutter")]))
    wood = game.state.posts
    game.proceed()
    assert (game.step.winner, game.state.posts) == (0, wood)
