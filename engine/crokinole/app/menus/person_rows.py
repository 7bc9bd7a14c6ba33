"""The rows on which a person picks their hand, their aids and what they play with."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.aiming.devices import all_devices
from crokinole.app.preferences import Preferences
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.option_rows import option_row
from crokinole.app.ui.rows import Row
from crokinole.files.fields import fields_of
from crokinole.play.record import Player
from crokinole.play.stroke import Aids, Hand
from crokinole.storage.settings import Settings

_HANDS: Final[dict[Hand, str]] = {
    "exact": "Every shot goes just as you line it up. For small children, or if timing is hard.",
    "easy": "Let go as a needle crosses a wide green band. A miss is only slight.",
    "real": "Let go as a needle crosses a narrow green band. A 20 is as hard as on wood.",
}
_AIDS: Final[dict[Aids, str]] = {
    "none": "Only a short arrow shows your aim.",
    "line": "A line shows your aim, as far as the first thing in its way.",
    "contact": "The line also shows where the disc that you hit will go.",
    "path": "The whole shot is shown before you play it. Results count as helped.",
}


def person_rows(seat: str, player: Player, choose: Callable[[Hand | None, Aids | None], object]) -> list[Row]:
    hand, aids = player.hand or "real", player.aids or "line"
    rows: list[Row] = [
        Chooser(
            "Hand", {it: it.capitalize() for it in _HANDS}, hand, lambda it: choose(it, None), _HANDS[hand]
        ),
        Chooser(
            "Aids", {it: it.capitalize() for it in _AIDS}, aids, lambda it: choose(None, it), _AIDS[aids]
        ),
    ]
    for row in rows:
        row.key, row.indented = f"{seat} {row.label}", True
    return rows


def device_row(seat: str, preferences: Preferences, pads: int) -> Row:
    names = {"": "Anything"} | {device: device.capitalize() for device in all_devices(pads)}
    about = (
        "What a person claims moves only their disc, and nothing else does. Anyone who had it gives it up."
    )
    claimed = preferences.claims.get(seat, "")
    row = Chooser(
        "Plays with", names, claimed if claimed in names else "", partial(preferences.claim, seat), about
    )
    row.key, row.indented = f"{seat} device", True
    return row


def one_view_row(preferences: Preferences) -> Row:
    field = fields_of(Settings)["one_view"]
    return option_row(
        field, lambda: preferences.settings.one_view, lambda on: preferences.change(one_view=on)
    )
