"""This module keeps the list of the galleries that the user has added, and finds an entry in any of them.

A gallery at an address is fetched only when the user asks. A copy and its pictures are kept for other times.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final
from urllib.parse import urljoin

import msgspec

from crokinole.errors import BadInput
from crokinole.files.folders import home, write_whole
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.files.text import folded, printable
from crokinole.files.toml import error_context, read_bytes
from crokinole.install.addresses import check_address, is_address
from crokinole.install.gallery import (
    FILE_NAME,
    MAX_BYTES,
    MAX_PICTURE_BYTES,
    SHIPPED,
    Gallery,
    Listed,
    parse_gallery,
    read_gallery,
    shipped_gallery,
)
from crokinole.install.progress import Progress
from crokinole.messages import msg

_MAX_KEPT_PICTURE_BYTES: Final = 20_000_000  # for one gallery
_MAX_FAILED_PICTURES: Final = 3  # each may take as long as a stall does


class _Added(msgspec.Struct, frozen=True):
    """An `_Added` is the user's list of galleries."""

    locations: tuple[str, ...] = ()


class _Copy(msgspec.Struct):
    """A `_Copy` is a gallery as it was last fetched from the address `base`."""

    format: int
    base: str
    gallery: msgspec.Raw


_ADDED: Final = JsonFile("galleries.json", Format("file"), _Added())
_COPY_FORMAT: Final = Format("file")


def location_of(text: str) -> str:
    """Return the location of the gallery that the user means by an address, a path or SHIPPED.

    A folder stands for the gallery.json in it.
    """
    text = text.strip()
    if folded(text) == SHIPPED:
        return SHIPPED
    if not is_address(text):
        # Unlike Path's, these take a name that is too long, and a user who does not exist.
        path = Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111
        return str(path / FILE_NAME if os.path.isdir(path) else path)  # noqa: PTH112
    with error_context(text):
        url = check_address(text)._replace(fragment=None)
    is_file = url.query or "." in (url.path or "").rpartition("/")[2]
    return url.url if is_file else urljoin(f"{url.url.rstrip('/')}/", FILE_NAME)


def added_locations() -> tuple[str, ...]:
    """Return the locations of the galleries that the user has added, in that order."""
    return _ADDED.read().locations


def known_galleries(progress: Progress | None = None) -> list[Gallery]:
    """Return the game's own gallery and then the user's. One that cannot be read has its `fault`.

    Those at addresses are fetched only if `progress` is given. If that fails, the last copy stands in.
    """
    try:
        added = [_added_gallery(location, progress) for location in added_locations()]
    except BadInput as error:
        added = [Gallery(str(home() / _ADDED.name), fault=str(error))]
    return [shipped_gallery(), *added]


def find_entry(name: str, progress: Progress | None = None) -> Listed | None:
    """Return the entry that has the plugin, theme, preset or board of that name, or None.

    The game's own gallery comes first. Nothing is fetched unless `progress` is given.
    """
    return next(iter(entries_named(name, known_galleries(progress))), None)


def as_now_listed(listed: Listed, galleries: Iterable[Gallery]) -> Listed | None:
    """Return an entry as its gallery, which is among these, lists it. Return None if it no longer does."""
    own = (gallery for gallery in galleries if gallery.location == listed.gallery.location)
    name = folded(listed.entry.name)
    return next((one for gallery in own for one in gallery.listed if folded(one.entry.name) == name), None)


def entries_named(name: str, galleries: Iterable[Gallery]) -> list[Listed]:
    """Return the entry of that name in each of these galleries, or else the one with a plugin so named."""
    found = []
    for gallery in galleries:
        named = [listed for listed in gallery.listed if folded(listed.entry.name) == folded(name)]
        named += [listed for listed in gallery.listed if folded(name) in map(folded, listed.entry.provides)]
        found += named[:1]
    return found


def open_gallery(location: str, progress: Progress) -> Gallery:
    """Return the gallery at a location as it is now, keeping nothing. Raise BadInput if it cannot be read."""
    if location == SHIPPED:
        return shipped_gallery()
    return _fetch_gallery(location, progress)[0] if is_address(location) else read_gallery(Path(location))


def add_gallery(text: str, progress: Progress) -> Gallery:
    """Read the gallery at an address or a path, add it to the user's, and return it."""
    if (location := location_of(text)) == SHIPPED:
        raise BadInput(msg("The game's own gallery is always there."))
    if not (is_address(location) or os.path.lexists(location)):
        raise BadInput(msg("No gallery is there on this computer. An address begins with https://"))
    added_locations()  # a list that is damaged stops this before anything is fetched
    gallery = refresh_gallery(location, progress)
    _ADDED.update(lambda added: _Added(tuple(dict.fromkeys((*added.locations, location)))))
    return gallery


def remove_gallery(text: str) -> str:
    """Take a gallery off the user's list, and return its location. What came from it stays installed."""
    known = added_locations()
    location = text if text in known else location_of(text)
    if location == SHIPPED:
        raise BadInput(msg("The game's own gallery is always there."))
    if location not in known:
        raise BadInput(msg("You have not added a gallery at {place}.", place=printable(location)))
    _ADDED.update(lambda added: _Added(tuple(other for other in added.locations if other != location)))
    shutil.rmtree(_copy_folder(location), ignore_errors=True)
    return location


def picture_of(listed: Listed) -> bytes:
    """Return an entry's picture if it is on this computer and within the limit of size, or else nothing."""
    gallery, entry = listed
    if not entry.picture:
        return b""
    place = gallery.resolve(entry.picture)
    path = _kept_picture(listed) if is_address(place) else Path(place)
    with suppress(BadInput, OSError):
        if path.is_file():
            return read_bytes(path, MAX_PICTURE_BYTES)
    return b""


def _added_gallery(location: str, progress: Progress | None) -> Gallery:
    """Return one of the user's galleries, fetched afresh if `progress` is given, or else as it is here."""
    try:
        if progress:
            return refresh_gallery(location, progress)
        return _kept_copy(location) if is_address(location) else read_gallery(Path(location))
    except BadInput as error:
        with suppress(BadInput):
            return replace(_kept_copy(location), fault=str(error))
        return Gallery(location, fault=str(error))


def _fetch_gallery(location: str, progress: Progress) -> tuple[Gallery, bytes]:
    """Fetch and check the gallery at an address, and return it with its JSON."""
    from crokinole.install.fetching import fetch  # slow to import, and most players never need it

    data, base = fetch(location, MAX_BYTES, progress)
    with error_context(location):
        return parse_gallery(data, location, base), data.decode("utf-8-sig", "replace").encode()


def refresh_gallery(location: str, progress: Progress) -> Gallery:
    """Read a gallery afresh, keep a copy of whatever of it is at an address, and return it."""
    if not is_address(location):
        _keep_pictures(gallery := read_gallery(Path(location)), progress)
        return gallery
    gallery, data = _fetch_gallery(location, progress)
    _keep_pictures(gallery, progress)
    copy = _Copy(_COPY_FORMAT.newest, gallery.base, msgspec.Raw(data))
    write_whole(_copy_folder(location) / FILE_NAME, msgspec.json.encode(copy))
    return gallery


def _keep_pictures(gallery: Gallery, progress: Progress) -> None:
    """Fetch the pictures at addresses that are not here yet, and delete those that are no longer listed.

    A picture that does not come only leaves its card plain.
    """
    from crokinole.install.fetching import fetch

    places = {
        _kept_picture(listed): gallery.resolve(listed.entry.picture)
        for listed in gallery.listed
        if listed.entry.picture
    }
    fetched, room, failures = {}, _MAX_KEPT_PICTURE_BYTES, 0
    for path, place in places.items():
        if path.exists():
            room -= path.stat().st_size
        elif is_address(place) and room > 0 and failures < _MAX_FAILED_PICTURES:
            try:
                fetched[path] = fetch(place, MAX_PICTURE_BYTES, progress).data
                room, failures = room - len(fetched[path]), 0
            except BadInput:
                failures += 1
    for path, data in fetched.items():
        write_whole(path, data)
    for path in set(_copy_folder(gallery.location).glob("*.picture")) - places.keys():
        with suppress(OSError):
            path.unlink()


def _kept_copy(location: str) -> Gallery:
    """Return the gallery at an address as it was last fetched. Raise BadInput if no good copy is here."""
    try:
        copy = _COPY_FORMAT.read(_copy_folder(location) / FILE_NAME, _Copy)
        return parse_gallery(bytes(copy.gallery), location, copy.base)
    except BadInput as error:
        raise BadInput(msg("Its list has not been fetched yet.")) from error


def _copy_folder(location: str) -> Path:
    """Return the folder for what has been fetched of a gallery."""
    return home() / "galleries" / _short_hash(location)


def _kept_picture(listed: Listed) -> Path:
    """Return where a fetched picture is kept. A new version of its entry has a new place."""
    gallery, entry = listed
    return _copy_folder(gallery.location) / f"{_short_hash(entry.picture + entry.sha256)}.picture"


def _short_hash(text: str) -> str:
    """Return a file name that stands for any text."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:24]
