"""This module defines what a meeting needs from the program that runs it, with or without a window."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from crokinole.catalogue.registry import PluginRegistry
from crokinole.distance.carrier import Carrier, Mailbox, OpenCarrier
from crokinole.motion import Motion
from crokinole.play.live_game import simulate_at_once
from crokinole.play.loop import Controller
from crokinole.play.record import Player
from crokinole.play.shooting import Simulation


def _open_mqtt(relays: Sequence[str], mailbox: Mailbox) -> Carrier:
    """Return a carrier to these MQTT brokers. Its library is loaded only when one is used."""
    from crokinole.distance.mqtt import MqttCarrier

    return MqttCarrier(relays, mailbox)


@dataclass(frozen=True, kw_only=True)
class Equipment:
    """`Equipment` is a home's plugins, computers, physics, network and clock, as a meeting uses them."""

    registry: Callable[[], PluginRegistry]  # as it now is, since a plugin may be installed meanwhile
    computer: Callable[[Player], Controller]  # makes what plays a computer's or a bot's seat
    open_carrier: OpenCarrier = _open_mqtt
    start_simulation: Callable[[Simulation], Future[Motion]] = simulate_at_once
    warn: Callable[[str], object] = lambda warning: None  # is told of trouble with saving
    clock: Callable[[], float] = time.monotonic
