"""This module decides which of the galleries' pictures are safe to show."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from crokinole.errors import BadInput
from crokinole.files.toml import LocatedError
from crokinole.install.galleries import picture_of
from crokinole.install.gallery import Listed
from crokinole.messages import msg
from crokinole.themes.decoding import check_pictures
from crokinole.themes.pictures import Picture, read_picture

MAX_SIDE: Final = 1280  # pixels
_MAX_TRIES: Final = 5  # each damaged picture costs a process


def card_picture(data: bytes) -> Picture:
    """Return the picture in a file, without decoding it. Raise BadInput unless a card may have it."""
    picture = read_picture(data)
    if max(picture.width, picture.height) > MAX_SIDE:
        raise BadInput(msg("a gallery's picture may be at most {side} pixels across", side=MAX_SIDE))
    return picture


def safe_pictures(entries: Iterable[Listed]) -> dict[Listed, bytes]:
    """Return the pictures of these entries that are here, are within the limits, and decode.

    They are tried in another process, which takes a moment.
    """
    waiting: dict[str, tuple[Listed, bytes]] = {}
    for index, listed in enumerate(entries):
        with suppress(BadInput):
            waiting[str(index)] = listed, card_picture(picture_of(listed)).data
    for _ in range(_MAX_TRIES):
        try:
            check_pictures({index: data for index, (_, data) in waiting.items()})
            return dict(waiting.values())
        except LocatedError as error:
            del waiting[error.place]
        except BadInput:
            break
    return {}
