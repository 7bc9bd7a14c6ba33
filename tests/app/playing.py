"""Playing crokinole through the driver, as a person would."""

import math

from app.driver import driven
from crokinole import BOARD
from crokinole.app.aiming import keys, pull
from crokinole.app.aiming.power import power_of
from crokinole.app.ui.canvas import Rect
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS
from crokinole.players.novice import most_open_shot
from crokinole.shots import polar_point, shot_heading, start_point
from crokinole.steps import Shoot
from crokinole.storage.settings import Settings, save_settings


def at_the_table(first_screen, size=(1280, 720), real_input=False):
    def over_the_menu(routes):
        menu = routes.home()
        menu.display.screens.append(menu)
        return first_screen(routes)

    return driven(over_the_menu, size, real_input)


def in_a_game(variant, seats, *settings, modifiers=(), seed=1, size=(1280, 720), real_input=False):
    registry = PluginRegistry()
    preset = with_flags(find_preset(variant, registry), modifiers, settings, registry)
    game = Game.start(preset, registry, [Player(level) for level in seats.split(",")], seed, trace=True)
    return at_the_table(lambda routes: routes.game(game), size, real_input)


def until_my_shot(driver):
    driver.wait_for(lambda: getattr(driver.screen, "aiming", None))
    driver.look()
    driver.frames(1)
    return driver.screen.aiming


def on_screen(driver, x, y, z=None):
    z = driver.screen.stage.disc_centre_height if z is None else z
    return driver.app.table.to_screen((x, y, z))


def pull_back(driver, along, aim, speed):
    """Slide the disc, press on it and pull back, without letting go. Sideways gives the aim."""
    aiming = driver.screen.aiming
    driver.move(*on_screen(driver, *start_point(aiming.stance.pick.seat, along, 0, aiming.stance.board)))
    driver.xdotool("mousedown", 1)
    stance, grip = aiming.stance, complex(*driver.app.display.controls.pointer)
    (x, y), (dx, dy) = stance.start, polar_point(-20, shot_heading(stance.start, stance.aim))
    back = complex(*on_screen(driver, x + dx, y + dy)) - complex(*on_screen(driver, x, y))
    aside = (
        0
        if stance.aimed
        else min(range(-400, 400), key=lambda it: abs(pull.aim_change_for_pull(it) - aim + stance.aim))
    )
    pulled = complex(power_of(speed, aiming.physics, stance.board) * pull.FULL_PULL, aside) * back / abs(back)
    to = grip + pulled * driver.app.display.canvas.scale
    driver.move(to.real, to.imag)


def until_the_green(driver, late=0.0):
    """Wait for any needle, so that the next event comes so long after it crosses the middle rightwards."""
    if (began := driver.screen.aiming.needle_start_time) is not None:
        # An event is fetched in one frame, and heard in the next.
        wait = (began + DRAW_SECONDS + SWING_SECONDS / 2 + late - driver.now - 1.5 * driver.TICK) % (
            2 * SWING_SECONDS
        )
        driver.frames(4, wait / 4)


def shoot_by_mouse(driver, along, aim, speed, late=0.0):
    pull_back(driver, along, aim, speed)
    until_the_green(driver, late)
    driver.xdotool("mouseup", 1)


def steps_of(change, step, fine, less, more):
    coarse = round(change / step)
    small = round((change - coarse * step) / fine)
    return [more] * coarse + [less] * -coarse + [f"shift+{more}"] * small + [f"shift+{less}"] * -small


def shoot_by_keys(driver, along, aim, speed, late=0.0):
    aiming = driver.screen.aiming
    stance, power = aiming.stance, power_of(speed, aiming.physics, aiming.stance.board)
    presses = steps_of(along - stance.along, 2, 0.25, "Left", "Right") + steps_of(
        aim - stance.aim, 1, 0.1, "Up", "Down"
    )
    if aiming.hand != "exact":
        presses += steps_of(power - stance.mark, 0.02, 0.005, "z", "x")
    if presses:
        # X takes a key that comes again within the same instant for one that is held, which does the same.
        driver.xdotool("key", "--delay", 4, *presses)
    driver.xdotool("keydown", "space")
    if aiming.hand == "exact":
        driver.frames(12, power * keys.FULL_HOLD / 12)
    until_the_green(driver, late)
    driver.xdotool("keyup", "space")


def a_good_shot(driver):
    """Where a steady player would shoot the disc that is on the line: along, aim and speed."""
    game, aiming = driver.screen.game, driver.screen.aiming
    step = Shoot((aiming.stance.pick,), game.step.targets)
    shot = most_open_shot(game.referee, game.state, step, aiming.physics).shot
    return shot.along, shot.aim, shot.speed


def play_until(driver, done, shoot=lambda seat: shoot_by_mouse):
    """Take every shot and answer every question that comes, until `done()`."""
    screen = driver.screen
    for _ in range(200):
        driver.wait_for(lambda: done() or screen.aiming or screen.stage.sums or "Whose?" in driver.text)
        if done():
            return
        if screen.aiming:
            driver.look()
            driver.frames(2)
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


def layout_faults(driver):
    """Each panel or line of text that leaves the window, and each line that lies over another."""
    canvas = driver.app.display.canvas
    for text, rect in [*canvas.words, *(("a panel", panel) for panel in canvas.panels)]:
        if not (0 <= rect.x <= rect.right <= canvas.width and 0 <= rect.y <= rect.bottom <= canvas.height):
            yield f"{text} runs off the window"
    for at, (text, rect) in enumerate(canvas.words):
        for other, it in canvas.words[:at]:
            across = min(rect.right, it.right) - max(rect.x, it.x)
            down = min(rect.bottom, it.bottom) - max(rect.y, it.y)
            if across >= 1 and down >= 2:
                yield f"{text} lies over {other}"


def assert_readable(driver):
    assert not list(layout_faults(driver))


def board_on_screen(driver):
    """The pixels that the board's rail spans."""
    board = driver.screen.stage.board
    rim = (
        polar_point((board.rail_radius + 15) * board.rail_stretch(*polar_point(1, k)), k) for k in range(360)
    )
    xs, ys = zip(*(on_screen(driver, *point, 0) for point in rim), strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def assert_clear_of_the_board(driver, *phrases):
    """No line that holds one of these lies over the playing surface."""
    canvas = driver.app.display.canvas
    lines = [(text, rect) for text, rect in canvas.words if any(it in text for it in phrases)]
    assert lines
    for text, rect in lines:
        for corner in ((rect.x, rect.bottom), (rect.right, rect.bottom), (rect.right, rect.y)):
            under = driver.app.table.to_board(*(it * canvas.scale for it in corner))
            assert under is None or math.hypot(*under) > BOARD.surface_radius, text
