"""The GIF of a clip is true to its frames, and does not flicker."""

import io

from PIL import Image, ImageChops, ImageSequence, ImageStat

from crokinole.app.clips.gif import GifWriter, choose_palette

SIZE = (128, 96)
DISCS = {"red": (200, 30, 30), "blue": (30, 70, 150), "green": (40, 170, 90), "white": (250, 250, 250)}


def wood_with_discs(x):
    """Smooth browns in thousands of shades, with small discs on them. The red one is at `x`."""
    down = Image.linear_gradient("L").resize(SIZE)
    across = Image.linear_gradient("L").rotate(90).resize(SIZE)
    channels = [
        down.point(lambda v: 90 + v // 2),
        down.point(lambda v: 60 + v // 2),
        across.point(lambda v: v // 3),
    ]
    frame = Image.merge("RGB", channels)
    for row, colour in enumerate(DISCS.values()):
        left = 10 if row else x
        frame.paste(colour, (left, 20 * row, left + 4, 20 * row + 4))
    return frame


def written_and_read(frames, seconds):
    gif = GifWriter(SIZE, choose_palette(frames[:1]))
    for frame, length in zip(frames, seconds, strict=True):
        gif.add(frame, length)
    assert len(gif.finish()) == gif.size
    clip = Image.open(io.BytesIO(gif.finish()))
    assert clip.info["loop"] == 0
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(clip)]


def test_every_frame_keeps_its_time_and_its_colours_even_those_of_a_tiny_disc():
    places = (10, 50, 50, 100)
    frames = [wood_with_discs(x) for x in places]
    read = written_and_read(frames, [1.0, 0.02, 0.02, 2.2])
    assert [milliseconds for _, milliseconds in read] == [1000, 20, 20, 2200]
    for x, frame, (shown, _) in zip(places, frames, read, strict=True):
        assert max(ImageStat.Stat(ImageChops.difference(frame, shown)).mean) < 4
        for row, colour in enumerate(DISCS.values()):
            seen = shown.getpixel((11 if row else x + 1, 20 * row + 1))
            assert max(abs(a - b) for a, b in zip(seen, colour, strict=True)) <= 4


def test_what_stands_still_never_changes_and_a_disc_leaves_no_trace():
    first, moved, back = (
        shown for shown, _ in written_and_read([wood_with_discs(x) for x in (10, 51, 10)], [1] * 3)
    )
    assert ImageChops.difference(first, moved).getbbox() == (10, 0, 55, 4)
    assert first.crop((14, 0, 51, 4)).tobytes() == moved.crop((14, 0, 51, 4)).tobytes()
    assert first.tobytes() == back.tobytes()
