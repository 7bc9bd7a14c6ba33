"""This module holds the words on the card of controls."""

from collections.abc import Collection

from crokinole.app.ui.keymap import Keymap, key_name
from crokinole.messages import join_text, msg
from crokinole.storage.settings import Settings

CardRow = tuple[str, str]  # a control and what it does; a row with no control is a heading


def controls_card(
    settings: Settings, keys: Keymap, devices: Collection[str], seated: bool, timed: bool
) -> list[CardRow]:
    """Return the rows of the on-screen help that lists the controls for the shooter's input `devices`.

    With a gamepad among those, the keyboard is left out.
    """
    rows = _mouse_rows(settings, timed) if "mouse" in devices else []
    if any(device.startswith("pad") for device in devices):
        rows += _gamepad_rows(timed)
    elif "keys" in devices:
        rows += _keyboard_rows(keys, timed)
    return rows + _view_rows(keys, seated)


def _mouse_rows(settings: Settings, timed: bool) -> list[CardRow]:
    """Return the rows that say how to shoot with the mouse."""
    rows: list[CardRow] = [("", msg("Mouse")), (msg("Point"), msg("at your line to slide the disc"))]
    if settings.mouse == "flick":
        return [
            *rows,
            (msg("Hold, swipe"), msg("from behind, through the disc")),
            (msg("Off centre"), msg("gives spin")),
        ]
    if timed:
        release = msg("as the needle hits the green")
    else:
        release = msg("shoot ({key}, right: cancel)", key=key_name("escape"))
    return [
        *rows,
        (msg("Click"), msg("the board to aim there")),
        (msg("Pull back"), msg("from the disc: power, aim")),
        (msg("Let go"), release),
    ]


def _gamepad_rows(timed: bool) -> list[CardRow]:
    """Return the rows that say how to shoot with a gamepad."""
    rows: list[CardRow] = [
        ("", msg("Gamepad")),
        (msg("Sticks"), msg("left: slide; right: aim")),
        (msg("Bumpers"), msg("spin")),
        ("X, Y, B", msg("hint, other disc, cancel")),
    ]
    if timed:
        rows.append((msg("Right stick"), msg("up, down: harder, softer")))
    return [*rows, (msg("Hold {key}", key="A"), _stroke_advice(timed))]


def _keyboard_rows(keys: Keymap, timed: bool) -> list[CardRow]:
    """Return the rows that say how to shoot with the player's own keys."""
    slide = msg(
        "slide ({in_key}, {out_key}: in and out)", in_key=keys.name_for("w"), out_key=keys.name_for("s")
    )
    rows: list[CardRow] = [
        ("", msg("Keys")),
        (join_text(" ", [keys.name_for("arrow_left"), keys.name_for("arrow_right")]), slide),
        (join_text(" ", [keys.name_for("arrow_up"), keys.name_for("arrow_down")]), msg("aim left, right")),
        (join_text(", ", [keys.name_for("q"), keys.name_for("e")]), msg("spin")),
        (key_name("shift"), msg("fine steps, mouse too")),
    ]
    if timed:
        rows.append((join_text(", ", [keys.name_for("z"), keys.name_for("x")]), msg("softer, harder")))
    return [*rows, (msg("Hold {key}", key=keys.name_for("space")), _stroke_advice(timed))]


def _view_rows(keys: Keymap, seated: bool) -> list[CardRow]:
    """Return the rows that say how to move the camera."""
    left, right = keys.name_for("a"), keys.name_for("d")
    if seated:
        return [
            ("", msg("View, from your chair")),
            (msg("Right drag"), msg("lean (or {left}, {right}); 0 resets", left=left, right=right)),
            (msg("Wheel"), msg("zoom (or +, −)")),
        ]
    return [
        ("", msg("View")),
        (msg("Right drag"), msg("orbit (or {left}, {right}); 0 resets", left=left, right=right)),
        (msg("Wheel"), msg("zoom (or +, −); {key}: above", key=keys.name_for("v"))),
    ]


def _stroke_advice(timed: bool) -> str:
    """Return the help text for holding the shoot button, which differs if the release must be `timed`."""
    return msg("let go in the green") if timed else msg("power; let go to shoot")
