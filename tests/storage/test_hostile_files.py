"""No file stalls the game or kills it."""

import json
import re
from random import Random

import pytest

from app.driver import driven
from app.playing import choose_settings
from cli.running import complaint, run
from crokinole.errors import BadInput
from crokinole.files.toml import parse_toml
from crokinole.storage.records import read_record
from storage.hostile import HOSTILE, one_value_changed, small_records


@pytest.mark.parametrize("name", HOSTILE)
def test_it_is_refused_by_name(name, tmp_path):
    command, _, why, content = HOSTILE[name]
    (tmp_path / name).write_bytes(content())
    said = complaint(command, tmp_path / name)
    assert name in said
    assert why in said


@pytest.mark.slow
def test_none_keeps_the_menu_from_opening(display, home):
    for name, (_, folder, _, content) in HOSTILE.items():
        (home / folder).mkdir(parents=True, exist_ok=True)
        (home / folder / name).write_bytes(content())
    for name in ("settings.toml", "practice.toml"):
        (home / name).write_bytes(HOSTILE["deep-and-small.toml"][3]())
    with driven(lambda routes: routes.home()) as driver:
        driver.app.history.read()
        driver.frames(2)
        driver.open("Variants")
        driver.click("My variants")
        assert "Classic" in driver.text


def test_a_long_hexadecimal_flag_is_refused():
    assert "target" in complaint("simulate", "classic", "--set", "target=0x" + "f" * 5000)


@pytest.mark.parametrize("key", ["a.", "'a' . ", '"a.\\"" .'])
@pytest.mark.parametrize("line", ["%sz = 1", "  [%sz]", "[[%sz]]", "t = {b = 1, %sz = 1}"])
def test_a_key_may_be_dotted_a_few_deep_and_not_hundreds(key, line):
    assert parse_toml(line % (key * 5))
    with pytest.raises(BadInput, match="nested too deeply"):
        parse_toml(line % (key * 900))


def test_dots_in_text_and_in_numbers_are_no_key():
    text = f"a = [{'1.5, ' * 40}]\n# {'Go. ' * 40}\nb = 'So, {'.' * 40}'"
    assert list(parse_toml(text)) == ["a", "b"]


@pytest.mark.slow
def test_a_record_with_one_value_changed_is_refused_or_plays(display, tmp_path):
    choose_settings()
    luck, path, opened = Random(1), tmp_path / "game.json", []
    for document in small_records(tmp_path):
        for where, changed in luck.sample(list(one_value_changed(document)), 150):
            path.write_text(json.dumps(changed()))
            ran = run("replay", path, "--json")
            assert ran.code in (0, 2), (where, ran.err)
            assert ran.code == 0 or "game.json" in ran.err, where
            opened += [read_record(path)] if ran.code == 0 else []
    assert 10 < len(opened) < 200
    with driven(lambda routes: routes.home(), (400, 300)) as driver:
        for record in luck.sample(opened, 6):
            driver.app.display.go(driver.routes.replay(record))
            driver.wait_for(lambda: not driver.screen.playing)


_PRESET = """format = 1
title = "Mine"
game = "zombies"
[options]
nights = 2
challenge = ""
[modifiers.shot-clock]
[physics]
friction = 0.1
[board]
post_count = 4
hole_radius = 17.5
"""
_SETUP = """game = "tournament"
seed = 1
options = {discs_by_side = [6, 9], head_start = [1, 0], rounds = 1}
notes = {a = 1}
goal = {first = 0, bowl = [0], lead = 1}
discs = [{side = 0, x = 50, y = 0, pose = {z = 4.7625, quat = [1, 0, 0, 0]}}]
shots = [{speed = 1, side = 0, aim = 0}]
"""
_NIGHT = """variant = "nca"
seed = 4
playoff = 2
players = [{name = "A", level = "novice"}, {name = "B", level = "novice"}, {name = "C", level = "novice"}]
"""


@pytest.mark.parametrize(
    ("command", "text"),
    [("simulate", _PRESET), ("shot", _SETUP), ("club", _NIGHT)],
    ids=["preset", "setup", "night"],
)
def test_a_long_hexadecimal_number_is_refused_wherever_it_stands(command, text, tmp_path):
    path = tmp_path / "mine.toml"
    for value in re.finditer(r'"\w*"|(?<![\w"])[\d.]+', text):
        path.write_text(f"{text[: value.start()]}0x{'f' * 5000}{text[value.end() :]}")
        said = complaint(command, path, "--json")
        assert "mine.toml" in said
        assert len(said) < 1000
