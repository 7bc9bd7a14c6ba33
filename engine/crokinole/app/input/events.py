"""What the mouse, the keys and the gamepads did since the last frame."""

import sys
from dataclasses import dataclass, replace
from string import ascii_lowercase, digits
from typing import Final, Literal

from panda3d.core import ButtonEvent, GraphicsWindow

from crokinole.app.input.gamepad import Gamepad, Sticks, connected
from crokinole.board import Point

MOUSE_BUTTONS: Final = ("mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down")

# On Windows and macOS, Panda3D makes a whole notch of a trackpad's every twitch. So notches are spaced out.
NOTCH_SECONDS: Final = 0.0 if sys.platform == "linux" else 0.08
_BY_PLACE: Final = frozenset(ascii_lowercase + digits)
_KINDS: Final[dict[int, Literal["down", "up", "repeat"]]] = {
    ButtonEvent.T_down: "down",
    ButtonEvent.T_up: "up",
}
_RAW: Final = {ButtonEvent.T_raw_down: ButtonEvent.T_down, ButtonEvent.T_raw_up: ButtonEvent.T_up}

Kind = Literal["down", "up", "repeat", "text", "move", "blur"]  # blur: the window has lost the focus


@dataclass(frozen=True)
class InputEvent:
    kind: Kind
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


class Controls:
    """Reads a window's mouse and keyboard, and every gamepad."""

    def __init__(self, window: GraphicsWindow) -> None:
        self._window, self._device = window, window.get_input_device(0)
        self._device.enable_pointer_events()
        self._held: set[str] = set()
        self._polled, self._notched, self._focused = 0.0, -1.0, False
        self.pads: list[Gamepad] = []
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
        return self.pads[pad].sticks

    def _from_window(self, now: float) -> list[InputEvent]:
        moves = self._device.get_pointer_events() if self._device.has_pointer_event() else None
        count = moves.get_num_events() if moves else 0
        # The moves of one frame share a time, so they are spread over it.
        path: list[tuple[Point, float]] = [
            ((moves.get_xpos(at), moves.get_ypos(at)), now - (now - self._polled) * (1 - (at + 1) / count))
            for at in range(count)
            if moves and moves.get_in_window(at)
        ]
        # It comes first, since with it Panda3D lets go of every button that the player still holds.
        was, self._focused = self._focused, self._window.get_properties().foreground or False
        events = [self._event("blur", "", now)] if was and not self._focused else []
        for how, key in self._buttons():
            if how == ButtonEvent.T_keystroke:
                events.append(self._event("text", key, now))
            elif how == ButtonEvent.T_resume_down:
                self._held.add(key)
            if (kind := _KINDS.get(how)) is None:
                continue
            if kind == "down" and key.startswith("wheel_"):
                if now - self._notched < NOTCH_SECONDS:
                    continue
                self._notched = now
            if key in MOUSE_BUTTONS:
                self._follow(path, events, until_click=True)
            if kind == "down" and key in self._held and key not in MOUSE_BUTTONS:
                kind = "repeat"  # the window reports a held key as pressed again and again
            (self._held.discard if kind == "up" else self._held.add)(key)
            events.append(self._event(kind, key, now))
        self._follow(path, events, until_click=False)
        return events

    def _buttons(self) -> list[tuple[int, str]]:
        """A letter or a digit that the keyboard's layout lacks is at its place on an American keyboard."""
        heard = self._device.get_button_events().events if self._device.has_button_event() else ()
        buttons: list[tuple[int, str]] = [
            (it.type, chr(it.keycode) if it.type == ButtonEvent.T_keystroke else it.button.name)
            for it in heard
        ]
        if not any(how in _RAW and key in _BY_PLACE for how, key in buttons):
            return buttons
        keys = self._window.get_keyboard_map()
        layout = {
            keys.get_raw_button(at).name: keys.get_mapped_button(at).name
            for at in range(keys.get_num_buttons())
        }
        lacking = _BY_PLACE - set(layout.values())
        for how, key in [it for it in buttons if it[0] in _RAW and it[1] in lacking]:
            buttons[buttons.index((how, key))] = _RAW[how], key
            if (own := (_RAW[how], layout.get(key, ""))) in buttons:
                buttons.remove(own)
        return buttons

    def _follow(self, path: list[tuple[Point, float]], events: list[InputEvent], until_click: bool) -> None:
        """Move the pointer along its path. A click shows there as a move to where it already is."""
        while path:
            at, time = path.pop(0)
            if at != self.pointer:
                self.pointer = at
                events.append(self._event("move", "", time))
            elif until_click:
                return

    def _event(self, kind: Kind, key: str, time: float) -> InputEvent:
        return InputEvent(kind, key, self.pointer, time, self.shift, bool(self._held & {"control", "meta"}))

    def _from_pads(self, now: float) -> list[InputEvent]:
        # Looking for new gamepads is slow, so it is done once a second and not in the first frame.
        if self._polled and int(now) != int(self._polled):
            self.pads = connected(self.pads)
        return [
            InputEvent(kind, key, self.pointer, now, pad=number)
            for number, pad in enumerate(self.pads)
            for kind, key in pad.poll()
        ]
