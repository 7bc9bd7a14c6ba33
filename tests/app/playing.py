"""Playing crokinole through the driver, as a person would."""

import math

from app.driver import driven
from crokinole.app.aiming import keys, pull
from crokinole.app.aiming.power import power_of
from crokinole.app.table.movement import FLAT
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset import with_flags
from crokinole.catalogue.shelf import Shelf
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.players.novice import plain_shot
from crokinole.shots import heading, polar, start_point
from crokinole.steps import Shoot
from crokinole.storage.settings import Settings, save_settings


def at_the_table(first_screen, size=(1280, 720)):
    def over_the_menu(routes):
        menu = routes.home()
        menu.display.screens.append(menu)
        return first_screen(routes)

    return driven(over_the_menu, size)


def in_a_game(variant, seats, *settings, modifiers=(), seed=1, size=(1280, 720)):
    shelf = Shelf()
    preset = with_flags(find_preset(variant, shelf), modifiers, settings, shelf)
    game = Game.start(preset, shelf, [Player(level) for level in seats.split(",")], seed, trace=True)
    return at_the_table(lambda routes: routes.game(game), size)


def until_my_shot(driver):
    driver.wait_for(lambda: getattr(driver.screen, "aiming", None))
    driver.frames(1)
    return driver.screen.aiming


def on_screen(driver, x, y, z=FLAT):
    return driver.app.table.to_screen((x, y, z))


def pull_back(driver, along, aim, speed):
    """Slide the disc, press on it and pull back, without letting go."""
    aiming = driver.screen.aiming
    driver.move(*on_screen(driver, *start_point(aiming.stance.pick.seat, along)))
    driver.xdotool("mousedown", 1)
    start, grip = aiming.stance.start, driver.app.display.controls.pointer
    dx, dy = polar(-50, heading(start, aim))
    disc, behind = on_screen(driver, *start), on_screen(driver, start[0] + dx, start[1] + dy)
    length = (
        power_of(speed, aiming.physics)
        * pull.FULL_PULL
        * driver.app.display.canvas.scale
        / math.dist(disc, behind)
    )
    driver.move(*(grip[at] + (behind[at] - disc[at]) * length for at in (0, 1)))


def shoot_by_mouse(driver, along, aim, speed):
    pull_back(driver, along, aim, speed)
    driver.xdotool("mouseup", 1)


def shoot_by_keys(driver, along, aim, speed):
    aiming = driver.screen.aiming
    slides, turns = round((along - aiming.stance.along) / 2), round(aim - aiming.stance.aim)
    fine = round((aim - aiming.stance.aim - turns) * 10)
    presses = ["Right"] * slides + ["Left"] * -slides + ["Down"] * turns + ["Up"] * -turns
    if presses := presses + ["shift+Down"] * fine + ["shift+Up"] * -fine:
        # X takes a key that comes again within the same instant for one that is held, which does the same.
        driver.xdotool("key", "--delay", 4, *presses)
    driver.xdotool("keydown", "space")
    driver.frames(12, power_of(speed, aiming.physics) * keys.FULL_HOLD / 12)
    driver.xdotool("keyup", "space")


def a_good_shot(driver):
    """Where a steady player would shoot the disc that is on the line: along, aim and speed."""
    game, aiming = driver.screen.game, driver.screen.aiming
    step = Shoot((aiming.stance.pick,), game.step.targets)
    shot = plain_shot(game.referee, game.state, step, aiming.physics).shot
    return shot.along, shot.aim, shot.speed


def play_until(driver, done, shoot=lambda seat: shoot_by_mouse):
    """Take every shot and answer every question that comes, until `done()`."""
    screen = driver.screen
    for _ in range(200):
        driver.wait_for(lambda: done() or screen.aiming or screen.stage.sums or "Whose?" in driver.text)
        if done():
            return
        if screen.aiming:
            steps = len(screen.game.record.entries)
            shoot(screen.aiming.stance.pick.seat)(driver, *a_good_shot(driver))
            assert len(screen.game.record.entries) == steps + 1, driver.text
        else:
            driver.key("space")
    raise AssertionError("the game goes on and on")


def choose_settings(**settings):
    """Settings for the next window. Cuts in place of glides spare the software renderer."""
    quick = {"quality": "low", "reduced_motion": True, "pace": "quick"}
    assert not save_settings(Settings(**quick | settings))


def last_shot(driver):
    return next(entry for entry in reversed(driver.screen.game.record.entries) if entry.ruling)


def assert_readable(driver):
    """No line of text leaves the window or lies over another."""
    canvas = driver.app.display.canvas
    for at, (text, rect) in enumerate(canvas.words):
        assert 0 <= rect.x <= rect.right <= canvas.width, text
        assert 0 <= rect.y <= rect.bottom <= canvas.height, text
        for other, it in canvas.words[:at]:
            across, down = (
                min(rect.right, it.right) - max(rect.x, it.x),
                min(rect.bottom, it.bottom) - max(rect.y, it.y),
            )
            assert across < 1 or down < 2, (text, other)
