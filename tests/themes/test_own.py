import pytest
from panda3d.core import PNMImage, StringStream

from crokinole.errors import BadInput
from crokinole.themes.decoding_main import _upright_square
from crokinole.themes.library import find_theme
from crokinole.themes.own import change_theme, create_theme, prepare_photo, rename_theme
from crokinole.themes.pictures import read_picture
from themes.making import JPEG, SECRET, chunk, decoded, fatal_jpeg, phone_photo, png, theme_at

COLOURS = {(1, 0, 0): "R", (0, 1, 0): "G", (0, 0, 1): "B", (1, 1, 0): "Y"}
# By the EXIF standard, which says on which side the stored top row and left column belong.
UPRIGHT = {1: "RGBY", 2: "GRYB", 3: "YBGR", 4: "BYRG", 5: "RBGY", 6: "BRYG", 7: "YGBR", 8: "GYRB"}


def corners(image):
    """The colours at the top left, top right, bottom left and bottom right."""
    places = (image.size[0] // 8, image.size[0] * 7 // 8)
    return "".join(COLOURS[tuple(map(round, image.get_xel(x, y)))] for y in places for x in places)


def squared(data, side=1024):
    return decoded(_upright_square(read_picture(data), side))


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("orientation", UPRIGHT)
def test_a_photo_is_stood_upright(orientation, order):
    image = squared(phone_photo(orientation, order))
    assert (tuple(image.size), corners(image)) == ((32, 32), UPRIGHT[orientation])


@pytest.mark.parametrize("side", [3, 8, 16, 31])
def test_it_is_shrunk_to_the_size_asked_for(side):
    assert tuple(squared(JPEG, side).size) == (side, side)


def test_the_middle_of_a_tall_picture_is_kept():
    tall = png(2, 6, rows=b"".join(b"\0" + bytes([shade] * 6) for shade in (0, 0, 200, 200, 0, 0)))
    assert tuple(squared(tall).get_average_xel()) == pytest.approx([200 / 255] * 3, abs=0.01)


PALETTE = chunk(b"PLTE", b"\xff\x00\x00")


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (png(pixel=b"\xff\xff\x80\x00\x00\x00", bits=16), (1, 0.5, 0, 1)),
        (png(pixel=b"\xff\xff\x00\x00\x00\x00\x80\x00", bits=16, kind=6), (1, 0, 0, 0.5)),
        (png(pixel=b"\x80\x80", kind=4), (0.5, 0.5, 0.5, 0.5)),
        (png(pixel=b"\x40", kind=0), (0.25, 0.25, 0.25, 1)),
        (png(8, 8, bits=1, kind=0, rows=b"\0\xff" * 8), (1, 1, 1, 1)),
        (png(pixel=b"\0", kind=3, extra=PALETTE), (1, 0, 0, 1)),
        (png(pixel=b"\0", kind=3, extra=PALETTE + chunk(b"tRNS", b"\x80")), (1, 0, 0, 0.5)),
        (png(pixel=b"\x12\x34\x56\x00", kind=6), (0, 0, 0, 0)),
        (png(1, 1), (0.125, 0.25, 0.5, 1)),
    ],
    ids=["deep", "deep-clear", "grey-clear", "grey", "one-bit", "palette", "palette-clear", "erased", "dot"],
)
def test_every_kind_of_png_keeps_its_colour_and_transparency(data, colour):
    image = squared(data, 2)
    alpha = image.get_alpha(0, 0) if image.has_alpha() else 1
    assert (*image.get_xel(0, 0), alpha) == pytest.approx(colour, abs=0.02)


@pytest.mark.slow
def test_a_phones_photo_becomes_a_small_upright_board_that_tells_nothing_of_where_it_was_taken(
    tmp_path, home
):
    large, file = PNMImage(4032, 3024), StringStream()
    large.unfiltered_stretch_from(decoded(JPEG))
    large.write(file, "large.jpg")
    (tmp_path / "At Home.JPG").write_bytes(phone_photo(6, jpeg=file.data))
    theme = create_theme("My picture", prepare_photo(tmp_path / "At Home.JPG"))
    assert (tuple(decoded(theme.board).size), corners(decoded(theme.board))) == ((1024, 1024), UPRIGHT[6])
    assert find_theme(theme.name) == theme
    stored = b"".join(path.name.encode() + path.read_bytes() for path in theme.folder.iterdir())
    assert not any(word in stored for word in (SECRET, b"Exif", b"Home", b"home"))


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"\0\0\0\x18ftypheic", "cannot read HEIC pictures. Open this one in your photo program"),
        (b"", "not a JPEG or PNG"),
        (JPEG[:-30], "damaged or cut short"),
        (png(10_000, 5_001, rows=b""), "10,000 by 5,001 pixels. Make a copy of at most 50 megapixels"),
        pytest.param(fatal_jpeg(), "damaged or cut short", marks=pytest.mark.slow),
    ],
    ids=["heic", "empty", "cut", "huge", "fatal"],
)
def test_a_photo_that_cannot_be_used_gets_its_reason(tmp_path, data, fault):
    (tmp_path / "photo.jpg").write_bytes(data)
    with pytest.raises(BadInput, match=fault):
        prepare_photo(tmp_path / "photo.jpg")


def test_each_new_theme_has_its_own_name_and_can_be_renamed():
    first, second = create_theme("My picture", png()), create_theme("My picture", png())
    assert (first.title, second.title, second.is_own) == ("My picture", "My picture 2", True)
    rename_theme(second.name, ' Gran\'s  "café" ')
    assert find_theme(second.name).title == 'Gran\'s "café"'
    for title, fault in ((" ", "a name"), ("x" * 41, "at most 40"), ("my PICTURE", "already called")):
        with pytest.raises(BadInput, match=fault):
            rename_theme(second.name, title)


def test_a_new_picture_takes_the_place_of_the_old_copy():
    theme = create_theme("My picture", png())
    changed = change_theme(theme.name, png(8, 8), rail_wood="oak")
    assert (changed.board, changed.rail_wood) == (png(8, 8), "oak")
    assert find_theme(theme.name) == changed
    assert len(list(theme.folder.glob("*.png"))) == 1
    assert change_theme(theme.name, rail_wood="").rail_wood is None


@pytest.mark.slow
def test_changing_a_theme_made_by_hand_keeps_its_comments_and_files(home):
    text = '# Mine\ntitle = "A"\nboard = "art.png"\n[lighting]\nroom = "#404080"\n'
    folder = theme_at(home / "themes" / "a", text, {"art.png": png()})
    change_theme("a", png(8, 8), table_wood="oak")
    theme = find_theme("a")
    assert (theme.board, theme.table_wood, theme.lighting.room) == (png(8, 8), "oak", "#404080")
    assert (folder / "art.png").read_bytes() == png()
    assert (folder / "theme.toml").read_text().startswith("# Mine")
