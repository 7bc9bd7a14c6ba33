"""The words on the card of controls."""

from crokinole.storage.settings import Settings

_PULL = [("Pull back", "from the disc: aim, power"), ("Release", "shoot (Esc, right: cancel)")]
_FLICK = [("Hold, swipe", "from behind, through the disc"), ("Off centre", "gives spin")]
_KEYS = [
    ("", "Keys"),
    ("← →", "slide (W, S: in and out)"),
    ("↑ ↓", "aim left, right"),
    ("Hold Space", "power; let go to shoot"),
    ("Q, E", "spin"),
    ("Shift", "fine steps, mouse too"),
]
_PAD = [
    ("", "Gamepad"),
    ("Sticks", "left: slide; right: aim"),
    ("Hold A", "power; let go to shoot"),
    ("Bumpers", "spin"),
    ("X, Y, B", "hint, other disc, cancel"),
]
_VIEW = [("", "View"), ("Right drag", "orbit (or A, D); 0 resets"), ("Wheel", "zoom (or +, −); V: above")]
_SEATED = [
    ("", "View, from your chair"),
    ("Right drag", "lean (or A, D); 0 resets"),
    ("Wheel", "zoom (or +, −)"),
]


def controls_card(settings: Settings, gamepad: bool, seated: bool) -> list[tuple[str, str]]:
    mouse = [("", "Mouse"), ("Point", "at your line to slide the disc")]
    mouse += _FLICK if settings.mouse == "flick" else _PULL
    return mouse + (_PAD if gamepad else _KEYS) + (_SEATED if seated else _VIEW)
