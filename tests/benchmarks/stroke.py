"""Open 20s by a scripted player, and the speed of one flick, at several frame rates and window sizes.

xvfb-run -s "-screen 0 1920x1080x24 -noreset" python tests/benchmarks/stroke.py [STROKES]

The events go through the window's own input device and the game's own frames, by a clock of the script's.
The player lines up truly, and lets go with a normal error about the moment that the needle is in the middle.
"""

import os
import sys
import tempfile
from random import Random
from statistics import NormalDist, fmean

from panda3d.core import GamepadButton, KeyboardButton, MouseButton

from crokinole.app.aiming import Aiming, pull
from crokinole.app.aiming.power import TWENTY_POWER
from crokinole.app.input import events
from crokinole.app.input.gamepad import Gamepad, Sticks
from crokinole.app.router import Router
from crokinole.app.shell import App
from crokinole.app.window import open_window
from crokinole.board import BOARD
from crokinole.catalogue.registry import PluginRegistry
from crokinole.limits import Limits
from crokinole.motion import Physics
from crokinole.physics.geometry import twenty_speed
from crokinole.play.record import Player
from crokinole.play.shooting import Flick, preview_motion
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, apply_stroke
from crokinole.shots import Shot

ERRORS = {"15 ms": 0.015, "35 ms": 0.035, "70 ms": 0.07, "blind": None}
BUTTONS = {"mouse": MouseButton.one(), "keys": KeyboardButton.space(), "gamepad": GamepadButton.face_a()}


class Scripted:
    """Events happen at any moment, and the game sees them at its next frame."""

    def __init__(self, window):
        self.now, self.frame_time, self.device = 1.0, 0.01, window.get_input_device(0)
        self.app = App(window, PluginRegistry(), clock=lambda: self.now)
        self.screen = Router(self.app).practice()
        self.app.display.push(self.screen)
        while not self.screen.aiming:
            self.until(self.now + 0.1)
        self.state, self.step = self.screen.stage.state, self.screen.edits.editor.step(self.screen.setup)
        # What is measured does not depend on the picture, and drawing it would take hours.
        self.app._paint = lambda *_: None
        self.app.display.draw = lambda: None

    def until(self, moment):
        while self.now + self.frame_time < moment:
            self.now += self.frame_time
            self.app.frame()

    def take_up(self, hand):
        screen = self.screen
        aiming = Aiming(screen.stage, self.step, "south", Physics(), Player(hand=hand, aids="line"))
        screen.run(screen.aim(aiming))
        while not screen.aiming:
            self.until(self.now + 2 * self.frame_time)
        return aiming

    def point(self, x, y):
        self.device.set_pointer_in_window(round(x), round(y))

    def use_pad(self, on):
        """The window's device stands in for a gamepad: Panda3D reads both in the same way."""
        controls = self.app.display.controls
        vars(controls).pop("_window_events", None)
        if on:
            controls._window_events, controls.sticks = lambda now: [], lambda pad: Sticks()
        events.connected_gamepads = lambda known: known
        controls.pads = [Gamepad(self.device)] * on

    def stroke(self, device, hand, late, luck):
        aiming = self.take_up(hand)
        x, y = self.app.table.to_screen((*aiming.stance.start, BOARD.disc_height / 2))
        self.point(x, y)
        self.until(pressed := self.now + (2 + luck.random()) * self.frame_time)
        self.device.button_down(BUTTONS[device])
        self.until(pressed + 0.1)
        if device == "mouse":
            self.point(x, y + TWENTY_POWER * pull.FULL_PULL * self.app.display.canvas.scale)
        # The player goes by the needle on the screen, and not by when they pressed.
        self.until(aiming.needle_start_time + DRAW_SECONDS + SWING_SECONDS / 2 + late)
        self.device.button_up(BUTTONS[device])
        while not aiming.done:
            self.until(self.now + 2 * self.frame_time)
        return aiming.flick

    def sunk(self, flick):
        return preview_motion(self.state, flick, Physics()).rest[flick.pick.disc].place == "hole"

    def flick(self, speed, hertz, luck):
        """A straight swipe of 220 mm, from a mouse that reports so many times a second."""
        aiming = self.take_up("real")
        path = [
            (0, -370 + 1000 * speed * k / hertz, BOARD.disc_height / 2)
            for k in range(int(0.22 / speed * hertz))
        ]
        self.point(*self.app.table.to_screen(path[0]))
        self.until(self.now + 2 * self.frame_time)
        self.device.button_down(BUTTONS["mouse"])
        began = self.now + 0.4 + luck.random() * self.frame_time
        for k, point in enumerate(path):
            self.until(began + k / hertz)
            self.point(*self.app.table.to_screen(point))
        self.device.button_up(BUTTONS["mouse"])
        self.until(self.now + 3 * self.frame_time)
        return aiming.flick.shot.speed


def latenesses(error, count):
    """Spread evenly over the bell, or for a blind player over a whole swing."""
    shares = [(k + 0.5) / count for k in range(count)]
    return [NormalDist(0, error).inv_cdf(it) if error else SWING_SECONDS * (it - 0.25) for it in shares]


def rates(player, device, hand, count):
    luck = Random(0)
    player.use_pad(device == "gamepad")
    sunk = {
        name: fmean(player.sunk(player.stroke(device, hand, late, luck)) for late in latenesses(error, count))
        for name, error in ERRORS.items()
    }
    return "  ".join(f"{name} {share:4.0%}" for name, share in sunk.items())


def best_trick(player, pick):
    """The most that lining up wide can make of letting go anywhere in the slow half of one side."""
    moments = [DRAW_SECONDS + SWING_SECONDS * (0.75 + 0.5 * (k + 0.5) / 40) for k in range(40)]
    return max(
        fmean(
            player.sunk(
                Flick(
                    pick,
                    apply_stroke(
                        Shot(aim=-aim, speed=twenty_speed(Physics(), BOARD.outer_line) * harder),
                        "real",
                        it,
                        Limits(),
                    ),
                )
            )
            for it in moments
        )
        for aim in (3.4, 3.6, 3.8)
        for harder in (0.95, 1.05, 1.15)
    )


def main(count="200"):
    for size in ((1280, 720), (640, 480), (1920, 1080)):
        with open_window(size) as window:
            player = Scripted(window)
            for rate in (30, 144):
                player.frame_time = 1 / rate
                for device in BUTTONS if size == (1280, 720) else ["mouse"]:
                    sunk = rates(player, device, "real", int(count))
                    print(f"real  {size[0]}×{size[1]} {rate:3} fps {device:8}{sunk}", flush=True)
            if size == (1280, 720):
                print(f"easy  1280×720 144 fps keys    {rates(player, 'keys', 'easy', int(count))}")
                trick = best_trick(player, player.step.picks[0])
                print(f"lining up wide and not timing: {trick:.0%}")
                player.app.preferences.change(mouse="flick")
                for rate in (144, 60, 20, 10):
                    player.frame_time, luck = 1 / rate, Random(0)
                    for hertz in (125, 1000):
                        speeds = [player.flick(0.85, hertz, luck) for _ in range(40)]
                        read = f"{min(speeds):.2f} to {max(speeds):.2f}"
                        print(f"flick at 0.85 m/s, {rate:3} fps, {hertz:4} Hz: {read}")
                player.app.preferences.change(mouse="pull")
            player.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CROKINOLE_HOME"]:
        main(*sys.argv[1:])
