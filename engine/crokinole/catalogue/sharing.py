"""A challenge as one line for a friend: its code, the rules that it was played by, and the result to beat.

5NS 1E … | heroes=12 | with some-modifier | to beat: 6 points, 3 twenties
"""

import re
from typing import Final

from msgspec.structs import replace

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import title_of
from crokinole.catalogue.preset import MAX_TEXT, Preset, changes, preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.fields import as_toml
from crokinole.steps import Challenge

TO_BEAT: Final = "to beat:"
_SUMMARY: Final = "The result to beat: "


def shared_text(preset: Preset, challenge: Challenge, registry: PluginRegistry) -> str:
    parts = [challenge.code, *(f"with {name}" for name in preset.modifiers)]
    for section, field, value in changes(preset, registry):
        if not (section == preset.game and field.name in challenge.options):
            prefix = "" if section == preset.game else f"{section.strip('[]')}."
            parts.append(f"{prefix}{field.name}={as_toml(value)}")
    return " | ".join([*parts, f"{TO_BEAT} {challenge.summary}"])


def is_shared(text: str) -> bool:
    return "|" in text and text.rpartition("|")[2].strip().casefold().startswith(TO_BEAT)


def from_shared(game: str, option: str, text: str, registry: PluginRegistry) -> Preset:
    """The rules of a line that was pasted into that option of that game. They replace all others."""
    # Mail and chat programs fold long lines, and curl quotes.
    code, *rules, result = (" ".join(part.split()) for part in re.sub("[“”]", '"', text).split("|"))
    modifiers = [it.removeprefix("with ") for it in rules if it.startswith("with ")]
    settings = [it for it in rules if not it.startswith("with ")]
    preset = with_flags(preset_from({"game": game}, registry), modifiers, settings, registry)
    titled = replace(preset, title=title_of(preset, registry))
    return to_beat(
        with_flags(titled, (), [f"{option}={as_toml(code)}"], registry), result[len(TO_BEAT) :].strip(" .")
    )


def to_beat(preset: Preset, summary: str) -> Preset:
    """The preset, with that result to beat as its summary."""
    return replace(preset, summary=f"{_SUMMARY}{summary}."[:MAX_TEXT])


def verdict_against(preset: Preset, challenge: Challenge) -> str:
    """How this result compares with the one that the preset says to beat, if it says one."""
    if not preset.summary.startswith(_SUMMARY):
        return ""
    theirs, ours = (
        tuple(map(int, re.findall(r"-?\d{1,9}", it))) for it in (preset.summary, challenge.summary)
    )
    # A summary is only words, so they are compared only where they plainly spell out the rank.
    if ours != challenge.rank or len(theirs) != len(ours):
        return preset.summary
    verdict = "You beat it!" if ours > theirs else "You matched it." if ours == theirs else "Not this time."
    return f"{preset.summary} {verdict}"
