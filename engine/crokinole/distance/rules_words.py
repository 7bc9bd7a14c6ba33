"""This module names the rules of a meeting in full, since its guests did not see them being chosen."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from crokinole.board import BOARD
from crokinole.catalogue.boards import board_title
from crokinole.catalogue.preset import Preset, variants_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rule_changes import changed_labels
from crokinole.catalogue.rules_names import RulesNames
from crokinole.errors import CrokinoleError
from crokinole.messages import and_list, join_text, msg


class RulesWords(NamedTuple):
    """`RulesWords` are a game's `title` with its modifiers, and a line on any house rules and other board."""

    title: str = ""
    changes: str = ""


def rules_words(preset: Preset, registry: PluginRegistry) -> RulesWords:
    """Return what rules are called here. What only a missing plugin could name is left out."""
    modifiers, labels = [], []
    with suppress(CrokinoleError):
        variants = variants_of(preset, registry)
        modifiers = [variants[name].title for name in preset.modifiers]
        labels = _house_rules(preset, registry)
    quoted = [msg("“{label}”", label=label) for label in labels]
    house_rules = msg("House rules: {rules}", rules=and_list(quoted)) if quoted else ""
    board = "" if preset.board == BOARD else msg("Board: {title}", title=board_title(preset.board, registry))
    return RulesWords(join_text(" + ", [preset.title, *modifiers]), join_text(" · ", [house_rules, board]))


def _house_rules(preset: Preset, registry: PluginRegistry) -> list[str]:
    """Return the labels of the options that differ from the rules of that title, or else from the game's."""
    choices = [choice for choice in RulesNames(registry).choices if choice.game == preset.game]
    if not choices:
        return []
    listed = next((choice for choice in choices if choice.title == preset.title), choices[0])
    kept = {name: options for name, options in listed.modifiers.items() if name in preset.modifiers}
    added = {variant.title for name, variant in variants_of(preset, registry).items() if name not in kept}
    labels = changed_labels(replace(listed, modifiers=kept), preset, registry)
    return [label for label in labels if label not in added]
