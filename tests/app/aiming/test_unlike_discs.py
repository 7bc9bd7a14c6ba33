"""Choosing among unlike discs, aiming with one, and watching the rules change the pieces."""

import math

import pytest
from msgspec.structs import replace

from app.playing import assert_readable, at_the_table, choose_settings, on_screen, until_my_shot
from crokinole import BOARD, Disc, Pick, Shoot, deal
from crokinole.app.aiming import Aiming, aids
from crokinole.app.aiming.kinds import kinds_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.counting import ring_labels
from crokinole.catalogue.library import find_preset
from crokinole.limits import Limits
from crokinole.shots import polar_point

KINDS = [(None, 1), (None, 1), (None, 1), (24, 3), (24, 3), (11, 0.5)]


def position(kinds=KINDS, *others):
    discs = [Disc(k, 0, radius=radius, mass=mass) for k, (radius, mass) in enumerate(kinds)]
    state = deal({"south": 0, "north": 1}, [1, 1])
    return replace(state, discs=(*discs, *others), turn="south")


def picks_in(state):
    return tuple(Pick("south", disc.id) for disc in state.discs_at("hand", 0))


def test_kinds_are_named_by_size_and_mass_and_no_two_alike():
    state = position([*KINDS, (None, 2), (None, 4), (20, 1), (25, 1), (None, 1), (BOARD.disc_radius, 1)])
    picks = [replace(pick, name="Magic") if pick.disc == 10 else pick for pick in picks_in(state)]
    assert [(kind.name, len(kind.picks)) for kind in kinds_of(picks, state)] == [
        ("Ordinary", 4),
        ("Big, heavy", 2),
        ("Small, light", 1),
        ("Heavy, weight 2", 1),
        ("Heavy, weight 4", 1),
        ("Big, 40 mm", 1),
        ("Big, 50 mm", 1),
        ("Magic", 1),
    ]


def test_the_aim_meets_an_extra_post_that_only_a_big_disc_would_touch():
    state = position().with_posts([(25, -200)])  # 25 mm from the line of aim
    advice = [aids.aim_advice(Stance(Pick("south", disc), BOARD), state, False) for disc in (0, 3)]
    assert ["A post is in the way" in words for words in advice] == [False, True]


def test_a_disc_starts_touching_the_line_and_clear_of_an_extra_post():
    state, stance = position().with_posts([(0, -300)]), Stance(Pick("south", 0), BOARD, depth=16)
    stance.take(Pick("south", 5), state)
    assert stance.depth == 11  # its radius and half a line, in whole millimetres
    stance.take(Pick("south", 3), state)
    stance.move_to_free_start(state, Limits())
    assert 0 <= math.dist(stance.start, (0, -300)) - 24 - BOARD.post_radius < 6  # a degree is 5.3 mm


class AnyDiscInHand(SingleShotScreen):
    def due_step(self):
        return Shoot(picks_in(self.stage.state))


def choosing(state, registry, size=(1280, 720)):
    def first_screen(routes):
        screen = AnyDiscInHand(routes._context, find_preset("classic", registry), state, registry)
        screen.run(screen.aim_shot())
        return screen

    choose_settings()
    return at_the_table(first_screen, size)


def chosen(aiming: Aiming):
    return aiming.stance.own_radius


@pytest.mark.slow
@pytest.mark.usefixtures("display")
def test_a_kind_is_chosen_by_mouse_keys_or_gamepad(registry):
    with choosing(position(), registry) as driver:
        aiming = until_my_shot(driver)
        assert "Ordinary\n3 left\nBig, heavy\n2 left\nSmall, light\n1 left\nClick to choose" in driver.text
        driver.click("2 left")
        assert (chosen(aiming), "Your disc: Big, heavy" in driver.text) == (24, True)
        driver.key("Tab")
        assert chosen(aiming) == 11
        driver.key("1")
        assert chosen(aiming) is None
        x, y, z = driver.screen.stage.placements[4].pos
        driver.move(*on_screen(driver, x + 23, y, z))  # the rim of a big disc in hand
        driver.xdotool("click", 1)
        assert aiming.stance.pick.disc == 4
        aiming.devices = lambda: ["pad 1"]
        driver.app.display.dispatch(InputEvent("down", "tab", time=driver.now, pad=0))
        driver.frames(2)
        assert (chosen(aiming), "Y to choose" in driver.text) == (11, True)


@pytest.mark.slow
@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("size", [(1280, 720), (960, 540), (800, 600), (640, 480), (480, 640)])
@pytest.mark.parametrize("opponent", ["north", "west"])  # west's discs lie in front of south
def test_the_list_has_every_kind_and_hides_neither_board_nor_discs(registry, size, opponent):
    state = position([*KINDS, (None, 4)], *(Disc(7 + k, 1, radius=23) for k in range(8)))
    with choosing(replace(state, seats={"south": 0, opponent: 1}), registry, size) as driver:
        until_my_shot(driver)
        canvas, stage = driver.app.display.canvas, driver.screen.stage
        assert_readable(driver)
        panel = next(it for it in canvas.panels if it.x == 10 and it.bottom == driver.screen.toolbar.bottom)
        counts = [text[0] for text, rect in canvas.words if panel.contains(rect.middle) and text[0].isdigit()]
        assert counts == ["3", "2", "1", "1"]
        rail = [(*polar_point(BOARD.rail_radius + 15, angle), 0) for angle in range(360)]
        for point in [*rail, *(place.pos for place in stage.placements.values())]:
            assert not panel.contains(canvas.to_points(on_screen(driver, *point)))


@pytest.mark.slow
@pytest.mark.usefixtures("display")
def test_pieces_change_by_degrees_and_rings_are_labelled_by_the_house_rules(registry):
    before = position(KINDS, Disc(6, 1, "board", 0, 150))
    before = replace(before, rules=replace(before.rules, ring_values=(50, 0, 7, 9)))
    after = before.with_discs([replace(before.discs[6], radius=26)]).with_posts([(150, 0)])
    with choosing(before, registry) as driver:
        stage, shown = driver.screen.stage, driver.app.table._shown
        assert [label.text for label in ring_labels(stage, before.discs[0])] == ["50", "0", "7", "9"]
        assert [label.text for label in ring_labels(stage, before.discs[3])] == [
            "0",
            "7",
            "9",
        ]  # too big to drop
        stage.frame_seconds = 0.1
        radii, heights = zip(
            *((shown.discs[6].radius, shown.posts[0][2]) for _ in stage.animate_to(after) if shown.posts),
            strict=True,
        )
        assert (radii[0], radii[-1], heights[-1]) == (BOARD.disc_radius, 26, 0)
        assert len(radii) > 3
        assert [list(it) for it in (radii, heights)] == [sorted(set(it)) for it in (radii, heights)]
        stage.show(before)  # as an undo or a replay does
        assert (driver.app.table._shown.discs[6].radius, driver.app.table._shown.posts) == (None, [])
