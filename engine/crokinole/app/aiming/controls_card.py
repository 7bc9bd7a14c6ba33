"""The words on the card of controls."""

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


def controls_card(settings: Settings, gamepad: bool, seated: bool, timed: bool) -> list[tuple[str, str]]:
    let_go = "as the needle hits the green" if timed else "shoot (Esc, right: cancel)"
    mouse = [("", "Mouse"), ("Point", "at your line to slide the disc")]
    mouse += _FLICK if settings.mouse == "flick" else [*_PULL, ("Let go", let_go)]
    keys, hold = (_PAD, "Hold A") if gamepad else (_KEYS, "Hold Space")
    power = ("Right stick", "up, down: harder, softer") if gamepad else ("Z, X", "softer, harder")
    stroke = [power, (hold, "let go in the green")] if timed else [(hold, "power; let go to shoot")]
    return mouse + keys + stroke + (_SEATED if seated else _VIEW)
