"""This module settles which gallery's entry the user means by a name."""

from crokinole.errors import BadInput
from crokinole.files.text import with_full_stop
from crokinole.files.toml import unknown_name_error
from crokinole.install.galleries import (
    added_locations,
    entries_named,
    known_galleries,
    location_of,
    open_gallery,
    refresh_gallery,
)
from crokinole.install.gallery import SHIPPED, Gallery, Listed, shipped_gallery
from crokinole.install.progress import Progress
from crokinole.install.receipts import Holdings
from crokinole.messages import and_list, join_text, msg


def entry_meant(name: str, gallery: str, progress: Progress) -> Listed:
    """Return the entry of that name in the `gallery` that the user gave. Raise BadInput if there is none.

    With no gallery given, it is the one that the name was installed from, or else the game's own, or else the
    only other one that has it. So adding a gallery never changes what a name already means.
    """
    sources = [location_of(gallery)] if gallery else Holdings().galleries_of(name)
    if sources:
        added = added_locations()  # their copies are renewed, so that they agree with what is installed
        galleries = [(refresh_gallery if one in added else open_gallery)(one, progress) for one in sources]
    elif entries_named(name, [shipped_gallery()]):
        galleries = [open_gallery(SHIPPED, progress)]
    else:
        galleries = known_galleries(progress)
    found = entries_named(name, galleries)
    if len(found) > 1:
        places = and_list([listed.gallery.location for listed in found])
        raise BadInput(
            msg("{name} is in several galleries: {places}. Choose one with --from.", name=name, places=places)
        )
    if not found:
        raise _not_found(name, galleries)
    return found[0]


def _not_found(name: str, galleries: list[Gallery]) -> BadInput:
    """Return the error for a name that none of these galleries has, with why any could not be read."""
    names = dict.fromkeys(entry.name for gallery in galleries for entry in gallery.entries)
    problem = unknown_name_error("file or gallery entry", name, names)
    faults = [with_full_stop(gallery.fault) for gallery in galleries]
    return BadInput(join_text(" ", [str(problem), *faults]))
