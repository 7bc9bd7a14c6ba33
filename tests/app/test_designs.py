"""A chosen design goes on its owner's discs, and on no others."""

import shutil

import pytest

from catalogue.kit import ROOT
from crokinole.app.preferences import Preferences
from crokinole.app.table.designs import with_design, with_designs
from crokinole.club.trophies import OWN_TROPHIES
from crokinole.look import Livery, Look
from crokinole.play.record import Player
from crokinole.rules.colours import COLOURS
from crokinole.storage.settings import Settings
from rules.builders import night

SINGLES = {"south": 0, "north": 1}
ANN, BOB = Player(name="Ann"), Player(name="Bob")


def dressed(seats, players, look=None, **designs):
    preferences = Preferences(Settings(), pytest.fail, lambda warning: warning and pytest.fail(warning))
    for name, design in designs.items():
        preferences.choose_looks("south", "" if name == "guest" else name, design=design)
    return with_designs(look or Look(), seats, dict(zip(seats, players, strict=True)), preferences)


def shape(thing):
    return [stroke.points for stroke in thing.emblem]


def test_a_design_replaces_the_emblem_of_its_owners_discs_alone():
    look = dressed(SINGLES, [Player("club", "Ann"), ANN], Ann="double")
    assert look.sides[0] == Look().sides[0]
    assert (shape(look.sides[1]), look.sides[1].colour) == (
        shape(OWN_TROPHIES["double"]),
        Look().sides[1].colour,
    )
    assert shape(dressed(SINGLES, [Player(), Player()], guest="win").sides[0]) == shape(OWN_TROPHIES["win"])


def test_two_sides_never_have_one_design():
    look = dressed(SINGLES, [ANN, BOB], Ann="win", Bob="win")
    assert (shape(look.sides[0]), look.sides[1]) == (shape(OWN_TROPHIES["win"]), Look().sides[1])


def test_a_partner_keeps_the_sides_emblem():
    seats = {"south": 0, "west": 1, "north": 0, "east": 1}
    look = dressed(seats, [ANN, Player("club"), BOB, Player("club")], Ann="win")
    assert (shape(look.livery(0, "south")), look.livery(0, "north")) == (
        shape(OWN_TROPHIES["win"]),
        Look().sides[0],
    )


def test_a_games_own_emblems_stay_and_an_unknown_design_is_none():
    game = night()
    own = game.game.referee.look(game.state)
    assert dressed({"south": 0}, [ANN], own, Ann="win") == own
    assert dressed(SINGLES, [ANN, BOB], Ann="from/the-future") == Look()


def test_the_design_of_a_plugins_trophy_outlasts_the_plugin(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "trophies-1", home)
    assert shape(dressed(SINGLES, [ANN, BOB], Ann="bells/peal").sides[0]) == [((0.0, 0.0),)]


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    red, green, blue = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_a_design_stands_out_on_any_colour():
    steps = ("00", "33", "66", "99", "cc", "ff")
    for colour in (*COLOURS.values(), *(f"#{r}{g}{b}" for r in steps for g in steps for b in steps)):
        (ink,) = {it.colour for it in with_design(Livery("", colour), OWN_TROPHIES["double"].emblem).emblem}
        darker, lighter = sorted(map(luminance, (ink, colour)))
        assert (lighter + 0.05) / (darker + 0.05) >= 3, colour
