"""This module has a child process decode users' pictures, since a bad JPEG makes Panda3D end its process."""

import subprocess
from collections.abc import Mapping
from typing import Final

import msgspec

from crokinole.errors import BadInput
from crokinole.files.python_command import python_command
from crokinole.files.toml import error_context
from crokinole.messages import msg
from crokinole.themes.pictures import DAMAGED, Picture

_SECONDS: Final = 60


def check_pictures(pictures: Mapping[str, bytes]) -> None:
    """Raise BadInput, which names the file, unless each of these PNG or JPEG files decodes."""
    passed = len(_run("check", list(pictures.values())).stdout) if pictures else 0
    if passed < len(pictures):
        with error_context(list(pictures)[passed]):
            raise BadInput(DAMAGED)


def upright_square(picture: Picture, side: int) -> bytes:
    """Return a new file with the picture's middle square, upright, and at most `side` pixels across.

    It is a PNG if the picture can have transparent parts, and otherwise a JPEG.
    """
    child = _run("square", [picture, side])
    if child.returncode:
        raise BadInput(DAMAGED)
    return child.stdout


def _run(job: str, request: object) -> "subprocess.CompletedProcess[bytes]":
    """Run a job of `decoding_main` to its end. Raise BadInput if it cannot start, or takes too long."""
    try:
        return subprocess.run(
            python_command("crokinole.themes.decoding_main", job),
            input=msgspec.msgpack.encode(request),
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise BadInput(msg("This picture takes too long to read. Try a smaller one.")) from error
    except OSError as error:
        raise BadInput(msg("Pictures cannot be read just now ({reason}).", reason=error.strerror)) from error
