"""This module finds the player's house rules: how a preset differs from the listed one that it began as."""

from collections.abc import Iterator

from msgspec.structs import replace

from crokinole.catalogue.preset import (
    BOARD_SECTION,
    Preset,
    same_rules,
    sections,
    variants_of,
    with_modifier,
    with_value,
)
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.fields import Field, to_plain_data


def changed_options(listed: Preset, preset: Preset, registry: PluginRegistry) -> Iterator[tuple[str, Field]]:
    """Yield the section and the field of each option whose value in `preset` is not as in `listed`.

    The options of a modifier that `listed` lacks are compared with their defaults.
    """
    listed_sections = sections(listed, registry)
    for section, (fields, values) in sections(preset, registry).items():
        if section in listed_sections:
            _, before = listed_sections[section]
        else:
            before = {key: field.default for key, field in fields.items()}
        for key, field in fields.items():
            if values.get(key) != to_plain_data(field.check(before.get(key))):
                yield section, field


def changed_labels(listed: Preset, preset: Preset, registry: PluginRegistry) -> list[str]:
    """Return the labels of the modifiers and options in which `preset` differs from the original `listed`.

    The board's own options are left out.
    """
    variants = variants_of(listed, registry) | variants_of(preset, registry)
    labels = [
        variants[name].title
        for name in {**listed.modifiers, **preset.modifiers}
        if (name in preset.modifiers) != (name in listed.modifiers)
    ]
    options = changed_options(listed, preset, registry)
    return labels + [field.label for section, field in options if section != BOARD_SECTION]


def with_same_changes(target: Preset, listed: Preset, preset: Preset, registry: PluginRegistry) -> Preset:
    """Return the preset `target` with the same house rules that turned the preset `listed` into `preset`.

    Added modifiers and changed options carry over, but removed modifiers and the board do not.
    """
    for name in preset.modifiers:
        if name not in listed.modifiers:
            target = with_modifier(target, name, registry)
    for section, field in changed_options(listed, preset, registry):
        if section in sections(target, registry) and section != BOARD_SECTION:
            _, values = sections(preset, registry)[section]
            target = with_value(target, section, field.name, values[field.name])
    return target


def with_true_summary(listed: Preset, preset: Preset) -> Preset:
    """Return `preset`, keeping the summary of its original `listed` only while their rules are the same.

    A description of other rules would mislead. A preset that has a summary of its own keeps it.
    """
    if preset.summary not in ("", listed.summary):
        return preset
    on_listed_board = replace(preset, board=listed.board, physics=listed.physics)
    return replace(preset, summary=listed.summary if same_rules(on_listed_board, listed) else "")
