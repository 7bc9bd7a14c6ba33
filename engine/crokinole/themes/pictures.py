"""This module reads the structure of a PNG or JPEG file, and drops its metadata, without decoding it."""

import re
import struct
from typing import Final, Literal, NamedTuple

from crokinole.errors import BadInput
from crokinole.messages import msg

DAMAGED: Final = msg("This picture is damaged or cut short.")

_PNG_SIGNATURE: Final = b"\x89PNG\r\n\x1a\n"
_PNG_CHUNKS_KEPT: Final = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_MAX_PARTS: Final = 100_000  # chunks or segments: a picture in chunks of 8 kB reaches any byte limit sooner

# Within a scan, 0xFF is followed only by zero or by a restart marker.
_JPEG_MARKER: Final = re.compile(rb"\xff([^\x00\xd0-\xd7\xff])")
_FRAMES: Final = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_READABLE_FRAMES: Final = (0xC0, 0xC1, 0xC2)  # baseline, extended and progressive
_END, _SCAN, _EXIF, _ADOBE = 0xD9, 0xDA, 0xE1, 0xEE
_METADATA: Final = frozenset([*range(0xE0, 0xF0), 0xFE]) - {_ADOBE}  # Adobe's says how colours are coded
_ORIENTATION_TAG: Final = 0x112

_OTHER_KINDS: Final = {
    "HEIC": rb".{4}ftyp(?!avi[fs]|qt|mp4|isom)",
    "AVIF": rb".{4}ftypavi[fs]",
    "WebP": rb"RIFF.{4}WEBP",
    "GIF": rb"GIF8",
    "BMP": rb"BM",
    "TIFF": rb"II\*\x00|MM\x00\*",
}


class Picture(NamedTuple):
    """A `Picture` is a file's `data` with no metadata, and what its header says.

    `orientation` is EXIF's number, from 1 to 8, for how the picture must be turned to stand upright.
    """

    kind: Literal["png", "jpg"]
    width: int
    height: int
    orientation: int
    data: bytes


def read_picture(data: bytes) -> Picture:
    """Return the picture in a file, whatever its name. Raise BadInput unless it is a whole PNG or JPEG."""
    try:
        if data.startswith(_PNG_SIGNATURE):
            return _read_png(data)
        if data.startswith(b"\xff\xd8"):
            return _read_jpeg(data)
    except struct.error as error:
        raise BadInput(DAMAGED) from error
    for kind, signature in _OTHER_KINDS.items():
        if re.match(signature, data, re.DOTALL):
            raise BadInput(
                msg(
                    "The game cannot read {kind} pictures. "
                    "Open this one in your photo program, and export it as JPEG or PNG.",
                    kind=kind,
                )
            )
    raise BadInput(msg("This is not a JPEG or PNG picture."))


def _read_png(data: bytes) -> Picture:
    """Return the picture in a PNG file, keeping only the chunks that make up its pixels."""
    first, width, height = struct.unpack_from(">4sII", data, len(_PNG_SIGNATURE) + 4)
    kept, start, orientation = [_PNG_SIGNATURE], len(_PNG_SIGNATURE), 1
    for _ in range(_MAX_PARTS):
        length, name = struct.unpack_from(">I4s", data, start)
        chunk, start = data[start : start + length + 12], start + length + 12
        if name in _PNG_CHUNKS_KEPT:
            kept.append(chunk)
        elif name == b"eXIf":
            orientation = _orientation(chunk[8:-4])
        if name == b"IEND" and first == b"IHDR" and width and height:
            return Picture("png", width, height, orientation, b"".join(kept))
    raise BadInput(DAMAGED)


def _read_jpeg(data: bytes) -> Picture:
    """Return the picture in a JPEG file, without its metadata or what follows its end, such as a video."""
    kept, position, width, height, orientation = [data[:2]], 2, 0, 0, 1
    in_scan = False
    for _ in range(_MAX_PARTS):
        if not (found := _JPEG_MARKER.search(data, position)):
            break
        if in_scan:
            kept.append(data[position : found.start()])
        marker = found[1][0]
        if marker == _END:
            if not (width and height):
                break
            return Picture("jpg", width, height, orientation, b"".join([*kept, found[0]]))
        position = found.end() + struct.unpack_from(">H", data, found.end())[0]
        body, in_scan = data[found.end() + 2 : position], marker == _SCAN
        if marker not in _METADATA:
            kept.append(data[found.start() : position])
        if marker == _EXIF and body.startswith(b"Exif\0\0"):
            orientation = _orientation(body[6:])
        if marker in _FRAMES and not width:
            bits, height, width, channels = struct.unpack_from(">BHHB", body)
            if marker not in _READABLE_FRAMES or bits != 8 or channels not in (1, 3):
                raise BadInput(
                    msg(
                        "The game cannot read this kind of JPEG, which is made for printing or for archives. "
                        "Open it in your photo program, and export it as PNG."
                    )
                )
    raise BadInput(DAMAGED)


def _orientation(exif: bytes) -> int:
    """Return the orientation in a block of EXIF, or 1, which is upright, if it has none or is damaged."""
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, directory)
        for index in range(count):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", exif, directory + 2 + 12 * index)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass
    return 1
