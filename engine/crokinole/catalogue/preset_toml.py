"""This module reads a preset from a TOML table, and writes one as TOML."""

from contextlib import suppress
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.board import BOARD, Board
from crokinole.catalogue.boards import board_listings, board_with, check_board, find_board
from crokinole.catalogue.preset import (
    BOARD_SECTION,
    MAX_TEXT,
    Preset,
    naming_other_versions,
    required_plugin,
    result_to_beat,
    sections,
    to_beat_summary,
    variant_fields,
    with_installed_plugins,
)
from crokinole.catalogue.preset_migration import migrate_preset_file
from crokinole.catalogue.registry import PluginRegistry, RequiredPlugin, VariantKind
from crokinole.catalogue.speeds import physics_from
from crokinole.errors import BadInput
from crokinole.files.codec import encode_json
from crokinole.files.fields import as_toml, check_table, fields_of, to_plain_data
from crokinole.files.formats import Format
from crokinole.files.toml import TomlTable, allowed_names, error_context, refuse_unknown_keys, table_at
from crokinole.messages import Text, decode_text, join_text, msg, plural
from crokinole.motion import Physics
from crokinole.rules.variant import Variant

FORMAT: Final = Format("file", (migrate_preset_file,))  # of setups too, which are presets with more tables
_TEXT_KEYS: Final = ("title", "summary", "game")
PRESET_KEYS: Final = (*_TEXT_KEYS, "to_beat", "options", "modifiers", "physics", "board", "plugins", "format")


def preset_from(
    table: TomlTable, registry: PluginRegistry, title: str = "", built_in: bool = False
) -> Preset:
    """Return the preset in a TOML table, over the plugins' defaults. Raise BadInput if anything is wrong.

    `title` is used if the table has none. A `built_in` preset means the built-in variants by their names,
    even where the user's own hide them.
    """
    FORMAT.upgrade(table)
    _check_keys(table, registry)
    required = plugins_from(table, built_in)
    with error_context("game"):
        game_name, game = _variant_from("game", table["game"], required, registry)
    modifiers: dict[str, TomlTable] = {}
    for key in table_at(table, "modifiers"):
        with error_context(f"[modifiers.{key:.80}]"):
            name, modifier = _variant_from("modifier", key, required, registry)
            if name in modifiers:
                raise BadInput(msg("this modifier is given twice"))
            with naming_other_versions({name: required[name]}, registry):
                modifiers[name] = check_table(variant_fields(modifier), table_at(table["modifiers"], key))
    with error_context("[options]"), naming_other_versions({game_name: required[game_name]}, registry):
        options = check_table(variant_fields(game), table_at(table, "options"))
    with error_context("[board]"):
        board, board_physics = _board_from(table, registry)
    with error_context("[physics]"):
        physics = physics_from(table_at(table, "physics"), board_physics or Physics())
    title = table.get("title", "").strip() or title or game.title
    summary = (
        to_beat_summary(_result_from(table["to_beat"])) if table.get("to_beat") else table.get("summary", "")
    )
    plugins = {name: required[name] for name in (game_name, *modifiers)}
    return Preset(title, game_name, options, modifiers, physics, summary, board, plugins)


def _result_from(stored: object) -> str:
    """Return the decoded `to_beat` value of a preset's file: the result that its player should beat.

    Raise BadInput if it is not text, or is too long.
    """
    with suppress(TypeError, ValueError):
        if len(result := decode_text(Text, stored)) <= MAX_TEXT:
            return result
    raise _not_text_error("to_beat")


def plugins_from(table: TomlTable, built_in: bool) -> dict[str, RequiredPlugin]:
    """Return the plugin that each game or modifier needs, by its name, from a preset's [plugins] table.

    For a `built_in` preset, each needs the built-in plugin of its own name.
    """
    if built_in:
        names = (table["game"], *table_at(table, "modifiers"))
        return {name: RequiredPlugin(name, built_in=True) for name in names}
    required = {}
    for name in table_at(table, "plugins"):
        with error_context(f"[plugins.{name:.80}]"):
            values = check_table(fields_of(RequiredPlugin), table_at(table["plugins"], name))
        required[name.strip().casefold()] = RequiredPlugin(**values)
    return required


def _variant_from(
    kind: VariantKind, written: str, required: dict[str, RequiredPlugin], registry: PluginRegistry
) -> tuple[str, Variant]:
    """Return the lower-case name and the game or modifier that a preset's file calls `written`.

    Its plugin is recorded in `required`, unless a version of it is there already.
    """
    name = written.strip().casefold()
    plugin, variant = registry.find(kind, written, required.get(name))
    if name not in required or not required[name].version:
        required[name] = required_plugin(name, plugin, variant)
    return name, variant


def _board_from(table: TomlTable, registry: PluginRegistry) -> tuple[Board, Physics | None]:
    """Return the board that a preset's table gives, and the physics in a named board's file, or None."""
    is_name = isinstance(table.get("board"), str)
    sizes = {"name": table["board"]} if is_name else dict(table_at(table, "board"))
    board, physics, _ = find_board(sizes.pop("name"), registry) if "name" in sizes else (BOARD, None, "")
    return check_board(board_with(board, sizes)) if sizes else board, physics


def _check_keys(table: TomlTable, registry: PluginRegistry) -> None:
    """Raise BadInput if a preset has a misplaced or unknown key, text that is too long, or no game."""
    _refuse_misplaced_keys(table, registry)
    refuse_unknown_keys(table, PRESET_KEYS)
    for key in _TEXT_KEYS:
        text = table.get(key, "")
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            raise _not_text_error(key)
    if "game" not in table:
        problem = msg("game is missing: it goes above the first heading.")
        raise BadInput(join_text(" ", [problem, allowed_names(registry.games)]))


def _not_text_error(key: str) -> BadInput:
    """Return the error for a key of a preset whose value is not text, or is too long."""
    return BadInput(
        plural(
            "{key} must be text in quotes, of at most {count} character",
            "{key} must be text in quotes, of at most {count} characters",
            MAX_TEXT,
            key=key,
        )
    )


def _refuse_misplaced_keys(table: TomlTable, registry: PluginRegistry) -> None:
    """Raise BadInput, saying where it belongs, for a key that is spelled right but under a wrong heading."""
    game_name = table.get("game")
    game = registry.games.get(game_name.strip().casefold()) if isinstance(game_name, str) else None
    # Both are by heading, with "" for the top of the file.
    allowed: dict[str, tuple[str, ...]] = {
        "": _TEXT_KEYS,
        "[options]": game.options.__struct_encode_fields__ if game else (),
        "[physics]": (*Physics.__struct_fields__, "speed"),
        "[board]": Board.__struct_fields__,
    }
    for name, modifier in registry.modifiers.items():
        allowed[f"[modifiers.{name}]"] = modifier.options.__struct_encode_fields__
    given = {
        "": [key for key in table if key not in PRESET_KEYS],
        "[physics]": list(table_at(table, "physics")),
    }
    if game:
        given["[options]"] = list(table_at(table, "options"))
    if isinstance(table.get("board"), dict):
        given["[board]"] = [key for key in table["board"] if key != "name"]
    for heading, keys in given.items():
        for key in keys:
            right_headings = [other for other, known in allowed.items() if key in known]
            if right_headings and heading not in right_headings:
                raise BadInput(_misplaced_key_message(key, right_headings[0], heading))


def _misplaced_key_message(key: str, right: str, wrong: str) -> str:
    """Return the error text for a key that is under the heading `wrong` and belongs under `right`.

    A heading of "" means the top of the file.
    """
    if not right:
        return msg("{key} belongs above the first heading, not under {wrong}", key=key, wrong=wrong)
    if not wrong:
        return msg("{key} belongs under {right}, not above the first heading", key=key, right=right)
    return msg("{key} belongs under {right}, not under {wrong}", key=key, right=right, wrong=wrong)


def reloaded(preset: Preset, registry: PluginRegistry) -> Preset:
    """Return the preset checked again, with any options that its plugins have gained, or raise BadInput."""
    table = to_plain_data(preset) | {"format": FORMAT.newest, "title": "", "summary": ""}
    return replace(preset_from(table, registry), title=preset.title, summary=preset.summary)


def preset_text(preset: Preset, registry: PluginRegistry) -> str:
    """Return the preset as TOML, with each option under a comment on what it does and what it may be."""
    import tomlkit  # slow to import, and not needed to start a game

    lines = [f"title = {as_toml(preset.title)}"]
    if result := result_to_beat(preset):
        lines.append(f"to_beat = {as_toml(msgspec.json.decode(encode_json(result)))}")
    elif preset.summary:
        lines.append(f"summary = {as_toml(preset.summary)}")
    lines += [f"game = {as_toml(preset.game)}", f"format = {FORMAT.newest}"]
    lines += ["", "# What this was made with, so that a missing plugin can be named.", "[plugins]"]
    for name, plugin in with_installed_plugins(preset, registry).plugins.items():
        pairs = ", ".join(f"{key} = {as_toml(value)}" for key, value in to_plain_data(plugin).items())
        lines.append(f"{name} = {{{pairs}}}")
    headings = {preset.game: "options", "physics": "physics", BOARD_SECTION: "board"}
    for name, (fields, values) in sections(preset, registry).items():
        if name == BOARD_SECTION and preset.board == BOARD:
            lines += ["", "# [board]", f"# name = {as_toml(next(iter(board_listings(registry))))}"]
            continue
        lines += ["", f"[{headings.get(name, f'modifiers.{name}')}]"]
        for key, field in fields.items():
            unset = '; "" leaves it unset' if field.optional else ""
            comment = " ".join(f"{field.help} Allowed: {field.allowed}{unset}.".split())
            lines += [f"# {comment}", f"{tomlkit.key(key).as_string()} = {as_toml(values[key])}"]
    return "\n".join(lines) + "\n"
