"""The coach in a round that is all but decided, and the words that tell its shots apart."""

import pytest

from crokinole.players.chances import RoundChances
from crokinole.players.coach import find_hint
from crokinole.players.ranking import Merit, in_order
from crokinole.players.shot_labels import differences
from crokinole.players.terms import Terms
from crokinole.shots import Shot
from players.claims import Checker
from players.tables import THEIRS, due, last_shot, table
from players.test_coach import STICK, assess, coached


def twenties(ours, theirs):
    return dict.fromkeys([*range(1, 1 + ours), *range(THEIRS + 1, THEIRS + 1 + theirs)], "bowl")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("discs", "need"),
    [
        (
            {THEIRS: (0, -150), **twenties(0, 1)},
            "This is the round's last shot, and you are 30 behind: you need",
        ),
        ({THEIRS: (-15, -3), **twenties(1, 2), THEIRS + 5: "hand"}, "You need a 20 to save the round."),
    ],
)
def test_when_only_a_20_saves_the_round_every_shot_goes_for_one_and_says_so_first(discs, need):
    game = table("tournament", "club,club", last_shot(discs))
    best = find_hint(game.referee, coached(game))
    for hint in best.ranked():
        assert hint.why.startswith(need)
        assert hint.motion.rest[0].place == "hole"
        assert "20" in hint.title
    assert [it for it in Checker(game.referee, coached(game), best, 1).verdicts() if not it.is_true] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ours", "theirs", "first"),
    [
        (0, 2, "The round is already lost."),
        (2, 0, "The round is already won."),
        (0, 1, "This is the round's last shot, and you are 25 behind: you need a 20."),
        # Their disc could yet be knocked in, for a tie.
        (1, 0, "This is the round's last shot, and you are 15 ahead."),
    ],
)
def test_a_round_is_called_decided_only_if_no_shot_could_change_it(ours, theirs, first):
    game = table("tournament", "club,club", last_shot({THEIRS: (150, -150), **twenties(ours, theirs)}))
    assert assess(game, STICK).why.startswith(first)


def test_a_simpler_shot_is_not_worth_half_of_a_small_chance():
    game = table("tournament", "club,club", last_shot({}))
    soft = Merit(-29.4, -10, -1.96, RoundChances(0, 0.02, 0.98), 1, effort=1.5)
    hard = Merit(-28.8, -10, -1.92, RoundChances(0, 0.04, 0.96), 1, effort=4.7)
    assert in_order([soft, hard], Terms(game.referee, due(game))) == [1, 0]


def test_shots_of_one_name_are_told_apart_by_start_or_else_by_aim_or_speed():
    assert differences([Shot(along=30, speed=1), Shot(along=-30, aim=60, speed=1)]) == [
        "from the right",
        "from the left",
    ]
    aimed = [Shot(aim=aim, speed=1) for aim in (0, 25, -25)]
    assert differences(aimed) == ["aimed between", "aimed right", "aimed left"]
    assert differences([Shot(speed=3), Shot(speed=1)]) == ["harder", "softer"]
