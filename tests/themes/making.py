"""Small pictures, sounds and themes, written by hand so that each test knows what is in them."""

import io
import struct
import wave
import zlib
from pathlib import Path

from panda3d.core import PNMImage, StringStream

EXAMPLES = Path(__file__).parents[2] / "plugins" / "examples"
# It is 64 by 32 pixels: red and green above, blue and yellow below.
JPEG = (Path(__file__).parent / "progressive.jpg").read_bytes()
SECRET = b"GPS 43.37N 80.98W"


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(width=4, height=4, pixel=b"\x20\x40\x80", bits=8, kind=2, extra=b"", rows=None):
    """A PNG of one colour. `kind` is its colour type, and `extra` is chunks to put before the pixels."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, kind, 0, 0, 0))
    pixels = zlib.compress((b"\0" + pixel * width) * height if rows is None else rows)
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def segment(marker, body):
    return bytes([0xFF, marker]) + struct.pack(">H", len(body) + 2) + body


def phone_photo(orientation=1, order=">", jpeg=JPEG):
    """The JPEG with EXIF that holds a place and a thumbnail, a comment, and a video after its end."""
    tags = struct.pack(f"{order}HIH HHIHH", 42, 8, 1, 0x112, 3, 1, orientation, 0)
    exif = b"Exif\0\0" + (b"MM" if order == ">" else b"II") + tags + SECRET + JPEG
    return jpeg[:2] + segment(0xE1, exif) + segment(0xFE, SECRET) + jpeg[2:] + b"ftypmp42" + SECRET


def fatal_jpeg():
    """A JPEG that looks whole, but has a Huffman table at which libjpeg ends its process."""
    table = JPEG.index(b"\xff\xc4") + 5
    return JPEG[:table] + b"\xfe" * 16 + JPEG[table + 16 :]


def wav(seconds=0.1, rate=8000, sample=b"\x00\x10"):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(sample * round(seconds * rate))
    return file.getvalue()


def decoded(data):
    image = PNMImage()
    assert image.read(StringStream(data))
    return image


def theme_at(folder, text='title = "Dusk"\nrail_wood = "oak"\n', files=()):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "theme.toml").write_bytes(text.encode())
    for name, data in dict(files).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
