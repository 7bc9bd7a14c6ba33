"""`crokinole render`."""

import pytest
from msgspec.structs import replace
from panda3d.core import Filename, PNMImage
from PIL import Image, ImageSequence

from cli.running import SHORT_GAME, complaint, reports, run_apart
from crokinole.storage.records import read_record, record_line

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


@pytest.mark.slow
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
        (["-o", "picture.jpg"], "must end in .png for a picture, or in .gif for a clip"),
    ],
)
def test_bad_flags_for_a_setup(setup, flags, message):
    assert message in complaint("render", setup, "-o", setup.with_suffix(".png"), *flags)
    assert not setup.with_suffix(".png").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--step", "19"], "from 0 to 18"),
        (["--step", "-1"], "from 0 to 18, not -1"),
        (["--game", "2"], "from 1 to 1"),
        (["--paths"], "is for setups"),
    ],
)
def test_bad_flags_for_a_record(record, flags, message):
    assert message in complaint("render", record, "-o", record.with_suffix(".png"), *flags)


def test_a_missing_file_or_a_missing_out(setup, tmp_path):
    assert "none.toml: cannot be read" in complaint(
        "render", tmp_path / "none.toml", "-o", tmp_path / "a.png"
    )
    assert "--out" in complaint("render", setup)


def filmed(path, *flags, name="shot.gif"):
    """What the command says after its first line, and each frame of the clip with its milliseconds."""
    out = path.with_name(name)
    ran = run_apart("render", path, "-o", out, "--size", "320x240", *flags)
    assert (ran.code, ran.out.partition("\n")[0]) == (0, f"Wrote {out}"), ran.err
    with Image.open(out) as clip:
        assert (clip.format, clip.size, clip.info["loop"]) == ("GIF", (320, 240), 0)
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(clip)]
    return ran.out.partition("\n")[2], frames


def red_spots(frame, box):
    data = frame.crop(box).tobytes()
    return sum(red > 120 and red > 3 * green for red, green in zip(data[::3], data[1::3], strict=True))


@pytest.mark.slow
def test_a_clip_of_a_setup_shows_its_foul_taken_off_the_board(setup):
    # The shot misses the blue disc, and stops on the board.
    setup.write_text(
        'game = "classic"\ndiscs = [{side = 1, x = 250, y = 0}]\n'
        "shots = [{along = 0, aim = 0, speed = 0.6}, {along = 9, aim = 0, speed = 2}]"
    )
    said, frames = filmed(setup, "--view", "above", name="SHOT.GIF")
    assert said == "It shows the first of 2 shots; --step picks another.\n"
    at_the_line, at_rest, at_the_end = (frame for frame, milliseconds in frames if milliseconds > 20)
    inside_the_ten_line = (140, 70, 180, 150)
    assert red_spots(at_the_line, inside_the_ten_line) == 0
    assert red_spots(at_rest, inside_the_ten_line) > 10
    assert red_spots(at_the_end, inside_the_ten_line) == 0


@pytest.mark.slow
def test_a_clip_of_a_record_is_of_its_last_shot_or_of_any_step(record):
    # Two rounds of eight shots, each with its count.
    said, last = filmed(record)
    assert said == "It shows the last shot, which is step 17 of 18.\n"
    assert filmed(record, "--step", 17) == ("", last)
    assert filmed(record, "--step", 18)[0] == "Step 18 is not a shot. The nearest shot is step 17.\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--step", "0"], "from 1 to 18, not 0"),
        (["--step", "19"], "from 1 to 18, not 19"),
        (["--step", "-1"], "from 1 to 18, not -1"),
        (["--step", "three"], "a whole number in digits, such as 3, not 'three'"),
        (["--game", "0"], "1 or more, not 0"),
        (["--paths"], "--paths is for a .png"),
    ],
)
def test_bad_flags_for_a_clip(record, flags, message):
    assert message in complaint("render", record, "-o", record.with_suffix(".gif"), *flags)
    assert not record.with_suffix(".gif").exists()


def test_a_clip_needs_a_shot(setup, record):
    out = setup.with_suffix(".gif")
    assert "from 1 to 1, not 2" in complaint("render", setup, "-o", out, "--step", 2)
    setup.write_text('game = "classic"')
    assert "this setup has no shots" in complaint("render", setup, "-o", out)
    record.write_bytes(record_line(replace(read_record(record), entries=(), over=None)))
    assert "no shot has been played" in complaint("render", record, "-o", out)
