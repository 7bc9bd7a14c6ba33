import pytest

from crokinole import Shot
from crokinole.testing import Bench
from rules.builders import speed_for

# A comet lies 70 mm short of the Triangle's first star, and this shot sends it about so far.
COMET, ONTO_THE_STAR, WIDE = (0, -220), Shot(speed=speed_for(53, 0.45)), Shot(speed=0.5, aim=45)


def comets(bench):
    return [disc for disc in bench.state.discs_at("board") if disc.neutral]


@pytest.fixture
def bench(example):
    bench = Bench(example("starlight"), "starlight", options={"goal": 8, "shots": 8})
    spots = [COMET, (-60, 240), (60, 240)]
    placed = [comet.set_down(*spot) for comet, spot in zip(comets(bench), spots, strict=True)]
    bench.arrange(bench.state.with_discs(placed).with_turn("south"))
    return bench


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_all_are_on_one_side_with_a_comet_for_each_star(players, example):
    bench = Bench(example("starlight"), "starlight", players=players)
    assert (list(bench.state.seats.values()), len(comets(bench))) == ([0] * players, 3)


def test_a_comet_on_a_star_lights_it_and_the_disc_comes_back(bench):
    bench.shoot(ONTO_THE_STAR)
    assert (bench.state.note("lit", ()), len(comets(bench))) == ((0,), 2)
    assert (len(bench.state.discs_at("hand")), bench.state.turn) == (8, "north")


def test_a_miss_costs_the_disc_and_leaves_the_comets(bench):
    before = comets(bench)
    bench.shoot(WIDE)
    assert (len(bench.state.discs_at("hand")), bench.state.discs_at("board")) == (7, tuple(before))


def test_a_lost_comet_comes_back_before_the_next_player(bench):
    bench.shoot(Shot(speed=3, aim=8))
    assert len(comets(bench)) == 3
    assert all(comet.y > 0 for comet in comets(bench))


@pytest.mark.parametrize(
    ("lit", "winner", "text"),
    [
        ((1, 1), None, "Too few stars are left"),
        ((3, 4, 0), None, "1 star short"),
        ((3, 4, 1), 0, "You win, with 8 stars!"),
        ((3, 4, 5), 0, "You lit the whole sky!"),
    ],
)
def test_the_stars_of_three_skies_add_up_to_the_result(lit, winner, text, bench):
    for count in lit:
        if bench.state.rounds:
            bench.proceed()  # to the next sky
        spent = [disc.moved_to("gutter") for disc in bench.state.discs_at("hand")]
        bench.arrange(bench.state.with_discs(spent).with_notes(lit=tuple(range(count))))
        bench.proceed()
    assert (bench.state.score, bench.step.winner, bench.step.text) == ((sum(lit),), winner, text)
