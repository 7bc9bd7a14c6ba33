"""This module writes and reads a challenge as one line for a friend: its code, its rules and a result.

5NS 1E … | heroes=12 | with some-modifier | to beat: 6 points, 3 twenties

The line is pasted into another copy of the game, so it is the same in every language.
"""

import re
from typing import Final

from msgspec.structs import replace

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import title_of
from crokinole.catalogue.preset import MAX_TEXT, Preset, changed_options, result_to_beat, to_beat_summary
from crokinole.catalogue.preset_toml import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.fields import as_toml
from crokinole.messages import join_text, msg
from crokinole.steps import Challenge

_RESULT_PREFIX: Final = "to beat:"
_MODIFIER_PREFIX: Final = "with "


def shared_text(preset: Preset, challenge: Challenge, registry: PluginRegistry) -> str:
    """Return the line of text that a player sends to a friend so that they can play the same challenge.

    It has the challenge's code, the modifiers, each option that is not at its default, and the result.
    """
    parts = [challenge.code, *(_MODIFIER_PREFIX + name for name in preset.modifiers)]
    for section, field, value in changed_options(preset, registry):
        if not (section == preset.game and field.name in challenge.options):
            prefix = "" if section == preset.game else f"{section.strip('[]')}."
            parts.append(f"{prefix}{field.name}={as_toml(value)}")
    return " | ".join([*parts, f"{_RESULT_PREFIX} {challenge.summary}"])


def is_shared(text: str) -> bool:
    """Return whether pasted text is a whole shared challenge, with its result, and not just its code."""
    return "|" in text and text.rpartition("|")[2].strip().casefold().startswith(_RESULT_PREFIX)


def from_shared(game: str, option: str, text: str, registry: PluginRegistry) -> Preset:
    """Return the preset for a challenge that a friend shared as `text`, with its rules and result to beat.

    The challenge's code becomes the value of the option named `option` of that `game`.
    """
    # Mail and chat programs fold long lines, and curl quotes.
    code, *rules, result = (" ".join(part.split()) for part in re.sub("[“”]", '"', text).split("|"))
    modifiers = [rule.removeprefix(_MODIFIER_PREFIX) for rule in rules if rule.startswith(_MODIFIER_PREFIX)]
    settings = [rule for rule in rules if not rule.startswith(_MODIFIER_PREFIX)]
    preset = with_flags(preset_from({"game": game}, registry), modifiers, settings, registry)
    titled = replace(preset, title=title_of(preset, registry))
    with_code = with_flags(titled, (), [f"{option}={as_toml(code)}"], registry)
    return with_result_to_beat(with_code, result[len(_RESULT_PREFIX) :].strip(" ."))


def with_result_to_beat(preset: Preset, result: str) -> Preset:
    """Return the preset with a summary that challenges its player to beat `result`."""
    return replace(preset, summary=to_beat_summary(result if len(result) <= MAX_TEXT else result[:MAX_TEXT]))


def verdict_against(preset: Preset, challenge: Challenge) -> str:
    """Return text that gives the preset's result to beat, and says whether the `challenge` played beat it.

    The verdict is left out if the two cannot be compared, and the text is "" if there is no result to beat.
    """
    if not (result := result_to_beat(preset)):
        return ""
    theirs, ours = _numbers_in(result), _numbers_in(challenge.summary)
    # A shared line has only a result's words, so results are compared only where those spell out the rank.
    if ours != challenge.rank or len(theirs) != len(ours):
        return preset.summary
    if ours > theirs:
        verdict = msg("You beat it!")
    elif ours == theirs:
        verdict = msg("You matched it.")
    else:
        verdict = msg("Not this time.")
    return join_text(" ", [preset.summary, verdict])


def _numbers_in(result: str) -> tuple[int, ...]:
    """Return the whole numbers, negative ones too, that appear in the text of a result, in order."""
    return tuple(map(int, re.findall(r"-?\d{1,9}", result)))
