"""This module writes a looping GIF a frame at a time, with one palette and only the pixels that change.

The dither is a fixed pattern, so a colour at a place always gets the same entry and nothing flickers.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Final, cast

from PIL import GifImagePlugin, Image, ImageChops

_Colour = tuple[int, int, int]

_UNCHANGED: Final = 255  # the palette's transparent entry
# Each round chooses so many colours, for those that are still further than so much from any in the palette.
_ROUNDS: Final = ((128, -1), (80, 5), (47, 9))
_BAYER: Final = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)
_DITHER: Final = 7  # the span of the pattern, in levels of 255
_KEEP_LAST_FRAME: Final = 1  # GIF's "disposal method"


def choose_palette(samples: Sequence[Image.Image]) -> list[int]:
    """Return the red, green and blue of up to 255 colours that suit all these frames.

    Most pixels are wood. So later rounds serve what the earlier ones missed, such as a small bright disc.
    """
    counts = Counter[_Colour]()
    for sample in samples:
        coarse = sample.point([level & 0xFC | 2 for level in range(256)] * 3)  # as pillow looks colours up
        found = cast("list[tuple[int, _Colour]]", coarse.getcolors(1 << 18))
        counts |= Counter({colour: count for count, colour in found})
    palette: list[int] = []
    for wanted, tolerance in _ROUNDS:
        colours = list(counts)
        if palette:
            strip = _strip(colours)
            errors = ImageChops.difference(strip, _nearest(strip, palette).convert("RGB")).tobytes()
            colours = [one for k, one in enumerate(colours) if max(errors[3 * k : 3 * k + 3]) > tolerance]
        if colours:
            weighted = [colour for colour in colours for _ in range(math.isqrt(counts[colour]))]
            palette += (_strip(weighted).quantize(wanted, kmeans=1).getpalette() or [])[: 3 * wanted]
    return palette


def _strip(colours: Sequence[_Colour]) -> Image.Image:
    """Return a picture that is one row of these colours."""
    return Image.frombytes("RGB", (len(colours), 1), b"".join(map(bytes, colours)))


def _nearest(picture: Image.Image, palette: list[int]) -> Image.Image:
    """Return the picture with each pixel as the nearest entry of the palette."""
    return picture.quantize(palette=_holding(palette), dither=Image.Dither.NONE)


def _holding(palette: list[int], size: tuple[int, int] = (1, 1)) -> Image.Image:
    """Return a blank picture with that palette."""
    picture = Image.new("P", size)
    picture.putpalette(palette)
    return picture


class GifWriter:
    """A `GifWriter` takes the frames of one GIF in order. `size` is how many bytes they have come to."""

    def __init__(self, pixels: tuple[int, int], palette: list[int]) -> None:
        self._palette, self._pattern = _holding(palette), _dither_pattern(pixels)
        blank = _holding(palette + [0] * (768 - len(palette)), pixels)
        self._parts: list[bytes] = GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})[0]
        self._entries = Image.new("L", pixels, _UNCHANGED)  # of the pixels on show
        self._last: Image.Image | None = None
        self.size = sum(map(len, self._parts)) + 1

    def add(self, frame: Image.Image, seconds: float) -> None:
        """Add an RGB frame that stays on show for that long."""
        box = (0, 0, *frame.size)
        if self._last:
            box = ImageChops.difference(self._last, frame).getbbox() or (0, 0, 1, 1)
        dithered = ImageChops.add(frame.crop(box), self._pattern.crop(box), offset=-(_DITHER // 2))
        nearest = dithered.quantize(palette=self._palette, dither=Image.Dither.NONE)
        entries = Image.frombytes("L", nearest.size, nearest.tobytes())
        is_same = ImageChops.difference(entries, self._entries.crop(box)).point([255] + [0] * 255)
        self._entries.paste(entries, box)
        entries.paste(_UNCHANGED, mask=is_same)
        # A first frame with a transparent entry would make players treat the whole clip as see-through.
        options = {"transparency": _UNCHANGED} if self._last else {}
        parts = GifImagePlugin.getdata(
            entries, box[:2], duration=round(1000 * seconds), disposal=_KEEP_LAST_FRAME, **options
        )
        self._parts += parts
        self._last, self.size = frame, self.size + sum(map(len, parts))

    def finish(self) -> bytes:
        """Return the whole file."""
        return b"".join([*self._parts, b";"])


def _dither_pattern(pixels: tuple[int, int]) -> Image.Image:
    """Return a grey picture of that size, tiled with an ordered dither from 0 to `_DITHER`."""
    width, height = pixels
    levels = bytes(round(_DITHER * rank / 15) for rank in _BAYER)
    rows = [(levels[4 * row : 4 * row + 4] * width)[:width] for row in range(4)]
    return Image.frombytes("L", pixels, b"".join(rows[y % 4] for y in range(height))).convert("RGB")
