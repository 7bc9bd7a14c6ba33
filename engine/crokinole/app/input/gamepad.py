"""One gamepad, whose buttons are heard as the keys that do the same, so that every screen serves both."""

from collections.abc import Iterator
from typing import Any, Final, Literal, NamedTuple

from panda3d.core import ButtonEvent, ButtonRegistry, InputDevice, InputDeviceManager

# macOS calls the cross a hat.
_CROSS: Final = {
    f"{name}_{way}": f"arrow_{way}" for name in ("dpad", "hat") for way in ("left", "right", "up", "down")
}
_KEYS: Final = _CROSS | {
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
# In the order in which a PlayStation pad reports them.
_SONY_BUTTONS: Final = (
    "face_x face_a face_b face_y lshoulder rshoulder ltrigger rtrigger back start lstick rstick"
)


class Sticks(NamedTuple):
    """A gamepad's sticks, from -1 to 1 across and up, and finer near the middle."""

    left_x: float = 0.0
    left_y: float = 0.0
    right_x: float = 0.0
    right_y: float = 0.0


class Gamepad:
    def __init__(self, device: InputDevice) -> None:
        self.device = device
        self.sticks = Sticks()
        self._centred: set[str] = set()
        self._remapped = False

    def poll(self) -> Iterator[tuple[Literal["down", "up"], str]]:
        """Read the sticks, and give the keys that went down or up."""
        device = self.device
        device.poll()
        for event in device.get_button_events().events if device.has_button_event() else ():
            if (key := _KEYS.get(event.button.name)) and event.type in (ButtonEvent.T_down, ButtonEvent.T_up):
                yield "down" if event.type == ButtonEvent.T_down else "up", key
        if self._is_misread():
            self._remap()
        tilts = {name: self._tilt(name) for name in Sticks._fields}
        # What has never been in the middle is no stick, or a broken one, and would steer by itself.
        self._centred |= {name for name, it in tilts.items() if it is not None and abs(it) < _DEAD_ZONE}
        self.sticks = Sticks(**{name: _eased(tilts[name] or 0.0) for name in self._centred})

    def _is_misread(self) -> bool:
        """Panda3D takes a Sony pad that it does not know for an Xbox's, and its triggers for a stick."""
        if self.device.vendor_id != _SONY or self._remapped or "right_x" in self._centred:
            return False
        return all(abs(self._axis(name) or 0.0) > 0.95 for name in ("right_x", "right_y"))

    def _remap(self) -> None:
        self._remapped = True
        names = [it.handle.name for it in self.device.buttons]
        first = names.index("face_a") if "face_a" in names else len(names)
        for index, name in zip(range(first, len(names)), _SONY_BUTTONS.split(), strict=False):
            self.device.map_button(index, ButtonRegistry.ptr().find_button(name))

    def _tilt(self, name: str) -> float | None:
        if not (self._remapped and name.startswith("right")):
            return self._axis(name)
        # The stick was taken for the triggers, which run from 0 to 1, rightwards and down.
        pull = self._axis("left_trigger" if name == "right_x" else "right_trigger")
        return None if pull is None else (2 * pull - 1) * (1 if name == "right_x" else -1)

    def _axis(self, name: str) -> float | None:
        axis = self.device.find_axis(getattr(InputDevice.Axis, name))
        return axis.value if axis.known else None


def connected(known: list[Gamepad]) -> list[Gamepad]:
    """The gamepads that are there now. Those that were there before keep their order."""
    manager = InputDeviceManager.get_global_ptr()
    manager.update()
    gamepad: Any = InputDevice.DeviceClass.gamepad  # the stubs take these enums' members for ints
    devices, old = list(manager.get_devices(gamepad)), [it.device for it in known]
    return [it for it in known if it.device in devices] + [Gamepad(it) for it in devices if it not in old]


def _eased(tilt: float) -> float:
    beyond = max(abs(tilt) - _DEAD_ZONE, 0) / (1 - _DEAD_ZONE)
    return beyond**2 if tilt > 0 else -(beyond**2)
