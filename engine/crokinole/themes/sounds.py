"""This module checks a theme's sounds, from their headers."""

import struct
from typing import Final

from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.themes.theme import MAX_SOUND_SECONDS

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_BITS: Final = {_PCM: (8, 16, 24, 32), _FLOAT: (32,)}


def read_sound(data: bytes) -> bytes:
    """Return a WAV file with only its format and samples. Raise BadInput if it is too long or unplayable."""
    chunks, start = dict[bytes, bytes](), 12
    while data[:4] + data[8:12] == b"RIFFWAVE" and start + 8 <= len(data) and b"data" not in chunks:
        name, length = struct.unpack_from("<4sI", data, start)
        chunks[name] = data[start + 8 : start + 8 + length]
        start += 8 + length + length % 2
    header, samples = chunks.get(b"fmt ", b"").ljust(26, b"\0"), chunks.get(b"data", b"")
    coding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", header)
    if coding == _EXTENSIBLE:
        (coding,) = struct.unpack_from("<H", header, 24)
    frame = channels * bits // 8
    is_playable = bits in _BITS.get(coding, ()) and channels in (1, 2) and 8000 <= rate <= 192_000
    if not (is_playable and len(samples) >= frame):
        raise BadInput(msg("A sound must be an uncompressed WAV file, mono or stereo."))
    if (seconds := len(samples) // frame / rate) > MAX_SOUND_SECONDS:
        raise BadInput(
            msg(
                "This sound lasts {seconds:.2f} seconds, and the limit is {limit}.",
                seconds=seconds,
                limit=MAX_SOUND_SECONDS,
            )
        )
    samples = samples[: len(samples) // frame * frame]
    header = struct.pack("<4sIHHIIHH", b"fmt ", 16, coding, channels, rate, rate * frame, frame, bits)
    body = b"WAVE" + header + struct.pack("<4sI", b"data", len(samples)) + samples + bytes(len(samples) % 2)
    return struct.pack("<4sI", b"RIFF", len(body)) + body
