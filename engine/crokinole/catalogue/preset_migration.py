"""This module brings a stored preset up to date, in a TOML file or inside a JSON one."""

from typing import Any, Final

from crokinole.files.formats import Document

# What the files of that time hold, whatever the game ships or says now.
_OLD_PREFIX: Final = "built-in-"
_NEVER_A_USERS: Final = ("classic", "tournament", "zombies", "one-cheek")  # no user's plugin could have these
_OLD_BUILT_INS: Final = (*_NEVER_A_USERS, "shot-clock")
_OLD_TO_BEAT: Final = "The result to beat: "


def migrate_preset_file(preset: Document) -> None:
    """Take a preset's TOML from format 1 to 2, which names plugins and has a key for a result to beat."""
    _name_built_in_plugins(preset)
    if result := _result_to_beat(preset):
        del preset["summary"]
        preset["to_beat"] = result


def migrate_stored_preset(preset: object) -> None:
    """Bring up to date, in place, a decoded JSON preset from before presets named their plugins.

    Anything that is not a preset is left for the decoder to report.
    """
    if isinstance(preset, dict):
        modifiers = preset.get("modifiers")
        names = [preset.get("game"), *(modifiers if isinstance(modifiers, dict) else ())]
        _name_built_in_plugins(preset)
        built_in = {name: {"name": name, "built_in": True} for name in _NEVER_A_USERS if name in names}
        if isinstance(named := preset.get("plugins", {}), dict):
            preset["plugins"] = built_in | named
        if result := _result_to_beat(preset):
            preset["summary"] = {"text": _OLD_TO_BEAT + "{result}.", "arguments": {"result": result}}


def _result_to_beat(preset: Document) -> str:
    """Return the result to beat that an old preset's summary gives, or nothing."""
    summary = preset.get("summary")
    if isinstance(summary, str) and summary.startswith(_OLD_TO_BEAT):
        return summary.removeprefix(_OLD_TO_BEAT).removesuffix(".")
    return ""


def _name_built_in_plugins(preset: Document) -> None:
    """Replace each variant's name `built-in-NAME` by NAME, and record that it needs the built-in plugin."""
    modifiers = preset.get("modifiers")
    required: dict[str, Any] = {}
    if name := _built_in_name(preset.get("game")):
        preset["game"], required[name] = name, {"name": name, "built_in": True}
    if isinstance(modifiers, dict):
        renamed = {}
        for key, options in modifiers.items():
            name = _built_in_name(key)
            if name and name in modifiers:
                # The user's own modifier of that name is in the game too, so this one keeps its key.
                renamed[key], required[key] = options, {"name": name, "built_in": True, "variant": name}
            elif name:
                renamed[name], required[name] = options, {"name": name, "built_in": True}
            else:
                renamed[key] = options
        if required:
            preset["modifiers"] = renamed
    if required:
        preset["plugins"] = required


def _built_in_name(stored: object) -> str:
    """Return NAME if `stored` is `built-in-NAME` for a variant that came with the game, or else nothing."""
    names = {_OLD_PREFIX + name: name for name in _OLD_BUILT_INS}
    return names.get(stored.strip().casefold(), "") if isinstance(stored, str) else ""
