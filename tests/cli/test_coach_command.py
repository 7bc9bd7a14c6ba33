"""`crokinole coach`."""

import pytest

from catalogue.kit import ROOT
from cli.running import complaint, reports, run

KEYS = ["name", "why", "shot", "valid", "twenty", "win", "tie"]
THEIR_FIVE = "[[discs]]\nside = 1\nx = 150.0\ny = -150.0\n"


@pytest.fixture
def setup(tmp_path):
    def write(text):
        (path := tmp_path / "setup.toml").write_text(text, "utf-8")
        return path

    return write


def pasted(advice):
    row = advice["shot"] | {key: advice[key] for key in ("seat", "disc") if key in advice}
    return "[[shots]]\n" + "".join(f"{key} = {value!r}\n" for key, value in row.items())


def test_the_advice_for_a_last_shot_can_be_pasted_back_and_does_what_it_says(setup):
    text = 'game = "tournament"\n' + THEIR_FIVE
    (advice,) = reports("coach", setup(text))
    assert list(advice) == KEYS
    assert list(advice["shot"]) == ["along", "depth", "aim", "speed", "spin"]
    assert "takes 5 off their count" in advice["why"]
    assert "last shot, and you are 5 behind" in advice["why"]
    assert advice["valid"] >= advice["win"] - 0.02 > 0.9
    ((shot,),) = (it["shots"] for it in reports("shot", setup(text + pasted(advice))))
    assert (shot["valid"], shot["discs"][0]["place"]) == (True, "gutter")


@pytest.mark.slow
def test_the_advice_is_the_same_every_run_whatever_shots_and_hand_the_file_has(setup):
    text = 'game = "classic"\n'
    first = reports("coach", setup(text + THEIR_FIVE))
    others = '[[shots]]\nseat = "north"\nspeed = 1.0\n'
    assert reports("coach", setup(text + 'hand = "exact"\n' + THEIR_FIVE + others)) == first
    readable = run("coach", setup(text + THEIR_FIVE)).out
    title, why, numbers, *_ = readable.splitlines()
    assert title.startswith(f"1. {first[0]['name'].capitalize()}")
    assert (why, numbers[:19]) == (f"  {first[0]['why']}", "  From south: along")


@pytest.mark.slow
def test_with_one_disc_left_and_down_a_20_an_open_20_ties(setup):
    (advice,) = reports("coach", setup('game = "tournament"\ndiscs_left = [1, 0]\ntwenties = [0, 1]\n'))
    assert advice["name"] == "open 20"
    assert advice["twenty"] == pytest.approx(0.55, abs=0.08)
    assert (advice["win"], advice["tie"]) == pytest.approx((0, advice["twenty"]), abs=0.01)


@pytest.mark.slow
def test_a_position_with_north_to_shoot_is_advised_for_north(setup):
    text = 'game = "tournament"\ndiscs_left = [2, 2]\nto_shoot = "north"\n'
    text += "[[discs]]\nside = 0\nx = 150\ny = 150\n"
    (advice,) = reports("coach", setup(text))
    assert advice["seat"] == "north"
    assert "They have the hammer" in advice["why"]
    assert reports("shot", setup(text + pasted(advice)))[0]["shots"][0]["valid"]


@pytest.mark.slow
def test_a_game_with_no_round_to_win_has_no_such_chances():
    (advice,) = reports("coach", ROOT / "plugins" / "crokinole_zombies" / "lessons" / "1-defend.toml")
    assert (advice["win"], advice["tie"]) == (None, None)
    assert "an opposing disc" in advice["why"]


def test_bad_input_names_its_cause(setup, tmp_path):
    assert "nowhere.toml" in complaint("coach", tmp_path / "nowhere.toml")
    assert "sid" in complaint("coach", setup('game = "classic"\n[[discs]]\nsid = 1\nx = 0\ny = 150\n'))


@pytest.mark.slow
def test_the_readable_advice_says_whose_hand_it_is_for(setup):
    printed = run("coach", setup('game = "classic"\nskill = {south = 1.0}\n')).out
    assert "with a club player's hand at south." in printed
    assert "skill for south is used only at the practice table" in printed
