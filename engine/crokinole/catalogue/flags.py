"""A preset under the command line's `--with` and `--set`."""

from collections.abc import Iterable
from typing import Any

from msgspec import inspect as types

from crokinole.catalogue.boards import playable
from crokinole.catalogue.preset import THE_BOARD, Preset, on_board, sections, with_modifier, with_value
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import friction_of
from crokinole.errors import BadInput
from crokinole.files.fields import Field, field_named, fields_of, plain, typed
from crokinole.files.toml import error_context, unknown


def with_flags(
    preset: Preset, modifiers: Iterable[str], settings: Iterable[str], registry: PluginRegistry
) -> Preset:
    for name in modifiers:
        with error_context("--with"):
            preset = with_modifier(preset, name, registry)
    # A board is chosen before any of its sizes is changed, whatever their order.
    for setting in sorted(settings, key=lambda it: addressed(preset, it, registry) != (THE_BOARD, ["name"])):
        with error_context(_flag(setting)):
            preset = _with_setting(
                preset, *addressed(preset, setting, registry), setting.partition("=")[2], registry
            )
    with error_context("--set board"):
        playable(preset.board)
    return preset


def addressed(preset: Preset, setting: str, registry: PluginRegistry) -> tuple[str, list[str]]:
    """The section that a setting is for, and the keys that lead to its value there."""
    path, equals, _ = setting.partition("=")
    known, (first, *rest) = sections(preset, registry), (part.strip() for part in path.split("."))
    section = first.casefold()
    with error_context(_flag(setting)):
        if not equals:
            raise BadInput("write it as KEY=VALUE, or MODIFIER.KEY=VALUE")
        if rest and section in known and section != THE_BOARD:
            return section, rest
        if section == "board" and first not in known[preset.game][0]:
            return THE_BOARD, rest or ["name"]
        if not rest or first in known[preset.game][0]:
            return preset.game, [first, *rest]
        if section in registry.modifiers:
            raise BadInput(f"{section} is not in this game; add --with {section}")
        raise unknown("modifier", section, [it.strip("[]") for it in known])


def _flag(setting: str) -> str:
    return f"--set {setting.partition('=')[0]:.80}"


def _with_setting(
    preset: Preset, section: str, keys: list[str], text: str, registry: PluginRegistry
) -> Preset:
    known, (key, *inner), text = sections(preset, registry), keys, text.strip()
    if (section, keys) == (THE_BOARD, ["name"]):
        return on_board(preset, text.strip("\"'"), registry)
    if keys == ["speed"] and section in ("physics", THE_BOARD):
        return with_value(preset, "physics", "friction", friction_of(text.strip("\"'")))
    fields, values = known[section]
    for other, (theirs, _) in known.items():
        if key in theirs and key not in fields:
            name = other.strip("[]")
            raise BadInput(f"{key} belongs to {name}; write {name}.{key}")
    field = field_named(fields, key)
    return with_value(preset, section, key, _read(field, values.get(key), inner, text))


def _read(field: Field, now: Any, inner: list[str], text: str) -> Any:
    """The option's value with `text` for the part of it that the `inner` keys lead to."""
    if not inner:
        return field.read(text)
    (key, *rest), table = inner, now if isinstance(now, dict) else {}
    if isinstance(field.kind, types.StructType):
        part = plain(_read(field_named(fields_of(field.kind.cls), key), table.get(key), rest, text))
    elif isinstance(field.kind, types.DictType) and not rest:
        part = typed(text)
    else:
        raise BadInput(f"{field.name} has no keys inside it: it must be {field.allowed}")
    return field.check({**table, key: part})
