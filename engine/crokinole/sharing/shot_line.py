"""This module writes a position and its shot as a short line of text, and reads one as a setup's table.

The line holds the values of a setup file in a fixed order, with no keys and no titles. Lines that were sent
must go on opening, so each order here may only grow at its end.
"""

import dataclasses
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from crokinole.board import BOARD
from crokinole.catalogue.preset import BOARD_SECTION, Preset, changed_options, with_installed_plugins
from crokinole.catalogue.preset_toml import FORMAT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput
from crokinole.exercises.attempts import flick_of
from crokinole.exercises.setup import NO_SHOT, Attempt, Setup, setup_from
from crokinole.exercises.setup_writing import position_table
from crokinole.files.fields import as_toml, fields_of, to_plain_data
from crokinole.files.toml import TomlTable, parse_toml
from crokinole.messages import msg
from crokinole.play.record import Entry
from crokinole.play.shooting import preview_simulation
from crokinole.rules.house_rules import HouseRules
from crokinole.rules.referee import Referee
from crokinole.sharing.line_code import DAMAGED, as_word, data_in
from crokinole.state import State
from crokinole.steps import ShotOutcome

_KEYS: Final = (
    *("discs", "shots", "players", "to_shoot", "hammer", "discs_left", "twenties", "score", "rounds"),
    *("notes", "posts", "every_disc", "shot_rules"),
)
_COLUMNS: Final = {
    "discs": ("id", "side", "x", "y", "place", "owner", "neutral", "radius", "mass", "pose"),
    "shots": ("seat", "disc", "along", "depth", "aim", "speed", "spin", "side", "radius", "mass"),
    "rounds": ("tally", "points"),
    "posts": ("x", "y"),
}
_BY_SIDE: Final = ("discs_left", "twenties", "score")
# The numbers that are rounded, each with how many more decimals it gets than a place in mm.
_ROUNDED: Final = {"x": 0, "y": 0, "depth": 0, "spin": 0, "along": 1, "aim": 1, "speed": 2}
_DECIMALS: Final = (1, 2, 3, 5)  # tried in this order, before nothing is rounded
_SAME_SPOT: Final = 0.5  # mm


class _Variant(msgspec.Struct, array_like=True, omit_defaults=True):
    """A `_Variant` is a game or a modifier in a line. A built-in one under its own name has no `plugin`."""

    name: str
    options: dict[str, Any] = {}
    plugin: dict[str, Any] = {}


class _Line(msgspec.Struct, array_like=True, omit_defaults=True):
    """A `_Line` is all that a line holds. With 0 `decimals` its numbers are floats, and else whole."""

    variants: list[_Variant]  # the game, and then its modifiers
    decimals: int
    values: list[Any]  # in the order of `_KEYS`
    physics: dict[str, Any] = {}
    board: dict[str, Any] = {}


def shot_line_of(preset: Preset, before: State, entry: Entry, registry: PluginRegistry) -> str:
    """Return the line for a shot that was played from `before`, with any error that the rules added."""
    outcome = entry.outcome
    assert isinstance(outcome, ShotOutcome)
    disc = before.discs[outcome.disc]
    shot = NO_SHOT if outcome.forfeited else replace(outcome.shot, aim=outcome.shot.aim + outcome.aim_error)
    attempt = Attempt(outcome.seat, disc.side, shot, disc.radius, disc.mass, disc.id)
    try:
        return shot_line(Setup(preset, 0, before, (attempt,), whole=True), registry)
    except BadInput:
        if before.discs_at("hand") != before.discs[-1:] or disc.place != "hand":
            raise
    # The state is no game's but a loose setup's, in which the last disc is the one to shoot.
    loose = replace(before, discs=before.discs[:-1])
    return shot_line(Setup(preset, 0, loose, (dataclasses.replace(attempt, disc=None),)), registry)


def shot_line(setup: Setup, registry: PluginRegistry) -> str:
    """Return the line for a position and its first shot, if it has one. May raise BadInput.

    Its numbers are rounded as far as they can be with the shot still coming out the same.
    """
    setup = dataclasses.replace(setup, attempts=(setup.shooter,), goal=None)
    referee, table = referee_for(setup.preset, registry), position_table(setup, registry)
    wanted = _result_of(setup, referee)
    for decimals in _DECIMALS:
        line = _line_from(setup.preset, table, decimals, registry)
        with suppress(BadInput):  # rounding may make two discs overlap
            if _is_same(_result_of(setup_from(table_in(line), registry), referee), wanted):
                return line
    line = _line_from(setup.preset, table, 0, registry)
    setup_from(table_in(line), registry)
    return line


def table_in(message: str) -> TomlTable:
    """Return the table of a setup file for the line in a message, unchecked. May raise BadInput."""
    data = data_in(message)
    try:
        line = msgspec.msgpack.decode(data, type=_Line)
        table = _rules_table(line) | _position_table(line)
        # By way of TOML, the table holds only what a file could, within the same limits.
        return dict(parse_toml(f"table = {as_toml(table)}")["table"])
    except (
        msgspec.DecodeError,
        ValueError,
        TypeError,
        LookupError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise BadInput(DAMAGED) from error


def _line_from(preset: Preset, table: TomlTable, decimals: int, registry: PluginRegistry) -> str:
    """Return the line for these rules and a position's table, with its numbers rounded to `decimals`."""
    values = []
    for key in _KEYS:
        value = table.get(key)
        if value and key in _COLUMNS:
            value = [
                _trimmed([_packed(name, row.get(name), decimals) for name in _COLUMNS[key]]) for row in value
            ]
        elif isinstance(value, dict) and key in _BY_SIDE:
            value = list(value.values())
        values.append(value)
    changed: dict[str, TomlTable] = {
        name: {} for name in (preset.game, *preset.modifiers, "physics", BOARD_SECTION)
    }
    for section, field, value in changed_options(preset, registry):
        changed[section][field.name] = value
    board = {
        key: value for key, value in to_plain_data(preset.board).items() if value != to_plain_data(BOARD)[key]
    }
    board.pop("title", None)  # it may have somebody's name in it
    variants = [
        _variant_in(preset, name, changed[name], registry) for name in (preset.game, *preset.modifiers)
    ]
    return as_word(
        msgspec.msgpack.encode(_Line(variants, decimals, _trimmed(values), changed["physics"], board))
    )


def _variant_in(preset: Preset, name: str, changed: TomlTable, registry: PluginRegistry) -> _Variant:
    """Return a preset's game or modifier for a line, given the options that are not at their defaults."""
    plugin = with_installed_plugins(preset, registry).plugins[name]
    if plugin.built_in:
        is_plain = (plugin.name, plugin.variant) == (name, "")
        return _Variant(name, changed, {} if is_plain else to_plain_data(plugin))
    # The friend's version of the plugin may have other defaults, so only the engine's own are left out.
    usual = {key: to_plain_data(field.default) for key, field in fields_of(HouseRules).items()}
    options = preset.options if name == preset.game else preset.modifiers[name]
    own = {key: value for key, value in options.items() if key not in usual or value != usual[key]}
    return _Variant(name, own | changed, to_plain_data(plugin))


def _packed(name: str, value: Any, decimals: int) -> Any:
    """Return the value of a row's column as a line holds it."""
    if value is not None and decimals and name in _ROUNDED:
        return round(value * 10 ** (decimals + _ROUNDED[name]))
    return value


def _trimmed(values: list[Any]) -> list[Any]:
    """Return the values without those at their end that are None."""
    return values[: max((place + 1 for place, value in enumerate(values) if value is not None), default=0)]


def _rules_table(line: _Line) -> TomlTable:
    """Return the keys of a setup file that give a line's rules."""
    game, *modifiers = line.variants
    return {
        "game": game.name,
        "format": FORMAT.newest,
        "options": game.options,
        "modifiers": {modifier.name: modifier.options for modifier in modifiers},
        "plugins": {one.name: one.plugin or {"name": one.name, "built_in": True} for one in line.variants},
        "physics": line.physics,
        "board": line.board,
    }


def _position_table(line: _Line) -> TomlTable:
    """Return the keys of a setup file that give a line's position and shot."""
    if line.decimals not in (0, *_DECIMALS):
        raise ValueError("no line has that many decimals")
    table = _named(_KEYS, line.values)
    for key in table.keys() & _COLUMNS:
        table[key] = [_named(_COLUMNS[key], row) for row in table[key]]
        for row in table[key] if line.decimals else ():
            row |= {
                name: row[name] / 10 ** (line.decimals + _ROUNDED[name]) for name in row.keys() & _ROUNDED
            }
    return {"discs": []} | table


def _named(names: Sequence[str], values: list[Any]) -> TomlTable:
    """Return a table of the values that are not None, each under the name at its place."""
    if len(values) > len(names):
        raise BadInput(msg("That line is from a newer release of the game. Upgrade to open it."))
    return {name: value for name, value in zip(names, values, strict=False) if value is not None}


def _result_of(setup: Setup, referee: Referee) -> tuple[object, list[tuple[float, float]]]:
    """Return what must not differ about a position and its shot, and where the shot leaves the discs."""
    before, attempt = setup.position, setup.shooter
    values = [referee.value(before, disc) for disc in before.discs_at("board")]
    if attempt.shot == NO_SHOT:
        return values, []
    flick = flick_of(setup, attempt)
    motion = replace(preview_simulation(before, flick, setup.preset.physics), trace=False).run()
    outcome = ShotOutcome(attempt.seat, flick.pick.disc, attempt.shot, motion)
    ruling, after = referee.judge(before, outcome), referee.apply(before, outcome)
    facts = (
        values,
        bool(referee.refusal(before, flick.pick, attempt.shot)),
        [(contact.a, contact.b) for contact in motion.contacts],
        [disc.place for disc in motion.rest],
        (ruling.valid, ruling.removed),
        [(disc.place, bool(disc.pose), referee.value(after, disc)) for disc in after.discs],
    )
    return facts, [(disc.x, disc.y) for disc in motion.rest if disc.place == "board"]


def _is_same(
    result: tuple[object, list[tuple[float, float]]], other: tuple[object, list[tuple[float, float]]]
) -> bool:
    """Return whether two results of a shot cannot be told apart."""
    return result[0] == other[0] and all(gap <= _SAME_SPOT for gap in map(math.dist, result[1], other[1]))
