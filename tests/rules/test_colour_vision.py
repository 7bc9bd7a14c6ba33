"""The discs that share a table by default stay distinct for people who lack red or green cones."""

import math
from itertools import combinations

import pytest

from crokinole.catalogue.boards import board_listings
from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import on_board, variant_fields, with_value
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.errors import BadInput

LEAST_DISTANCE = 25
# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
}
TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def lab(colour, vision):
    """The CIELAB of a "#rrggbb", as somebody with that vision sees it."""
    encoded = [part / 255 for part in bytes.fromhex(colour[1:])]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in encoded]
    seen = [min(max(part, 0), 1) for part in times(VISIONS[vision], linear)]
    shares = [part / sum(white) for part, white in zip(times(TO_XYZ, seen), TO_XYZ, strict=True)]
    x, y, z = (share ** (1 / 3) if share > 216 / 24389 else share * 841 / 108 + 4 / 29 for share in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def distance(one, other, vision):
    return math.dist(lab(one, vision), lab(other, vision))


def shipped_presets(registry):
    """Every listed game on every board, and every game with each choice of each of its options."""
    for listing in listings(registry):
        preset = listing.load()
        yield from (on_board(preset, board, registry) for board in board_listings(registry))
        if listing.kind == "game":
            for key, field in variant_fields(registry.game(listing.name)).items():
                yield from (with_value(preset, preset.game, key, choice) for choice in field.choices)


def tables(registry):
    """Each set of liveries whose discs can be on one table."""
    found = set()
    for preset in shipped_presets(registry):
        try:
            states = opening_states(preset, registry).values()
        except BadInput:
            continue
        for state in states:
            look = referee_for(preset, registry).look(state)
            found.add(frozenset(look.livery(disc.side, disc.owner) for disc in state.discs))
    return found


def test_the_simulation_confuses_what_such_eyes_confuse():
    assert lab("#ff0000", "usual") == pytest.approx((53.2, 80.1, 67.2), abs=0.1)
    assert distance("#b04030", "#607828", "usual") > 2 * LEAST_DISTANCE
    assert distance("#b04030", "#607828", "deuteranopia") < LEAST_DISTANCE / 2
    assert lab("#ff0000", "protanopia")[0] < 45  # red looks dark


def test_the_default_discs_on_any_table_are_told_apart(registry):
    found = tables(registry)
    assert {len(table) for table in found} == {2, 3, 4}
    alike = {
        (*sorted([str(one.name), str(other.name)]), vision, round(apart))
        for table in found
        for one, other in combinations(table, 2)
        for vision in VISIONS
        if (apart := distance(one.colour, other.colour, vision)) < LEAST_DISTANCE
    }
    assert alike == set()
