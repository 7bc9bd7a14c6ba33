"""This module works out who holds the mouse, the keys and each gamepad. Each device has an id."""

from collections.abc import Mapping, Sequence

from crokinole.app.input.events import MOUSE_BUTTONS, InputEvent
from crokinole.messages import msg


def pad_device(index: int) -> str:
    """Return the id of the gamepad with this index, which counts from 0."""
    return f"pad {index + 1}"


def all_devices(pads: int) -> list[str]:
    """Return the ids of the input devices: "mouse", "keys", and one for each of `pads` gamepads."""
    return ["mouse", "keys", *map(pad_device, range(pads))]


def device_of(event: InputEvent) -> str:
    """Return the id of the device that an event came from."""
    if event.pad is not None:
        return pad_device(event.pad)
    return "mouse" if event.kind == "move" or event.key in MOUSE_BUTTONS else "keys"


def devices_of(seat: str, people: Sequence[str], claims: Mapping[str, str], pads: int) -> list[str]:
    """Return the ids of the devices with which the person at `seat` may shoot.

    `people` are the seats that people have, and `claims` gives the device that a seat has claimed. A person
    with no claim gets the unclaimed mouse and keys, and a share of the unclaimed gamepads.
    """
    present = all_devices(pads)
    # A claim on a gamepad that is not there is ignored, so that nobody is left with no way to shoot.
    claimed = {person: claims[person] for person in people if claims.get(person) in present}
    if len(people) < 2:
        claimed = {}
    if seat in claimed:
        return [claimed[seat]]
    free = [device for device in present if device not in claimed.values()]
    free_pads = [device for device in free if device.startswith("pad")]
    sharers = [person for person in people if person not in claimed]
    own_pads = free_pads[sharers.index(seat) :: len(sharers)]
    if free_pads and not own_pads:  # there are too few to go round, so some people share one
        own_pads = [free_pads[sharers.index(seat) % len(free_pads)]]
    return [device for device in free if device not in free_pads or device in own_pads] or present


def device_advice(devices: Sequence[str]) -> str:
    """Return the sentence that tells somebody who used another device which of these the shooter has."""
    if "mouse" in devices and "keys" in devices:
        return msg("This shot is played with the mouse or the keys.")
    if "mouse" in devices:
        return msg("This shot is played with the mouse.")
    if "keys" in devices:
        return msg("This shot is played with the keys.")
    return msg("This shot is played with gamepad {number}.", number=devices[0].removeprefix("pad "))
