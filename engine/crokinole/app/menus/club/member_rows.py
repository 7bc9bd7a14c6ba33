"""This module lays out the club's members as a grid of buttons, to pick those who are here."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Final

from crokinole.app.ui.rows import Button, ButtonBar, Row

_COLUMNS: Final = 4


def member_rows(names: Sequence[str], picked: Collection[str], pick: Callable[[str], object]) -> list[Row]:
    """Return rows with a button for each name, which calls `pick` with it. The `picked` ones are lit."""
    buttons = [
        Button(
            f"✓ {name}" if name in picked else f"+ {name}",
            partial(pick, name),
            help=name,
            main=name in picked,
        )
        for name in names
    ]
    return [
        ButtonBar(f"members {first}", buttons[first : first + _COLUMNS], _COLUMNS)
        for first in range(0, len(buttons), _COLUMNS)
    ]
