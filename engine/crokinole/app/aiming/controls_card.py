"""The words on the card of controls."""

from collections.abc import Collection

from crokinole.app.ui.keymap import Keymap
from crokinole.storage.settings import Settings

_PULL = [("Click", "the board to aim there"), ("Pull back", "from the disc: power, aim")]
_FLICK = [("Hold, swipe", "from behind, through the disc"), ("Off centre", "gives spin")]
_KEYS = [
    ("", "Keys"),
    ("← →", "slide (W, S: in and out)"),
    ("↑ ↓", "aim left, right"),
    ("Q, E", "spin"),
    ("Shift", "fine steps, mouse too"),
]
_PAD = [
    ("", "Gamepad"),
    ("Sticks", "left: slide; right: aim"),
    ("Bumpers", "spin"),
    ("X, Y, B", "hint, other disc, cancel"),
]
_VIEW = [("", "View"), ("Right drag", "orbit (or A, D); 0 resets"), ("Wheel", "zoom (or +, −); V: above")]
_SEATED = [
    ("", "View, from your chair"),
    ("Right drag", "lean (or A, D); 0 resets"),
    ("Wheel", "zoom (or +, −)"),
]


def controls_card(
    settings: Settings, keys: Keymap, devices: Collection[str], seated: bool, timed: bool
) -> list[tuple[str, str]]:
    """For the devices that the shooter holds. With a gamepad among them, the keys are left out."""
    let_go = "as the needle hits the green" if timed else "shoot (Esc, right: cancel)"
    stroke = "let go in the green" if timed else "power; let go to shoot"
    rows = []
    if "mouse" in devices:
        rows += [("", "Mouse"), ("Point", "at your line to slide the disc")]
        rows += _FLICK if settings.mouse == "flick" else [*_PULL, ("Let go", let_go)]
    if any(device.startswith("pad") for device in devices):
        rows += [*_PAD, *[("Right stick", "up, down: harder, softer")] * timed, ("Hold A", stroke)]
    elif "keys" in devices:
        own = [*_KEYS, *[("Z, X", "softer, harder")] * timed, ("Hold Space", stroke)]
        rows += [(keys.worded(key), keys.worded(does)) for key, does in own]
    return rows + [(key, keys.worded(does)) for key, does in (_SEATED if seated else _VIEW)]
