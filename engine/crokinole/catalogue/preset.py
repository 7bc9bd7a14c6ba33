"""A preset: one game, its modifiers and every option, as TOML gives them and as TOML is written."""

from collections.abc import Iterator
from typing import Any, Final

import msgspec
from msgspec.structs import asdict, replace

from crokinole.board import BOARD, Board
from crokinole.catalogue.boards import board_fields, board_listings, board_with, find_board, playable
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import physics_from
from crokinole.errors import BadInput
from crokinole.files.fields import Field, as_toml, check_table, fields_of, plain
from crokinole.files.formats import Format
from crokinole.files.toml import TomlTable, error_context, only_keys, table_at
from crokinole.messages import Text
from crokinole.motion import Physics
from crokinole.rules.variant import Variant

FORMAT: Final = Format("file")  # of setups too, which are presets with more tables
PRESET_KEYS: Final = ("title", "summary", "game", "options", "modifiers", "physics", "board", "format")
MAX_TEXT: Final = 500
THE_BOARD: Final = "[board]"  # its section, by a name that no variant can have


class Preset(msgspec.Struct, frozen=True):
    """The rules of a game. Every option is spelled out, so a later change of defaults changes nothing."""

    title: Text
    game: str
    options: dict[str, Any]
    modifiers: dict[str, dict[str, Any]] = {}
    physics: Physics = Physics()
    summary: Text = ""
    board: Board = BOARD


def variant_fields(variant: Variant) -> dict[str, Field]:
    return fields_of(variant.options, variant.defaults)


def preset_from(table: TomlTable, registry: PluginRegistry, title: str = "") -> Preset:
    """The preset in a TOML table, over the plugins' defaults."""
    FORMAT.upgrade(table)
    _all_in_place(table, registry)
    only_keys(table, PRESET_KEYS)
    for key in ("title", "summary", "game"):
        text = table.get(key, "")
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            raise BadInput(f"{key} must be text in quotes, of at most {MAX_TEXT} characters")
    if "game" not in table:
        raise BadInput(
            f"game is missing: it goes above the first heading. Allowed: {', '.join(registry.games)}."
        )
    with error_context("game"):
        game = registry.game(table["game"])
    modifiers: dict[str, TomlTable] = {}
    for name in table_at(table, "modifiers"):
        with error_context(f"[modifiers.{name:.80}]"):
            modifier = registry.modifier(name)
            if modifier.name in modifiers:
                raise BadInput("this modifier is given twice")
            modifiers[modifier.name] = check_table(
                variant_fields(modifier), table_at(table["modifiers"], name)
            )
    with error_context("[options]"):
        options = check_table(variant_fields(game), table_at(table, "options"))
    with error_context("[board]"):
        sizes = (
            {"name": table["board"]}
            if isinstance(table.get("board"), str)
            else dict(table_at(table, "board"))
        )
        board, usual, _ = find_board(sizes.pop("name"), registry) if "name" in sizes else (BOARD, None, "")
        board = playable(board_with(board, sizes)) if sizes else board
    with error_context("[physics]"):
        physics = physics_from(table_at(table, "physics"), usual or Physics())
    title = table.get("title", "").strip() or title or game.title
    return Preset(title, game.name, options, modifiers, physics, table.get("summary", ""), board)


def _all_in_place(table: TomlTable, registry: PluginRegistry) -> None:
    """Say where a key belongs, if it is spelled right but stands under the wrong heading."""
    game = (
        registry.games.get(table["game"].strip().casefold()) if isinstance(table.get("game"), str) else None
    )
    homes = {
        "above the first heading": PRESET_KEYS[:3],
        "under [options]": game.options.__struct_encode_fields__ if game else (),
        "under [physics]": (*Physics.__struct_fields__, "speed"),
        "under [board]": Board.__struct_fields__,
        **{
            f"under [modifiers.{name}]": it.options.__struct_encode_fields__
            for name, it in registry.modifiers.items()
        },
    }
    given = {"above the first heading": [key for key in table if key not in PRESET_KEYS]}
    given |= {f"under [{key}]": list(table_at(table, key)) for key in ("physics", *("options",) * bool(game))}
    if isinstance(table.get("board"), dict):
        given["under [board]"] = [key for key in table["board"] if key != "name"]
    for place, keys in given.items():
        for key in keys:
            belongs = [home for home, known in homes.items() if key in known]
            if belongs and place not in belongs:
                raise BadInput(f"{key} belongs {belongs[0]}, not {place}")


def with_modifier(preset: Preset, name: str, registry: PluginRegistry) -> Preset:
    modifier = registry.modifier(name)
    options = preset.modifiers.get(modifier.name) or check_table(variant_fields(modifier), {})
    return replace(preset, modifiers={**preset.modifiers, modifier.name: options})


def without_modifier(preset: Preset, name: str) -> Preset:
    return replace(preset, modifiers={key: kept for key, kept in preset.modifiers.items() if key != name})


def sections(preset: Preset, registry: PluginRegistry) -> dict[str, tuple[dict[str, Field], TomlTable]]:
    """The fields and values of the game, each modifier, the physics and the board."""
    return {
        preset.game: (variant_fields(registry.game(preset.game)), preset.options),
        **{
            name: (variant_fields(registry.modifier(name)), values)
            for name, values in preset.modifiers.items()
        },
        "physics": (fields_of(Physics), asdict(preset.physics)),
        THE_BOARD: (board_fields(), plain(preset.board)),
    }


def changes(preset: Preset, registry: PluginRegistry) -> Iterator[tuple[str, Field, Any]]:
    """Each option that is not at its default: its section, its field and its value."""
    for section, (fields, values) in sections(preset, registry).items():
        for name, field in fields.items():
            if name in values and values[name] != plain(field.check(field.default)):
                yield section, field, values[name]


def same_rules(played: Preset, listed: Preset) -> bool:
    """Whether a stored game had those rules. An option that its plugin has gained since is passed over."""
    alike = all(listed.options.get(key) == value for key, value in played.options.items())
    alike = alike and played.board.plays_like(listed.board)
    return alike and all(
        getattr(played, it) == getattr(listed, it) for it in ("game", "modifiers", "physics")
    )


def on_board(preset: Preset, name: str, registry: PluginRegistry) -> Preset:
    """The preset on the board of that name, and at its speed if it has one."""
    board, physics, _ = find_board(name, registry)
    return replace(preset, board=board, physics=physics or preset.physics)


def with_value(preset: Preset, section: str, key: str, value: Any) -> Preset:
    """The preset with one option changed to a value that its field has checked."""
    if section == "physics":
        return replace(preset, physics=replace(preset.physics, **{key: value}))
    if section == THE_BOARD:
        return replace(preset, board=board_with(preset.board, {key: plain(value)}))
    if section == preset.game:
        return replace(preset, options={**preset.options, key: plain(value)})
    changed = {**preset.modifiers[section], key: plain(value)}
    return replace(preset, modifiers={**preset.modifiers, section: changed})


def preset_text(preset: Preset, registry: PluginRegistry) -> str:
    """The preset as TOML, each option under a comment on what it does and what it may be."""
    import tomlkit  # slow to import, and not needed to start a game

    lines = [f"title = {as_toml(preset.title)}", f"game = {as_toml(preset.game)}"]
    lines.append(f"format = {FORMAT.newest}")
    if preset.summary:
        lines.insert(1, f"summary = {as_toml(preset.summary)}")
    for name, (fields, values) in sections(preset, registry).items():
        heading = {preset.game: "options", "physics": "physics", THE_BOARD: "board"}.get(
            name, f"modifiers.{name}"
        )
        if name == THE_BOARD and preset.board == BOARD:
            lines += ["", "# [board]", f"# name = {as_toml(next(iter(board_listings(registry))))}"]
            continue
        lines += ["", f"[{heading}]"]
        for key, field in fields.items():
            unset = '; "" leaves it unset' if field.optional else ""
            comment = " ".join(f"{field.help} Allowed: {field.allowed}{unset}.".split())
            lines += [f"# {comment}", f"{tomlkit.key(key).as_string()} = {as_toml(values[key])}"]
    return "\n".join(lines) + "\n"
