"""Swiss rounds, checked against brute force and by playing whole events."""

import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest

from crokinole.nights import swiss
from crokinole.nights.swiss import pair_swiss


def play(size, rounds, seed):
    """Play an event, and return the counts of meetings and byes. With an odd seed, the favourites win."""
    luck, points, met, byes = random.Random(seed), Counter(), Counter(), Counter()
    field = luck.sample(range(size), size)
    for played in range(rounds):
        scores = {entrant: points[entrant] / max(played - byes[entrant], 1) for entrant in field}
        ranked = sorted(field, key=scores.get, reverse=True)
        pairs, bye = pair_swiss(ranked, scores, met, byes, rounds - played - 1)
        assert_is_a_round(ranked, pairs, bye)
        byes.update([] if bye is None else [bye])
        for one, other in pairs:
            met[frozenset((one, other))] += 1
            won = luck.randint(5 if seed % 2 else 0, 8)
            points.update({one: won, other: 8 - won})
    return met, byes


def assert_is_a_round(ranked, pairs, bye):
    seated = [entrant for pair in pairs for entrant in pair]
    assert sorted(seated if bye is None else [*seated, bye]) == sorted(ranked)
    places = [(ranked.index(one), ranked.index(other)) for one, other in pairs]
    assert places == sorted(places)
    assert all(better < worse for better, worse in places)


def every_round(entrants):
    if len(entrants) % 2:
        for bye in entrants:
            for pairs, _ in every_round([one for one in entrants if one != bye]):
                yield pairs, bye
    elif entrants:
        for other in entrants[1:]:
            for pairs, _ in every_round([one for one in entrants[1:] if one != other]):
                yield [(entrants[0], other), *pairs], None
    else:
        yield [], None


def faults(pairs, bye, ranked, scores, met, byes):
    """Return what is wrong with a round, the most important first."""
    return (
        byes.get(bye, 0),
        sum(frozenset(pair) in met for pair in pairs),
        0 if bye is None else -ranked.index(bye),
        sum((scores[one] - scores[other]) ** 2 for one, other in pairs),
        sum((ranked.index(one) - ranked.index(other)) ** 2 for one, other in pairs),
    )


def any_position(seed):
    luck = random.Random(seed)
    ranked, share = luck.sample(range(12), luck.randint(2, 9)), luck.random()
    scores = dict(zip(ranked, sorted((luck.randint(0, 16) / 2 for _ in ranked), reverse=True), strict=True))
    met = {frozenset(pair): 1 for pair in combinations(range(12), 2) if luck.random() < share}
    return ranked, scores, met, {entrant: luck.randint(1, 2) for entrant in range(12) if luck.random() < 0.6}


def test_the_first_round_pairs_neighbours_and_the_last_has_the_bye():
    assert pair_swiss([4, 2, 0, 1, 3], dict.fromkeys(range(5), 0), {}, {}, 2) == ([(4, 2), (0, 1)], 3)


def test_a_last_round_is_the_best_that_brute_force_finds():
    for position in map(any_position, range(150)):
        best = min(faults(*option, *position) for option in every_round(position[0]))
        assert faults(*pair_swiss(*position, 0), *position) == best


def test_looking_ahead_never_costs_a_repeat_or_a_second_bye():
    for position in map(any_position, range(150)):
        best = min(faults(*option, *position) for option in every_round(position[0]))
        assert faults(*pair_swiss(*position, 3), *position)[:2] == best[:2]


def test_the_method_for_large_fields_finds_the_right_bye_and_the_fewest_repeats(monkeypatch):
    monkeypatch.setattr(swiss, "SMALL_FIELD", 0)
    monkeypatch.setattr(swiss, "NEAR_OFFERS", 10)
    for position in map(any_position, range(150)):
        pairs, bye = pair_swiss(*position, 0)
        assert_is_a_round(position[0], pairs, bye)
        best = min(faults(*option, *position) for option in every_round(position[0]))
        assert faults(pairs, bye, *position)[:3] == best[:3]


def test_the_closest_pairs_are_passed_over_if_they_lead_to_a_dead_end():
    # After a third round of odd against even, the odd three and the even three would have only each other.
    met = {frozenset((one, (one + 1) % 6)): 1 for one in range(6)}
    ranked, scores = [0, 3, 1, 4, 2, 5], dict.fromkeys(range(6), 0)
    closest = [(0, 3), (1, 4), (2, 5)]
    assert pair_swiss(ranked, scores, met, {}, 0)[0] == closest
    assert pair_swiss(ranked, scores, met, {}, 1)[0] != closest


def assert_everybody_meets(size, seed, times=1):
    met, byes = play(size, times * (size if size % 2 else size - 1), seed)
    assert met == {frozenset(pair): times for pair in combinations(range(size), 2)}
    assert byes == (dict.fromkeys(range(size), times) if size % 2 else {})


@pytest.mark.parametrize("size", range(2, 13))
def test_a_small_field_can_play_every_round_without_a_repeat(size):
    for seed in range(4):
        assert_everybody_meets(size, seed)


@pytest.mark.slow
@pytest.mark.parametrize("size", range(3, 21))
def test_so_can_any_field_up_to_twenty_whatever_the_results(size):
    for seed in range(4, 14):
        assert_everybody_meets(size, seed)


@pytest.mark.parametrize("size", [6, 10, 13, 20])
def test_the_last_resort_alone_avoids_every_repeat(size, monkeypatch):
    monkeypatch.setattr(swiss, "ROUNDS_TRIED", 0)
    assert_everybody_meets(size, seed=1)


@pytest.mark.parametrize("size", [2, 5, 6])
def test_twice_as_many_rounds_let_everybody_meet_twice(size):
    assert_everybody_meets(size, seed=0, times=2)


@pytest.mark.parametrize("size", [21, 127, 128])
def test_a_large_field_has_no_repeat_and_no_second_bye(size):
    met, byes = play(size, 5, seed=1)
    assert set(met.values()) == {1}
    assert set(byes.values()) <= {1}


def test_the_order_of_the_mappings_does_not_matter():
    for ranked, *mappings in map(any_position, range(30)):
        backwards = [dict(reversed(mapping.items())) for mapping in mappings]
        assert pair_swiss(ranked, *mappings, 2) == pair_swiss(ranked, *backwards, 2)


def test_importing_the_module_does_not_import_networkx():
    program = "import sys, crokinole.nights.swiss; sys.exit('networkx' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
