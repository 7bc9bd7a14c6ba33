"""This module reads gamepads. Buttons are reported as the keys that do the same, so screens serve both."""

from collections.abc import Iterator
from typing import Any, Final, Literal, NamedTuple

from panda3d.core import ButtonEvent, ButtonRegistry, InputDevice, InputDeviceManager

# macOS calls the D-pad a hat.
_DPAD: Final = {
    f"{name}_{way}": f"arrow_{way}" for name in ("dpad", "hat") for way in ("left", "right", "up", "down")
}
_KEYS: Final = _DPAD | {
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
_SONY: Final = 0x054C
# A PlayStation pad reports its buttons in this order.
_SONY_BUTTONS: Final = (
    "face_x face_a face_b face_y lshoulder rshoulder ltrigger rtrigger back start lstick rstick"
)


class Sticks(NamedTuple):
    """`Sticks` is the position of a gamepad's two sticks, each from -1 to 1 rightwards and upwards."""

    left_x: float = 0.0
    left_y: float = 0.0
    right_x: float = 0.0
    right_y: float = 0.0


class Gamepad:
    """A `Gamepad` is one connected gamepad."""

    def __init__(self, device: InputDevice) -> None:
        self.device = device
        self.sticks = Sticks()
        self._centred: set[str] = set()
        self._remapped = False

    def poll(self) -> Iterator[tuple[Literal["down", "up"], str]]:
        """Yield each button that went down or up, as the key that it stands for, and update `sticks`."""
        device = self.device
        device.poll()
        for event in device.get_button_events().events if device.has_button_event() else ():
            if (key := _KEYS.get(event.button.name)) and event.type in (ButtonEvent.T_down, ButtonEvent.T_up):
                yield "down" if event.type == ButtonEvent.T_down else "up", key
        if self._is_misread_sony_pad():
            self._remap_sony_buttons()
        tilts = {name: self._tilt(name) for name in Sticks._fields}
        # An axis that has never been centred is not a stick, or is broken, and would steer by itself.
        self._centred |= {name for name, tilt in tilts.items() if tilt is not None and abs(tilt) < _DEAD_ZONE}
        self.sticks = Sticks(**{name: _stick_response(tilts[name] or 0.0) for name in self._centred})

    def _is_misread_sony_pad(self) -> bool:
        """Return whether this is a Sony pad that Panda3D reads as an Xbox pad, with triggers for a stick."""
        if self.device.vendor_id != _SONY or self._remapped or "right_x" in self._centred:
            return False
        return all(abs(self._axis(name) or 0.0) > 0.95 for name in ("right_x", "right_y"))

    def _remap_sony_buttons(self) -> None:
        """Give the buttons their right names, for a Sony pad that Panda3D reads as an Xbox pad."""
        self._remapped = True
        names = [button.handle.name for button in self.device.buttons]
        first = names.index("face_a") if "face_a" in names else len(names)
        for index, name in zip(range(first, len(names)), _SONY_BUTTONS.split(), strict=False):
            self.device.map_button(index, ButtonRegistry.ptr().find_button(name))

    def _tilt(self, name: str) -> float | None:
        """Return how far a stick is tilted along the axis `name`, from -1 to 1, or None if unknown."""
        if not (self._remapped and name.startswith("right")):
            return self._axis(name)
        # The stick was taken for the triggers, which run from 0 to 1, rightwards and down.
        pull = self._axis("left_trigger" if name == "right_x" else "right_trigger")
        return None if pull is None else (2 * pull - 1) * (1 if name == "right_x" else -1)

    def _axis(self, name: str) -> float | None:
        """Return Panda3D's value for the axis `name`, or None if the pad has not reported one."""
        axis = self.device.find_axis(getattr(InputDevice.Axis, name))
        return axis.value if axis.known else None


def connected_gamepads(known: list[Gamepad]) -> list[Gamepad]:
    """Return the gamepads that are connected now. Those in `known` come first, in the same order."""
    manager = InputDeviceManager.get_global_ptr()
    manager.update()
    gamepad: Any = InputDevice.DeviceClass.gamepad  # the stubs take these enums' members for ints
    devices, known_devices = list(manager.get_devices(gamepad)), [pad.device for pad in known]
    new = [Gamepad(device) for device in devices if device not in known_devices]
    return [pad for pad in known if pad.device in devices] + new


def _stick_response(tilt: float) -> float:
    """Return a stick's tilt with the dead zone removed, and squared for finer control near the centre."""
    beyond = max(abs(tilt) - _DEAD_ZONE, 0) / (1 - _DEAD_ZONE)
    return beyond**2 if tilt > 0 else -(beyond**2)
