"""`crokinole shot`."""

import math
import re
from pathlib import Path

import pytest

from cli.running import INPUTS, check_shot, complaint, reports, run

SLOWING = 0.12 * 9810  # mm/s²
CLASSIC = 'game = "classic"\n'


def rows(name, *tables):
    return "".join(f"[[{name}]]\n" + "".join(f"{k} = {v!r}\n" for k, v in it.items()) for it in tables)


def disc(side, x, y):
    return rows("discs", {"side": side, "x": x, "y": y})


def shot(**fields):
    return rows("shots", fields)


@pytest.fixture
def setup(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "setup.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def shots(setup):
    def tried(*arguments):
        (report,) = reports("shot", setup(*arguments))
        assert list(report) == ["shots"]
        return report["shots"]

    return tried


def test_every_field_of_a_head_on_hit(shots):
    (tried,) = shots(CLASSIC + disc(1, 0, -200) + shot(speed=0.6))
    check_shot(tried)
    inputs = {"seat": "south", "disc": 1, "along": 0, "depth": 0, "aim": 0, "speed": 0.6, "spin": 0}
    assert {key: tried[key] for key in INPUTS} == inputs
    assert (tried["aim_error"], tried["valid"]) == (0, True)
    arriving = math.sqrt(600**2 - 2 * SLOWING * (104.8 - 31.75))
    struck_at = (600 - arriving) / SLOWING
    assert tried["contacts"] == [{"t": pytest.approx(struck_at, abs=0.001), "a": 1, "b": 0}]
    assert tried["seconds"] == pytest.approx(struck_at + 0.9 * arriving / SLOWING, abs=0.005)
    struck = pytest.approx(-200 + (0.9 * arriving) ** 2 / 2 / SLOWING, abs=0.5)
    shooter = pytest.approx(-231.75 + (0.1 * arriving) ** 2 / 2 / SLOWING, abs=0.5)
    centred = pytest.approx(0, abs=0.01)
    assert tried["discs"] == tried["rest"]
    assert tried["discs"] == [
        {"id": 0, "side": 1, "place": "board", "x": centred, "y": struck, "value": 10},
        {"id": 1, "side": 0, "place": "board", "x": centred, "y": shooter, "value": 5},
    ]


def test_rest_is_before_the_ruling_and_discs_after_it(shots):
    (twenty,) = shots(CLASSIC + shot(speed=0.88))
    (foul,) = shots(CLASSIC + disc(1, 250, 0) + shot(speed=0.88))
    assert [it["rest"][-1]["place"] for it in (twenty, foul)] == ["hole", "hole"]
    assert twenty["discs"][-1] == {"id": 0, "side": 0, "place": "bowl"}
    assert (foul["valid"], foul["discs"][-1]) == (False, {"id": 1, "side": 0, "place": "gutter"})


def test_posts_and_the_rail_are_named(shots):
    post, rail = shots(CLASSIC + shot(along=22.5, speed=0.8) + shot(aim=40, speed=3))
    assert [(it["a"], it["b"]) for it in post["contacts"]] == [(0, "post")]
    assert {it["b"] for it in rail["contacts"]} == {"rail"}


def test_every_shot_is_tried_from_the_same_position(shots):
    first, second = shots(CLASSIC + disc(1, 0, -200) + shot(speed=2) * 2)
    assert first == second
    assert first["valid"]


def test_the_side_is_0_for_south_and_otherwise_1(shots):
    seats = "".join(shot(seat=seat, speed=0.88) for seat in ("south", "west", "north", "east"))
    tried = shots(CLASSIC + seats + shot(seat="north", side=0, speed=0.88))
    assert [it["discs"] for it in tried] == [
        [{"id": 0, "side": side, "place": "bowl"}] for side in (0, 1, 1, 1, 0)
    ]


def test_options_and_physics_apply(shots):
    (tried,) = shots(
        f"{CLASSIC}[options]\nline_call = 'base'\n[physics]\nfriction = 0.2\n" + shot(speed=0.925)
    )
    end = tried["discs"][0]
    assert (end["y"], end["value"]) == (pytest.approx(925**2 / 2 / 1962 - 304.8), 15)


def test_the_seed_decides_a_modifiers_error(shots):
    def tried(seed):
        return shots(f"{CLASSIC}seed = {seed}\n[modifiers.one-cheek]\n" + shot(along=45, speed=0.5))[0]

    assert tried(1)["aim"] == 0
    assert 0 != tried(1)["aim_error"] == tried(1)["aim_error"] != tried(2)["aim_error"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"speed": 7}, "at most 6 m/s"),
        ({"speed": 1, "along": 49}, "48"),
        ({"speed": 1}, "in the way"),
        ({"speed": 1, "along": 45, "aim": -10}, "Out of reach"),
    ],
)
def test_a_refused_shot_is_reported_with_exit_0_and_the_rest_are_tried(shots, fields, reason):
    text = f"{CLASSIC}[modifiers.one-cheek]\n{disc(1, 0, -280)}{shot(**fields)}{shot(along=20, speed=0.5)}"
    refused, tried = shots(text)
    assert set(refused) == INPUTS | {"refused", "reason"}
    assert refused["refused"] is True
    assert reason in refused["reason"]
    check_shot(tried)


def test_a_disc_that_is_not_flat_has_its_pose(shots):
    on_top = disc(0, 152, 0) + "pose = {z = 14.2875, quat = [1, 0, 0, 0]}\n"
    (tried,) = shots(CLASSIC + disc(0, 150, 0) + on_top + shot(speed=0.75))
    assert [it.get("pose") for it in tried["discs"]] == [None, {"z": 14.2875, "quat": [1, 0, 0, 0]}, None]


def test_in_zombies_a_20_saves_a_hero(shots):
    (tried,) = shots('game = "zombies"\n' + rows("discs", {"side": 0, "place": "gutter"}) + shot(speed=0.88))
    assert [it["place"] for it in tried["discs"]] == ["hand", "bowl"]


def test_a_file_saved_on_windows_gives_the_same(shots):
    text = CLASSIC + disc(1, 0, 150) + shot(aim=2.5, speed=1.4)
    assert shots(text.replace("\n", "\r\n"), "utf-8-sig") == shots(text)


def test_the_readable_output(setup):
    tries = shot(speed=0.88) + shot(along=22.5, speed=9) + shot(aim=180, speed=4.7)
    ran = run("shot", setup(CLASSIC + disc(1, 250, 0) + tries))
    lines = ran.out.splitlines()
    assert (ran.code, ran.err) == (0, "")
    assert lines[0] == "Shot 0 from south: along 0°, depth 0 mm, aim 0°, 0.88 m/s, spin 0"
    assert lines[1].startswith("  Foul. No opposing disc was hit. At rest in 0.")
    assert lines[2:6] == [
        "  Disc 0 (Blue): at (250.0, 0.0), worth 5",
        "  Disc 1 (Red): in the hole; then in the gutter",
        "Shot 1 from south: along 22.5°, depth 0 mm, aim 0°, 9 m/s, spin 0",
        "  Refused. The speed must be above 0 and at most 6 m/s.",
    ]
    assert lines[-3].endswith("s: disc 1 hits the rail")
    assert lines[-1] == "  Disc 1 (Red): dead, back off the rail; then in the gutter"


def test_the_manuals_example(setup):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    text, printed = re.search(r"```toml\n(.*?)```\s*```console\n.*?\n(.*?)```", manual, re.DOTALL).groups()
    assert run("shot", setup(text)).out == printed


def test_a_setup_with_no_shots(setup, shots):
    assert shots(CLASSIC) == []
    assert "no [[shots]]" in run("shot", setup(CLASSIC)).out


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("game = classic", ["not valid TOML", "line 1"]),
        (shot(speed=1), ["game is missing", "classic"]),
        (CLASSIC + shot(aim=1), ["[[shots]] 0", "speed is missing"]),
        (CLASSIC + shot(speed=1, sped=1), ["sped", "speed"]),
        (CLASSIC + shot(speed=math.nan), ["speed", "a number"]),
        (CLASSIC + shot(speed=1, seat="up"), ["seat", "south", "east"]),
        (CLASSIC + "[shots]\nspeed = 1", ["[[shots]]"]),
        (CLASSIC + "[physics]\nfriction = 0", ["friction", "0.05 to 0.4"]),
        (CLASSIC + disc(2, 0, 50), ["side must be from 0 to 1"]),
        (CLASSIC + disc(0, 5, 0), ["disc 0 would not stay"]),
        (CLASSIC + disc(0, 0, 340), ["disc 0", "off the board"]),
        (CLASSIC + disc(0, 94, 39), ["disc 0", "post"]),
        (CLASSIC + disc(0, 0, 50) + disc(1, 0, 80), ["discs 0 and 1 overlap"]),
    ],
)
def test_bad_input_names_the_file_the_key_and_what_is_allowed(setup, text, named):
    path = setup(text)
    message = complaint("shot", path, "--json")
    assert [word for word in (str(path), *named) if word not in message] == []
