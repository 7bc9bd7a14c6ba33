"""Zombies: a game's rolls, shared and played again."""

import re
from collections import Counter
from datetime import date

import pytest
import tomli

from crokinole import BadInput, Rolled, Shoot
from crokinole.players.computer import all_computer_loop
from crokinole_zombies.challenge import preset_of_the_day
from rules.builders import Scenario, start

ROLLS = "5NS 1E 3W 6EW 2S 4N 1NS 2EW 3N 4S 5E 6W 1N 2W 3EW 4NS"


def challenge_of(game):
    return game.referee.report_fields(game.state)["challenge"]


def rolled(game):
    rolls = [entry for entry in game.record.entries if isinstance(entry.outcome, Rolled)]
    return " ".join(
        "".join(die.faces[at].name for die, at in zip(it.asked.dice, it.outcome.faces, strict=True))
        for it in rolls
    )


def sink_everything(game):
    while not game.game.record.over:
        if isinstance(game.step, Shoot):
            hits = [(game.step.picks[0].disc, zombie) for zombie in game.step.targets]
            game.shoot("hole", dict.fromkeys(game.step.targets, "gutter"), hits)
        else:
            game.game.play()
    return game.game


@pytest.mark.parametrize(
    "pasted",
    [
        ROLLS,
        f'"{ROLLS}"',
        ROLLS.lower(),
        ROLLS.replace("NS", "sN").replace("EW", "WE"),
        *(ROLLS.replace(" ", gap) for gap in (", ", ",", "-", " – ", "—", "\n", "\r\n", "\t", "\xa0", "")),
        f"  {ROLLS},\n",
        re.sub(r"(\d)", r"\1-", ROLLS),
        " ".join(ROLLS),
        "5NS 1E 3W 6EW\n2S 4N 1NS 2EW\n\n3N, 4S, 5E, 6W\n1n-2w-3we-4sn\n",
    ],
)
def test_case_order_and_separators_do_not_matter(pasted):
    assert challenge_of(start("zombies", f"challenge={pasted}")) == ROLLS


@pytest.mark.parametrize("wrong", ["7W", "0W", "33W", "3X", "3", "3NE", "3WW", "3W?"])
def test_a_wrong_roll_is_named(wrong):
    with pytest.raises(BadInput, match=re.escape(f"roll 3, '{wrong}'")):
        start("zombies", f"challenge={ROLLS.replace('3W', wrong)}")


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        (ROLLS[:-4], "not 15: roll 16 is missing"),
        (f"{ROLLS} 1N", "not 17: roll 17 is one too many"),
        (ROLLS[1:], "roll 1, 'NS'"),
        ("1N " * 1400, "at most 4096 characters"),
    ],
)
def test_a_challenge_has_one_roll_for_each_wave(pasted, message):
    with pytest.raises(BadInput, match=message):
        start("zombies", f"challenge={pasted}")


@pytest.mark.parametrize(("seed", "seats"), [(0, 1), (1, 1), (2, 2)])
def test_a_challenge_gives_the_same_rolls_whatever_the_seed_or_the_play(seed, seats):
    assert rolled(sink_everything(Scenario("zombies", f"challenge={ROLLS}", seed=seed, seats=seats))) == ROLLS
    game = start("zombies", f"challenge={ROLLS}", seed=seed, seats=seats)
    all_computer_loop(game).run()
    assert ROLLS.startswith(rolled(game))


def test_a_game_lost_early_can_be_shared_and_played_again():
    game = Scenario("zombies", "heroes=1", seed=5)
    game.game.play()
    game.shoot("gutter")
    game.game.play()
    code = game.step.challenge.code
    assert len(code.split()) == 16
    assert game.step.challenge.options == {"challenge": code}
    assert rolled(sink_everything(Scenario("zombies", f"challenge={code}", seed=6))) == code
    assert rolled(sink_everything(Scenario("zombies", seed=5))) == code


def test_results_compare_by_points_and_then_by_20s():
    challenge = sink_everything(Scenario("zombies")).step.challenge
    assert (challenge.rank, challenge.summary) == ((8, 32), "8 points, 32 twenties")


def test_all_36_rolls_come_up_alike():
    drawn = Counter(" ".join(challenge_of(start("zombies", seed=seed)) for seed in range(90)).split())
    assert len(drawn) == 36
    # 35 degrees of freedom pass 66.6 once in a thousand.
    assert sum((count - 40) ** 2 / 40 for count in drawn.values()) < 66.6


def test_the_challenge_of_the_day_follows_from_the_date_alone():
    def rolls(day):
        return tomli.loads(preset_of_the_day(date(2027, 1, day)))["options"]["challenge"]

    assert rolls(1) == rolls(1) != rolls(2)
    assert challenge_of(start("zombies-daily", seed=1)) == challenge_of(start("zombies-daily", seed=2))
