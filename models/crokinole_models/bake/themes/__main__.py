"""This script writes the pictures and sounds of the example themes, beside their theme.toml files."""

import sys
import wave
from pathlib import Path
from typing import Final

import numpy as np
from panda3d.core import PNMImage, StringStream, load_prc_file_data

from crokinole.app.scene.photograph import photograph
from crokinole.app.scene.view import View
from crokinole.discs import Disc
from crokinole.look import Look
from crokinole.themes.decoding import upright_square
from crokinole.themes.pictures import read_picture
from crokinole.themes.reading import read_theme
from crokinole.themes.theme import PREVIEW_FILE, Theme
from crokinole_models.bake.sounds import RATE, Sound, samples
from crokinole_models.bake.themes import night, pond
from crokinole_models.bake.themes.brushes import png

_PREVIEW_SIZE: Final = (480, 300)
_VIEW: Final = View((0.0, -760.0, 760.0), (0.0, -45.0, 0.0), 90.0, 1.42)
_SPOTS: Final = (
    (38, -44),
    (-52, 30),
    (-128, -96),
    (150, -62),
    (64, 158),
    (-230, 84),
    (126, -196),
    (-60, -168),
)


def at_half_rate(sound: Sound) -> Sound:
    """Return the sound with half as many samples a second, and without what is too high for that."""
    count = len(sound) // 2
    return np.fft.irfft(np.fft.rfft(sound, 4 * count)[: count + 1], 2 * count)[:count]


def preview(theme: Theme) -> bytes:
    """Return the JPEG for a theme's card: the game's own picture of a round in that theme."""
    discs = [Disc(number, number % 2).set_down(*spot) for number, spot in enumerate(_SPOTS)]
    whole, small, file = PNMImage(), PNMImage(*_PREVIEW_SIZE), StringStream()
    size = (2 * _PREVIEW_SIZE[0], 2 * _PREVIEW_SIZE[1])
    whole.read(StringStream(photograph(Look(), {"south": 0, "north": 1}, discs, _VIEW, size, theme=theme)))
    small.quick_filter_from(whole)
    load_prc_file_data("", "jpeg-quality 85")
    small.write(file, PREVIEW_FILE)
    return file.data


def main() -> None:
    """Bake each theme into its folder, within the folder of examples that the command line names."""
    for name, theme in (("frozen-pond", pond), ("starry-night", night)):
        folder, board = Path(sys.argv[1]) / name, read_picture(png(theme.board()))
        (folder / "board.jpg").write_bytes(upright_square(board, board.width))
        for disc, picture in theme.discs().items():
            (folder / f"{disc}.png").write_bytes(png(picture))
        for sound_name, sound in theme.sounds().items():
            with wave.open(str(folder / f"{sound_name}.wav"), "wb") as file:
                file.setparams((1, 2, RATE // 2, 0, "NONE", ""))
                file.writeframes(samples(at_half_rate(sound)).tobytes())
        (folder / PREVIEW_FILE).write_bytes(preview(read_theme(folder)))


if __name__ == "__main__":
    main()
