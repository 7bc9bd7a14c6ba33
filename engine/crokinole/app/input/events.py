"""This module reports what the mouse, the keyboard and the gamepads did since the last frame."""

import sys
from dataclasses import dataclass, replace
from string import ascii_lowercase, digits
from typing import Final, Literal

from panda3d.core import ButtonEvent, GraphicsWindow

from crokinole.app.input.gamepad import Gamepad, Sticks, connected_gamepads
from crokinole.board import Point

MOUSE_BUTTONS: Final = ("mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down")

# On Windows and macOS, Panda3D makes a whole notch of a trackpad's every twitch. So notches are spaced out.
NOTCH_SECONDS: Final = 0.0 if sys.platform == "linux" else 0.08
_LETTERS_AND_DIGITS: Final = frozenset(ascii_lowercase + digits)
_KINDS: Final[dict[int, Literal["down", "up", "repeat"]]] = {
    ButtonEvent.T_down: "down",
    ButtonEvent.T_up: "up",
}
_RAW: Final = {ButtonEvent.T_raw_down: ButtonEvent.T_down, ButtonEvent.T_raw_up: ButtonEvent.T_up}

Kind = Literal["down", "up", "repeat", "text", "move", "blur"]  # blur: the window has lost the focus


@dataclass(frozen=True)
class InputEvent:
    """An `InputEvent` is one press, release, typed character, pointer move or loss of the window's focus."""

    kind: Kind
    key: str = ""  # Panda3D's name for the button ("a", "arrow_left", "mouse1"), or the typed character
    at: Point = (0.0, 0.0)  # the pointer, in pixels from the top left
    time: float = 0.0  # an estimate, since the window gives events no times of their own
    shift: bool = False
    control: bool = False  # Ctrl, or Command on macOS
    pad: int | None = None  # the number of the gamepad that it came from
    polled: float = 0.0  # when it was read

    def pressed(self, *keys: str) -> bool:
        """Return whether this event is one of `keys` going down. A held key's repeats do not count."""
        return self.kind == "down" and self.key in keys

    def pressed_or_repeated(self, *keys: str) -> bool:
        """Return whether this event is one of `keys` going down, or repeating while it is held."""
        return self.kind in ("down", "repeat") and self.key in keys


class Controls:
    """`Controls` reads a window's mouse and keyboard, and every gamepad."""

    def __init__(self, window: GraphicsWindow) -> None:
        self._window, self._device = window, window.get_input_device(0)
        self._device.enable_pointer_events()
        self._held: set[str] = set()
        self._last_poll, self._last_notch, self._focused = 0.0, -1.0, False
        self.pads: list[Gamepad] = []
        self.pointer: Point = (-1.0, -1.0)

    @property
    def shift(self) -> bool:
        """Return whether Shift is held down."""
        return "shift" in self._held

    def poll(self, now: float) -> list[InputEvent]:
        """Return the input events that have happened since the last poll, in order. `now` is in seconds."""
        events = self._window_events(now) + self._gamepad_events(now)
        # A button went down or up at some time since the last poll. The midpoint favours no frame rate.
        midpoint = (self._last_poll + now) / 2 if self._last_poll else now
        self._last_poll = now
        return [
            replace(event, time=event.time if event.kind == "move" else midpoint, polled=now)
            for event in events
        ]

    def sticks(self, pad: int) -> Sticks:
        """Return the position of the sticks of the gamepad with that number."""
        return self.pads[pad].sticks

    def _window_events(self, now: float) -> list[InputEvent]:
        """Return the new mouse and keyboard events, with the pointer's moves and clicks merged in order."""
        path = self._read_pointer_path(now)
        # A blur comes first, because Panda3D then releases every button that the player still holds.
        was_focused, self._focused = self._focused, self._window.get_properties().foreground or False
        events = [self._make_event("blur", "", now)] if was_focused and not self._focused else []
        for event_type, key in self._read_buttons():
            if event_type == ButtonEvent.T_keystroke:
                events.append(self._make_event("text", key, now))
            elif event_type == ButtonEvent.T_resume_down:
                self._held.add(key)
            if (kind := _KINDS.get(event_type)) is None:
                continue
            if kind == "down" and key.startswith("wheel_"):
                if now - self._last_notch < NOTCH_SECONDS:
                    continue
                self._last_notch = now
            if key in MOUSE_BUTTONS:
                self._add_moves(path, events, until_click=True)
            if kind == "down" and key in self._held and key not in MOUSE_BUTTONS:
                kind = "repeat"  # the window reports a held key as pressed again and again
            if kind == "up":
                self._held.discard(key)
            else:
                self._held.add(key)
            events.append(self._make_event(kind, key, now))
        self._add_moves(path, events, until_click=False)
        return events

    def _read_pointer_path(self, now: float) -> list[tuple[Point, float]]:
        """Return the positions that the pointer has passed through since the last poll, each with a time."""
        moves = self._device.get_pointer_events() if self._device.has_pointer_event() else None
        if not moves:
            return []
        # Panda3D gives the moves of one frame the same time, so they are spread over the frame.
        count, elapsed = moves.get_num_events(), now - self._last_poll
        return [
            ((moves.get_xpos(index), moves.get_ypos(index)), now - elapsed * (1 - (index + 1) / count))
            for index in range(count)
            if moves.get_in_window(index)
        ]

    def _read_buttons(self) -> list[tuple[int, str]]:
        """Return the window's new button events, each as Panda3D's event type and the key's name.

        A letter or digit that the keyboard's layout lacks is on the key where an American keyboard has it.
        """
        events = self._device.get_button_events().events if self._device.has_button_event() else ()
        buttons: list[tuple[int, str]] = [
            (event.type, chr(event.keycode) if event.type == ButtonEvent.T_keystroke else event.button.name)
            for event in events
        ]
        raw = [
            (event_type, key)
            for event_type, key in buttons
            if event_type in _RAW and key in _LETTERS_AND_DIGITS
        ]
        if not raw:
            return buttons
        keys = self._window.get_keyboard_map()
        layout = {
            keys.get_raw_button(index).name: keys.get_mapped_button(index).name
            for index in range(keys.get_num_buttons())
        }
        for event_type, key in raw:
            if key not in layout.values():
                buttons[buttons.index((event_type, key))] = _RAW[event_type], key
                if (mapped := (_RAW[event_type], layout.get(key, ""))) in buttons:
                    buttons.remove(mapped)
        return buttons

    def _add_moves(
        self, path: list[tuple[Point, float]], events: list[InputEvent], until_click: bool
    ) -> None:
        """Take pointer positions off the front of `path`, and add a mouse-move event to `events` for each.

        With `until_click`, stop at the next click, which shows in `path` as a move to the same position.
        """
        while path:
            position, time = path.pop(0)
            if position != self.pointer:
                self.pointer = position
                events.append(self._make_event("move", "", time))
            elif until_click:
                return

    def _make_event(self, kind: Kind, key: str, time: float) -> InputEvent:
        """Return an event that has the pointer's present position and the modifier keys that are held."""
        return InputEvent(kind, key, self.pointer, time, self.shift, bool(self._held & {"control", "meta"}))

    def _gamepad_events(self, now: float) -> list[InputEvent]:
        """Return the gamepads' new button events, and look for new gamepads once a second."""
        # Looking for new gamepads is slow, so it is done once a second and not in the first frame.
        if self._last_poll and int(now) != int(self._last_poll):
            self.pads = connected_gamepads(self.pads)
        return [
            InputEvent(kind, key, self.pointer, now, pad=number)
            for number, pad in enumerate(self.pads)
            for kind, key in pad.poll()
        ]
