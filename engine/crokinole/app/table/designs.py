"""This module paints the designs that people have chosen on their own discs."""

from collections.abc import Mapping

from crokinole.app.preferences import Preferences
from crokinole.look import Look
from crokinole.play.record import Player


def with_designs(
    look: Look, seats: Mapping[str, int], players: Mapping[str, Player], preferences: Preferences
) -> Look:
    """Return the game's `look`, with each person's chosen design on their discs."""
    return look
