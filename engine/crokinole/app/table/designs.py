"""This module paints the designs that people have chosen on their own discs."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from crokinole.app.preferences import Preferences
from crokinole.app.scene.faces import contrasting_ink, has_standard_emblem
from crokinole.errors import BadInput
from crokinole.look import Drawing, Livery, Look
from crokinole.play.record import Player


def with_designs(
    look: Look, seats: Mapping[str, int], players: Mapping[str, Player], preferences: Preferences
) -> Look:
    """Return the game's `look`, with each person's chosen design on their discs.

    An emblem that the game has drawn for itself stays. So that no two sides look alike, a design goes only to
    the first side that chose it.
    """
    sides, owners, taken = list(look.sides), dict(look.owners), dict[str, int]()
    for seat, player in players.items():
        side, livery = seats[seat], look.livery(seats[seat], seat)
        design = preferences.people.person(player.name, seat).design if player.is_person_here else ""
        if not (design and has_standard_emblem(livery) and (emblem := _emblem(design))):
            continue
        if taken.setdefault(design, side) != side:
            continue
        has_partner = list(seats.values()).count(side) > 1
        if has_partner or seat in owners:
            owners[seat] = with_design(livery, emblem)
        else:
            sides[side] = with_design(livery, emblem)
    return replace(look, sides=tuple(sides), owners=owners)


def with_design(livery: Livery, emblem: Drawing) -> Livery:
    """Return a livery with another emblem, in a dark ink or a light one, whichever stands out."""
    ink = contrasting_ink(livery.colour)
    return replace(livery, emblem=tuple(replace(stroke, colour=ink) for stroke in emblem))


def _emblem(design: str) -> Drawing:
    """Return the emblem of the trophy whose id is `design`, or () if there is no such trophy."""
    # Most games begin with no design, and need not wait for these.
    from crokinole.club.trophies import OWN_TROPHIES
    from crokinole.storage.trophies import trophy_file

    with suppress(BadInput, KeyError):
        return (OWN_TROPHIES.get(design) or trophy_file().read().brought[design]).emblem
    return ()
