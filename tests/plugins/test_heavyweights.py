from collections import Counter

import pytest

from crokinole import BadInput, Shot
from crokinole.testing import Bench
from rules.builders import OPEN_TWENTY


def pick_of(bench, name):
    return next(pick for pick in bench.step.picks if pick.name == name)


@pytest.mark.parametrize(("players", "each"), [(2, (2, 2, 4)), (4, (1, 1, 2))])
def test_every_player_gets_a_share_of_each_kind(players, each, example):
    bench = Bench(example("heavyweights"), "heavyweights", players=players)
    for seat in bench.state.seats:
        bench.arrange(bench.state.with_turn(seat))
        kinds = Counter(pick.name for pick in bench.step.picks)
        assert (kinds["Boulder"], kinds["Pebble"], kinds["Plain disc"]) == each


def test_more_boulders_and_pebbles_than_discs_are_refused(example):
    with pytest.raises(BadInput, match="add up to 9, but a side has only 8 discs"):
        Bench(example("heavyweights"), "heavyweights", options={"boulders": 7})


@pytest.mark.parametrize(
    ("name", "place"), [("Boulder", "board"), ("Pebble", "bowl"), ("Plain disc", "bowl")]
)
def test_all_but_a_boulder_drop(name, place, example):
    bench = Bench(example("heavyweights"), "heavyweights")
    pick = pick_of(bench, name)
    assert bench.shoot(Shot(speed=OPEN_TWENTY), pick).valid
    assert bench.state.discs[pick.disc].place == place


def test_a_boulder_counts_double_and_is_still_one_in_the_next_round(example):
    bench = Bench(example("heavyweights"), "heavyweights")
    bench.arrange(bench.state.with_turn("south"))
    boulder, pebble = (bench.state.discs[pick_of(bench, name).disc] for name in ("Boulder", "Pebble"))
    empty = bench.state.with_discs(disc.moved_to("gutter") for disc in bench.state.discs)
    bench.arrange(empty.with_discs([boulder.set_down(0, 150), pebble.set_down(0, -60)]))
    bench.proceed()
    assert bench.state.score == (2 * 10 + 15, 0)
    assert (bench.state.discs[boulder.id].radius, bench.state.discs[boulder.id].mass) == (23, 3)
