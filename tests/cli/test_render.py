"""`crokinole render`."""

import pytest
from panda3d.core import Filename, PNMImage

from cli.running import SHORT_GAME, complaint, reports, run_apart

# From above, the board is centred and north is up.
SETUP = """
game = "classic"
discs = [{side = 0, x = 0, y = 250}, {side = 1, x = 250, y = 0}]
shots = [{along = -30, aim = -20, speed = 0.8}]
"""


@pytest.fixture
def setup(tmp_path):
    path = tmp_path / "setup.toml"
    path.write_text(SETUP)
    return path


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "games.json"
    reports("simulate", *SHORT_GAME, "--seed", 1, "--out", path)
    return path


def drawn(path, *flags):
    """The picture's pixels, by (x, y)."""
    out = path.with_name("picture.png")
    ran = run_apart("render", path, "-o", out, "--size", "320x240", *flags)
    if "needs OpenGL" in ran.err:
        pytest.skip(ran.err)
    assert (ran.code, ran.out) == (0, f"Wrote {out}\n"), ran.err
    assert out.read_bytes().startswith(b"\x89PNG")
    image = PNMImage(Filename.from_os_specific(str(out)))
    assert tuple(image.get_size()) == (320, 240)
    return {(x, y): tuple(image.get_xel(x, y)) for x in range(320) for y in range(240)}


def changed(one, other):
    return [at for at in one if max(abs(a - b) for a, b in zip(one[at], other[at], strict=True)) > 0.2]


def test_a_setup_shows_its_discs_and_with_paths_its_shots(setup):
    empty = setup.with_name("empty.toml")
    empty.write_text('game = "classic"')
    bare, pixels = drawn(empty, "--view", "above"), drawn(setup, "--view", "above")
    discs = changed(bare, pixels)
    north = [at for at in discs if abs(at[0] - 160) < 12 and at[1] < 90]
    east = [at for at in discs if abs(at[1] - 120) < 12 and at[0] > 190]
    assert len(north) + len(east) == len(discs)
    assert sum(pixels[at][0] > 2 * pixels[at][2] for at in north) > 20
    assert sum(pixels[at][2] > 1.5 * pixels[at][0] for at in east) > 20
    path = changed(pixels, drawn(setup, "--view", "above", "--paths"))
    assert len(path) > 20
    assert all(x < 160 for x, _ in path)


@pytest.mark.slow
def test_a_record_shows_the_board_as_it_was_last_counted(record):
    # Two rounds of eight shots, and the first round's count.
    last = drawn(record)
    assert changed(last, drawn(record, "--step", 17)) == []
    assert len(changed(last, drawn(record, "--step", 0))) > 20


@pytest.mark.slow
def test_a_theme_stains_the_surface_under_a_big_disc(setup, tmp_path):
    (theme := tmp_path / "lawn").mkdir()
    (theme / "theme.toml").write_text('title = "Lawn"\nsurface_wood = "#20a020"\n')
    setup.write_text('game = "classic"\ndiscs = [{side = 0, x = 0, y = 150, radius = 30}]')
    pixels = drawn(setup, "--view", "above", "--theme", theme)
    red, green, blue = pixels[200, 130]
    assert green > 2 * max(red, blue)
    # At 4 mm to a pixel, this disc covers about 175 pixels, and an ordinary one 50.
    assert (
        sum(
            red > 2 * green
            for (x, y), (red, green, _) in pixels.items()
            if abs(x - 160) < 12 and 70 < y < 110
        )
        > 70
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--view", "below"], "Allowed: south, west, north, east, above"),
        (["--size", "big"], "--size must be like 1280x720"),
        (["--size", "5000x100"], "from 64 to 4096"),
        (["--step", "1"], "are for records"),
        (["--theme", "no-such"], "no-such"),
        (["--theme", "gone.theme.zip"], "gone.theme.zip"),
        (["-o", "picture.jpg"], "must end in .png"),
    ],
)
def test_bad_flags_for_a_setup(setup, flags, message):
    assert message in complaint("render", setup, "-o", setup.with_suffix(".png"), *flags)
    assert not setup.with_suffix(".png").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--step", "19"], "from 0 to 18"), (["--game", "2"], "from 1 to 1"), (["--paths"], "is for setups")],
)
def test_bad_flags_for_a_record(record, flags, message):
    assert message in complaint("render", record, "-o", record.with_suffix(".png"), *flags)


def test_a_missing_file_or_a_missing_out(setup, tmp_path):
    assert "none.toml: cannot be read" in complaint(
        "render", tmp_path / "none.toml", "-o", tmp_path / "a.png"
    )
    assert "--out" in complaint("render", setup)
