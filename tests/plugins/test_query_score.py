"""Whether the rules can give a result that was typed in."""

from itertools import product

import pytest

from catalogue.kit import code, module, registry_with
from crokinole import Message
from crokinole.catalogue.preset_toml import preset_from
from crokinole.errors import PluginError
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.scorecard import result_of
from crokinole.players.computer import all_computer_loop
from crokinole.testing import check_plugin
from rules.builders import registry, start

NO_TWENTIES = (0, 0)
CLOCK = {"shot-clock": {"game_minutes": 1}}


def begin(name, options, modifiers=None, plugins=None):
    plugins = plugins or registry()
    preset = preset_from({"game": name, "options": options, "modifiers": modifiers or {}}, plugins)
    return Game.start(preset, plugins, [Player("novice")] * 2, 0)


def query(game, score, twenties=NO_TWENTIES):
    return game.referee.query_score(game.record.start, score, twenties)


def endings(game, tallies, most, remembered):
    """Play every run of rounds up to `most` points a side, by the plugin's own `points` and `is_over`.

    It gives the final scores, those at which a clock can stop the game, and the rounds played for each.
    """
    rules = game.referee._variants[game.record.preset.game]
    earnings = {rules.points(tally): tally for tally in tallies}
    final, stopped, seen, waiting = {}, {}, set(), [game.state]
    while waiting:
        before = waiting.pop()
        for points, tally in earnings.items():
            state = before.with_round(tally, points)
            key = state.score, remembered(rules, state)
            if max(state.score) > most or key in seen:
                continue
            seen.add(key)
            # A tie-break that leaves the state as it is plays more rounds.
            if state.leader is not None or game.referee.break_tie(state) != state:
                stopped[state.score] = len(state.rounds)
            if rules.is_over(state):
                final[state.score] = len(state.rounds)
            else:
                waiting.append(state)
    return final, stopped


def accepted(game, scores):
    return {score for score in scores if not query(game, score)}


LENGTHS = [{"rounds": rounds} for rounds in (1, 2, 4)] + [
    {"target": target, "wimbledon": wimbledon} for target in (1, 2, 3, 8, 9) for wimbledon in (False, True)
]


@pytest.mark.slow
@pytest.mark.parametrize("tie_break", ["none", "shoot-out", "extra-rounds"])
@pytest.mark.parametrize("length", LENGTHS, ids=str)
def test_tournament_accepts_exactly_the_results_that_rounds_can_give(length, tie_break):
    for head_start in ([0, 0], [1, 0], [0, 2], [1, 1], [2, 2], [4, 0], [3, 6], [0, 6], [7, 7], [8, 7]):
        if max(head_start) >= length.get("target", 99):
            continue
        options = {**length, "tie_break": tie_break, "head_start": head_start, "discs_by_side": [3, 5]}
        game, timed = begin("tournament", options), begin("tournament", options, CLOCK)
        found = endings(
            game,
            [(5, 0), (5, 5), (0, 5)],
            18,
            lambda rules, state: (len(state.rounds), rules._rounds_in_pairs(state)),
        )
        for asked, expected in zip((game, timed), found, strict=True):
            assert accepted(asked, product(range(19), repeat=2)) == set(expected), options
            for score, rounds in expected.items():
                assert not query(asked, score, (3 * rounds, 5 * rounds))
                assert query(asked, score, (3 * rounds + 1, 0))
                assert query(asked, score, (0, 5 * rounds + 1))


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["difference", "total"])
@pytest.mark.parametrize("target", [1, 20, 23, 31])
@pytest.mark.parametrize("discs", [[1, 1], [1, 2]], ids=str)
def test_classic_accepts_exactly_the_scores_that_rounds_can_give(scoring, target, discs):
    tallies = list(product(*(range(0, 20 * count + 1, 5) for count in discs)))
    for head_start in ([0, 0], [10, 0], [0, 3], [2, 17], [19, 18]):
        if max(head_start) >= target:
            continue
        options = {"scoring": scoring, "target": target, "head_start": head_start, "discs_by_side": discs}
        game, timed = begin("classic", options), begin("classic", options, CLOCK)
        found = endings(game, tallies, 85, lambda rules, state: None)
        # Every score in step with the head start is tried, and a sample of those that are not.
        figures = [{*range(points % 5, 86, 5), *range(0, 86, 7)} for points in head_start]
        for asked, expected in zip((game, timed), found, strict=True):
            assert accepted(asked, product(*figures)) == set(expected), options


@pytest.mark.parametrize("scoring", ["difference", "total"])
@pytest.mark.parametrize("values", [(4, 3, 2, 1), (0, 6, 9, 30), (7, 7, 7, 7), (25, 0, 0, 0)], ids=str)
def test_classic_objects_to_no_result_that_other_ring_values_can_give(scoring, values):
    options = {"scoring": scoring, "target": 12, "head_start": [2, 0], "discs_by_side": [1, 2]}
    game, worths = begin("classic", options | {"ring_values": values}), {0, *values}
    tallies = list(product(worths, {one + other for one, other in product(worths, repeat=2)}))
    final, _ = endings(game, tallies, 80, lambda rules, state: None)
    assert accepted(game, final) == set(final) != set()
    assert not query(game, (2, 2 * max(values) + 11 // max(values) * max(values)), (0, 2))
    assert query(game, (2, 12 + 2 * max(values)))


def test_an_objection_gives_the_games_own_numbers():
    game = begin("classic", {"ring_values": [30, 9, 6, 3], "scoring": "total"})
    assert query(game, (100, 0)) == "Points come in steps of 3, so a side cannot end with 100."
    assert query(game, (102, 27), (0, 1)) == "A side that sinks one 20 ends with at least 30 points, not 27."


def test_a_match_gives_eight_points_and_thirty_two_discs():
    game = start("nca")
    assert query(game, (62, 0)) == "These rules give 8 points between the two, not 62."
    assert query(game, (0, 0)) == "These rules give 8 points between the two, not 0."
    too_many = "The two sides shoot 32 discs each in this game, so neither can sink 45 20s."
    assert query(game, (5, 3), (0, 45)) == too_many
    both = query(game, (7, 5), (45, 0))
    assert both == f"These rules give 8 points between the two, not 12. {too_many}"
    assert isinstance(both, Message)
    assert query(game, (4, 4), (32, 32)) == query(game, (0, 8), (32, 0)) == ""


def test_a_pair_shoots_its_own_number_of_discs():
    game = start("nca", seats=4)
    assert query(game, (5, 3), (48, 48)) == ""
    assert "48 discs each" in query(game, (5, 3), (49, 0))


@pytest.mark.parametrize(
    ("chosen", "score", "said"),
    [
        ("nca-final", (9, 7), ""),
        ("nca-final", (11, 9), ""),
        ("nca-final", (9999, 9997), ""),
        ("nca-final", (10, 8), "From 8 all, rounds are played in pairs"),
        ("nca-final", (8, 2), "play to 9, and neither side has that"),
        ("nca-final", (9, 2), "Each round gives 2 points between the two"),
        ("nca-final", (12, 2), "would have ended before 12–2"),
        ("nca-final", (10, 10), "cannot end level"),
        ("nca head_start=2,0", (5, 3), "With the head start, these rules give 10 points"),
        ("nca head_start=2,0", (1, 9), "The head start is 2–0"),
        ("nca tie_break=extra-rounds", (8, 2), "until one side leads by 2"),
        ("classic", (335, 95), ""),  # 95, and then twelve 20s
        ("classic", (340, 95), "the side with 340 gets at most 240 in a round"),
        ("classic", (103, 0), "cannot end with 103"),
        ("classic", (95, 0), "play to 100, and neither side has that"),
        ("classic", (110, 100), "cannot both reach 100"),
        ("classic scoring=total", (9995, 9990), ""),
        ("classic scoring=total", (100, 100), "cannot end level"),
    ],
)
def test_the_words_give_the_reason(chosen, score, said):
    answer = query(start(*chosen.split()), score)
    assert said in answer if said else answer == ""


def test_classic_bounds_twenties_only_where_each_adds_to_the_score():
    assert query(start("classic"), (100, 0), (9999, 9999)) == ""
    game = start("classic", "scoring=total", "head_start=0,10")
    assert query(game, (100, 50), (5, 2)) == ""
    assert query(game, (100, 45), (5, 2)) == "A side that sinks 2 20s ends with at least 50 points, not 45."


def test_a_shot_clock_alone_cuts_no_game_short():
    assert query(begin("tournament", {"rounds": 4}, {"shot-clock": {}}), (4, 2))
    assert not query(begin("tournament", {"rounds": 4}, CLOCK), (4, 2))


def test_nobody_objects_without_the_hook_or_without_two_sides():
    assert query(start("zombies"), (62, 0)) == ""
    assert query(start("cutthroat", seats=3), (1, 2, 3), (0, 0, 0)) == ""


def passing(*hooks):
    return "".join(f"@hookimpl\ndef {hook}(self): return None\n" for hook in hooks)


def with_modifier(body):
    plugins = registry_with(code(body, kind="modifier"))
    return begin("tournament", {"rounds": 4}, {"mine": {}, "shot-clock": {}}, plugins)


@pytest.mark.parametrize(
    "hook", ["new_game", "next_step", "apply_outcome", "count_board", "value_disc", "break_tie"]
)
def test_a_modifier_that_can_change_the_result_stops_queries_unless_it_has_the_hook(hook):
    assert query(with_modifier(passing(hook)), (62, 0)) == ""
    assert "8 points" in query(with_modifier(passing(hook, "query_score")), (62, 0))


def test_a_modifier_that_only_judges_or_limits_shots_stops_none():
    assert "8 points" in query(with_modifier(passing("judge_shot", "limit_shot")), (62, 0))


def test_a_modifier_may_allow_a_result_and_is_blamed_for_a_bad_answer():
    assert query(with_modifier("@hookimpl\ndef query_score(self): return ''"), (62, 0)) == ""
    with pytest.raises(PluginError, match="'mine' failed in query_score"):
        query(with_modifier("@hookimpl\ndef query_score(self): return False"), (62, 0))


def test_the_plugin_check_finds_an_objection_to_a_game_that_was_played():
    with pytest.raises(AssertionError, match="query_score: it objects to a game that was played"):
        check_plugin(module(code("@hookimpl\ndef query_score(self): return 'Never.'")))


@pytest.mark.slow
@pytest.mark.parametrize("clock", [False, True])
@pytest.mark.parametrize(
    ("chosen", "seats"),
    [
        ("nca discs_per_side=2", 2),
        ("nca discs_per_pair=2 rounds=2 tie_break=shoot-out", 4),
        ("nca-final discs_per_side=1 target=3", 2),
        ("tournament discs_by_side=2,1 rounds=2 tie_break=extra-rounds head_start=0,2", 3),
        ("classic discs_per_side=2 target=40 head_start=3,0", 2),
        ("classic discs_per_side=2 target=60 scoring=total", 4),
    ],
)
def test_a_game_between_novices_is_never_queried(chosen, seats, clock):
    settings = [*chosen.split(), *(["shot-clock.game_minutes=0.4"] if clock else [])]
    for seed in range(4):
        game = start(*settings, seats=seats, modifiers=["shot-clock"] if clock else [], seed=seed)
        all_computer_loop(game).run()
        result = result_of(game.record)
        assert query(game, result.score, result.twenties) == ""
