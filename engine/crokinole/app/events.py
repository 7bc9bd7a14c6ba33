"""What the mouse, the keys and the gamepads did since the last frame."""

from dataclasses import dataclass, replace
from typing import Any, Final, Literal, NamedTuple

from panda3d.core import ButtonEvent, GraphicsWindow, InputDevice, InputDeviceManager

from crokinole.board import Point

MOUSE_BUTTONS: Final = ("mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down")

# A gamepad speaks as the keys that do the same, so every screen serves both.
_PAD_KEYS: Final = {
    "dpad_left": "arrow_left",
    "dpad_right": "arrow_right",
    "dpad_up": "arrow_up",
    "dpad_down": "arrow_down",
    "face_a": "space",
    "face_b": "escape",
    "face_x": "c",
    "face_y": "tab",
    "lshoulder": "q",
    "rshoulder": "e",
    "lstick": "p",
    "rstick": "v",
    "back": "h",
    "start": "escape",
}
_DEAD_ZONE: Final = 0.2
_KINDS: Final[dict[int, Literal["down", "up", "repeat"]]] = {
    ButtonEvent.T_down: "down",
    ButtonEvent.T_up: "up",
}


@dataclass(frozen=True)
class InputEvent:
    kind: Literal["down", "up", "repeat", "text", "move"]
    key: str = ""  # Panda3D's name for the button ("a", "arrow_left", "mouse1"), or the typed character
    at: Point = (0.0, 0.0)  # the pointer, in pixels from the top left
    time: float = 0.0  # as near as it can be told, since the window gives events no times of their own
    shift: bool = False
    control: bool = False  # or Command
    pad: int | None = None  # which gamepad it came from
    polled: float = 0.0  # when it was read

    def pressed(self, *keys: str) -> bool:
        return self.kind == "down" and self.key in keys

    def struck(self, *keys: str) -> bool:
        """Pressed, or held long enough to repeat."""
        return self.kind in ("down", "repeat") and self.key in keys


class Sticks(NamedTuple):
    """A gamepad's sticks, from -1 to 1 across and up, and finer near the middle."""

    left_x: float = 0.0
    left_y: float = 0.0
    right_x: float = 0.0
    right_y: float = 0.0


class Controls:
    """Reads a window's mouse and keyboard, and every gamepad."""

    def __init__(self, window: GraphicsWindow) -> None:
        self._device = window.get_input_device(0)
        self._device.enable_pointer_events()
        self._held: set[str] = set()
        self._polled = 0.0
        self.pads: list[InputDevice] = []
        self.pointer: Point = (-1.0, -1.0)

    @property
    def shift(self) -> bool:
        return "shift" in self._held

    def poll(self, now: float) -> list[InputEvent]:
        events = self._from_window(now) + self._from_pads(now)
        # A button went down or up at some time since the last look. The middle favours no frame rate.
        between = (self._polled + now) / 2 if self._polled else now
        self._polled = now
        return [replace(it, time=it.time if it.kind == "move" else between, polled=now) for it in events]

    def sticks(self, pad: int) -> Sticks:
        axis = InputDevice.Axis
        axes: Any = (axis.left_x, axis.left_y, axis.right_x, axis.right_y)
        return Sticks(*(_eased(self.pads[pad].find_axis(it).value) for it in axes))

    def _from_window(self, now: float) -> list[InputEvent]:
        moves = self._device.get_pointer_events() if self._device.has_pointer_event() else None
        count = moves.get_num_events() if moves else 0
        # The moves of one frame share a time, so they are spread over it.
        path: list[tuple[Point, float]] = [
            ((moves.get_xpos(at), moves.get_ypos(at)), now - (now - self._polled) * (1 - (at + 1) / count))
            for at in range(count)
            if moves and moves.get_in_window(at)
        ]
        events: list[InputEvent] = []
        for button in self._device.get_button_events().events if self._device.has_button_event() else ():
            if button.type == ButtonEvent.T_keystroke:
                events.append(self._event("text", chr(button.keycode), now))
                continue
            kind, key = _KINDS.get(button.type), button.button.name
            if button.type == ButtonEvent.T_resume_down:
                self._held.add(key)
            if kind is None:
                continue
            if key in MOUSE_BUTTONS:
                self._follow(path, events, until_click=True)
            if kind == "down" and key in self._held and key not in MOUSE_BUTTONS:
                kind = "repeat"  # the window reports a held key as pressed again and again
            (self._held.discard if kind == "up" else self._held.add)(key)
            events.append(self._event(kind, key, now))
        self._follow(path, events, until_click=False)
        return events

    def _follow(self, path: list[tuple[Point, float]], events: list[InputEvent], until_click: bool) -> None:
        """Move the pointer along its path. A click shows there as a move to where it already is."""
        while path:
            at, time = path.pop(0)
            if at != self.pointer:
                self.pointer = at
                events.append(self._event("move", "", time))
            elif until_click:
                return

    def _event(
        self, kind: Literal["down", "up", "repeat", "text", "move"], key: str, time: float
    ) -> InputEvent:
        return InputEvent(kind, key, self.pointer, time, self.shift, bool(self._held & {"control", "meta"}))

    def _from_pads(self, now: float) -> list[InputEvent]:
        # Looking for new gamepads is slow, so it is done once a second and not in the first frame.
        if self._polled and int(now) != int(self._polled):
            self.pads = self._find_pads()
        events = []
        for number, pad in enumerate(self.pads):
            pad.poll()
            for button in pad.get_button_events().events if pad.has_button_event() else ():
                kind, key = _KINDS.get(button.type), _PAD_KEYS.get(button.button.name)
                if kind and key:
                    events.append(InputEvent(kind, key, self.pointer, now, pad=number))
        return events

    def _find_pads(self) -> list[InputDevice]:
        manager = InputDeviceManager.get_global_ptr()
        manager.update()
        gamepad: Any = InputDevice.DeviceClass.gamepad  # the stubs take these enums' members for ints
        return list(manager.get_devices(gamepad))


def _eased(tilt: float) -> float:
    beyond = max(abs(tilt) - _DEAD_ZONE, 0) / (1 - _DEAD_ZONE)
    return beyond**2 if tilt > 0 else -(beyond**2)
