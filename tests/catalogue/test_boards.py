"""Boards as data: by name, by their keys, and from what an owner has measured."""

import json
import math

import pytest

from catalogue.kit import code, folder, registry_with, run
from crokinole import BOARD, BadInput, Disc, ShotRules, disc_value
from crokinole.catalogue.boards import board_from, find_board
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.preset_toml import preset_from, preset_text
from crokinole.catalogue.rulebook import referee_for
from crokinole.files.toml import parse_toml
from crokinole.storage.records import read_record


def preset(registry, *settings, **table):
    return with_flags(preset_from({"game": "classic", **table}, registry), (), settings, registry)


def test_a_table_and_flags_give_the_same_board_and_it_survives_being_written(registry):
    table = preset(registry, board={"name": "Octagon", "post_count": 4.0, "disc_colours": ["Red", "#ffffff"]})
    flags = preset(registry, "board.post_count=4", "board=octagon", 'board.disc_colours=["red", "#ffffff"]')
    assert table.board == flags.board
    assert (table.board.rail, len(table.board.posts)) == ("octagon", 4)
    assert preset_from(parse_toml(preset_text(table, registry)), registry) == table


@pytest.mark.parametrize(
    ("sizes", "key"),
    [
        ({"post_count": 6}, "post_count"),
        ({"hole_radius": 15}, "hole_radius"),
        ({"hole_radius": 29}, "hole_radius"),
        ({"gutter_width": 30}, "gutter_width"),
        ({"ten_line": 110}, "ten_line"),
        ({"surface_radius": 300}, "surface_radius"),
        ({"fifteen_line": 57}, "fifteen_line"),
        ({"disc_radius": math.nan}, "disc_radius"),
        ({"rail": "square"}, "rail"),
        ({"disc_colours": ["red", "red"]}, "disc_colours"),
        ({"posts": 4}, "post_count"),
        ({"name": "oval"}, "octagon"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused_by_its_key(registry, sizes, key):
    with pytest.raises(BadInput, match=key):
        preset(registry, board=sizes)


@pytest.mark.parametrize("depth", [6, 6.35])
def test_a_home_built_board_with_a_thin_surface_takes_standard_discs(registry, depth):
    board = preset(registry, board={"gutter_depth": depth}).board
    assert (board.gutter_depth, board.disc_height) == (depth, 9.525)


def test_a_gutters_upright_wall_must_reach_the_middle_of_a_disc(registry):
    # Half of 12 mm, and the 1.2 mm over which the surface's edge is rounded.
    preset(registry, board={"disc_height": 12, "gutter_depth": 7.2})
    with pytest.raises(BadInput, match=r"gutter_depth must be at least 7\.2, not 7\.1"):
        preset(registry, board={"disc_height": 12, "gutter_depth": 7.1})


def test_values_follow_the_board_and_mean_the_standard_one_by_default(registry):
    small, disc = find_board("small", registry).board, Disc(0, 0).set_down(0, 150)
    assert (disc_value(disc, ShotRules(), small), disc_value(disc, ShotRules())) == (5, 10)


def test_a_plugin_that_has_not_said_so_is_refused_other_sizes_but_not_other_woods():
    registry = registry_with(code())
    referee_for(preset(registry, game="mine", board={"rail_wood": "oak"}), registry)
    with pytest.raises(BadInput, match=r"Mine plays only on the standard board.*any_board"):
        referee_for(preset(registry, game="mine", board="no-posts"), registry)


def test_a_record_keeps_its_board_when_the_boards_file_has_gone(home, tmp_path):
    mine = folder(tmp_path, {"mine.toml": "\ufefftitle = 'Mine'\r\npost_count = 0\r\n"}) / "mine.toml"
    assert run("plugins", "install", mine).status == 0
    played = run(
        "simulate", "nca", "--set", "board=mine", "--seed", 1, "--json", "--out", tmp_path / "game.json"
    )
    assert run("plugins", "remove", "mine").status == 0
    assert "mine" not in run("list").out
    assert run("replay", tmp_path / "game.json", "--json").out == played.out
    assert read_record(tmp_path / "game.json").state.board.posts == ()
    contacts = [it["b"] for step in json.loads(played.out)["steps"] for it in step.get("contacts", ())]
    assert contacts
    assert "post" not in contacts


@pytest.mark.parametrize(("speed", "friction"), [("dry", 0.16), ("waxed", 0.12), ("Fast", 0.08)])
def test_a_speed_is_a_name_for_a_friction(registry, speed, friction):
    assert preset(registry, physics={"speed": speed}).physics.friction == friction
    assert preset(registry, f"physics.speed={speed}").physics.friction == friction


def test_measurements_give_back_the_physics_that_made_them():
    braking, arriving = 0.1 * 9810, 700
    seconds = (math.sqrt(arriving**2 + 2 * braking * 100) - arriving) / braking
    measured = {"slide_mm": 200, "slide_seconds": math.sqrt(2 * 200 / braking)}
    for struck, share in (("disc", (1 + 0.7) / 2), ("post", 0.5)):
        sent = (share * arriving) ** 2 / (2 * braking)
        measured |= {f"{struck}_run_mm": 100, f"{struck}_run_seconds": seconds, f"{struck}_sent_mm": sent}
    board, physics, _ = board_from({"measured": measured}, "mine")
    assert board.plays_like(BOARD)
    assert (physics.friction, physics.disc_restitution, physics.post_restitution) == (0.1, 0.7, 0.5)


@pytest.mark.parametrize(
    ("measured", "said"),
    [
        ({"slide_mm": 200}, "slide_seconds is missing"),
        ({"slide_mm": 200, "slide_seconds": 4}, "cannot be right"),
    ],
)
def test_measurements_that_cannot_be_right_are_refused(measured, said):
    with pytest.raises(BadInput, match=said):
        board_from({"measured": measured}, "mine")


@pytest.mark.parametrize("table", [{}, {"title": " "}])
def test_a_board_with_no_title_goes_by_its_name(table):
    assert board_from(table, "attic").board.title == "attic"
