"""This module keeps how the last game was set up, so that New game can offer it again."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_migration import built_in_preset_in, migrate_stored_preset
from crokinole.errors import BadInput
from crokinole.files.formats import Document, Format
from crokinole.files.json_file import JsonFile
from crokinole.messages import Text
from crokinole.shots import SEATING


def _to_format_2(plan: Document) -> None:
    """Upgrade new-game.json from format 1 in place, by migrating the rules presets that it holds.

    From format 2 on, they name their plugins and may hold messages.
    """
    migrate_stored_preset(plan.get("as_listed"))
    migrate_stored_preset(plan.get("preset"))
    if name := built_in_preset_in(plan, "listed"):
        plan["listed"] = name


FORMAT: Final = Format("file", (_to_format_2,))


class LastPlan(msgspec.Struct, frozen=True):
    """A `LastPlan` is the set-up of the last game that was started. The seats' names are in the settings."""

    listed: str = ""  # the name of the game or preset that it began as
    as_listed: Preset | None = None
    preset: Preset | None = None
    seats: int = 0
    levels: dict[str, str] = {}  # by seat
    claims: dict[str, str] = {}  # the device that each seat has claimed
    best_of: int = 1
    colours: dict[str, str] = {}  # by seat, the id of the colour that was chosen for its discs
    bot_titles: dict[str, Text] = {}  # by name, so that a bot that has gone can be named


def _file() -> JsonFile[LastPlan]:
    """Return the object that reads and updates new-game.json, the file of the last game's set-up."""
    return JsonFile("new-game.json", FORMAT, LastPlan())


def last_plan() -> LastPlan:
    """Return the set-up of the last game started, or an empty one if its file is missing or broken."""
    try:
        return _file().read()
    except BadInput:
        return LastPlan()


def change_last_rules(change: Callable[[Preset], Preset]) -> None:
    """Replace the rules in the last game's set-up with what `change` makes of them. A failure is ignored."""

    def changed(stored: LastPlan) -> LastPlan:
        as_listed, preset = (rules and change(rules) for rules in (stored.as_listed, stored.preset))
        return replace(stored, as_listed=as_listed, preset=preset)

    with suppress(BadInput, UnicodeError):
        _file().update(changed)


def keep_plan(plan: LastPlan) -> None:
    """Store the set-up of a game that is starting, to offer it again for the next new game.

    Seats that it leaves empty keep what is stored for them, and a failure to save is ignored.
    """
    seated = SEATING.get(plan.seats, ())

    def merged(stored: dict[str, str], new: dict[str, str]) -> dict[str, str]:
        return new | {seat: value for seat, value in stored.items() if seat not in seated}

    def changed(stored: LastPlan) -> LastPlan:
        # A device belongs to one seat, so an empty seat gives up one that is claimed in this game.
        in_use = {plan.claims.get(seat) for seat in seated}
        claims = {seat: device for seat, device in stored.claims.items() if device not in in_use}
        levels, colours = merged(stored.levels, plan.levels), merged(stored.colours, plan.colours)
        titles = {
            name: title
            for name, title in (stored.bot_titles | plan.bot_titles).items()
            if name in levels.values()
        }
        return replace(
            plan, levels=levels, claims=merged(claims, plan.claims), colours=colours, bot_titles=titles
        )

    with suppress(BadInput, UnicodeError):  # a convenience, which must never keep a game from starting
        _file().update(changed)
