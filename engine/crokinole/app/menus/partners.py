"""This module has what New game does for partners: a device for each, and the choice of their own discs."""

from collections.abc import Sequence
from contextlib import suppress

from crokinole.app.aiming.devices import all_devices, devices_of
from crokinole.app.menus.person_rows import device_names
from crokinole.app.preferences import Preferences
from crokinole.catalogue.preset import Preset, game_of, variant_fields, with_value
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import CrokinoleError
from crokinole.messages import join_text, msg
from crokinole.play.record import Record
from crokinole.play.wording import player_name
from crokinole.state import State


def own_disc_options(usual: Preset, registry: PluginRegistry, state: State) -> list[str]:
    """Return the keys of the game's options that decide whether partners have discs of their own look.

    Each choice of each option is tried on the `usual` rules, seated as in `state`.
    """
    keys = []
    for key, field in variant_fields(game_of(usual, registry)).items():
        answers = set()
        for choice in field.choices:
            with suppress(CrokinoleError):
                referee = referee_for(with_value(usual, usual.game, key, choice), registry)
                answers.add(bool(referee.look(state).owners))
        if len(answers) > 1:
            keys.append(key)
    return keys


def device_each(people: Sequence[str], pads: int) -> dict[str, str]:
    """Return a device for each person's seat, or nothing if somebody would be left with the keys.

    People take turns, so they can pass the mouse, which a newcomer finds easier than the keys.
    """
    mouse, _, *gamepads = all_devices(pads)
    devices = gamepads if len(gamepads) >= len(people) else [mouse, *gamepads]
    return dict(zip(people, devices, strict=False)) if len(people) <= len(devices) else {}


def devices_notice(record: Record, preferences: Preferences, pads: int) -> str:
    """Return sentences that tell each of several people what they shoot with, if that is one device."""
    sentences = []
    for seat in record.people_here:
        device, *others = devices_of(seat, record.people_here, preferences.claims, pads)
        if others:
            continue
        name = player_name(record, seat)
        if device == "mouse":
            sentences.append(msg("{player} shoots with the mouse.", player=name))
        elif device == "keys":
            sentences.append(msg("{player} shoots with the keys.", player=name))
        else:
            sentences.append(
                msg("{player} shoots with {gamepad}.", player=name, gamepad=device_names(pads)[device])
            )
    return join_text(" ", sentences)
