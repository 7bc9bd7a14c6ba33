"""This module is the child process that decodes pictures for `decoding`. A bad picture ends it."""

import sys
from typing import Final

import msgspec
from panda3d.core import PNMImage, StringStream, load_prc_file_data

from crokinole.themes.pictures import Picture

# For each EXIF orientation: whether to mirror left and right, to mirror top and bottom, then to transpose.
_FLIPS: Final = {
    1: (False, False, False),
    2: (True, False, False),
    3: (True, True, False),
    4: (False, True, False),
    5: (False, False, True),
    6: (False, True, True),
    7: (True, True, True),
    8: (True, False, True),
}


def main() -> None:
    """Do the job that the command line names, from standard input to standard output."""
    # A download that has no console may have pointed `sys.stdin` and `sys.stdout` elsewhere.
    with open(0, "rb", closefd=False) as question, open(1, "wb", closefd=False) as answer:
        request = question.read()
        if sys.argv[1] == "check":
            for data in msgspec.msgpack.decode(request, type=list[bytes]):
                _decode(data, PNMImage())
                answer.write(b".")
                answer.flush()
        else:
            answer.write(_upright_square(*msgspec.msgpack.decode(request, type=tuple[Picture, int])))


def _decode(data: bytes, image: PNMImage) -> PNMImage:
    """Decode a file into `image` and return that, or end the process."""
    if not image.read(StringStream(data)):
        sys.exit(1)
    return image


def _upright_square(picture: Picture, largest: int) -> bytes:
    """Return the file of a picture's middle square, turned upright and shrunk to at most `largest` pixels."""
    whole, shorter = PNMImage(), min(picture.width, picture.height)
    if picture.kind == "jpg" and (shrink := min(shorter // largest, 8)) > 1:
        shrink = 1 << (shrink.bit_length() - 1)  # a JPEG decodes quickly at a half, a quarter or an eighth
        whole.set_read_size(picture.width // shrink, picture.height // shrink)
    _decode(picture.data, whole)
    width, height, channels = whole.get_x_size(), whole.get_y_size(), 4 if whole.has_alpha() else 3
    shorter = min(width, height)
    whole.make_rgb()
    middle = PNMImage(shorter, shorter, channels, whole.maxval)
    middle.copy_sub_image(whole, 0, 0, (width - shorter) // 2, (height - shorter) // 2, shorter, shorter)
    square = PNMImage(min(shorter, largest), min(shorter, largest), channels, 255)
    # What lies under a transparent pixel must not bleed into its neighbours, or be passed on.
    middle.premultiply_alpha()
    square.quick_filter_from(middle)
    square.unpremultiply_alpha()
    square.flip(*_FLIPS[picture.orientation])
    load_prc_file_data("", "jpeg-quality 90")
    file = StringStream()
    square.write(file, "square.png" if square.has_alpha() else "square.jpg")
    return file.data


if __name__ == "__main__":
    main()
