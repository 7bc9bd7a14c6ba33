"""This module holds the three kinds of seat in a live game: local, a computer, and remote."""

from dataclasses import dataclass

from crokinole.play.loop import Controller


@dataclass(frozen=True)
class LocalSeat:
    """A `LocalSeat` is a person at this screen. Their moves come through `LiveGame.submit`."""


@dataclass(frozen=True)
class ComputerSeat:
    """A `ComputerSeat` is a computer on this machine. Its `controller` is asked for its moves."""

    controller: Controller


@dataclass(frozen=True)
class RemoteSeat:
    """A `RemoteSeat` is a player in another home. Their steps come through `LiveGame.take_entry`."""


Seat = LocalSeat | ComputerSeat | RemoteSeat
