"""Who holds the mouse, the keys and each gamepad."""

from collections.abc import Mapping, Sequence

from crokinole.app.input.events import MOUSE_BUTTONS, InputEvent


def all_devices(pads: int) -> list[str]:
    return ["mouse", "keys", *(f"pad {number + 1}" for number in range(pads))]


def device_of(event: InputEvent) -> str:
    if event.pad is not None:
        return f"pad {event.pad + 1}"
    return "mouse" if event.kind == "move" or event.key in MOUSE_BUTTONS else "keys"


def devices_of(seat: str, people: Sequence[str], claims: Mapping[str, str], pads: int) -> list[str]:
    """What that person has claimed; or else what nobody has, with the free gamepads dealt out in order."""
    present = all_devices(pads)
    # A claim on a gamepad that is not there lapses, so that nobody is left with no way to shoot.
    claimed = {it: claims[it] for it in people if claims.get(it) in present and len(people) > 1}
    if seat in claimed:
        return [claimed[seat]]
    free, others = (
        [it for it in present if it not in claimed.values()],
        [it for it in people if it not in claimed],
    )
    free_pads, place = [it for it in free if it.startswith("pad")], others.index(seat)
    dealt = free_pads[place :: len(others)] or free_pads[place % max(len(free_pads), 1) :][:1]
    return [it for it in free if it not in free_pads or it in dealt] or present
