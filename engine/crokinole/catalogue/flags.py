"""This module changes a preset as the flags `--with` and `--set` say, which shared challenges use too."""

from collections.abc import Iterable
from typing import Any

from msgspec import inspect as types

from crokinole.catalogue.boards import check_board
from crokinole.catalogue.preset import BOARD_SECTION, Preset, on_board, sections, with_modifier, with_value
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import friction_of
from crokinole.errors import BadInput
from crokinole.files.fields import Field, field_named, fields_of, parse_typed_value, to_plain_data
from crokinole.files.toml import error_context, unknown_name_error
from crokinole.messages import msg


def with_flags(
    preset: Preset, modifiers: Iterable[str], settings: Iterable[str], registry: PluginRegistry
) -> Preset:
    """Return the preset with these modifiers added, and these `KEY=VALUE` settings applied."""
    for name in modifiers:
        with error_context("--with"):
            preset = with_modifier(preset, name, registry)
    targets = [(setting, setting_target(preset, setting, registry)) for setting in settings]
    # A board is chosen before any of its sizes is changed, whatever their order.
    for setting, (section, keys) in sorted(targets, key=lambda pair: pair[1] != (BOARD_SECTION, ["name"])):
        with error_context(_flag(setting)):
            preset = _with_setting(preset, section, keys, setting.partition("=")[2], registry)
    with error_context("--set board"):
        check_board(preset.board)
    return preset


def setting_target(preset: Preset, setting: str, registry: PluginRegistry) -> tuple[str, list[str]]:
    """Return the section of the preset that a `KEY=VALUE` setting changes, and the keys within it."""
    path, equals, _ = setting.partition("=")
    known, (first, *rest) = sections(preset, registry), (part.strip() for part in path.split("."))
    section = first.casefold()
    with error_context(_flag(setting)):
        if not equals:
            raise BadInput(msg("write it as KEY=VALUE, or MODIFIER.KEY=VALUE"))
        if rest and section in known and section != BOARD_SECTION:
            return section, rest
        if section == "board" and first not in known[preset.game][0]:
            return BOARD_SECTION, rest or ["name"]
        if not rest or first in known[preset.game][0]:
            return preset.game, [first, *rest]
        if section in registry.modifiers:
            raise BadInput(msg("{modifier} is not in this game; add --with {modifier}", modifier=section))
        raise unknown_name_error("modifier", section, [name.strip("[]") for name in known])


def _flag(setting: str) -> str:
    """Return a setting as an error names it: `--set KEY`, without its value."""
    return f"--set {setting.partition('=')[0]:.80}"


def _with_setting(
    preset: Preset, section: str, keys: list[str], text: str, registry: PluginRegistry
) -> Preset:
    """Return the preset with the value that `text` gives at these keys of that section."""
    known, (key, *inner), text = sections(preset, registry), keys, text.strip()
    if (section, keys) == (BOARD_SECTION, ["name"]):
        return on_board(preset, text.strip("\"'"), registry)
    if keys == ["speed"] and section in ("physics", BOARD_SECTION):
        return with_value(preset, "physics", "friction", friction_of(text.strip("\"'")))
    fields, values = known[section]
    for other, (other_fields, _) in known.items():
        if key in other_fields and key not in fields:
            raise BadInput(
                msg("{key} belongs to {section}; write {section}.{key}", key=key, section=other.strip("[]"))
            )
    field = field_named(fields, key)
    return with_value(preset, section, key, _read_value(field, values.get(key), inner, text))


def _read_value(field: Field, current: Any, inner: list[str], text: str) -> Any:
    """Return an option's new, checked value, parsed from the typed `text`.

    If `inner` lists nested keys, only that part of its `current` value is replaced.
    """
    if not inner:
        return field.read(text)
    (key, *rest), table = inner, current if isinstance(current, dict) else {}
    if isinstance(field.kind, types.StructType):
        part = to_plain_data(
            _read_value(field_named(fields_of(field.kind.cls), key), table.get(key), rest, text)
        )
    elif isinstance(field.kind, types.DictType) and not rest:
        part = parse_typed_value(text)
    else:
        raise BadInput(
            msg("{key} has no keys inside it: it must be {allowed}", key=field.name, allowed=field.allowed)
        )
    return field.check({**table, key: part})
